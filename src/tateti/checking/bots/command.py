"""A bot that is a command: it reads one position a line, and writes one move a line."""

import time
from contextlib import suppress

from tateti.checking.bots.base import Bot
from tateti.checking.failures import BrokenError, UnaskedError
from tateti.errors import quoted
from tateti.position import Position
from tateti.text.language import Sentence

_LISTEN = 0.05  # the most seconds spent waiting for a second line that should not come


class CommandBot(Bot):
    """A command that is sent a line such as "XO./.X./... O", and writes one such as "c3"."""

    def __init__(self, name: str, command: list[str], seconds: float) -> None:
        super().__init__(name, seconds)
        self.read_as = [Sentence("read_as.command")]
        self._command = command

    def _prepare(self) -> None:
        self._child = self.supervisor.start(self._command, None)
        self._has_answered = False  # whether the present process has

    def _answer(self, position: Position) -> str:
        if self._has_answered and self._child.is_open:
            self._expect_silence(0)
            with suppress(UnaskedError):  # some programs end after each answer
                return self._ask_once(position)
        if not self._child.is_open:
            self._prepare()
        return self._ask_once(position)

    def _ask_once(self, position: Position) -> str:
        """Send the position, and return the one line that answers it. Raises BrokenError."""
        asked = time.monotonic()
        self._child.send(str(position))
        answer = self.supervisor.receive(self._child, self.supervisor.seconds)
        # Nothing ties a line to its question, so a second one would pass for the next answer.
        # Listening for it takes time: do so at first, and when an answer looks out of step.
        is_legal = answer.lower() in position.legal_moves
        patience = 0 if is_legal else min(_LISTEN, 2 * (time.monotonic() - asked))
        self._expect_silence(patience if self._has_answered else _LISTEN, answer)
        self._has_answered = True
        return answer

    def _expect_silence(self, seconds: float, *heard: str) -> None:
        """Raise BrokenError if the program writes another line within `seconds`."""
        with suppress(TimeoutError):
            if extra := self._child.receive(seconds, self.supervisor.stop):
                lines = ", ".join(map(quoted, [*heard, extra]))
                raise BrokenError(Sentence("bot.extra_line", {"lines": lines}))
