"""A bot that is a command: it reads one position a line, and writes one move a line."""

import os
import re
import shlex
import shutil
import sys
import time
from contextlib import suppress

from tateti.checking.bot import Bot
from tateti.checking.failures import BotError, BrokenError, UnaskedError
from tateti.errors import quoted
from tateti.position import Position
from tateti.text.language import Sentence

_LISTEN = 0.05  # the most seconds spent waiting for a second line that should not come
_WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|\S)+)""")


class CommandBot(Bot):
    """A command that is sent a line such as "XO./.X./... O", and writes one such as "c3"."""

    def __init__(self, words: list[str], seconds: float) -> None:
        super().__init__(" ".join(os.path.basename(word) for word in words), seconds)
        self._command = [find_program(words[0]), *words[1:]]
        self._has_answered = False  # whether the present process has

    @property
    def read_as(self) -> list[Sentence]:
        return [Sentence("read_as.command")]

    def _prepare(self) -> None:
        if not self._runner.is_running:
            self._runner.start(self._command)
            self._has_answered = False

    def _answer(self, position: Position) -> str:
        if self._runner.is_running and self._has_answered:
            self._expect_silence(0)
        self._prepare()
        try:
            return self._exchange(position)
        except UnaskedError:
            if not self._has_answered:
                raise
        self._prepare()  # this is a program that ends after each answer
        return self._exchange(position)

    def _exchange(self, position: Position) -> str:
        asked = time.monotonic()
        self._runner.child.send(str(position))
        answer = self._receive_line()
        # Nothing ties a line to its question, so a second one would pass for the next answer.
        # Listening for it takes time: do so at first, and when an answer looks out of step.
        if not self._has_answered:
            self._expect_silence(_LISTEN, answer)
        elif answer.lower() not in position.legal_moves:
            self._expect_silence(min(_LISTEN, 2 * (time.monotonic() - asked)), answer)
        else:
            self._expect_silence(0, answer)
        self._has_answered = True
        return answer

    def _expect_silence(self, seconds: float, *heard: str) -> None:
        """Raise BrokenError if the program writes another line within `seconds`."""
        with suppress(TimeoutError):
            if extra := self._runner.child.receive(seconds, self._runner.stop):
                lines = ", ".join(map(quoted, [*heard, extra]))
                raise BrokenError(Sentence("bot.extra_line", {"lines": lines}))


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
