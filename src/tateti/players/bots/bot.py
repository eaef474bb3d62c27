"""What the three forms of bot share: one question at a time, and a new process after a failure."""

import threading
from abc import ABC, abstractmethod
from random import Random
from typing import NamedTuple, Self

from tateti.errors import IllegalMoveError, StoppedError, quoted
from tateti.players.base import NEVER_STOP, Stop
from tateti.players.bots.child import Child
from tateti.players.bots.failures import (
    BotError,
    BrokenError,
    LateError,
    UnaskedError,
    ending,
    excerpt,
    last_words,
)
from tateti.players.history import History
from tateti.position import Position
from tateti.text.language import Sentence


class _Either(NamedTuple):
    one: Stop
    other: Stop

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
    def _answer(self, position: Position, stop: Stop) -> str:
        """The move that the running process gives, legal or not."""

    @abstractmethod
    def _greet(self, stop: Stop) -> None:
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

    def choose(self, history: History, rng: Random, stop: Stop) -> str:
        return self.ask(history.position, stop)

    def ask(self, position: Position, stop: Stop = NEVER_STOP) -> str:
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

    def _start(self, stop: Stop) -> None:
        if self._child is None or self._child.status is not None:
            self._child = Child(self._command())
            self._greet(stop)

    def _end_process(self) -> None:
        if self._child:
            self._child.close()

    def _line(self, seconds: float, stop: Stop) -> str:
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
