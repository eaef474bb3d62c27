"""A program that has been given probes, and the host process in which it runs.

There is a host for each language: `python/host.py` and `assets/bots/host.c`. Both take these
commands, one a line, and give each reply as a line of JSON.

| command | what the host does | its reply |
|---|---|---|
| play | runs the program from its start, and notes each probe and search | "ended" |
| serve | runs it up to a visit of a probe, and stays there | "ready", with the variables |
| ask | goes back to that probe, sets variables, and runs until the turn ends | "answer" |

Whenever the program waits for a person, the host replies "input", and is sent a line to type. An
error is a reply of its own kind.

A variable is a name and a flat list of values, so a field `char board[3][3]` of `match` is
"match.board", with nine. "ask" sets values by a list with a name, an index and a value for each.
"""

import json
import signal
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.checking import commands
from tateti.checking.copying import Copy
from tateti.checking.failures import (
    BotError,
    BrokenError,
    LateError,
    OverLimitError,
    ending,
    excerpt,
    last_words,
)
from tateti.checking.source.outline import Function, Outline, Value
from tateti.errors import StoppedError
from tateti.processes.child import Child, Listener
from tateti.text.language import Sentence

Reply = dict[str, Any]
Variables = dict[str, list[Value]]

LEAST_TO_LOAD = 20  # seconds, however few an answer may take
_GRACE = 10  # seconds more before the host itself is given up, since it reports its own time-outs


class Entry(NamedTuple):
    """How to bring a new host to the start of a turn."""

    program: "Program"
    command: list[Any]
    typed: Sequence[str] = ()  # the lines to type on the way
    seed: int = 0


class Conditions:
    """What every host of one bot runs under. The bot changes them between questions."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds  # for each answer
        self.stop: StopSignal = NEVER_STOP
        self.listener: Listener | None = None  # hears what each new host's program prints


class Program(ABC):
    """The files that run together, from one main file. Its methods raise BotError."""

    has_window = False
    missing_modules: Sequence[str] = ()
    can_start_again = False  # whether one process can run the program more than once

    def __init__(self, copy: Copy, conditions: Conditions, files: Sequence[Any]) -> None:
        """`files` are its `SourceFile`s, with the main one first."""
        self.copy = copy
        self.conditions = conditions
        self.files: list[str] = [file.name for file in files]
        functions = [function for file in files for function in file.functions]
        self.outline = Outline(functions, (one for file in files for one in file.literals))

    @abstractmethod
    def build(self) -> None:
        """Put the probes in the program and compile it, unless that has been done."""

    @abstractmethod
    def command(self) -> list[str]:
        """Return the command that starts the host."""

    @abstractmethod
    def encode(self, words: list[Any]) -> str:
        """Write a command as the host reads it."""

    @abstractmethod
    def serving(self, start: int, visit: int) -> list[Any]:
        """Return the command that serves turns from the given visit of the probe `start`."""

    @abstractmethod
    def calling(self, call: str, function: Function | None, as_library: bool) -> Iterator[Entry]:
        """Yield a turn that only makes `call`, for each kind of `board` that it might take.

        `function` is the one that it calls. A library is loaded without its game.
        """

    @abstractmethod
    def value_of(self, text: str) -> Value:
        """Return the value that a mark such as "X" has in this language."""

    @abstractmethod
    def show(self, mark: Value) -> str:
        """Write a mark as the program's language does."""

    def warnings(self) -> list[str]:
        """Return the compiler's warnings."""
        return []

    def error_in(self, reply: Reply) -> BotError:
        """Return the error that a host has reported."""
        file, line = self.place_in(reply)
        details = {"file": excerpt(file), "line": line, "code": self.code_at(file, line)}
        where = Sentence("bot.where", details) if file else None
        match reply["kind"]:
            case "late":
                seconds = f"{reply['seconds']:g}"
                return LateError(Sentence("bot.late", {"seconds": seconds}), where)
            case "memory":
                return OverLimitError(commands.OUT_OF_MEMORY, where)
            case "signal" if reply["text"] == getattr(signal, "SIGXFSZ", None):
                return OverLimitError(commands.WROTE_TOO_MUCH, where)
            case "signal":
                return BrokenError(ending(-reply["text"]), where)
            case "raised":
                return BotError(Sentence("bot.raised", {"text": excerpt(reply["text"])}), where)
            case "wants_input":
                return BotError(Sentence("bot.wants_input"), where)
        return BrokenError(Sentence("bot.no_turn"), where)

    def place_in(self, reply: Reply) -> tuple[str, int]:
        """Return the file and the line at which the program was when the host replied."""
        return reply.get("file", ""), reply.get("line", 0)

    def code_at(self, file: str, line: int) -> str:
        return excerpt("".join(self.copy.texts.get(file, "").split("\n")[line - 1 : line]))


class Host:
    """One process at a time. After a failure it is ended, and the next command starts another."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._program: Program | None = None
        self._entry: Entry | None = None  # where the process now waits

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = self._entry = None

    def run(self, entry: Entry, type_line: Callable[[Reply], str | None]) -> Reply:
        """Run the program from its start, and return the first reply that is not "input".

        `type_line` gives the line for each of those, or None to give up. Raises BrokenError.
        """
        program, conditions = entry.program, entry.program.conditions
        if program is not self._program or not program.can_start_again:
            self.close()
        if not self._child:
            program.build()
            self._child = commands.start(
                program.command(), program.copy.folder, conditions.listener
            )
        self._program, self._entry = program, None
        seconds = max(conditions.seconds, LEAST_TO_LOAD)
        name, *rest = entry.command
        reply = self._exchange([name, seconds, entry.seed, *rest], seconds)
        while reply["kind"] == "input":
            line = type_line(reply)
            reply = self._exchange(["stop"] if line is None else ["type", line], seconds)
        return reply

    def serve(self, entry: Entry) -> Reply:
        """Bring the program to the start of a turn, and return the "ready". Raises BotError."""
        lines = iter(entry.typed)
        reply = self.run(entry, lambda _: next(lines, None))
        if reply["kind"] != "ready":
            raise entry.program.error_in(reply)
        self._entry = entry
        return reply

    def ask(self, entry: Entry, name: str, *words: Any) -> Reply:
        """Send a question to the program at the start of a turn. Raises BotError."""
        if self._entry is not entry:
            self.serve(entry)
        conditions = entry.program.conditions
        is_heard = int(conditions.listener is not None)
        return self._exchange([name, conditions.seconds, is_heard, *words], conditions.seconds)

    def _exchange(self, words: list[Any], seconds: float) -> Reply:
        assert self._child
        assert self._program
        child = self._child
        child.send(self._program.encode(words))
        try:
            line = commands.receive(child, seconds + _GRACE, self._program.conditions.stop)
            reply: Reply = json.loads(line)
        except TimeoutError:
            reply = {"kind": "late", "events": []}
        except ValueError:  # it wrote over the host's own memory
            self.close()
            raise BrokenError(Sentence("bot.bad_memory"), last_words(child.errors)) from None
        except (BrokenError, StoppedError):
            self.close()
            raise
        if reply["kind"] in ("late", "signal", "memory"):
            self.close()
        return reply | {"seconds": seconds}
