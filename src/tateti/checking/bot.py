"""What the three forms of bot share: one question at a time, and a new process after a failure.

A bot that is a source file. It runs inside a host of ours, which keeps the pipes for itself.

The host replies with one JSON object a line. Its "kind" is "ready" once the file is loaded,
"answer", "late", "signal", or the name of an entry in the catalogue's [bot] section.
"""

import json
import threading
import time
from abc import ABC, abstractmethod
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Self

from tateti.background import NEVER_STOP, StopSignal
from tateti.checking.failures import (
    BotError,
    BrokenError,
    LateError,
    UnaskedError,
    ending,
    excerpt,
    last_words,
    start_child,
)
from tateti.errors import IllegalMoveError, StoppedError, quoted
from tateti.players.base import History
from tateti.position import Position
from tateti.processes.child import Child, decoded
from tateti.text.language import Sentence

# ---- What the three forms of bot share: one question at a time, and a new process after a


class _Either(NamedTuple):
    one: StopSignal
    other: StopSignal

    def is_set(self) -> bool:
        return self.one.is_set() or self.other.is_set()


class Bot(ABC):
    """A `Player`, and a context manager that leaves nothing running."""

    def __init__(self, name: str, seconds: float) -> None:
        self.name = excerpt(name)
        self.seconds = seconds
        self._child: Child | None = None
        self._busy = threading.Lock()  # a stopped question may still be ending on another thread
        self._closed = threading.Event()

    @abstractmethod
    def _command(self) -> list[str]: ...

    @abstractmethod
    def _answer(self, position: Position, stop: StopSignal) -> str:
        """The move that the running process gives, legal or not."""

    @abstractmethod
    def _greet(self, stop: StopSignal) -> None:
        """Meet a process that has just started."""

    def open(self) -> None:
        try:
            self._start(NEVER_STOP)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._closed.set()
        with self._busy:
            self._end_process()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def choose(self, history: History, rng: Random, stop: StopSignal) -> str:
        return self.ask(history.position, stop)

    def ask(self, position: Position, stop: StopSignal = NEVER_STOP) -> str:
        """A legal move, or BotError."""
        stop = _Either(stop, self._closed)
        with self._busy:
            if stop.is_set():
                raise StoppedError
            try:
                self._start(stop)
                answer = self._answer(position, stop)
            except (BrokenError, StoppedError):
                self._end_process()  # so that a late answer has nowhere to land
                raise
        try:
            position.play(answer)
        except IllegalMoveError as refusal:
            reason = Sentence("bot.illegal", {"move": quoted(answer)})
            raise BotError(reason, refusal, played=excerpt(answer)) from None
        return answer.lower()

    @property
    def _process(self) -> Child:
        assert self._child
        return self._child

    def _start(self, stop: StopSignal) -> None:
        if self._child is None or self._child.status is not None:
            self._child = start_child(self._command())
            self._greet(stop)

    def _end_process(self) -> None:
        if self._child:
            self._child.close()

    def _line(self, seconds: float, stop: StopSignal) -> str:
        child = self._process
        try:
            line = child.receive(seconds, stop)
        except TimeoutError:
            raise self._late() from None
        if line is None:
            kind = UnaskedError if child.left_unread else BrokenError
            raise kind(ending(child.status or 0), last_words(child.errors))
        return line

    def _late(self, note: Sentence | None = None) -> LateError:
        reason = Sentence("bot.late", {"seconds": f"{self.seconds:g}"})
        return LateError(reason, note, last_words(self._process.errors))


# ---- A bot that is a source file. It runs inside a host of ours, which keeps the pipes for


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

    def _greet(self, stop: StopSignal) -> None:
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

    def _exchange(self, question: str, stop: StopSignal) -> str:
        asked = time.monotonic()
        self._process.send(question)
        answer = self._reply(self.seconds, stop)
        if time.monotonic() - asked > self.seconds:
            raise self._late()
        return answer

    def _reply(self, seconds: float, stop: StopSignal) -> str:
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

    def _next_object(self, seconds: float, stop: StopSignal) -> Reply:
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
