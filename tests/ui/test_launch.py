"""The whole program, through SDL."""

import json

import pytest

from support import sdl_events
from support.monkey import Monkey
from tateti.play.changes import Saved
from tateti.play.match import Match
from tateti.ui import launch
from tateti.ui.app import App
from tateti.ui.sdl.library import sdl2


@pytest.fixture
def run(tateti, monkeypatch):
    """Opens the window, presses the keys, closes it, and returns the application."""
    advance = launch.advance

    def run(*arguments, keys=""):
        apps = []

        def press_and_close(app, *rest):
            apps.append(app)
            for key in keys.split():
                sdl_events.key(key)
            sdl_events.push(sdl2.SDL_QUIT)
            advance(app, *rest)

        monkeypatch.setattr(launch, "advance", press_and_close)
        assert tateti(*arguments) == (0, "", "")
        return apps[0]

    return run


def test_it_reopens_on_the_last_move_with_the_computer_about_to_reply(run):
    assert run().screen.title == "Tateti"
    run("--level", "easy", "--symbols", "star", "o", keys="5")
    app = run()
    game = app.stage.match.game
    assert (game.moves, game.level, app.screen.title) == (["b2"], "easy", "Tateti — O to move")
    app.tick(app.wake_at)
    assert (game.played, app.screen.title) == (2, "Tateti — X to move")


def test_explore_opens_the_explorer_and_esc_leads_to_the_set_up(run):
    screen = run("explore", "X........", "--method", "cached", "--rules", "misere").screen
    assert screen.exploration.recording.method == "cached"
    assert repr(screen.position) == "Position('X../.../... O', rules='misere')"
    assert type(run("explore", keys="Escape").screen).__name__ == "SetupScreen"


def test_the_player_is_told_of_a_damaged_file(run, home):
    home.mkdir()
    (home / "tateti.json").write_text("{")
    assert "tateti-damaged-1.json" in run().stage.notices[0].text


def test_a_saved_character_that_the_font_lacks_is_replaced(run, home):
    run(keys="M")
    saved = json.loads((home / "tateti.json").read_text())
    saved["settings"]["symbols"] = ["★", "x"]
    (home / "tateti.json").write_text(json.dumps(saved))
    assert [symbol.name for symbol in run().stage.match.settings.symbols] == ["o", "x"]


def test_left_alone_it_draws_nothing(window, monkeypatch):
    app, frames = App(Match(Saved(), {}), window, [], 0), []
    launch.advance(app, window, 0, lambda: 0)
    monkeypatch.setattr(launch, "show", lambda *_: frames.append("drawn"))
    launch.advance(app, window, 0, lambda: 3600)
    assert frames == []
    sdl_events.move(1, 1)
    launch.advance(app, window, 0, lambda: 3600)
    assert frames == ["drawn"]


def test_random_input_breaks_nothing(window, home):
    monkey = Monkey(window, home, seed=1)
    monkey.run(700)
    assert len(monkey.screens_seen) >= 5
    assert monkey.games_finished > 0
