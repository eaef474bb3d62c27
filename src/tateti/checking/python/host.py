"""The process in which a Python program runs. `source/program.py` describes its commands."""

import builtins
import dis
import inspect
import io
import json
import marshal
import math
import os
import random
import reprlib
import sys
import threading
import time
import traceback
from collections import ChainMap
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NoReturn

from tateti.checking.python import stand_ins
from tateti.checking.python.importing import Importer
from tateti.checking.python.variables import Inspector, Namespace
from tateti.position import Position

Message = dict[str, Any]

_LONGEST_TEXT = 500
_SEARCHES_SHOWN = 100  # in a game, with their variables
_MOST_IDLE_PROBES = 3000  # with no input and no search; more than that is a loop with no end

_GENERATOR = inspect.CO_GENERATOR
_RETURNS = {number for name, number in dis.opmap.items() if name.startswith("RETURN_")}
_SLEEP, _seed = time.sleep, random.seed
_TURNED_OFF = ((time, "sleep", time.sleep), (os, "system", os.system), (random, "seed", _seed))
_RESERVE = bytearray(5_000_000)  # given back so as to be able to report that memory ran out


class Stop(BaseException):
    """Ends a run or a turn. It is no `Exception`, so that a prompt cannot ask again."""


class Host:
    """Runs the program for each command. Its probes call `probe`, `search` and `result`."""

    Stop = Stop

    def __init__(self, code_file: Path) -> None:
        codes, functions, self._words, self._toolkits, self._missing = marshal.loads(
            code_file.read_bytes()
        )
        self._files = set(codes)
        self._functions = {function: number for number, function in enumerate(functions)}
        self._importer = Importer(codes, self._words)
        self._inspector = Inspector()
        self._commands, self._replies = _take_the_pipes()
        sys.stdout = self._nowhere = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
        self._next_command: list[Any] | None = None
        self._replying = threading.Lock()
        self._deadline, self._seconds = math.inf, 0.0
        self._mode = ""  # the command that is being obeyed
        self._events: list[list[Any]] = []
        self._calls = 0  # of the search
        self._result: Any = None
        self._frame: FrameType | None = None  # in which the turn runs

    def obey(self) -> NoReturn:
        threading.Thread(target=self._watch_the_time, daemon=True).start()
        vars(builtins).update(__tateti__=self, input=self._input)
        sys.stdin = _Keyboard(self._input)
        while True:
            self._mode, self._seconds, seed, *details = self._next_command or self._receive()
            self._next_command, self._calls = None, 0
            _seed(seed)
            stand_ins.desk = stand_ins.Desk(lambda: int(self._wait_for("click")), self._words)
            reply = self._attempt(details)
            if not self._next_command:
                self._send(reply or {"kind": "ended"})

    # ---- The three ways to run the program

    def _play(self, to_the_end: bool) -> None:
        self._to_the_end, self._idle_probes = to_the_end, 0
        self._shown: object = None  # the variables as they were last reported
        self._run_main(as_library=False)

    def _serve(
        self, start: int, visit: int, always: list[int], once_changed: list[int], code: str
    ) -> None:
        self._start, self._visits_left = start, visit
        self._always, self._once_changed = set(always), set(once_changed)
        self._turn_code: CodeType = marshal.loads(bytes.fromhex(code))
        self._run_main(as_library=False)

    def _load(self, as_library: bool, file: str, set_up: str, call: str) -> None:
        try:
            self._run_main(as_library)
        except (Stop, SystemExit):  # its game has begun, so its functions are there
            pass
        except Exception:
            if as_library:
                raise
        self._start = -1
        module = self._importer.modules.get(file) or next(iter(self._importer.modules.values()))
        self._globals = vars(module)
        self._locals: Namespace = {}
        exec(set_up, self._globals, self._locals)
        code = compile(call, "--call", "exec")
        self._take_questions(lambda: exec(code, self._globals | dict(self._locals)))

    def _run_main(self, as_library: bool) -> None:
        self._importer.stood_in = self._toolkits + ([] if as_library else self._missing)
        # A game must not pause in every position, and must go the same way each time.
        for module, name, real in _TURNED_OFF:
            setattr(module, name, real if as_library else _do_nothing)
        self._importer.run_main(as_library)

    # ---- What the program calls

    def probe(self, number: int) -> None:
        frame = sys._getframe(1)
        if self._mode == "play":
            self._idle_probes += 1
            if self._idle_probes > _MOST_IDLE_PROBES:
                raise Stop
            variables = self._inspector.read(self._scope(frame.f_locals, frame.f_globals))
            self._events.append(
                ["probe", number, id(frame), None if variables == self._shown else variables]
            )
            self._shown = variables
        elif self._mode == "serve" and number == self._start:
            self._visits_left -= 1
            if self._visits_left < 0:
                self._serve_from(frame)
        elif self._mode == "ask" and self._start >= 0:
            self._frame = self._frame or frame
            if frame is not self._frame:
                return
            has_moved = number in self._once_changed and self._board() != self._asked
            if has_moved or number in self._always:
                raise Stop

    def search(self) -> None:
        self._calls += 1
        if self._mode == "play":
            self._idle_probes = 0
            if self._calls <= _SEARCHES_SHOWN:
                self._events.append(["search", self._seen_by_search(sys._getframe(1))])
            elif not self._to_the_end:
                raise Stop
            elif not self._events or self._events[-1][0] != "search":
                self._events.append(["search", None])

    def _seen_by_search(self, frame: FrameType) -> dict[str, list[Any]]:
        """Return all the variables at the first call, and after that only possible boards."""
        scope = self._scope(frame.f_locals, frame.f_globals)
        if self._calls == 1:
            variables = self._inspector.read(scope)
            self._large = [name for name, values in variables.items() if len(values) >= 9]
            return variables
        return {name: self._inspector.read_one(scope, name) for name in self._large}

    def result(self, value: Any) -> Any:
        self._result = value
        return value

    def own_board(self) -> Any:
        """Return the first global variable that has the size of a board, if there is one."""
        variables = self._inspector.read(self._scope({}, self._globals))
        names = (name for name, values in variables.items() if len(values) in (9, 10))
        return next((self._globals[name] for name in names if name in self._globals), None)

    def _input(self, prompt: object = "") -> str:
        return self._wait_for("")

    def _wait_for(self, wants: str) -> str:
        """Ask Tateti what the person does. In a turn there is nobody, so the turn is over."""
        place, *callers = self._places(traceback.walk_stack(sys._getframe()))
        if self._mode not in ("play", "serve"):
            self._wants_input = place or {"line": 0}
            raise Stop
        caller = callers[0].get("line", 0) if callers else 0
        self._send({"kind": "input", "wants": wants, "caller": caller, **place})
        command, *line = self._receive()
        self._deadline, self._idle_probes = time.monotonic() + self._seconds, 0
        if command == "stop":
            self._mode = "stopped"
            raise Stop
        return str(line[0])

    # ---- Turns

    def _serve_from(self, frame: FrameType) -> NoReturn:
        """Answer each question by running the statements after the probe, with these variables."""
        self._globals = frame.f_globals
        if frame.f_locals is frame.f_globals:
            self._locals = {}
            self._take_questions(lambda: exec(self._turn_code, self._globals))
        self._locals = dict(frame.f_locals)
        defined: dict[str, Any] = {}
        exec(self._turn_code, self._globals, defined)
        turn = defined.popitem()[1].turn
        names = turn.__code__.co_varnames[: turn.__code__.co_argcount]
        scope = ChainMap(self._locals, self._globals, vars(builtins))
        self._take_questions(lambda: turn(*(scope.get(name) for name in names)))

    def _take_questions(self, take_turn: Callable[[], object]) -> NoReturn:
        self._take_turn = take_turn
        scope = self._scope(self._locals, self._globals)
        classes = (one for one in scope.values() if isinstance(one, type) and issubclass(one, Enum))
        members = [member for one in classes for member in one]
        ready = {"variables": self._inspector.read(scope), "enums": self._inspector.values(members)}
        self._restore = self._inspector.snapshot(scope.maps)
        self._send({"kind": "ready", **ready})
        while (command := self._receive())[0] in ("ask", "move"):
            self._mode, self._seconds, is_heard, *details = command
            sys.stdout = sys.stderr if is_heard else self._nowhere
            self._wants_input = {}
            reply = self._attempt(details)
            self._send(reply or {"kind": "wants_input", **self._wants_input})
        self._next_command, self._mode = command, "stopped"
        raise Stop

    def _ask(self, traced: int, board: str, settings: list[Any]) -> Message:
        self._restore()
        self._frame, self._board_name, self._calls, self._result = None, board, 0, None
        scope = self._scope(self._locals, self._globals)
        triples = list(zip(settings[::3], settings[1::3], settings[2::3], strict=True))
        for name in dict.fromkeys(settings[::3]):
            values = {index: value for one, index, value in triples if one == name}
            self._inspector.write(scope, name, values)
        self._asked, self._calls_left = self._board(), traced
        try:
            sys.setprofile(self._trace if traced else None)
            with suppress(Stop, SystemExit):  # as many exit once they have won
                self._take_turn()
        finally:
            sys.setprofile(None)
        return {
            "kind": "answer",
            "cells": self._board(),
            "values": self._inspector.values(self._result),
            "calls": self._calls,
            "wants_input": bool(self._wants_input),
        }

    def _move(self, position: str, rules: str) -> Message:
        try:
            answer = self._globals["move"](Position(position, rules=rules))
        except SystemExit as error:
            return self._describe(error)
        if not isinstance(answer, str):
            return {"kind": "not_a_move", "text": reprlib.repr(answer)}
        return {"kind": "answer", "text": answer.strip()[:_LONGEST_TEXT]}

    def _board(self) -> list[Any]:
        scope = self._scope(self._frame.f_locals if self._frame else self._locals, self._globals)
        return self._inspector.read_one(scope, self._board_name)

    def _trace(self, frame: FrameType, event: str, result: Any) -> None:
        """Record a call of one of the program's functions, or its return."""
        code = frame.f_code
        number = self._functions.get((code.co_filename, code.co_firstlineno, code.co_name))
        if number is None or event not in ("call", "return") or code.co_flags & _GENERATOR:
            return
        if event == "return" and code.co_code[frame.f_lasti] not in _RETURNS:
            sys.setprofile(None)  # an exception is leaving it, so the record ends here
            return
        self._calls_left -= event == "call"
        if self._calls_left < 0:
            raise Stop
        names = sorted(code.co_varnames[: code.co_argcount], key=lambda name: name == "self")
        arguments = self._inspector.read({name: frame.f_locals.get(name) for name in names})
        detail = number if event == "call" else self._inspector.values(result)
        self._events.append([event, detail, arguments, self._board()])

    def _scope(self, own: Namespace, shared: Namespace) -> ChainMap[str, Any]:
        """Return the variables that a frame has, and after them those of the other files."""
        modules = self._importer.modules.values()
        self._inspector.own_modules = {module.__name__ for module in modules}
        return _Scope(own, shared, *map(vars, modules))

    # ---- Time limits, errors and replies

    def _attempt(self, details: list[Any]) -> Message | None:
        """Obey the present command, and return its reply, or None if the program just ended."""
        self._deadline = time.monotonic() + self._seconds
        try:
            work: Callable[..., Message | None] = getattr(self, f"_{self._mode}")
            return work(*details)
        except (Stop, SystemExit):
            return None
        except BaseException as error:
            return self._describe(error)

    def _watch_the_time(self) -> None:
        """Say where the program is when its time runs out."""
        while (left := self._deadline - time.monotonic()) > 0:
            _SLEEP(min(left, 0.1))
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        self._send({"kind": "late", **self._places(traceback.walk_stack(frame))[0]})

    def _describe(self, error: BaseException) -> Message:
        place = self._places(traceback.walk_tb(error.__traceback__))[-1]
        if isinstance(error, MemoryError):
            _RESERVE.clear()
            return {"kind": "memory", **place}
        lines = traceback.format_exception_only(error)
        text = next(line for line in lines if not line.startswith(" "))
        return {"kind": "raised", "text": text[:_LONGEST_TEXT], **place}

    def _places(self, frames: Iterable[tuple[FrameType, int]]) -> list[Message]:
        """Return the file and the line of each frame that is the program's own, or one blank."""
        # The jump back to the top of a loop may have no line.
        lines = ((one.f_code.co_filename, n or one.f_code.co_firstlineno) for one, n in frames)
        return [{"file": file, "line": line} for file, line in lines if file in self._files] or [{}]

    def _send(self, reply: Message) -> None:
        self._deadline = math.inf
        with self._replying:
            events, self._events = self._events, []
            self._replies.write(json.dumps(reply | {"events": events}) + "\n")
            self._replies.flush()

    def _receive(self) -> list[Any]:
        line = self._commands.readline()
        if not line:
            os._exit(0)
        return list(json.loads(line))


class _Scope(ChainMap[str, Any]):
    def items(self) -> Any:
        """Give the frame's own variables first, where a ChainMap would give them last."""
        return [
            (name, self[name]) for name in dict.fromkeys(name for one in self.maps for name in one)
        ]


class _Keyboard(io.TextIOBase):
    def __init__(self, read_line: Callable[[], str]) -> None:
        self._read_line = read_line

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self._read_line() + "\n"


def _do_nothing(*_: object) -> Any:
    return 0


def _take_the_pipes() -> tuple[io.TextIOWrapper, io.TextIOWrapper]:
    """Return the input and the output, which only the host may use from now on."""
    commands, replies = open(os.dup(0), encoding="utf-8"), open(os.dup(1), "w", encoding="utf-8")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stderr.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    return commands, replies


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy sets memory aside for each of its threads
    this_module = sys.modules["__main__"]  # kept alive, since the program takes its place
    Host(Path(sys.argv[1])).obey()
