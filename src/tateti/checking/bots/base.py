"""What every kind of bot shares: it answers one question at a time, and only with a legal move."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from tateti.background import NEVER_STOP, StopSignal
from tateti.checking import commands
from tateti.checking.copying import Copy
from tateti.checking.failures import BotError, BrokenError, LateError, excerpt, last_words
from tateti.checking.source.program import Conditions
from tateti.checking.submissions import is_zip, unpacked
from tateti.errors import ExplainedError, IllegalMoveError, StoppedError, quoted
from tateti.players.base import History
from tateti.position import Position
from tateti.processes.child import Child, Listener
from tateti.processes.family import temporary_folder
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
    sides = "XO"  # the sides that it is checked on, unless the user names some

    def __init__(self, name: str, seconds: float) -> None:
        self.name = excerpt(name)
        self.conditions = Conditions(seconds)
        self.read_as: list[Sentence | ExplainedError] = []  # how it is asked for its move
        self._child: Child | None = None  # of a program that writes its own answers
        self._clean_up = ExitStack()
        self._busy = threading.Lock()  # a stopped question may still be ending on another thread
        self._closed = threading.Event()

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
            self._end_processes()
            self._clean_up.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def listen(self, listener: Listener) -> None:
        """Start the program afresh at the next question, and give `listener` all that it prints."""
        with self._busy:
            self._end_processes()
            self.conditions.listener = listener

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
            self.conditions.stop = _EitherSignal(stop, self._closed)
            if self.conditions.stop.is_set():
                raise StoppedError
            try:
                yield
            except StoppedError:
                self._abandon_question()
                raise
            except BrokenError:
                self._end_processes()
                raise

    def _abandon_question(self) -> None:
        """End the process, so that its late answer is not taken for that to the next question."""
        self._end_processes()

    def _end_processes(self) -> None:
        if self._child:
            self._child.close()
        self._child = None

    def _copy_of(self, path: Path) -> Copy:
        """Copy a file, a folder or a zip to a folder that lasts as long as the bot."""
        temporary = self._clean_up.enter_context(temporary_folder())
        return Copy(unpacked(path, temporary) if is_zip(path) else path, temporary)

    def _exchange(self, question: str, seconds: float) -> str:
        """Send a question, if there is one, and return the next line. Raises BrokenError."""
        assert self._child
        if question:
            self._child.send(question)
        try:
            return commands.receive(self._child, seconds, self.conditions.stop)
        except TimeoutError:
            reason = Sentence("bot.late", {"seconds": f"{seconds:g}"})
            raise LateError(reason, Sentence("bot.flush"), last_words(self._child.errors)) from None


def legal_move(position: Position, answer: str) -> str:
    """Return a program's answer in lower case. Raises BotError if it is not a legal move."""
    if answer.lower() not in position.legal_moves:
        try:
            position.play(answer)
        except IllegalMoveError as refusal:
            reason = Sentence("bot.illegal", {"move": quoted(answer)})
            raise BotError(reason, refusal, played=excerpt(answer)) from None
    return answer.lower()
