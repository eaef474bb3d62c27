"""What every kind of bot shares: it answers one question at a time, and only with a legal move."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from random import Random
from typing import NamedTuple, Self

from tateti.background import NEVER_STOP, StopSignal
from tateti.checking.failures import BotError, BrokenError, LateError, excerpt
from tateti.checking.runner import Runner
from tateti.errors import IllegalMoveError, StoppedError, quoted
from tateti.players.base import History
from tateti.position import Position
from tateti.processes.child import Listener
from tateti.text.language import Sentence


class _EitherSignal(NamedTuple):
    one: StopSignal
    other: StopSignal

    def is_set(self) -> bool:
        return self.one.is_set() or self.other.is_set()


class Bot(ABC):
    """An outside program as a `Player`. Use it in a `with`, which leaves nothing running.

    It may be opened on one thread, asked on another and closed on a third.
    """

    allows_undo = True  # whether it can be asked about a position that it has already left behind
    sides = "XO"  # the sides that it is checked on, unless the user names one
    is_guessed = False  # whether Tateti had to find out how to ask it

    def __init__(self, name: str, seconds: float) -> None:
        self.name = excerpt(name)
        self.seconds = seconds  # for each answer
        self._runner = Runner()
        self._clean_up = ExitStack()
        self._busy = threading.Lock()  # a stopped question may still be ending on another thread
        self._closed = threading.Event()

    @property
    @abstractmethod
    def read_as(self) -> list[Sentence]:
        """The sentences that say how the program is asked for its move."""

    @abstractmethod
    def _prepare(self) -> None:
        """Build, start and understand the program, as far as its kind needs. Raises BotError."""

    @abstractmethod
    def _answer(self, position: Position) -> str:
        """Return the program's move, legal or not, starting its process if none is running."""

    def open(self, stop: StopSignal = NEVER_STOP) -> None:
        """Get the program ready for its first question. Raises BotError."""
        try:
            with self._turn(stop):
                self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Stop any question, end the program's processes and remove its temporary files."""
        self._closed.set()
        with self._busy:
            self._runner.end()
            self._clean_up.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def listen(self, listener: Listener) -> None:
        """Start the program afresh at the next question, and give `listener` all that it prints."""
        with self._busy:
            self._runner.end()
            self._runner.listener = listener

    def choose(self, history: History, rng: Random, stop: StopSignal) -> str:
        return self.ask(history.position, stop)

    def ask(self, position: Position, stop: StopSignal = NEVER_STOP) -> str:
        """Return the program's move in `position`. Raises BotError if it gives no legal one."""
        with self._turn(stop):
            answer = self._answer(position)
        return legal_move(position, answer)

    @contextmanager
    def _turn(self, stop: StopSignal) -> Iterator[None]:
        """Give this thread the use of the process, until `stop` is set or the bot is closed."""
        with self._busy:
            self._runner.stop = _EitherSignal(stop, self._closed)
            if self._runner.stop.is_set():
                raise StoppedError
            try:
                yield
            except StoppedError:
                self._abandon_question()
                raise
            except BrokenError:
                self._runner.end()
                raise

    def _abandon_question(self) -> None:
        """End the process, so that its late answer is not taken for that to the next question."""
        self._runner.end()

    def _receive_line(self) -> str:
        """Return the next line of a program that writes its own answers. Raises BrokenError."""
        try:
            return self._runner.receive(self.seconds)
        except TimeoutError:
            reason = Sentence("bot.late", {"seconds": f"{self.seconds:g}"})
            raise LateError(reason, Sentence("bot.flush"), self._runner.printed()) from None


def legal_move(position: Position, answer: str) -> str:
    """Return a program's answer in lower case. Raises BotError if it is not a legal move."""
    if answer.lower() not in position.legal_moves:
        try:
            position.play(answer)
        except IllegalMoveError as refusal:
            reason = Sentence("bot.illegal", {"move": quoted(answer)})
            raise BotError(reason, refusal, played=excerpt(answer)) from None
    return answer.lower()
