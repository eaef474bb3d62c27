"""A program that has been given probes, and the host process in which it runs.

There is a host for each language: `python/host.py` and `assets/bots/host.c`. Both take these
commands, one a line, and give each reply as a line of JSON.

| command | what the host does | its reply |
|---|---|---|
| play | runs the program from its start, and notes each probe and search | "ended" |
| serve | runs it up to a visit of a probe, and stays there | "ready", with the variables |
| ask | goes back to that probe, sets variables, and runs until the turn ends | "answer" |

Whenever the program waits for a person, the host replies "input", and is sent a line to type. An
error is a reply of its own kind, with the number of its file and its line.

"play" can be told to stop at the first search, and to note no search before the first input.

A variable is a name and a flat list of values, so a field `char board[3][3]` of `match` is
"match.board", with nine. "ask" sets values by a list with a name, an index and a value for each.
"""

import json
import signal
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, Self

from tateti.checking.commands import OUT_OF_MEMORY, WROTE_TOO_MUCH, Supervisor
from tateti.checking.copying import Copy
from tateti.checking.failures import (
    BotError,
    BrokenError,
    LateError,
    OverLimitError,
    ending,
    excerpt,
)
from tateti.checking.source.outline import Function, Outline, Value
from tateti.processes.child import Child
from tateti.text.language import Sentence

Reply = dict[str, Any]
Variables = dict[str, list[Value]]

LEAST_TO_LOAD = 20  # seconds, however few an answer may take
_GRACE = 10  # seconds more before the host itself is given up, since it reports its own time-outs


@dataclass(eq=False)
class SourceFile:
    """What is known of one file, in any language."""

    name: str
    text: str
    known_as: str  # to a file that imports or includes it
    uses: set[str]  # the files that it imports or includes, as they are known
    functions: dict[Function, Any] = field(default_factory=dict)  # each with its syntax tree
    literals: list[tuple[int, Value]] = field(default_factory=list)  # each with its line

    def nearness(self, other: "SourceFile") -> tuple[int, int]:
        """Return a key that is greatest for the file that is nearest to this one."""
        shared_folders = {*PurePath(self.name).parents} & {*PurePath(other.name).parents}
        return len(shared_folders), -len(other.name)

    def used_among(self, files: Sequence[Self]) -> list[Self]:
        """Return the files that it uses. Of several with one name, that is the nearest."""
        used = (one for one in files if one.known_as in self.uses and one is not self)
        return list({one.known_as: one for one in sorted(used, key=self.nearness)}.values())


class Program(ABC):
    """The files that run together, with the main one first. Its methods raise BotError."""

    has_window = has_bad_syntax = False
    missing_modules: Sequence[str] = ()
    can_start_again = False  # whether one process can run the program more than once

    def __init__(self, copy: Copy, supervisor: Supervisor, files: Sequence[SourceFile]) -> None:
        self.copy, self.supervisor = copy, supervisor
        self.files = [file.name for file in files]
        self.outline = Outline([function for file in files for function in file.functions])
        self.literals = [(file.name, *literal) for file in files for literal in file.literals]

    @abstractmethod
    def defines(self, name: str) -> bool:
        """Say whether it has `move`, `minimax` or `ia_move` in the form that the manual gives."""

    @abstractmethod
    def build(self) -> list[str]:
        """Give it probes and compile it, unless that is done, and return its host's command."""

    @abstractmethod
    def plain_command(self) -> list[str]:
        """Build it as it is, with no probes, and return the command that runs it."""

    @abstractmethod
    def calling(self, call: str, function: Function | None, is_library: bool) -> Iterator["Host"]:
        """Yield a host whose turn only makes `call`, for each kind of `board` that it might take.

        `function` is the one that it calls. A library is loaded without its game.
        """

    @abstractmethod
    def show(self, mark: Value) -> str:
        """Write a mark as the program's language does."""

    def value_of(self, literal: Value) -> Value:
        """Return the value that a host gives for a constant such as "X"."""
        return literal

    def encode(self, words: list[Any]) -> str:
        """Write a command as the host reads it."""
        return json.dumps(words)

    def serving(self, start: int, visit: int) -> list[Any]:
        """Return the command that serves turns from the given visit of the probe `start`."""
        return ["serve", start, visit, *self.outline.ends_of_turn(start)]

    def warnings(self) -> list[str]:
        """Return the compiler's warnings."""
        return []

    def error_in(self, reply: Reply) -> BotError:
        """Return the error that a host has reported."""
        kind, text = reply["kind"], reply.get("text")
        where = Sentence("bot.where", self.place(*self.place_in(reply))) if reply["line"] else None
        if kind == "late":
            return LateError(Sentence("bot.late", {"seconds": f"{reply['seconds']:g}"}), where)
        if kind == "memory" or (kind, text) == ("signal", getattr(signal, "SIGXFSZ", None)):
            return OverLimitError(OUT_OF_MEMORY if kind == "memory" else WROTE_TOO_MUCH, where)
        if kind == "signal":
            return BrokenError(ending(-reply["text"]), where)
        if kind in ("raised", "not_a_move", "wants_input"):
            return BotError(Sentence(f"bot.{kind}", {"text": excerpt(str(text))}), where)
        return BrokenError(Sentence("bot.no_turn"), where)

    def place_in(self, reply: Reply) -> tuple[str, int]:
        """Return the file and the line at which the program was when the host replied."""
        return self.files[reply["file"] % len(self.files)], reply["line"]

    def place(self, file: str, line: int) -> dict[str, object]:
        """Return the details of a sentence that quotes a line: its file, number and code."""
        code = "".join(self.copy.texts[file].split("\n")[line - 1 : line])
        return self.copy.located(file, line) | {"code": excerpt(code)}


@dataclass(eq=False)
class Host:
    """Runs a program by `command`. After a failure, the next question starts a new process."""

    program: Program
    command: list[Any]
    seed: int = 0  # of the program's random numbers
    typed: Sequence[str] = ()  # the lines to type on the way to the turn
    _child: Child | None = None

    def run(self, type_line: Callable[[Reply], str | None]) -> Reply:
        """Run the program from its start, and return the first reply that is not "input".

        `type_line` gives the line for each of those, or None to give up. Raises BrokenError.
        """
        program, (name, *details) = self.program, self.command
        if not (self._child and self._child.is_open and program.can_start_again):
            self.close()
            self._child = program.supervisor.start(program.build(), program.copy.folder)
        seconds = max(program.supervisor.seconds, LEAST_TO_LOAD)
        reply = self._exchange([name, seconds, self.seed, *details], seconds)
        while reply["kind"] == "input":
            line = type_line(reply)
            reply = self._exchange(["stop"] if line is None else ["type", line], seconds)
        return reply

    def serve(self) -> Reply:
        """Bring a new process to the start of a turn, and return its "ready". Raises BotError."""
        lines = iter(self.typed)
        self.close()
        reply = self.run(lambda _: next(lines, None))
        if reply["kind"] != "ready":
            self.close()
            raise self.program.error_in(reply)
        return reply

    def ask(self, name: str, *details: Any) -> Reply:
        """Send a question to the program at the start of a turn. Raises BotError."""
        if not (self._child and self._child.is_open):
            self.serve()
        seconds, listener = self.program.supervisor.seconds, self.program.supervisor.listener
        return self._exchange([name, seconds, int(bool(listener)), *details], seconds)

    def close(self) -> None:
        """End the process, if there is one."""
        if self._child:
            self._child.close()

    def _exchange(self, words: list[Any], seconds: float) -> Reply:
        """Send a command and return the reply, ending the process if it is of no more use."""
        assert self._child
        self._child.send(self.program.encode(words))
        reply: Reply = {"kind": "late", "events": [], "file": 0, "line": 0, "seconds": seconds}
        try:
            reply |= json.loads(self.program.supervisor.receive(self._child, seconds + _GRACE))
        except LateError:
            pass
        except ValueError:  # it wrote over the host's own memory
            reply |= {"kind": "signal", "text": signal.SIGSEGV}
        if reply["kind"] in ("late", "signal", "memory"):
            self.close()
        return reply
