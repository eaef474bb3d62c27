"""The process in which a Python program runs. `source/program.py` describes its commands.

It has two more. "load" runs the program, and then serves a turn that is one call. "move" asks its
`move(position)`.
"""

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
from enum import EnumType
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from tateti.checking.python import stand_ins, variables
from tateti.checking.python.importing import Importer

Message = dict[str, Any]

_LONGEST_TEXT = 500
_SEARCHES_SHOWN = 100  # in a game, with their variables
_MOST_IDLE_PROBES = 3000  # with no input and no search; more than that is a loop with no end

_RETURNS = {number for name, number in dis.opmap.items() if name.startswith("RETURN_")}
_sleep, _seed = time.sleep, random.seed
_RESERVE = bytearray(5_000_000)  # given back so as to be able to report that memory ran out


class Host:
    """Runs the program for each command. Its probes call `probe`, `search` and `result`."""

    class Stop(BaseException):
        """Ends a run or a turn. It is no `Exception`, so that a prompt cannot ask again."""

    def __init__(self, built: bytes) -> None:
        """`built` is what `PythonProgram.build` wrote."""
        codes, functions, self._words, toolkits, self._missing = marshal.loads(built)
        self._files = list(codes)
        self._functions = {function: number for number, function in enumerate(functions)}
        self._importer = Importer(codes, self._words, toolkits)
        # From here on, only the host may use the real input and output.
        self._commands, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._replying = threading.Lock()
        self._deadline, self._mode = math.inf, ""  # the mode is the command that is being obeyed
        self._events: list[list[Any]] = []
        self._start = -1  # the probe at which the turn begins
        self._frame: FrameType | None = None  # in which the turn runs
        self._locals: dict[str, Any] = {}

    def obey(self) -> NoReturn:
        """Take a command and reply to it, again and again. The program runs within this call."""
        while True:
            self._mode, self._seconds, option, *details = self._receive()
            if self._mode in ("ask", "move"):  # the option is whether its printing is heard
                sys.stdout = sys.stderr if option else _NOWHERE
            else:
                _seed(option)
            self._calls, self._deadline = 0, time.monotonic() + self._seconds
            self._wants_input: Message = {}
            try:
                self._send(getattr(self, f"_{self._mode}")(*details) or {"kind": "ended"})
            except BaseException as error:
                self._send(self._describe(error))

    # ---- The three ways to run the program

    def _play(self, to_the_end: bool, awaits_input: bool) -> None:
        """Run the game, and note its variables at each probe."""
        self._to_the_end, self._awaits_input, self._idle_probes = to_the_end, awaits_input, 0
        self._shown: object = None  # the variables as they were last reported
        self._run_game()

    def _serve(
        self, start: int, visit: int, always: list[int], changed: list[int], code: str
    ) -> None:
        """Run the game until a visit of the probe `start`, which then serves turns."""
        self._start, self._visits_left = start, visit
        self._always, self._once_changed = always, changed
        self._turn_code = marshal.loads(bytes.fromhex(code))
        self._run_game()

    def _load(self, is_library: bool, file: str, set_up: str, call: str) -> None:
        """Run the program to define its functions, and serve turns that make `call` in `file`."""
        if is_library:
            self._importer.run_main(as_game=False)
        else:
            with suppress(Host.Stop, SystemExit, Exception):  # its game need not get far
                self._run_game()
        modules = self._importer.modules
        self._globals = vars(modules.get(file) or modules[self._files[0]])
        exec(set_up, self._globals, self._locals)
        code = compile(call.strip() or "None", "--call", "eval")
        self._serve_turns(lambda: self.result(eval(code, self._globals | self._locals)))

    def _run_game(self) -> None:
        """Run the program as a game, which must not pause and must go the same way each time."""
        for module, name in ((time, "sleep"), (os, "system"), (random, "seed")):
            setattr(module, name, lambda *_: 0)
        stand_ins.desk = stand_ins.Desk(lambda: int(self.wait_for("click")), self._words)
        self._importer.stood_in.update(self._missing)
        self._importer.run_main(as_game=True)

    # ---- What the program calls

    def probe(self, number: int) -> None:
        """Note the variables, begin to serve turns, or end a turn, as the mode asks."""
        frame = sys._getframe(1)
        if self._mode == "play":
            self._idle_probes += 1
            if self._idle_probes > _MOST_IDLE_PROBES:
                raise Host.Stop
            now = variables.read(self._scope(frame.f_locals, frame.f_globals))
            self._events.append(["probe", number, id(frame), None if now == self._shown else now])
            self._shown = now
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
                raise Host.Stop

    def search(self) -> None:
        """Count a call of the search. In a game, note its variables for the first few."""
        if self._mode == "play" and self._awaits_input:
            return
        self._calls += 1
        if self._mode != "play":
            return
        self._idle_probes = 0
        if self._calls <= _SEARCHES_SHOWN:
            frame = sys._getframe(1)
            scope = self._scope(frame.f_locals, frame.f_globals)
            if self._calls == 1:
                seen = variables.read(scope)
                self._large = [name for name, values in seen.items() if len(values) >= 9]
            else:  # only what may be the board
                seen = {name: variables.read(scope, name).get(name, []) for name in self._large}
            self._events.append(["search", seen])
        elif not self._to_the_end:
            raise Host.Stop
        elif self._events[-1:] != [["search", None]]:
            self._events.append(["search", None])

    def result(self, value: Any) -> Any:
        """Keep what a function returns, which may be the move, and give it back."""
        self._result = value
        return value

    def own_board(self) -> Any:
        """Return the first global variable that has the size of a board, if there is one."""
        found = variables.read([self._globals])
        names = (name for name, values in found.items() if len(values) in (9, 10))
        return next((self._globals[name] for name in names if name in self._globals), None)

    def wait_for(self, wants: str) -> str:
        """Ask Tateti what the person does. In a turn there is nobody, so the turn is over."""
        place, *callers = self._places(traceback.walk_stack(sys._getframe()))
        if self._mode not in ("play", "serve"):
            self._wants_input = {"kind": "wants_input", **place}
            raise Host.Stop
        caller = callers[0]["line"] if callers else 0
        self._send({"kind": "input", "wants": wants, "caller": caller, **place})
        command, *line = self._receive()
        self._deadline, self._idle_probes = time.monotonic() + self._seconds, 0
        self._awaits_input = False
        if command == "stop":
            self._mode = "stopped"
            raise Host.Stop
        return str(line[0])

    # ---- Turns

    def _serve_from(self, frame: FrameType) -> NoReturn:
        """Serve turns that run the statements after a probe, with the variables of its frame."""
        self._globals = frame.f_globals
        if frame.f_locals is frame.f_globals:
            self._serve_turns(lambda: exec(self._turn_code, self._globals))
        self._locals, defined = dict(frame.f_locals), dict[str, Any]()
        exec(self._turn_code, self._globals, defined)
        turn = defined.popitem()[1].turn
        names = turn.__code__.co_varnames[: turn.__code__.co_argcount]
        in_sight = ChainMap(self._locals, self._globals, vars(builtins))
        self._serve_turns(lambda: turn(*map(in_sight.get, names)))

    def _serve_turns(self, take_turn: Callable[[], object]) -> NoReturn:
        """Say that the host is ready, and from now on answer "ask" with `take_turn`."""
        scope = self._scope(self._locals, self._globals)
        self._take_turn, self._restore = take_turn, variables.snapshot(scope)
        enums: list[Any] = [one for own in scope for one in own.values() if type(one) is EnumType]
        members = variables.values_in([member for enum in enums for member in enum])
        self._send({"kind": "ready", "variables": variables.read(scope), "enums": members})
        self.obey()

    def _ask(self, traced: int, board: str, settings: list[Any]) -> Message:
        """Put the variables back, set some of them, and take the turn."""
        self._restore()
        self._frame, self._board_name, self._result = None, board, None
        triples = list(zip(settings[::3], settings[1::3], settings[2::3], strict=True))
        for name in dict.fromkeys(settings[::3]):
            values = {index: value for one, index, value in triples if one == name}
            variables.write(self._scope(self._locals, self._globals), name, values)
        self._asked, self._calls_left = self._board(), traced
        try:
            sys.setprofile(self._trace if traced else None)
            with suppress(Host.Stop, SystemExit):  # as many exit once they have won
                self._take_turn()
        finally:
            sys.setprofile(None)
        answer = {"cells": self._board(), "values": variables.values_in(self._result)}
        return {"kind": "answer", "calls": self._calls, "wants_input": self._wants_input, **answer}

    def _move(self, position: str, rules: str) -> Message:
        """Call the program's `move(position)`."""
        from tateti.position import Position  # no other form needs to wait for this

        answer = self._globals["move"](Position(position, rules=rules))
        if not isinstance(answer, str):
            return {"kind": "not_a_move", "text": reprlib.repr(answer)}
        return {"kind": "answer", "text": answer.strip()[:_LONGEST_TEXT]}

    def _board(self) -> list[Any]:
        """Return the present values of the variable that holds the board."""
        scope = self._scope(self._frame.f_locals if self._frame else self._locals, self._globals)
        return variables.read(scope, self._board_name).get(self._board_name, [])

    def _trace(self, frame: FrameType, event: str, result: Any) -> None:
        """Record a call of one of the program's functions, or its return."""
        code = frame.f_code
        number = self._functions.get((code.co_filename, code.co_firstlineno, code.co_name))
        is_generator = code.co_flags & inspect.CO_GENERATOR
        if number is None or is_generator or event not in ("call", "return"):
            return
        if event == "return" and code.co_code[frame.f_lasti] not in _RETURNS:
            sys.setprofile(None)  # an exception is leaving it, so the record ends here
            return
        self._calls_left -= event == "call"
        if self._calls_left < 0:
            raise Host.Stop
        names = sorted(code.co_varnames[: code.co_argcount], key=lambda name: name == "self")
        arguments = variables.read([{name: frame.f_locals.get(name) for name in names}])
        detail = number if event == "call" else variables.values_in(result)
        self._events.append([event, detail, arguments, self._board()])

    def _scope(self, own: dict[str, Any], shared: dict[str, Any]) -> variables.Scope:
        """Return the variables that a frame has, and after them those of the other files."""
        return [own, shared, *map(vars, self._importer.modules.values())]

    # ---- Time limits, errors and replies

    def watch_the_time(self) -> None:
        """Wait until the time for a command runs out, and then say where the program is."""
        while (left := self._deadline - time.monotonic()) > 0:
            _sleep(min(left, 0.1))
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        self._send({"kind": "late", **self._places(traceback.walk_stack(frame))[0]})

    def _describe(self, error: BaseException) -> Message:
        """Return the reply to a command that ended with an exception."""
        if isinstance(error, Host.Stop) or (isinstance(error, SystemExit) and self._mode == "play"):
            return self._wants_input or {"kind": "ended"}
        place = self._places(traceback.walk_tb(error.__traceback__))[-1]
        if isinstance(error, MemoryError):
            _RESERVE.clear()
            return {"kind": "memory", **place}
        text = next(line for line in traceback.format_exception_only(error) if line[0] != " ")
        return {"kind": "raised", "text": text[:_LONGEST_TEXT], **place}

    def _places(self, frames: Iterable[tuple[FrameType, int]]) -> list[Message]:
        """Return the file and the line of each frame that is the program's own, or one blank."""
        own = [(one.f_code, line) for one, line in frames if one.f_code.co_filename in self._files]
        return [  # the jump back to the top of a loop may have no line
            {"file": self._files.index(code.co_filename), "line": line or code.co_firstlineno}
            for code, line in own
        ] or [{}]

    def _send(self, reply: Message) -> None:
        """Send a reply with the events since the last one, and stop the clock."""
        self._deadline = math.inf
        with self._replying:
            events, self._events = self._events, []
            self._replies.write(json.dumps(reply | {"events": events}).encode() + b"\n")
            self._replies.flush()

    def _receive(self) -> list[Any]:
        """Return the next command, or end the process if there will be no more."""
        return list(json.loads(self._commands.readline() or os._exit(0)))


class _Keyboard(io.TextIOBase):
    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return host.wait_for("") + "\n"


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy sets memory aside for each of its threads
    this_module = sys.modules["__main__"]  # kept alive, since the program takes its place
    host = vars(builtins)["__tateti__"] = Host(Path(sys.argv[1]).read_bytes())
    sys.stderr.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    _NOWHERE = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    sys.stdin, sys.stdout = _Keyboard(), _NOWHERE
    threading.Thread(target=host.watch_the_time, daemon=True).start()
    host.obey()
