"""Starts SDL's video, and finds how large the display is and how many pixels make a point."""

import ctypes
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tateti.errors import FatalError, quoted
from tateti.ui.sdl.library import quiet_stderr, sdl2
from tateti.ui.toolkit.layout import FIRST_SIZE

_HINTS = {
    b"SDL_APP_NAME": b"Tateti",
    b"SDL_VIDEO_ALLOW_SCREENSAVER": b"1",
    b"SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": b"0",
    b"SDL_WINDOWS_DPI_SCALING": b"1",  # sizes in points and drawing in real pixels, as on macOS
    b"SDL_IME_SHOW_UI": b"1",
    b"SDL_MOUSE_FOCUS_CLICKTHROUGH": b"1",  # or the first click after another window is lost
}
# A board needs no graphics card, and OpenGL's drivers are large. An environment variable of the
# same name overrides a hint.
_X11_HINTS = {b"SDL_RENDER_DRIVER": b"software", b"SDL_FRAMEBUFFER_ACCELERATION": b"0"}
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
# Points left for the borders and the title bar, twice over: some desktops put the bar above the
# place that is asked for, and others move the window down to make room for it.
_FRAME = (16, 76)
_FIRST_SHARE = 2 / 3  # of the display, for a window whose size has never been saved


@contextmanager
def video() -> Iterator[None]:
    """Start SDL's video for the `with` block. Raises FatalError if there is no display."""
    _set_hints(_HINTS)
    _name_for_the_task_bar()
    survive_errors()
    try:
        with quiet_stderr():
            started = sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO) == 0
        _check_driver(started)
        if driver() == "x11":
            _set_hints(_X11_HINTS)
        yield
    finally:
        sdl2.SDL_Quit()


def _name_for_the_task_bar() -> None:
    """Tell the desktop who we are. Otherwise it groups the window with Python, under that icon."""
    for variable in ("SDL_VIDEO_X11_WMCLASS", "SDL_VIDEO_WAYLAND_WMCLASS"):
        os.environ.setdefault(variable, "tateti")
    if sys.platform == "win32":
        ctypes.WinDLL("shell32").SetCurrentProcessExplicitAppUserModelID("Tateti.Game")


def _check_driver(started: bool) -> None:
    chosen = os.environ.get("SDL_VIDEODRIVER", "")
    if not started and chosen:
        raise FatalError.because("fatal.video_driver", value=quoted(chosen))
    # With no display SDL falls back on a driver that shows nothing, and we would wait for ever.
    fell_back = driver() in _INVISIBLE_DRIVERS and driver() not in chosen.lower().split(",")
    if not started or fell_back:
        raise FatalError.because("fatal.no_display")


def _set_hints(hints: dict[bytes, bytes]) -> None:
    for hint, value in hints.items():
        sdl2.SDL_SetHint(hint, value)


def driver() -> str:
    """Return the name of SDL's video driver, such as "windows", "x11" or "wayland"."""
    return bytes(sdl2.SDL_GetCurrentVideoDriver() or b"").decode()


def desktop_scale() -> float:
    """Return how many of SDL's units make a point: 1, except on X11, where `Xft.dpi` decides."""
    return xft_scale(_x_resources()) if driver() == "x11" else 1


def first_size(scale: float) -> tuple[int, int]:
    """Return the size, in points, of a first window: 960×720 on a display of 1920×1080.

    It has the shape of FIRST_SIZE, and is never smaller. `scale` is the `desktop_scale`.
    """
    whole = sdl2.SDL_Rect()
    sdl2.SDL_GetDisplayBounds(0, whole)  # if this fails, the rectangle stays empty
    width, height = FIRST_SIZE
    times_it_fits = min(whole.w / width, whole.h / height) / scale
    growth = max(1, _FIRST_SHARE * times_it_fits)
    return round(width * growth), round(height * growth)


def place_on_display(width: float, height: float, scale: float) -> tuple[int, int, int, int]:
    """Return x, y, width and height, in SDL's units, for a window of this size in points.

    The window is centred on the display, and made smaller if it would not fit.
    """
    room = sdl2.SDL_Rect()
    if sdl2.SDL_GetDisplayUsableBounds(0, room) != 0:
        centred = sdl2.SDL_WINDOWPOS_CENTERED
        return centred, centred, round(width * scale), round(height * scale)
    borders, title = (round(side * scale) for side in _FRAME)
    w = min(round(width * scale), room.w - borders)
    h = min(round(height * scale), room.h - title)
    return room.x + (room.w - w) // 2, room.y + (room.h - h) // 2, w, h


# ---- What must be asked of X11 itself, because SDL does not do it -------------------------------


_PLAIN_DPI = 96
_ErrorHandler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
_CARRY_ON = _ErrorHandler(lambda display, error: 0)


def survive_errors() -> None:
    """Make Xlib ignore errors. Otherwise it ends the program on any, even a harmless one.

    Closing the window can cause one: SDL wakes itself through a second connection, and a busy
    server may get to that message only after the window has gone. Call this before SDL starts,
    because SDL keeps the handler that it finds.
    """
    if x11 := _xlib():
        x11.XSetErrorHandler(_CARRY_ON)


def xft_scale(settings: str) -> float:
    """Return the scale, from 1 to 4, that `Xft.dpi` asks for in the X server's settings."""
    found = re.search(r"^Xft\.dpi:\s*(\d+(\.\d+)?)", settings, re.MULTILINE)
    return min(4, max(1, float(found[1]) / _PLAIN_DPI)) if found else 1


def _x_resources() -> str:
    """Return the X server's settings as text, or "" if they cannot be read."""
    if not (x11 := _xlib()):
        return ""
    x11.XOpenDisplay.restype = ctypes.c_void_p
    x11.XResourceManagerString.restype = ctypes.c_char_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    if not display:
        return ""
    found: bytes = x11.XResourceManagerString(display) or b""
    x11.XCloseDisplay(display)
    return found.decode(errors="replace")


def _xlib() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL("libX11.so.6") if os.environ.get("DISPLAY") else None
    except OSError:
        return None
