"""A bot that is a source file. It runs inside a host of ours, which keeps the pipes for itself.

The host replies with one JSON object a line. Its "kind" is "ready" once the file is loaded,
"answer", "late", "signal", or the name of an entry in the catalogue's [bot] section.
"""

import json
import time
from abc import abstractmethod
from pathlib import Path
from typing import Any

from tateti.players.base import Stop
from tateti.players.bots.bot import Bot
from tateti.players.bots.failures import (
    BotError,
    BrokenError,
    LateError,
    decoded,
    ending,
    excerpt,
    last_words,
)
from tateti.text.language import Sentence

Reply = dict[str, Any]

LEAST_TO_LOAD = 10.0  # seconds, however few an answer is allowed
_GRACE = 0.5  # seconds for the host to say where a late program had got to


class HostedBot(Bot):
    def __init__(self, path: Path, seconds: float) -> None:
        super().__init__(path.name, seconds)
        self._path = path
        self._seconds_to_load = max(seconds, LEAST_TO_LOAD)

    @abstractmethod
    def _place(self, reply: Reply) -> tuple[str, int] | None:
        """The file and the line that a failure comes from."""

    def _greet(self, stop: Stop) -> None:
        try:
            self._reply(self._seconds_to_load, stop)
        except LateError as error:
            reason = Sentence("bot.never_ready", {"seconds": f"{self._seconds_to_load:g}"})
            raise LateError(reason, *error.notes) from None
        except BotError as error:
            may_be_command = error.reason.key in ("bot.no_python_function", "bot.wants_input")
            hint = Sentence("bot.python_as_command", {"file": self.name})
            raise BrokenError(
                error.reason, hint if may_be_command else None, *error.notes
            ) from None

    def _exchange(self, question: str, stop: Stop) -> str:
        asked = time.monotonic()
        self._process.send(question)
        answer = self._reply(self.seconds, stop)
        if time.monotonic() - asked > self.seconds:
            raise self._late()
        return answer

    def _reply(self, seconds: float, stop: Stop) -> str:
        reply = self._next_object(seconds + _GRACE, stop)
        kind, text = reply["kind"], reply.get("text", "")
        if kind in ("ready", "answer"):
            return str(text)
        where = self._where(reply)
        if kind == "late":
            raise self._late(where)
        if kind in ("signal", "crashed_after_input"):
            self._process.close()
            reason = ending(-int(text)) if kind == "signal" else Sentence(f"bot.{kind}")
            raise BrokenError(reason, where, last_words(self._process.errors))
        raise BotError(Sentence(f"bot.{kind}", {"text": excerpt(text)}), where)

    def _next_object(self, seconds: float, stop: Stop) -> Reply:
        """Anything else was printed before the host took the pipe, as by a `sitecustomize`."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            if (line := self._line(left, stop)).startswith('{"kind": '):
                return dict(json.loads(line))
        raise self._late()

    def _where(self, reply: Reply) -> Sentence | None:
        if not (place := self._place(reply)):
            return None
        file, number = place
        try:
            code = decoded((self._path.parent / file).read_bytes().splitlines()[number - 1])
        except (OSError, IndexError):
            code = "..."
        details = {"file": excerpt(Path(file).name), "line": number, "code": excerpt(code)}
        return Sentence("bot.where" if "line" in reply else "bot.near", details)
