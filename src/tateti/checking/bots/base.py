"""What every kind of bot shares: it answers one question at a time, and only with a legal move."""

import threading
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from random import Random
from types import SimpleNamespace

from tateti.background import NEVER_STOP, StopSignal
from tateti.checking.commands import Supervisor
from tateti.checking.failures import BotError, BrokenError, excerpt
from tateti.errors import ExplainedError, IllegalMoveError, StoppedError, quoted
from tateti.line import Line
from tateti.position import Position
from tateti.text.language import Sentence


class Bot(AbstractContextManager["Bot"]):
    """An outside program as a `Player`. Use it in a `with`, which leaves nothing running.

    It may be opened on one thread, asked on another and closed on a third.
    """

    allows_undo = True  # whether it can be asked about a position that it has already left behind
    sides = "XO"  # the sides that it is checked on, unless the user names some

    def __init__(self, name: str, seconds: float) -> None:
        self.name = excerpt(name)
        self.supervisor = Supervisor(seconds)
        self.read_as: list[Sentence | ExplainedError] = []  # how it is asked for its move
        self._clean_up = ExitStack()
        self._busy = threading.Lock()  # a stopped question may still be ending on another thread
        self._closed = threading.Event()

    @abstractmethod
    def _prepare(self) -> None:
        """Build and understand the program, as far as its kind needs. Raises BotError."""

    @abstractmethod
    def _answer(self, position: Position) -> str:
        """Return the program's move, legal or not, starting its process if none is running."""

    def open(self, stop: StopSignal) -> None:
        """Get the program ready for its first question. Raises BotError."""
        try:
            with self.held(stop):
                self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Stop any question, end the program's processes and remove its temporary files."""
        self._closed.set()
        with self._busy:
            self.supervisor.end_processes()
            self._clean_up.close()

    def __exit__(self, *_: object) -> None:
        self.close()

    def choose(self, line: Line, rng: Random, stop: StopSignal) -> str:
        return self.ask(line.position, stop)

    def ask(self, position: Position, stop: StopSignal = NEVER_STOP) -> str:
        """Return the program's move in `position`. Raises BotError if it gives no legal one."""
        with self.held(stop):
            answer = self._answer(position)
        try:
            position.play(answer)
        except IllegalMoveError as refusal:
            reason = Sentence("bot.illegal", {"move": quoted(answer)})
            raise BotError(reason, refusal, played=excerpt(answer)) from None
        return answer.lower()

    @contextmanager
    def held(self, stop: StopSignal) -> Iterator[None]:
        """Give this thread the use of the processes, until `stop` is set or the bot is closed."""
        with self._busy:
            either = SimpleNamespace(is_set=lambda: stop.is_set() or self._closed.is_set())
            self.supervisor.stop = either
            if either.is_set():
                raise StoppedError
            try:
                yield
            except (BrokenError, StoppedError) as error:
                # A late answer must not pass for the next one. But a program with no undo holds
                # the game, and will be asked the same question again.
                if self.allows_undo or isinstance(error, BrokenError):
                    self.supervisor.end_processes()
                raise
