"""Prints safely when the console lacks a character, the pipe is closed or there is no console."""

import ctypes
import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from tateti.errors import printable

# On Windows, these executables start the game with no console.
WITHOUT_CONSOLE = ("pythonw.exe", "Play Tateti.exe")


def print_result(text: str) -> bool:
    """Print and flush a line on standard output. Return False if that finds the pipe closed.

    Later output then goes to the null device, so the command can still write its files and exit.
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
    """Print `message` as one line on standard error. If that fails, silence the stream for good.

    When Windows starts the game with no console, show a message box and wait until it is closed.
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
    """Reconfigure standard output to write "?" for a character that it cannot encode."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def print_in_utf8() -> None:
    """Reconfigure standard output to write UTF-8, for text that another program will read."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def is_closed_pipe(error: Exception) -> bool:
    """Say whether `error` means that the program which was reading our output has ended."""
    is_windows_error = sys.platform == "win32" and getattr(error, "errno", None) == errno.EINVAL
    return isinstance(error, BrokenPipeError) or is_windows_error


def discard(stream: TextIO | None) -> None:
    """If `stream` is stdout or stderr, redirect it to the null device for the rest of the run."""
    if stream is not None:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            if stream.fileno() in (1, 2):
                os.dup2(nowhere.fileno(), stream.fileno())  # or the flush at exit would fail too
