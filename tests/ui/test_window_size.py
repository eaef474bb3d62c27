"""The window comes back at the size that the player gave it."""

import pytest

from tateti.game.settings import WindowState
from tateti.playing.controller import GameController
from tateti.saving.state import SavedData
from tateti.ui.launch import SETTLING_TIME, SizeSaver
from tateti.ui.sdl.library import sdl2


class Desktop:
    """Does to the window what a window manager would, which SDL's dummy driver does not have."""

    def __init__(self, window, monkeypatch):
        self.window, self.flags, self.now, self.changes = window, 0, 0, []
        self.controller = GameController(SavedData(), {}, listener=self.changes.append)
        self.saver = SizeSaver(window, self.controller)
        real_flags = sdl2.SDL_GetWindowFlags
        monkeypatch.setattr(sdl2, "SDL_GetWindowFlags", lambda w: real_flags(w) | self.flags)

    def wait(self, seconds=2 * SETTLING_TIME):
        self.saver.tick(self.now)
        self.now += seconds
        self.saver.tick(self.now)

    def resize(self, *size):
        sdl2.SDL_SetWindowSize(self.window.handle, *size)
        self.wait(0.02)

    def maximise(self):
        """The window grows in two steps, and only then is said to be maximised."""
        self.resize(1022, 740)
        self.resize(1024, 748)
        self.flags = sdl2.SDL_WINDOW_MAXIMIZED

    @property
    def saved(self):
        return self.controller.settings.window


@pytest.fixture
def desktop(window, monkeypatch):
    """With a window that the player made 700×500 a moment ago."""
    desktop = Desktop(window, monkeypatch)
    for width in range(650, 701, 10):
        desktop.resize(width, 500)
    desktop.wait()
    return desktop


def test_a_resize_is_saved_once_and_without_waiting_for_the_exit(desktop):
    assert desktop.saved == WindowState(700, 500)
    assert len(desktop.changes) == 1


def test_resize_maximise_and_quit(desktop):
    desktop.maximise()
    desktop.saver.save()
    assert desktop.saved == WindowState(700, 500, maximised=True)


def test_maximise_and_then_fill_the_screen(desktop):
    desktop.maximise()
    desktop.window.toggle_full_screen()
    desktop.flags = 0  # as on X11
    desktop.wait()
    assert desktop.saved == WindowState(700, 500, maximised=True, full_screen=True)


def test_leaving_the_full_screen_maximises_it_again(desktop, monkeypatch):
    asked = []
    monkeypatch.setattr(sdl2, "SDL_MaximizeWindow", asked.append)
    desktop.maximise()
    desktop.window.toggle_full_screen()
    desktop.window.toggle_full_screen()
    assert asked == [desktop.window.handle]


def test_maximise_and_then_minimise(desktop):
    desktop.maximise()
    desktop.wait()
    desktop.flags = sdl2.SDL_WINDOW_MINIMIZED
    desktop.wait()
    assert desktop.saved == WindowState(700, 500, maximised=True)
