"""Printing that works on any console: one that lacks characters, a closed pipe, or none at all."""

import ctypes
import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from tateti.errors import printable

# The programs that start the game with no console on Windows: Python's, and the download's.
WITHOUT_CONSOLE = ("pythonw.exe", "Play Tateti.exe")


def print_result(text: str) -> bool:
    """Print a line on standard output at once, and return whether anyone is still reading.

    A closed pipe is no error here, so the command can still write its files and give its status.
    """
    try:
        print(text, flush=True)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        discard(sys.stdout)
        return False
    return True


def print_error(message: str) -> None:
    """Print `message` on standard error, as one line whatever the user's text in it holds.

    Windows' shortcut starts the game with no console, so there it is shown in a message box.
    """
    try:
        if sys.stderr:
            print(f"tateti: {printable(message)}", file=sys.stderr, flush=True)
        elif os.path.basename(sys.executable).lower() in map(str.lower, WITHOUT_CONSOLE):
            _show_message_box(printable(message))
    except OSError:
        discard(sys.stderr)


def _show_message_box(message: str) -> None:
    error_icon = 0x10
    windows = vars(ctypes)["windll"]  # this name exists only on Windows
    windows.user32.MessageBoxW(None, message, "Tateti", error_icon)


def prepare_output() -> None:
    """Make `print` write a question mark for a character that the console lacks, and not fail."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def print_in_utf8() -> None:
    """Make `print` write UTF-8 whatever the console uses, for text that a program will read."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def is_closed_pipe(error: Exception) -> bool:
    """Say whether `error` means that the program which was reading our output has ended."""
    is_windows_error = sys.platform == "win32" and getattr(error, "errno", None) == errno.EINVAL
    return isinstance(error, BrokenPipeError) or is_windows_error


def discard(stream: TextIO | None) -> None:
    """Drop what could not be written to `stream`. Python would try again at exit, and complain."""
    if stream is not None:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            if stream.fileno() in (1, 2):
                os.dup2(nowhere.fileno(), stream.fileno())
