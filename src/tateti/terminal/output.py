"""What the terminal front ends print in common."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from tateti.errors import printable


def print_error(message: str) -> None:
    """Always one line, whatever the user's text in it holds."""
    try:
        if sys.stderr:
            print(f"tateti: {printable(message)}", file=sys.stderr, flush=True)
        elif os.path.basename(sys.executable).lower() == "pythonw.exe":  # as from the shortcut
            _show_message_box(printable(message))
    except OSError:
        discard(sys.stderr)


def _show_message_box(message: str) -> None:
    import ctypes

    error_icon = 0x10
    vars(ctypes)["windll"].user32.MessageBoxW(None, message, "Tateti", error_icon)


def prepare_output() -> None:
    """A console that lacks a character shows a stand-in."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def is_closed_pipe(error: Exception) -> bool:
    windows_way = sys.platform == "win32" and getattr(error, "errno", None) == errno.EINVAL
    return isinstance(error, BrokenPipeError) or windows_way


def discard(stream: TextIO | None) -> None:
    """What could not be written to it. Python would try again at exit, and complain."""
    if stream is not None:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            if stream.fileno() in (1, 2):
                os.dup2(nowhere.fileno(), stream.fileno())
