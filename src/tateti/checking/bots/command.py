"""A bot that is a command: it reads one position a line, and writes one move a line."""

import os
import time
from contextlib import suppress

from tateti.checking import commands
from tateti.checking.bots.base import Bot
from tateti.checking.failures import BrokenError, UnaskedError
from tateti.errors import quoted
from tateti.position import Position
from tateti.text.language import Sentence

_LISTEN = 0.05  # the most seconds spent waiting for a second line that should not come


class CommandBot(Bot):
    """A command that is sent a line such as "XO./.X./... O", and writes one such as "c3"."""

    def __init__(self, words: list[str], seconds: float) -> None:
        super().__init__(" ".join(os.path.basename(word) for word in words), seconds)
        self.read_as = [Sentence("read_as.command")]
        self._command = [commands.find_program(words[0]), *words[1:]]
        self._has_answered = False  # whether the present process has

    def _prepare(self) -> None:
        if not self._child or self._child.status is not None:
            self._child = commands.start(self._command, None, self.conditions.listener)
            self._has_answered = False

    def _answer(self, position: Position) -> str:
        if self._child and self._has_answered:
            self._expect_silence(0)
        self._prepare()
        try:
            return self._ask_once(position)
        except UnaskedError:
            if not self._has_answered:
                raise
        self._prepare()  # this is a program that ends after each answer
        return self._ask_once(position)

    def _ask_once(self, position: Position) -> str:
        asked = time.monotonic()
        answer = self._exchange(str(position), self.conditions.seconds)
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
        assert self._child
        with suppress(TimeoutError):
            if extra := self._child.receive(seconds, self.conditions.stop):
                lines = ", ".join(map(quoted, [*heard, extra]))
                raise BrokenError(Sentence("bot.extra_line", {"lines": lines}))
