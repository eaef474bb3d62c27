"""A program whose functions Tateti can call one by one, whatever its language.

It runs inside a host of ours, which keeps the pipes for itself, so the program may print what it
likes. The host reads one call a line, and replies with one JSON object a line. A reply's "kind" is
"ready" once the program is loaded, "answer", "late", "signal", or the name of an entry in the
catalogue's [bot] section.
"""

import json
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from tateti.checking.failures import BotError, BrokenError, LateError, ending, excerpt
from tateti.checking.runner import Runner
from tateti.checking.source.files import Sources
from tateti.checking.source.outline import Function, Outline
from tateti.text.language import Sentence

Reply = dict[str, Any]

LEAST_TO_LOAD = 10.0  # seconds, however few an answer is allowed
PROBE_SECONDS = 2.0  # for a check of the board, or a search of at most five free cells
_GRACE = 0.5  # seconds for the host to say where a late program had got to
_BATCH = 100  # calls that are sent together, which is much faster than one by one


class Place(NamedTuple):
    """Where the program keeps its board: in a variable, or only in a parameter if that is None."""

    variable: str | None
    layout: str


class Call(NamedTuple):
    """One call of one function, with the board and the variables to set before it."""

    function: Function
    arguments: Sequence[object]  # each is a value, or a `Kind` that says what the host must pass
    place: Place
    cells: Sequence[object]
    variables: Sequence[tuple[str, object]] = ()


class Returned(NamedTuple):
    """What came of a call."""

    values: list[Any]  # the numbers, strings and Nones in the result, and in its out parameters
    text: str  # the result, as the program's language would write it
    cells: list[Any]  # the board afterwards
    cut_short: BotError | None = None  # why the function did not return, if it quit or prompted


class Program(ABC):
    """A student's source code, loaded in its host."""

    outline: Outline
    infinity: float  # a bound for alpha and beta, beyond any score
    load_error: BotError | None = None  # the first statement that failed while it was loaded

    def __init__(self, sources: Sources, runner: Runner, seconds: float) -> None:
        self.sources = sources
        self.runner = runner
        self.seconds_to_load = max(seconds, LEAST_TO_LOAD)
        self.forgets = True  # whether its simple variables are put back before each call
        self.is_seeded = False  # whether its random numbers start again before each call

    @abstractmethod
    def can_hold(self, value: object) -> bool:
        """Say whether `value` could be a cell in the program's language."""

    @abstractmethod
    def show(self, value: object) -> str:
        """Write `value` as the program's language would."""

    @abstractmethod
    def _command(self) -> list[str]:
        """Return the command that starts the host."""

    @abstractmethod
    def _question(self, call: Call, seconds: float) -> str:
        """Return the line that asks the host to make `call`."""

    @abstractmethod
    def _returned(self, call: Call, reply: Reply) -> Returned:
        """Read the host's reply to `call`."""

    @abstractmethod
    def _where(self, reply: Reply) -> Sentence | None:
        """Say from which file and line a failure comes."""

    @property
    def fault_in_loading(self) -> BotError | None:
        """The load's error, unless it is only a prompt or a game loop that was left out."""
        error = self.load_error
        return error if error and error.reason.key != "bot.wants_input" else None

    def can_call(self, function: Function) -> bool:
        """Say whether the host is able to call a function of the outline."""
        return True

    def warnings(self) -> list[str]:
        """Return the compiler's warnings about the program, if its language has any."""
        return []

    def start(self) -> Reply:
        """Start the host afresh, and return its "ready" reply. Raises BrokenError."""
        self.runner.start(self._command(), self.sources.folder)
        try:
            return self._reply(self.seconds_to_load)
        except BotError as error:
            self.runner.end()
            if isinstance(error, LateError):
                reason = Sentence("bot.never_ready", {"seconds": f"{self.seconds_to_load:g}"})
                raise LateError(reason, *error.notes) from None
            raise BrokenError(error.reason, *error.notes) from None

    def call(self, call: Call, seconds: float) -> Returned:
        """Make one call, which may take `seconds`. Raises BotError if it fails."""
        return self._returned(call, self.exchange(self._question(call, seconds), seconds))

    def call_all(self, calls: Iterable[Call], seconds: float) -> Iterator[Returned | BotError]:
        """Yield what comes of each call. A crash or a time-out is the last thing yielded."""
        remaining = iter(calls)
        while batch := list(islice(remaining, _BATCH)):
            results: list[Returned | BotError] = []
            self._send("\n".join(self._question(call, seconds) for call in batch))
            for call in batch:
                try:
                    results.append(self._returned(call, self._reply(seconds)))
                except BrokenError as error:
                    yield from [*results, error]
                    return
                except BotError as error:
                    results.append(error)
            yield from results

    def exchange(self, question: str, seconds: float) -> Reply:
        """Send the host one line, and return its reply. Raises BotError if that is a failure."""
        self._send(question)
        asked = time.monotonic()
        reply = self._reply(seconds)
        if time.monotonic() - asked > seconds:
            self.runner.end()
            raise self._late(seconds)
        return reply

    def error_in(self, reply: Reply) -> BotError:
        """Return the error for a reply whose kind is an entry of the catalogue."""
        text = excerpt(reply.get("text", ""))
        return BotError(Sentence(f"bot.{reply['kind']}", {"text": text}), self._where(reply))

    def _send(self, lines: str) -> None:
        if not self.runner.is_running:
            self.start()
        self.runner.child.send(lines)

    def _reply(self, seconds: float) -> Reply:
        reply = self._next_object(seconds + _GRACE)
        kind = reply["kind"]
        if kind in ("ready", "answer"):
            return reply
        if kind not in ("late", "signal", "crashed_after_input", "waits_for_input"):
            raise self.error_in(reply)
        self.runner.end()
        if kind == "late":
            raise self._late(seconds, self._where(reply))
        reason = ending(-int(reply["text"])) if kind == "signal" else Sentence(f"bot.{kind}")
        error_class = LateError if kind == "waits_for_input" else BrokenError
        raise error_class(reason, self._where(reply), self.runner.printed())

    def _next_object(self, seconds: float) -> Reply:
        """Return the host's next reply. Other lines were printed before the host took the pipe."""
        deadline = time.monotonic() + seconds
        with suppress(TimeoutError):
            while (left := deadline - time.monotonic()) > 0:
                line = self.runner.receive(left)
                if line.startswith('{"kind": ') and line.endswith("}"):
                    return dict(json.loads(line))
        return {"kind": "late"}

    def _late(self, seconds: float, where: Sentence | None = None) -> LateError:
        reason = Sentence("bot.late", {"seconds": f"{seconds:g}"})
        return LateError(reason, where, self.runner.printed())

    def _place_in_code(self, key: str, file: str, line: int) -> Sentence:
        name = self.sources.short_name(file) or file
        code = self.sources.line_of_code(file, line)
        return Sentence(key, {"file": excerpt(name), "line": line, "code": code})
