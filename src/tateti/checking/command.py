"""Any command that reads one position a line, and answers each with one move on a line."""

import os
import re
import shlex
import shutil
import sys
import time
from contextlib import suppress

from tateti.background import StopSignal
from tateti.checking.bot import Bot
from tateti.checking.failures import BotError, BrokenError, LateError, UnaskedError
from tateti.errors import quoted
from tateti.position import Position
from tateti.text.language import Sentence

_LISTEN = 0.05  # the most seconds spent waiting for a second line that should not come
_WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|\S)+)""")


class CommandBot(Bot):
    def __init__(self, words: list[str], seconds: float) -> None:
        super().__init__(" ".join(os.path.basename(word) for word in words), seconds)
        self._words = [find_program(words[0]), *words[1:]]
        self._has_answered = False  # the present process

    def _command(self) -> list[str]:
        return self._words

    def _greet(self, stop: StopSignal) -> None:
        self._has_answered = False

    def _answer(self, position: Position, stop: StopSignal) -> str:
        if self._has_answered:
            self._expect_silence(0, stop)
            self._start(stop)
        try:
            return self._exchange(position, stop)
        except UnaskedError:
            if not self._has_answered:
                raise
        self._start(stop)  # it is one that ends after each answer
        return self._exchange(position, stop)

    def _exchange(self, position: Position, stop: StopSignal) -> str:
        asked = time.monotonic()
        self._process.send(str(position))
        answer = self._line(self.seconds, stop)
        # Nothing ties a line to its question, so a second one would pass for the next answer.
        # Listening for it takes time: do so at first, and when an answer looks out of step.
        if not self._has_answered:
            self._expect_silence(_LISTEN, stop, answer)
        elif answer.lower() not in position.legal_moves:
            self._expect_silence(min(_LISTEN, 2 * (time.monotonic() - asked)), stop, answer)
        else:
            self._expect_silence(0, stop, answer)
        self._has_answered = True
        return answer

    def _expect_silence(self, seconds: float, stop: StopSignal, *heard: str) -> None:
        with suppress(TimeoutError):
            if extra := self._process.receive(seconds, stop):
                lines = ", ".join(map(quoted, [*heard, extra]))
                raise BrokenError(Sentence("bot.extra_line", {"lines": lines}))

    def _late(self, note: Sentence | None = None) -> LateError:
        return super()._late(Sentence("bot.flush"))


def split_command(text: str, windows: bool = sys.platform == "win32") -> list[str]:
    """Quotes hold a word together. On Windows a backslash is only part of a path."""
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
    """On the PATH, or else from this folder, with or without Windows' `.exe`."""
    for path in (shutil.which(name), name, f"{name}.exe"):
        if path and os.path.isfile(path):
            return os.path.abspath(path)
    raise BotError(Sentence("bot.no_program", {"program": quoted(name, 200)}))
