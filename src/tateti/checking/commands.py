"""Finds and runs a program's commands, and turns whatever goes wrong with them into a BotError."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from tateti.background import NEVER_STOP
from tateti.checking.failures import (
    BrokenError,
    BuildError,
    LateError,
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


class Supervisor:
    """Starts the processes of one program, puts questions to them, and ends them."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds  # for each answer
        self.stop = NEVER_STOP
        self.listener: Listener | None = None  # hears what each new process prints
        self._children: list[Child] = []

    def start(self, command: Sequence[str], copy: Path | None) -> Child:
        """Start a command, which has `LIMITS` if it runs in a `copy`. Raises BrokenError."""
        try:
            child = Child(command, copy, listener=self.listener, limits=LIMITS if copy else None)
        except OSError as error:
            details = {"program": quoted(os.path.basename(command[0])), "cause": error.strerror}
            raise BrokenError(Sentence("bot.cannot_run", details)) from error
        self._children = [one for one in self._children if one.is_open] + [child]
        return child

    def receive(self, child: Child, seconds: float) -> str:
        """Return the next line that a process writes. Raises BrokenError if none comes in time."""
        try:
            line = child.receive(seconds, self.stop)
        except WroteTooMuchError:
            raise OverLimitError(WROTE_TOO_MUCH) from None
        except TimeoutError:
            reason = Sentence("bot.late", {"seconds": f"{seconds:g}"})
            raise LateError(reason, Sentence("bot.flush"), last_words(child.errors)) from None
        if line is None:
            kind = UnaskedError if child.left_unread else BrokenError
            raise kind(ending(child.status or 0), last_words(child.errors))
        return line

    def end_processes(self) -> None:
        """End every process. Whoever held one starts another for the next question."""
        for child in self._children:
            child.close()


def split_command(text: str, windows: bool = sys.platform == "win32") -> list[str]:
    """Split a command into words, which quotes hold together. Raises BuildError."""
    if windows:  # there a backslash is part of a path, and escapes nothing
        return [single or rest.replace('"', "") for single, rest in _WINDOWS_WORD.findall(text)]
    try:
        return shlex.split(text)
    except ValueError:
        raise BuildError(Sentence("bot.open_quote")) from None


def find_program(name: str) -> str:
    """Return the path of a program on the PATH or in this folder. Raises BuildError."""
    for path in (shutil.which(name), name, f"{name}.exe"):
        if path and os.path.isfile(path):
            return os.path.abspath(path)
    raise BuildError(Sentence("bot.no_program", {"program": quoted(name, 200)}))
