"""Finds and starts a command, and turns whatever goes wrong with it into a BotError."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from tateti.background import StopSignal
from tateti.checking.failures import (
    BrokenError,
    BuildError,
    OverLimitError,
    UnaskedError,
    ending,
    last_words,
)
from tateti.errors import quoted
from tateti.processes.child import Child, Listener, WroteTooMuchError
from tateti.processes.family import Limits
from tateti.text.language import Sentence
from tateti.text_files import MEGABYTE

LIMITS = Limits(memory=1000 * MEGABYTE, written=50 * MEGABYTE)
OUT_OF_MEMORY = Sentence("bot.out_of_memory", {"megabytes": LIMITS.memory // MEGABYTE})
WROTE_TOO_MUCH = Sentence("bot.wrote_too_much", {"megabytes": LIMITS.written // MEGABYTE})

_WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|\S)+)""")


def start(command: Sequence[str], copy: Path | None, listener: Listener | None) -> Child:
    """Start a command. If it runs in the `copy` of a program, it has `LIMITS`.

    Raises BrokenError if it cannot run.
    """
    try:
        return Child(command, copy, listener=listener, limits=LIMITS if copy else None)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        details = {"program": quoted(os.path.basename(command[0])), "cause": cause}
        raise BrokenError(Sentence("bot.cannot_run", details)) from error


def receive(child: Child, seconds: float, stop: StopSignal) -> str:
    """Return the process's next line. Raises TimeoutError, or BrokenError if it has ended."""
    try:
        line = child.receive(seconds, stop)
    except WroteTooMuchError:
        raise OverLimitError(WROTE_TOO_MUCH) from None
    if line is None:
        kind = UnaskedError if child.left_unread else BrokenError
        raise kind(ending(child.status or 0), last_words(child.errors))
    return line


def split_command(text: str, windows: bool = sys.platform == "win32") -> list[str]:
    """Split a command into words, which quotes hold together. Raises BuildError.

    On Windows a backslash is part of a path, and escapes nothing.
    """
    if windows:
        words = [single or rest.replace('"', "") for single, rest in _WINDOWS_WORD.findall(text)]
    else:
        try:
            words = shlex.split(text)
        except ValueError:
            raise BuildError(Sentence("bot.open_quote")) from None
    if not words:
        raise BuildError(Sentence("bot.no_command"))
    return words


def find_program(name: str) -> str:
    """Return the path of a program on the PATH or in this folder. Raises BuildError."""
    for path in (shutil.which(name), name, f"{name}.exe"):
        if path and os.path.isfile(path):
            return os.path.abspath(path)
    raise BuildError(Sentence("bot.no_program", {"program": quoted(name, 200)}))
