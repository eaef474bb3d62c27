"""The process in which a Python program runs. `source/program.py` describes its replies."""

import inspect
import json
import math
import os
import random
import reprlib
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import partial
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any

from tateti.checking.python.loader import UNKNOWN, Loader, StandIn, WaitsForPerson, skip_pauses
from tateti.checking.python.outline import could_be_the_board
from tateti.checking.source.outline import KEYS, NINE, NUMPY_NINE, NUMPY_ROWS, ROWS, TEN, last_name
from tateti.position import Position

Message = dict[str, Any]

_LONGEST_TEXT = 500
_MOST_VALUES = 30  # of one result
_SIMPLE = (str, int, bool, float, type(None))


class Host:
    """Loads the program, and then makes each call that it is sent."""

    def __init__(self, path: Path) -> None:
        self._loader = Loader(path, self._note_load_error)
        self._load_error: Message | None = None
        self._as_loaded: list[tuple[Message, Message]] = []  # each namespace, and its simple values
        self._added: list[tuple[Message, str]] = []  # variables that the program did not have
        self._expressions: dict[str, Any] = {}
        self._deadline = math.inf
        self._replying = threading.Lock()
        self._questions, self._replies = _take_the_pipes()

    def serve(self, seconds_to_load: float) -> None:
        threading.Thread(target=self._watch_the_time, daemon=True).start()
        self._run(self._load, seconds_to_load)
        with open(self._questions, encoding="utf-8") as lines:
            for question in map(json.loads, lines):
                work = self._ask_move if "position" in question else self._call
                self._run(partial(work, question), question["seconds"])

    # ---- The three kinds of work

    def _load(self) -> Message:
        self._loader.load()
        variables: dict[str, str] = {}
        for prefix, namespace in self._namespaces():
            simple = {name: value for name, value in namespace.items() if type(value) in _SIMPLE}
            self._as_loaded.append((namespace, simple))
            for name, value in namespace.items():
                if not name.startswith("__") and value is not UNKNOWN:
                    variables.setdefault(prefix + name, _what_it_holds(value))
        main = vars(self._loader.modules[0])
        return {
            "kind": "ready",
            "files": [module.__file__ for module in self._loader.modules],
            "variables": variables,
            "one_parameter": [name for name in ("move", "minimax") if _takes_one(main.get(name))],
            "has_numpy": "numpy" in sys.modules,
            "error": self._load_error,
        }

    def _ask_move(self, question: Message) -> Message:
        position = Position(question["position"], rules=question["rules"])
        answer = self._find("move")(position)
        if not isinstance(answer, str):
            return {"kind": "not_a_move", "text": reprlib.repr(answer)}
        return {"kind": "answer", "text": answer.strip()[:_LONGEST_TEXT]}

    def _call(self, question: Message) -> Message:
        if question["forget"]:
            skip_pauses()
            for namespace, simple in self._as_loaded:
                namespace.update(simple)
            while self._added:
                namespace, name = self._added.pop()
                namespace.pop(name, None)
        if question["seed"]:
            random.seed(0)
        for name, value in question["variables"]:
            self._assign(name, value)
        variable, layout = question["place"]
        board = _new_board(layout, question["cells"])
        if variable:
            board = self._assign(variable, board)
        owner = self._loader.objects.get((variable or "").partition(".")[0])
        passed = {"BOARD": board, "OBJECT": owner}
        arguments = [
            passed[argument["pass"]] if isinstance(argument, dict) else _as_tuple(argument)
            for argument in question["arguments"]
        ]

        reply: Message = {"kind": "answer"}
        result = None
        try:
            result = self._find(question["function"])(*arguments)
        except (SystemExit, WaitsForPerson) as error:  # as many do once they have won
            reply["cut_short"] = self._describe(error)
        if variable:
            board = self._holders(variable)[0][last_name(variable)]
        return reply | {
            "values": list(islice(_values_in(result), _MOST_VALUES)),
            "text": reprlib.repr(result),
            "cells": list(islice(_values_in(board), _MOST_VALUES))[layout == TEN :],
        }

    # ---- The program's functions and variables

    def _namespaces(self) -> Iterator[tuple[str, Message]]:
        """Yield the variables of each module and of each object, with the prefix of their names."""
        yield from (("", vars(module)) for module in self._loader.modules)
        yield from ((f"{name}.", vars(value)) for name, value in self._loader.objects.items())

    def _holders(self, variable: str) -> list[Message]:
        """Return the namespaces that have this variable, or else those that could have it."""
        name = last_name(variable)
        possible = [space for prefix, space in self._namespaces() if prefix + name == variable]
        return [space for space in possible if name in space] or possible or [{name: None}]

    def _assign(self, variable: str, value: Any) -> Any:
        """Set a variable, and return what it then holds."""
        name, holders = last_name(variable), self._holders(variable)
        present = holders[0].get(name)
        if type(present) is list and type(value) is list:
            present[:] = value  # in place, since the program may have other names for this list
            value = present
        for namespace in holders:
            if name not in namespace:
                self._added.append((namespace, name))
            namespace[name] = value
        return value

    def _find(self, function: str) -> Any:
        if function.startswith("lambda "):
            if function not in self._expressions:
                self._expressions[function] = eval(function, vars(self._loader.modules[0]))
            return self._expressions[function]
        owner, _, name = function.rpartition(".")
        if owner:
            return getattr(self._loader.objects.get(owner), name)
        return self._holders(name)[0].get(name)

    # ---- Time limits and errors

    def _run(self, work: Callable[[], Message], seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        StandIn.calls = 0
        try:
            reply = work()
        except BaseException as error:
            reply = self._describe(error)
        self._deadline = math.inf
        with suppress(Exception):  # the program may have closed or replaced it
            sys.stdout.flush()
        self._send(reply)

    def _watch_the_time(self) -> None:
        """Say where the program is when its time runs out."""
        never_set = threading.Event()
        while (left := self._deadline - time.monotonic()) > 0:
            never_set.wait(min(left, 0.1))
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        self._send({"kind": "late", **self._own_line(traceback.walk_stack(frame))})

    def _note_load_error(self, error: BaseException) -> None:
        self._load_error = self._load_error or self._describe(error)

    def _describe(self, error: BaseException) -> Message:
        innermost_first = reversed(list(traceback.walk_tb(error.__traceback__)))
        place = self._own_line(innermost_first)
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            place = {"file": error.filename, "line": error.lineno}
        if isinstance(error, WaitsForPerson):
            return {"kind": "wants_input", **place}
        lines = traceback.format_exception_only(error)
        text = next(line for line in lines if not line.startswith(" "))
        return {"kind": "raised", "text": text[:_LONGEST_TEXT], **place}

    def _own_line(self, frames: Iterable[tuple[FrameType, int]]) -> Message:
        """Return the first of the frames that is in one of the student's files."""
        for frame, line in frames:
            file = frame.f_code.co_filename
            if self._loader.is_own(Path(file)):
                # The jump back to the top of a loop may have no line.
                return {"file": file, "line": line or frame.f_code.co_firstlineno}
        return {}

    def _send(self, reply: Message) -> None:
        with self._replying:
            os.write(self._replies, f"\n{json.dumps(reply)}\n".encode())


def _new_board(layout: str, cells: list[Any]) -> Any:
    rows = [cells[0:3], cells[3:6], cells[6:9]]
    if layout in (NUMPY_ROWS, NUMPY_NINE):
        return sys.modules["numpy"].array(rows if layout == NUMPY_ROWS else cells)
    if layout == TEN:
        return ["#", *cells]
    return {ROWS: rows, NINE: cells, KEYS: dict(enumerate(cells, start=1))}[layout]


def _what_it_holds(value: Any) -> str:
    """Return the layout of a value that could be a board, or "simple", "nothing" or "other"."""
    if value is None or (type(value) in (list, dict) and not value):
        return "nothing"
    if type(value) in _SIMPLE:
        return "simple"
    if type(value) is dict and set(value) == set(range(1, 10)):
        return KEYS
    if type(value).__name__ == "ndarray":
        return {(3, 3): NUMPY_ROWS, (9,): NUMPY_NINE}.get(value.shape, "other")
    if type(value) is list:
        is_rows = len(value) == 3 and all(type(row) is list and len(row) == 3 for row in value)
        cells = [cell for row in value for cell in row] if is_rows else value
        if all(type(cell) in _SIMPLE for cell in cells):
            return ROWS if is_rows else {9: NINE, 10: TEN}.get(len(cells), "other")
    return "other"


def _values_in(value: Any, depth: int = 0) -> Iterator[object]:
    """Yield the numbers, strings and Nones that a result holds, in order."""
    if isinstance(value, StandIn) or depth > 3:
        yield "?"
    elif isinstance(value, Enum):
        yield from _values_in(value.value, depth + 1)
    elif isinstance(value, _SIMPLE):
        yield value[:40] if isinstance(value, str) else value
    elif hasattr(value, "tolist"):  # NumPy's numbers and arrays
        yield from _values_in(value.tolist(), depth)
    elif isinstance(value, Mapping):
        yield from _values_in(list(value.values()), depth)
    elif isinstance(value, Iterable):
        for item in islice(value, _MOST_VALUES):
            yield from _values_in(item, depth + 1)
    else:
        yield from _values_in(getattr(value, "__dict__", "?"), depth + 1)


def _as_tuple(argument: object) -> object:
    return tuple(argument) if isinstance(argument, list) else argument  # JSON has no tuples


def _takes_one(function: Any) -> bool:
    try:
        parameter, *_ = inspect.signature(function).bind(None).arguments
    except ValueError:  # a compiled function, which does not say
        return True
    except TypeError:
        return False
    return could_be_the_board(parameter) and not isinstance(function, StandIn)


def _take_the_pipes() -> tuple[int, int]:
    """Return the input and the output, which only the host may use from now on.

    The program is left with an empty input, and what it prints goes with its errors.
    """
    pipes = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = open(1, "w", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
    return pipes


def _limit_memory() -> None:
    """Make a list that grows for ever raise MemoryError, before it brings the machine to a halt."""
    if sys.platform == "linux":
        import resource

        half = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
        with suppress(ValueError):  # there is a lower limit already
            resource.setrlimit(resource.RLIMIT_DATA, (half, half))


if __name__ == "__main__":
    _limit_memory()
    Host(Path(sys.argv[1])).serve(float(sys.argv[2]))
