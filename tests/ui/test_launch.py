"""The whole program, through SDL."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from queue import SimpleQueue

import pytest

from support import sdl_events
from support.driver import FakeCanvas, NoStorage
from support.inline import Inline
from support.monkey import PARTS, Monkey, harmless
from support.saved_window import lines
from tateti.game.settings import WindowState
from tateti.playing.controller import GameController
from tateti.saving import storage as storage_module
from tateti.saving.database import create_tables
from tateti.saving.state import SavedData
from tateti.ui import launch, waiting
from tateti.ui.app import App
from tateti.ui.sdl import input as sdl_input
from tateti.ui.sdl.library import sdl2
from tateti.ui.toolkit.events import Key


@pytest.fixture
def run(tateti, monkeypatch):
    """Opens the window, presses the keys, closes it, and returns the application."""
    advance = launch.advance
    monkeypatch.setattr(launch, "Background", lambda wake: Inline())

    def run(*arguments, keys="", size=None):
        apps = []

        def press_and_close(app, window, *rest):
            apps.append(app)
            if size:
                sdl2.SDL_SetWindowSize(window.handle, *size)
            for key in keys.split():
                sdl_events.key(key)
            sdl_events.push(sdl2.SDL_QUIT)
            advance(app, window, *rest)

        monkeypatch.setattr(launch, "advance", press_and_close)
        assert tateti(*arguments) == (0, "", "")
        return apps[0]

    return run


def test_it_reopens_on_the_last_move_with_the_computer_about_to_reply(run):
    assert run().screen.title == "Tateti"
    run("--level", "easy", "--symbols", "star", "o", keys="5")
    app = run()
    game = app.stack.controller.game
    assert game.moves == ["b2"]
    assert game.level == "easy"
    assert app.screen.title == "Tateti — O to move"
    app.tick(app.wake_at)
    assert game.played == 2
    assert app.screen.title == "Tateti — X to move"


def test_a_game_file_opens_to_be_played_on_or_reviewed(run, tmp_path):
    file = tmp_path / "game.pgn"
    file.write_text("1. a1 b2")
    game = run("--game", str(file), "--rules", "misere").screen.shown_game
    assert game.moves == ["a1", "b2"]
    assert (game.start.rules, game.mode) == ("misere", "two-players")
    file.write_text("1. a1 b2 2. b1 c1 3. a2 a3")
    assert run("--game", str(file)).screen.name == "review"


def test_explore_opens_the_explorer_and_esc_leads_to_the_set_up(run):
    screen = run("explore", "X........", "--method", "cached", "--rules", "misere").screen
    assert screen.exploration.trace.method == "cached"
    assert repr(screen.position) == "Position('X../.../... O', rules='misere')"
    assert type(run("explore", keys="Escape").screen).__name__ == "SetupScreen"


def test_the_player_is_told_of_a_damaged_file(run, home):
    home.mkdir()
    (home / "games.sqlite").write_text("not a database" * 100)
    assert "games-damaged-1.sqlite" in run().stack.notices[0].text


def test_a_saved_character_that_the_font_lacks_is_replaced(run, home):
    home.mkdir()
    (home / "tateti.json").write_text(
        json.dumps({"format": 3, "settings": {"symbols": ["★", "x"]}})
    )
    assert [symbol.name for symbol in run().stack.controller.settings.symbols] == ["o", "x"]


def test_a_name_keeps_only_what_the_font_can_write_and_the_player_is_told(run):
    stack = run("--names", "Ana 李", "Ñandú").stack
    assert stack.controller.settings.names == ("Ana", "Ñandú")
    assert "font lacks" in stack.notices[0].text


def test_it_reopens_at_the_size_and_in_the_state_that_it_had(run, home):
    run()
    assert not home.exists()
    run(size=(500, 650))
    assert run(keys="F11").stack.layout.tall
    assert run().stack.controller.settings.window == WindowState(500, 650, full_screen=True)
    assert run(keys="F11").stack.controller.settings.window == WindowState(500, 650)


def test_closing_says_what_cannot_be_saved_and_waits_until_it_is_told_again(
    tateti, home, monkeypatch
):
    def mute_and_quit(app, *_):
        app.stack.controller.preferences.change(mute=True)
        app.running = False

    home.write_text("a file, where the folder should be")
    monkeypatch.setattr(launch, "advance", mute_and_quit)
    shown = []

    def wait_a_frame(window, controller, headline, advice):
        shown.append(advice)
        return sum("cannot write" in text for text in shown) == 3

    monkeypatch.setattr(waiting, "_wait_a_frame", wait_a_frame)
    result = tateti()
    assert "press Esc" in shown[-1]
    assert result.status == 0
    assert result.err.startswith("tateti: Not saved: Tateti cannot write to ")
    assert result.err.count("\n") == 1


def test_closing_waits_for_a_paste_and_for_another_writer_and_shows_it(
    tateti, home, monkeypatch, sweep
):
    games = len(sweep(range(1000), 50))

    def paste_and_quit(app, window, *_):
        window.copy("1. a1 b2 *\n" * games)
        app.handle(Key("ctrl+v"), 0)
        app.running = False

    def wait_a_frame(window, controller, headline, advice):
        shown.append(headline)
        other.close()  # only now does the other process let go
        return False

    home.mkdir()
    other, shown = sqlite3.connect(home / "games.sqlite", isolation_level=None), []
    create_tables(other)
    other.execute("BEGIN IMMEDIATE")
    monkeypatch.setattr(launch, "advance", paste_and_quit)
    monkeypatch.setattr(waiting, "_wait_a_frame", wait_a_frame)
    assert tateti() == (0, "", "")
    assert shown[0] == "Saving…"
    assert len(lines(home)) == games


def test_the_sign_lasts_through_moves_and_screens_until_a_write_succeeds(tateti, home, monkeypatch):
    def has_sign(app):
        canvas = FakeCanvas()
        app.draw(canvas)
        return any(call[0] == "text" and call[1].startswith("Not saved") for call in canvas.calls)

    def wait_until(app, wanted):
        """The storage wakes the loop when a write has failed, and when one succeeds again."""
        while bool(app.stack.storage.failure) != wanted:
            woken.get(timeout=60)
        app.tick(app.stack.now)  # as the loop does when it is woken, which makes room for the sign
        assert has_sign(app) == wanted

    def play(app, window, *rest):
        for key in ["5", "1", "F1", "Escape"]:
            sdl_events.key(key)
            advance(app, window, *rest)
            wait_until(app, True)
        assert app.stack.notices == []
        home.unlink()
        wait_until(app, False)
        app.running = False

    advance, woken = launch.advance, SimpleQueue()
    home.write_text("a file, where the folder should be")
    monkeypatch.setattr(storage_module, "RETRY_PAUSE", 0.01)
    monkeypatch.setattr(launch.Window, "wake", lambda window: woken.put(True))
    monkeypatch.setattr(launch, "advance", play)
    assert tateti("--mode", "two-players", "--mute") == (0, "", "")
    assert lines(home) == ["b2 a1"]


@pytest.fixture
def frames(window, monkeypatch):
    """Takes a turn of the loop on the set-up, and tells how many frames were asked for so far."""
    app, shown = App(GameController(SavedData(), {}), window, Inline(), NoStorage(), 0), []
    launch.advance(app, window, 0, lambda: 0)
    monkeypatch.setattr(launch, "show", lambda *_: shown.append(True))
    return lambda: (launch.advance(app, window, 0, lambda: 3600), len(shown))[1]


def test_left_alone_or_within_one_control_it_draws_nothing(frames):
    assert frames() == 0
    for point, drawn in [((1, 1), 0), ((500, 440), 1), ((510, 435), 1), ((1, 1), 2)]:
        sdl_events.move(*point)
        assert frames() == drawn


def test_another_thread_or_a_lost_device_brings_a_frame(frames, window):
    window.wake()
    assert frames() == 1
    sdl_events.push(sdl2.SDL_RENDER_TARGETS_RESET)
    assert frames() == 2


@pytest.fixture
def resizing_on_windows(window, monkeypatch):
    """SDL's first wait returns only after the window has gone through two sizes."""
    wait, sizes = sdl2.SDL_WaitEventTimeout, [(700, 500), (800, 600)]

    def resize_and_wait(*arguments):
        while sizes:
            sdl2.SDL_SetWindowSize(window.handle, *sizes.pop(0))
        return wait(*arguments)

    monkeypatch.setattr(sdl_input, "RESIZING_BLOCKS", True)
    monkeypatch.setattr(sdl2, "SDL_WaitEventTimeout", resize_and_wait)


def test_it_draws_each_size_while_a_resize_holds_up_the_events(
    window, resizing_on_windows, monkeypatch
):
    app, drawn = App(GameController(SavedData(), {}), window, Inline(), NoStorage(), 0), []
    monkeypatch.setattr(launch, "show", lambda *_: drawn.append(window.canvas.size))
    launch.advance(app, window, 0, lambda: 0)
    assert list(dict.fromkeys(drawn)) == [(700, 500), (800, 600)]


def test_an_error_while_drawing_during_a_resize_is_not_lost(window, resizing_on_windows):
    with pytest.raises(ZeroDivisionError):
        list(sdl_input.read_events(window, 0, redraw=lambda: 1 / 0))


def in_a_new_process(code, **variables):
    environment = {k: v for k, v in os.environ.items() if k != "PYSDL2_DLL_PATH"} | variables
    command = [sys.executable, "-c", f"import sys; from tateti.cli import main; {code}"]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


def test_the_first_frame_waits_for_no_heavy_library():
    code = "import tateti.ui.launch as ui; ui.show = lambda *_: sys.exit(' '.join(sys.modules))"
    loaded = set(in_a_new_process(f"{code}; main([])", PYSDL2_DLL_PATH="").stderr.split())
    assert "tateti.ui.screens.setup" in loaded
    assert loaded.isdisjoint({"PIL", "charset_normalizer", "tateti.ui.screens.game.screen"})
    assert "tateti.learn.lessons" not in loaded  # the background has not begun


def test_a_leftover_video_driver_is_named(tateti, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "windib")
    status, _, message = tateti()
    assert status == 1
    assert "SDL_VIDEODRIVER set to 'windib'" in message


def test_a_leftover_folder_of_libraries_is_named():
    no_other_copy = "import ctypes.util; ctypes.util.find_library = lambda name: None"
    result = in_a_new_process(f"{no_other_copy}; sys.exit(main([]))", PYSDL2_DLL_PATH="gone")
    assert result.returncode == 1
    assert "PYSDL2_DLL_PATH set to 'gone'" in result.stderr


@pytest.mark.parametrize("missing", ["sdl2", "sdl2.sdlttf"])
def test_without_a_library_it_says_what_to_install(missing):
    result = in_a_new_process(f"sys.modules[{missing!r}] = None; sys.exit(main([]))")
    assert result.returncode == 1
    assert "Install SDL2, SDL2_image" in result.stderr


def test_random_input_breaks_nothing(window, home, monkeypatch, request):
    """This is a short walk through each part. `tests/stress.py` takes a long one, with threads."""
    monkeypatch.setattr(window, "play_sound", lambda name: None)
    spell = 80 if request.config.getoption("--whole") else 10
    monkey = Monkey(window, home, seed=2, spell=spell)
    with harmless(), closing(monkey.storage):
        monkey.run(spell * len(PARTS))
    visited = {"PeoplePicker", "GameScreen", "ReviewScreen", "ExplorerScreen", "MyGamesScreen"}
    assert monkey.screens_seen >= visited
    assert monkey.rules_played
