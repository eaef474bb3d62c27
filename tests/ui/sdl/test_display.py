import ctypes
import sys

import pytest

from tateti.game.settings import WindowState
from tateti.ui.sdl import display
from tateti.ui.sdl.display import video
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.library import sdl2
from tateti.ui.sdl.window import Window


@pytest.mark.parametrize(
    ("resources", "scale"),
    [("", 1), ("Xcursor.size:\t24\nXft.dpi:\t144\n", 1.5), ("Xft.dpi: 0", 1), ("Xft.dpi: big", 1)],
)
def test_the_scale_that_an_x11_desktop_asks_for(resources, scale):
    assert display.xft_scale(resources) == scale


def test_the_first_window_is_in_the_displays_own_scale(monkeypatch):
    monkeypatch.setattr(display, "desktop_scale", lambda: 1.25)
    with video(), Fonts() as fonts, Window(fonts) as window:
        assert window.canvas.size == (800, 600)
        assert window.page_size == (640, 480)
        assert window.state == WindowState(640, 480)


@pytest.mark.parametrize("size", [(9000, 9000), (1, 1), (500, 5000)])
def test_a_saved_size_is_kept_between_the_smallest_and_the_display(size):
    with video(), Fonts() as fonts, Window(fonts, WindowState(*size)) as window:
        room = sdl2.SDL_Rect()
        sdl2.SDL_GetDisplayUsableBounds(0, room)
        x, y, width, height = display.place_on_display(*window.canvas.size, 1)
        assert (width, height) == window.canvas.size
        assert room.x <= x < x + 480 <= x + width <= room.x + room.w
        assert room.y < y < y + 360 <= y + height <= room.y + room.h


@pytest.mark.parametrize(
    ("pixels", "scale", "points"),
    [
        ((1920, 1080), 1, (960, 720)),
        ((3840, 2160), 2, (960, 720)),
        ((1080, 1920), 1, (720, 540)),
        ((1024, 600), 1, (640, 480)),
    ],
)
def test_the_first_window_takes_two_thirds_of_the_display(monkeypatch, pixels, scale, points):
    def bounds(_, rect):
        rect.w, rect.h = pixels
        return 0

    monkeypatch.setattr(sdl2, "SDL_GetDisplayBounds", bounds)
    monkeypatch.setattr(sdl2, "SDL_GetDisplayUsableBounds", bounds)
    monkeypatch.setattr(display, "desktop_scale", lambda: scale)
    with video(), Fonts() as fonts, Window(fonts) as window:
        assert window.state == WindowState(*points)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has an AppUserModelID")
def test_windows_does_not_group_the_window_with_python(window):
    name = ctypes.c_wchar_p()
    status = ctypes.WinDLL("shell32").GetCurrentProcessExplicitAppUserModelID(ctypes.byref(name))
    if ctypes.c_uint32(status).value == 0x80004001:  # E_NOTIMPL
        pytest.skip("Wine does not keep an AppUserModelID")
    assert name.value == "Tateti.Game"


def test_the_click_that_gives_the_focus_counts(window):
    assert sdl2.SDL_GetHintBoolean(b"SDL_MOUSE_FOCUS_CLICKTHROUGH", False)


@pytest.mark.parametrize("chosen", [None, "opengl"])
def test_x11_draws_in_software_unless_the_user_says_otherwise(monkeypatch, chosen):
    monkeypatch.setattr(display, "driver", lambda: "x11")
    monkeypatch.delenv("SDL_RENDER_DRIVER", raising=False)
    if chosen:
        monkeypatch.setenv("SDL_RENDER_DRIVER", chosen)
    with video():
        renderer = sdl2.SDL_GetHint(b"SDL_RENDER_DRIVER").decode()
    assert renderer == (chosen or "software")


def test_on_wayland_only_a_plain_window_that_shows_is_maximised(monkeypatch):
    """Otherwise SDL gives it the wrong size, and the compositor ends the game."""
    asked = []
    monkeypatch.setattr(display, "driver", lambda: "wayland")
    monkeypatch.setattr(
        sdl2, "SDL_MaximizeWindow", lambda w: asked.append(sdl2.SDL_GetWindowFlags(w))
    )
    state = WindowState(640, 480, maximised=True, full_screen=True)
    with video(), Fonts() as fonts, Window(fonts, state) as window:
        assert asked == []
        assert window.state == state
        window.toggle_full_screen()
    telling = sdl2.SDL_WINDOW_SHOWN | sdl2.SDL_WINDOW_MAXIMIZED | sdl2.SDL_WINDOW_FULLSCREEN
    assert [flags & telling for flags in asked] == [sdl2.SDL_WINDOW_SHOWN]
