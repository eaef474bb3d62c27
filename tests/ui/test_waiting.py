"""The window while the program of `--opponent` starts."""

import threading
from contextlib import closing, contextmanager

import pytest

from support import sdl_events
from tateti import Position
from tateti.errors import FatalError
from tateti.players.base import Player
from tateti.playing.controller import GameController
from tateti.saving.storage import Storage
from tateti.ui import launch
from tateti.ui.sdl.canvas import SdlCanvas
from tateti.ui.sdl.library import sdl2
from tateti.ui.waiting import Opponent


class SlowProgram(Player):
    """It does not finish starting until it is told to."""

    name = "mine.c"
    allows_undo = True

    def __init__(self):
        self.may_finish, self.has_ended = threading.Event(), threading.Event()
        self.failure = None

    def choose(self, history, rng, stop):
        return history.position.legal_moves[0]

    @contextmanager
    def start(self):
        assert self.may_finish.wait(20)
        if self.failure:
            raise self.failure
        try:
            yield self
        finally:
            self.has_ended.set()


@pytest.fixture
def program():
    return SlowProgram()


@pytest.fixture
def play(program, home, monkeypatch):
    """Opens the window, and calls `meanwhile` once that says that the program is starting."""

    def play(meanwhile, position=None):
        def write(canvas, text, *_):
            if text == "Starting 'mine.c'…":
                meanwhile()

        def quit_the_game(app, *_):
            assert not program.has_ended.is_set()
            app.running = False

        monkeypatch.setattr(SdlCanvas, "text", write)
        monkeypatch.setattr(launch, "advance", quit_the_game)
        with closing(Storage(home)) as storage:
            controller = GameController(storage.load(), {})
            opponent = Opponent("mine.c", program.start, position)
            launch.open_window(controller, storage, None, False, opponent)
        return controller

    return play


def test_the_window_says_that_it_is_starting_and_then_the_game_begins(play, program):
    position = Position("XO./.../... X")
    game = play(program.may_finish.set, position).game
    assert game.bot is program
    assert game.start == position
    assert program.has_ended.is_set()


def test_a_failure_to_start_is_raised_for_the_command_line_to_tell(play, program):
    program.failure = FatalError("it does not compile")
    with pytest.raises(FatalError, match="does not compile"):
        play(program.may_finish.set)


@pytest.mark.parametrize(
    "leave", [lambda: sdl_events.key("Escape"), lambda: sdl_events.push(sdl2.SDL_QUIT)]
)
def test_the_player_need_not_wait_and_a_program_that_starts_too_late_is_ended(play, program, leave):
    assert play(leave).current is None
    program.may_finish.set()
    assert program.has_ended.wait(20)
