"""The little that has to be asked of X11 itself, because SDL does not do it."""

import ctypes
import os
import re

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
