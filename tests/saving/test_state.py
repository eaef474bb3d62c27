"""What is in the saved folder after a window has closed."""

from types import SimpleNamespace

import pytest

from support.games import O_WINS, X_WINS, Save, played
from support.saved_window import SavedWindow, score_of
from tateti.game.settings import CHOICES, RECENT_PICTURES, Settings
from tateti.game.symbols import DEFAULT_PAIR, Symbol, picture_symbol
from tateti.saving.storage import Storage
from tateti.text.language import shipped_languages

PHOTO = picture_symbol(b"pretend")


def pictures(folder):
    return {path.name for path in folder.glob("*.png")}


@pytest.mark.parametrize(("name", "values"), [*CHOICES.items(), ("lang", shipped_languages())])
def test_every_choice_is_kept_with_a_game_played_under_it(name, values):
    for value in values:
        save = Save()
        window = save.window()
        window.preferences.change(**{name: value})
        window.start_game()
        window.play(window.game.position.legal_moves[0])
        assert save.saved.settings == window.settings
        assert save.saved.game == (None if value == "watch" else window.game.as_saved)


def test_a_game_that_ends_again_after_a_restart_counts_once(home):
    with SavedWindow(home) as window:
        window.plays(X_WINS)
        window.undo()
    with SavedWindow(home) as again:
        assert again.game.played == 4
        assert again.game.moves == X_WINS.split()
        played(again, "c3 c2")
    assert score_of(home) == {"O": 1}


@pytest.mark.parametrize("b_does", ["mute", "watch"])
def test_another_window_erases_nothing(home, b_does):
    with SavedWindow(home) as b:
        with SavedWindow(home) as a:
            a.preferences.choose_symbol("X", PHOTO)
            for moves in (X_WINS, X_WINS, X_WINS, "b2"):
                a.plays(moves)
        b.preferences.change(**{"mute": True} if b_does == "mute" else {"mode": "watch"})
        b.start_game()
        while b.game.computer_to_move:
            b.play_computer()
    later = SavedWindow(home)
    assert later.score["X"] == 3
    assert later.game.moves == ["b2"]
    assert later.settings.symbols[0] == PHOTO
    assert later.settings._replace(symbols=DEFAULT_PAIR, pictures=()) == b.settings


def test_two_windows_at_once_both_count(home):
    with SavedWindow(home) as a, SavedWindow(home) as b:
        for _ in range(4):
            a.plays(X_WINS)
            b.plays(O_WINS)
    assert score_of(home) == {"X": 4, "O": 4}


def test_a_save_never_names_a_program(home):
    program = SimpleNamespace(name="./my-bot", choose=lambda line, rng, stop: "b2")
    with SavedWindow(home, bot=program) as window:
        window.preferences.change(mute=True)
        window.start_game()
        window.play("a1")
        window.play_computer()
    assert Storage(home).load()[:2] == (Settings(mute=True), None)
    assert b"my-bot" not in (home / "games.sqlite").read_bytes()


def test_a_picture_is_still_offered_after_the_heart(home):
    with SavedWindow(home) as window:
        window.preferences.choose_symbol("X", PHOTO)
        window.preferences.choose_symbol("X", Symbol("heart"))
    assert SavedWindow(home).settings.pictures == (PHOTO,)


def test_a_picture_goes_only_when_nothing_refers_to_it(home):
    others = [picture_symbol(bytes([number])) for number in range(RECENT_PICTURES + 2)]
    with SavedWindow(home) as a:
        a.preferences.choose_symbol("X", PHOTO)
    for picture in others:
        with SavedWindow(home) as b:
            b.preferences.choose_symbol("O", picture)
    saved = Storage(home).load()
    assert pictures(home) == {PHOTO.name, *(kept.name for kept in saved.settings.pictures)}
    assert others[0].name not in pictures(home)

    with a:  # a window that still shows it brings it back
        a.preferences.choose_symbol("O", others[0])
    assert SavedWindow(home).settings.symbols == (PHOTO, others[0])


def test_a_damaged_picture_costs_only_the_symbol_until_it_is_chosen_again(home):
    with SavedWindow(home) as window:
        window.plays("a1")
        window.preferences.choose_symbol("X", PHOTO)
    (home / PHOTO.name).write_bytes(b"pret")
    with SavedWindow(home) as window:
        assert window.settings.symbols == DEFAULT_PAIR
        assert window.game.moves == ["a1"]
        window.preferences.choose_symbol("X", PHOTO)
    assert ["symbol" in notice for notice in window.notices] == [True]
    assert (home / PHOTO.name).read_bytes() == PHOTO.png
