"""The window while the program of `--opponent` starts."""

import threading

import pytest

from support import sdl_events
from tateti import Position
from tateti.command_line import play_options
from tateti.errors import FatalError
from tateti.players.base import Player
from tateti.ui import launch
from tateti.ui.sdl.canvas import SdlCanvas
from tateti.ui.sdl.library import sdl2


class SlowProgram(Player):
    """It does not finish starting until it is told to."""

    name = "mine.c"
    allows_undo = True

    def __init__(self):
        self.may_finish, self.has_begun = threading.Event(), threading.Event()
        self.has_ended, self.failure, self.stop = False, None, None

    def choose(self, line, rng, stop):
        return line.position.legal_moves[0]

    def start(self, options, rules, stop):
        self.stop = stop
        self.has_begun.set()
        self.may_finish.wait()
        if self.failure:
            raise self.failure
        return self

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.has_ended = True


@pytest.fixture
def program(monkeypatch):
    program = SlowProgram()
    monkeypatch.setattr(play_options, "open_opponent", program.start)
    yield program
    program.may_finish.set()


@pytest.fixture
def play(program, tateti, monkeypatch):
    """Opens the window, and calls `meanwhile` once that says that the program is starting.

    Returns the command's result, and the games that began.
    """

    def play(meanwhile, *options):
        def write(canvas, text, *_):
            if text == "Starting 'mine.c'…":
                program.has_begun.wait()
                meanwhile()

        def quit_the_game(app, *_):
            assert not program.has_ended
            games.append(app.stack.controller.game)
            app.running = False

        games = []
        monkeypatch.setattr(SdlCanvas, "text", write)
        monkeypatch.setattr(launch, "advance", quit_the_game)
        return tateti("--opponent", "mine.c", *options), games

    return play


def test_the_window_says_that_it_is_starting_and_then_the_game_begins(play, program):
    result, (game,) = play(program.may_finish.set, "--position", "XO./.../... X")
    assert result.status == 0
    assert game.bot is program
    assert game.start == Position("XO./.../... X")
    assert program.has_ended


def test_a_failure_to_start_is_told(play, program):
    program.failure = FatalError("it does not compile")
    assert play(program.may_finish.set) == ((1, "", "tateti: it does not compile\n"), [])


@pytest.mark.parametrize(
    "leave", [lambda: sdl_events.key("Escape"), lambda: sdl_events.push(sdl2.SDL_QUIT)]
)
def test_the_player_need_not_wait_and_the_start_is_then_stopped(play, program, leave):
    assert play(leave) == ((0, "", ""), [])
    assert program.stop.is_set()
