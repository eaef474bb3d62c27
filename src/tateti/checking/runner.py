"""Finds and runs a command, and turns whatever goes wrong with it into a BotError."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from tateti.background import NEVER_STOP, StopSignal
from tateti.checking.failures import BotError, BrokenError, UnaskedError, ending, last_words
from tateti.errors import quoted
from tateti.processes.child import Child, Listener
from tateti.text.language import Sentence

_WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|\S)+)""")


class Runner:
    """Holds one process at a time. After a failure it is ended, and another can be started."""

    def __init__(self) -> None:
        self.stop: StopSignal = NEVER_STOP  # makes `receive` raise StoppedError
        self.listener: Listener | None = None  # hears the standard error of each new process
        self._child: Child | None = None

    @property
    def is_running(self) -> bool:
        return self._child is not None and self._child.status is None

    @property
    def child(self) -> Child:
        """The process that was started last."""
        assert self._child
        return self._child

    def start(
        self,
        command: Sequence[str],
        folder: Path | None = None,
    ) -> None:
        """Start `command` in place of the present process. Raises BrokenError if it cannot run."""
        self.end()
        try:
            self._child = Child(command, folder, listener=self.listener)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            details = {"program": quoted(os.path.basename(command[0])), "cause": cause}
            raise BrokenError(Sentence("bot.cannot_run", details)) from error

    def end(self) -> None:
        """End the process, if there is one, and its descendants."""
        if self._child:
            self._child.close()

    def receive(self, seconds: float) -> str:
        """Return the process's next line. Raises TimeoutError, or BrokenError if it has ended."""
        line = self.child.receive(seconds, self.stop)
        if line is None:
            kind = UnaskedError if self.child.left_unread else BrokenError
            raise kind(ending(self.child.status or 0), self.printed())
        return line

    def printed(self) -> Sentence | None:
        """Quote the last lines that the process printed, if it printed any."""
        return last_words(self.child.errors)


def split_command(text: str, windows: bool = sys.platform == "win32") -> list[str]:
    """Split a command into words, which quotes hold together. Raises BotError.

    On Windows a backslash is part of a path, and escapes nothing.
    """
    if windows:
        words = [single or rest.replace('"', "") for single, rest in _WINDOWS_WORD.findall(text)]
    else:
        try:
            words = shlex.split(text)
        except ValueError:
            raise BotError(Sentence("bot.open_quote")) from None
    if not words:
        raise BotError(Sentence("bot.no_command"))
    return words


def find_program(name: str) -> str:
    """Return the path of a program on the PATH or in this folder. Raises BotError."""
    for path in (shutil.which(name), name, f"{name}.exe"):
        if path and os.path.isfile(path):
            return os.path.abspath(path)
    raise BotError(Sentence("bot.no_program", {"program": quoted(name, 200)}))


def decoded(data: bytes) -> str:
    """Read bytes as UTF-8, or else as Windows writes Spanish and English."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
