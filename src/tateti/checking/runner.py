"""Runs a bot's process, and turns whatever goes wrong with it into a BotError."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from tateti.background import NEVER_STOP, StopSignal
from tateti.checking.failures import BrokenError, UnaskedError, ending, last_words
from tateti.errors import quoted
from tateti.processes.child import Child, Listener
from tateti.text.language import Sentence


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
        most_lines: int = 16,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        """Start `command` in place of the present process. Raises BrokenError if it cannot run."""
        self.end()
        try:
            where = str(folder) if folder else None
            self._child = Child(command, most_lines, where, variables, self.listener)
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
