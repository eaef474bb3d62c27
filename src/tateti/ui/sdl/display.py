"""Starts SDL's video, and says how large the display and its points are.

The little that has to be asked of X11 itself, because SDL does not do it.
"""

import ctypes
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Thread

from tateti.errors import FatalError, quoted
from tateti.ui.sdl.library import quiet_stderr, sdl2

# ---- Starts SDL's video, and says how large the display and its points are.


_HINTS = {
    b"SDL_APP_NAME": b"Tateti",
    b"SDL_VIDEO_ALLOW_SCREENSAVER": b"1",
    b"SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": b"0",
    b"SDL_WINDOWS_DPI_SCALING": b"1",  # sizes in points and drawing in real pixels, as on macOS
    b"SDL_IME_SHOW_UI": b"1",
    b"SDL_MOUSE_FOCUS_CLICKTHROUGH": b"1",  # or the first click after another window is lost
}
# Loading OpenGL would be most of the start-up. Variables of the same names override hints.
_X11_HINTS = {b"SDL_RENDER_DRIVER": b"software", b"SDL_FRAMEBUFFER_ACCELERATION": b"0"}
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
# Points left for the borders and the title bar, twice over: some desktops put the bar above the
# place that is asked for, and others move the window down to make room for it.
_FRAME = (16, 76)


@contextmanager
def video(meanwhile: Callable[[], object] = lambda: None) -> Iterator[None]:
    """SDL takes a while to start, and needs no Python for it: `meanwhile` runs on a thread."""
    _hint(_HINTS)
    for variable in ("SDL_VIDEO_X11_WMCLASS", "SDL_VIDEO_WAYLAND_WMCLASS"):
        os.environ.setdefault(variable, "tateti")  # or task bars would file us under Python
    survive_errors()
    with ExitStack() as clean_up:
        clean_up.callback(sdl2.SDL_Quit)
        with quiet_stderr():
            helper = Thread(target=meanwhile, name="meanwhile")
            helper.start()
            clean_up.callback(helper.join)
            started = sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO) == 0
        _check_driver(started)
        if driver() == "x11":
            _hint(_X11_HINTS)
        yield


def _check_driver(started: bool) -> None:
    chosen = os.environ.get("SDL_VIDEODRIVER", "")
    if not started and chosen:
        raise FatalError.because("fatal.video_driver", value=quoted(chosen))
    # With no display SDL falls back on a driver that shows nothing, and we would wait for ever.
    if not started or (driver() in _UNSEEN_DRIVERS and driver() not in chosen.lower().split(",")):
        raise FatalError.because("fatal.no_display")


def _hint(hints: dict[bytes, bytes]) -> None:
    for hint, value in hints.items():
        sdl2.SDL_SetHint(hint, value)


def driver() -> str:
    return bytes(sdl2.SDL_GetCurrentVideoDriver() or b"").decode()


def desktop_scale() -> float:
    """SDL's units to a point. They are points, except on X11, where SDL ignores `Xft.dpi`."""
    return xft_scale(resources()) if driver() == "x11" else 1


def place_on_display(width: float, height: float, scale: float) -> tuple[int, int, int, int]:
    """For a window of that many points: the middle of the display, and a size that fits there."""
    room = sdl2.SDL_Rect()
    if sdl2.SDL_GetDisplayUsableBounds(0, room) != 0:
        centred = sdl2.SDL_WINDOWPOS_CENTERED
        return centred, centred, round(width * scale), round(height * scale)
    borders, title = (round(side * scale) for side in _FRAME)
    w = min(round(width * scale), room.w - borders)
    h = min(round(height * scale), room.h - title)
    return room.x + (room.w - w) // 2, room.y + (room.h - h) // 2, w, h


# ---- The little that has to be asked of X11 itself, because SDL does not do it.


_PLAIN_DPI = 96
_ErrorHandler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
_CARRY_ON = _ErrorHandler(lambda display, error: 0)


def survive_errors() -> None:
    """Xlib ends the program on any error, and closing the window can cause a harmless one.

    SDL wakes itself through a second connection, and a busy server may get to that message only
    after the window has gone. Call this before SDL starts, which keeps the handler that it finds.
    """
    if x11 := _library():
        x11.XSetErrorHandler(_CARRY_ON)


def xft_scale(settings: str) -> float:
    found = re.search(r"^Xft\.dpi:\s*(\d+(\.\d+)?)", settings, re.MULTILINE)
    return min(4, max(1, float(found[1]) / _PLAIN_DPI)) if found else 1


def resources() -> str:
    if not (x11 := _library()):
        return ""
    x11.XOpenDisplay.restype = ctypes.c_void_p
    x11.XResourceManagerString.restype = ctypes.c_char_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    if not display:
        return ""
    found: bytes = x11.XResourceManagerString(display) or b""
    x11.XCloseDisplay(display)
    return found.decode(errors="replace")


def _library() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL("libX11.so.6") if os.environ.get("DISPLAY") else None
    except OSError:
        return None
