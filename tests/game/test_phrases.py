from types import SimpleNamespace

import pytest

from support import games
from tateti.errors import ForfeitError
from tateti.game.game import Game
from tateti.game.phrases import ending_text, state_text
from tateti.players.ratings import RatedMove
from tateti.text.language import load_language

ENGLISH = load_language("en")


@pytest.mark.parametrize(
    ("mode", "first", "second"),
    [("two-players", "Ana", "Ben"), ("computer", "Ana", "O"), ("watch", "X", "O")],
)
def test_a_name_belongs_to_a_person_and_not_to_the_seat(mode, first, second):
    def game(moves="", rules="classic"):
        options = {"mode": mode, "rules": rules, "names": ("Ana", "Ben"), "first": "1"}
        return games.controller(moves, **options).game

    assert state_text(ENGLISH, game().seats, game()) == f"{first} to move"
    assert state_text(ENGLISH, game().seats, game(games.O_WINS)) == f"{second} wins"
    misere = game(games.O_WINS, rules="misere")
    assert ending_text(ENGLISH, misere.seats, misere).startswith(f"{second} made three in a row")


def test_a_guests_forfeit_is_explained():
    game = Game(
        games.game("a1", rules="misere", mode="computer").as_saved,
        bot=SimpleNamespace(name="mine.py"),
    )
    game.forfeit = ForfeitError("It crashed.")
    assert (
        ending_text(ENGLISH, game.seats, game)
        == "mine.py made no legal move, and loses. It crashed."
    )


@pytest.mark.parametrize(
    ("chance", "proven", "text"),
    [
        (0.624, None, "About 62%"),
        (0.999, None, "About 99%"),
        (0.0, None, "About 1%"),
        (1.0, "win", "Sure win"),
        (0.0, "loss", "Forced loss"),
    ],
)
def test_only_a_proof_sounds_certain(chance, proven, text):
    assert RatedMove("e5", chance, proven, 1, 1, ("e5",)).describe(ENGLISH) == text
