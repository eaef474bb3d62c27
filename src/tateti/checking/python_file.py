"""A Python file with `move(position)`, or with `minimax(board)` as in the CS50 AI course."""

import sys

from tateti.background import StopSignal
from tateti.checking.bot import HostedBot, Reply
from tateti.position import Position


class PythonBot(HostedBot):
    def _command(self) -> list[str]:
        # With -P, a student's own tateti.py or random.py is not taken for the host's.
        host = [sys.executable, "-P", "-m", f"{__package__}.python_host"]
        return [*host, str(self._path), str(self._seconds_to_load), str(self.seconds)]

    def _answer(self, position: Position, stop: StopSignal) -> str:
        return self._exchange(f"{position.rules} {position}", stop)

    def _place(self, reply: Reply) -> tuple[str, int] | None:
        return (reply["file"], reply["line"]) if "line" in reply else None
