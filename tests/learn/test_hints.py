import re
from functools import cache

import pytest

from support import games, naive
from support.reviewed import random_ultimate, small_searches
from tateti import Position
from tateti.learn.hints import find_hint, hint_text
from tateti.learn.trace import SYMMETRIES
from tateti.learn.voice import Voice
from tateti.line import Line
from tateti.players.ratings import rate_moves
from tateti.text.language import load_language

ENGLISH = Voice(load_language("en"))


@pytest.mark.parametrize(
    ("text", "move", "sentence"),
    [
        ("XOX/.O./X.. O", "b3", "This move wins the game."),
        ("XO./.X./... O", "c3", "This move blocks the line that X was about to make."),
        ("XO./O../XO. X", "b2", "This move makes two threats at once, and O cannot stop both."),
        (
            "XO./.../... X",
            "a2",
            "This move wins, whatever O does. It leads to two threats at once.",
        ),
        ("X../.O./..X O", "b1", "This move makes two in a row, and holds the draw."),
        ("X.X/.O./O.X O", "b1", "Every move loses to best play, and this move resists longest."),
    ],
)
def test_a_hint_says_what_its_move_does(text, move, sentence):
    hint = find_hint(Line(Position(text)))
    assert (hint.move, hint_text(ENGLISH, hint)) == (move, sentence)


def test_a_lost_side_is_shown_the_draw_by_repetition():
    game = games.game("a2a1 c1c2 a1a2", "..O/XX./XOO X", "three-pieces")
    assert rate_moves(game)[find_hint(game).move].proven == "loss"
    games.played(game, "c2c1 a2a1 c1c2 a1a2")
    assert find_hint(game).move == "c2c1"
    assert rate_moves(game)["c2c1"].proven == "draw"


@cache
def is_least(board):
    """Say whether a board comes first among its turns and mirror images."""
    return all(board <= "".join(board[cell] for cell in order) for order in SYMMETRIES.values())


@pytest.mark.parametrize("rules", games.SOLVED)
def test_every_hint_is_a_best_move(rules, sweep):
    # Any other state is one of these turned or mirrored, or with the sides swapped.
    for state in sweep(naive.valid_states(rules), 600):
        if state[1] == "X" and is_least(state[0]) and not naive.outcome(state, rules):
            hint = find_hint(Line(Position(naive.text_of(state), rules=rules)))
            assert hint.move in naive.best(naive.values(state, rules))


@small_searches()
def test_ultimates_hint_gives_its_chances_until_it_is_proven():
    game = random_ultimate()
    for played in range(0, len(game.moves), 3):
        game.go_to(played)
        hint = find_hint(game)
        is_proven = rate_moves(game)[hint.move].proven is not None
        assert ("%" in hint.describe(ENGLISH)) != is_proven
        assert not re.search(r"\b[a-i]\d\b", hint_text(ENGLISH, hint))
    game.go_to(len(game.moves) - 1)
    assert hint_text(ENGLISH, find_hint(game)) == "This move wins the game."


def test_a_hint_calls_a_worse_move_by_its_mark_since_the_games_board_names_no_cell():
    hint = find_hint(Line(Position("X../.../... O")))
    assert hint.marks.worse in hint.describe(ENGLISH)
    assert "After the “?” move, X could force a win." in hint_text(ENGLISH, hint)
