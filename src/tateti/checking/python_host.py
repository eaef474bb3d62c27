"""The process in which a Python bot runs. `hosted.py` describes its replies."""

import importlib.util
import inspect
import json
import math
import os
import reprlib
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import FrameType
from typing import Any

import tateti
from tateti.position import Position, opponent, rules_of
from tateti.rules.notation import CELLS

Reply = tuple[str, str]  # its kind and its text
Lines = Iterable[tuple[str, int]]  # files and line numbers, the innermost first

_LONGEST_TEXT = 500
_LIBRARIES = (Path(sys.prefix), Path(sys.base_prefix), Path(tateti.__file__).parent)


class Host:
    _play: Callable[[Position], Reply]

    def __init__(self, path: Path) -> None:
        self._path = path
        self._deadline = math.inf
        self._replying = threading.Lock()
        self._questions, self._replies = _take_the_pipes()

    def serve(self, seconds_to_load: float, seconds: float) -> None:
        threading.Thread(target=self._watch, args=(seconds,), daemon=True).start()
        self._run(self._load, seconds_to_load)
        with open(self._questions, encoding="utf-8") as questions:
            for question in questions:
                rules, text = question.split(maxsplit=1)
                self._run(partial(self._play, Position(text.strip(), rules=rules)), seconds)

    def _load(self) -> Reply:
        """As an import would, so that what is under a main guard does not run."""
        sys.argv, sys.dont_write_bytecode = [str(self._path)], True
        sys.path.insert(0, str(self._path.parent))
        name = self._path.stem + ("_bot" if self._path.stem in sys.modules else "")
        loader = SourceFileLoader(name, str(self._path))
        spec = importlib.util.spec_from_loader(name, loader)
        assert spec
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        loader.exec_module(module)
        unfit = []
        for function_name, ask in (("move", _ask_move), ("minimax", _ask_minimax)):
            if _takes_one_argument(function := getattr(module, function_name, None)):
                self._play = partial(ask, function)
                return "ready", ""
            if callable(function):
                unfit.append(f"{function_name}{inspect.signature(function)}")
        return ("wrong_parameters", "; ".join(unfit)) if unfit else ("no_python_function", "")

    def _run(self, work: Callable[[], Reply], seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        lines: list[tuple[str, int]] = []
        try:
            reply = work()
        except BaseException as error:
            lines = _lines(traceback.walk_tb(error.__traceback__))[::-1]
            if isinstance(error, SyntaxError) and error.filename and error.lineno:
                lines.insert(0, (error.filename, error.lineno))
            reply = _described(error)
        self._deadline = math.inf
        with suppress(Exception):  # the bot may have closed or replaced it
            sys.stdout.flush()
        self._send(reply, lines)

    def _watch(self, seconds: float) -> None:
        """Say where the program is when its time runs out."""
        while (left := self._deadline - time.monotonic()) > 0:
            time.sleep(min(left, seconds, 1))
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        self._send(("late", ""), _lines(traceback.walk_stack(frame)))

    def _send(self, reply: Reply, lines: Lines) -> None:
        own = ({"file": file, "line": line} for file, line in lines if self._is_own(Path(file)))
        message = {"kind": reply[0], "text": reply[1][:_LONGEST_TEXT], **next(own, {})}
        with self._replying:
            os.write(self._replies, f"\n{json.dumps(message)}\n".encode())

    def _is_own(self, file: Path) -> bool:
        if file.parent == self._path.parent:
            return True
        in_library = any(map(file.is_relative_to, _LIBRARIES))
        return file.is_relative_to(self._path.parent) and not in_library


def _ask_move(move: Any, position: Position) -> Reply:
    answer = move(position)
    if not isinstance(answer, str):
        return "not_a_move", reprlib.repr(answer)
    return "answer", answer.strip()


def _ask_minimax(minimax: Any, position: Position) -> Reply:
    if rules_of(position).cells != CELLS:
        return "small_board_only", ""
    marks = [position[cell] for cell in CELLS]
    # Such a program counts the pieces to tell whose turn it is, so if O began they change sides.
    if position.turn != ("X" if marks.count("X") == marks.count("O") else "O"):
        marks = [mark and opponent(mark) for mark in marks]
    answer = minimax([marks[0:3], marks[3:6], marks[6:9]])
    with suppress(TypeError, ValueError):
        row, column = answer
        return "answer", CELLS[3 * range(3).index(row) + range(3).index(column)]
    return "not_a_pair", reprlib.repr(answer)


def _takes_one_argument(function: Any) -> bool:
    try:
        inspect.signature(function).bind(None)
    except ValueError:  # a compiled function, which does not say
        return True
    except TypeError:
        return False
    return True


def _described(error: BaseException) -> Reply:
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return "wants_input", ""
    lines = traceback.format_exception_only(error)
    return "raised", next(line for line in lines if not line.startswith(" "))


def _lines(frames: Iterable[tuple[FrameType, int]]) -> list[tuple[str, int]]:
    # The jump back to the top of a loop may have no line.
    return [(at.f_code.co_filename, line or at.f_code.co_firstlineno) for at, line in frames]


def _take_the_pipes() -> tuple[int, int]:
    """The bot is left with an empty input, and what it prints goes with its errors."""
    pipes = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = open(1, "w", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
    return pipes


def _limit_memory() -> None:
    """A list that grows for ever should raise MemoryError, and not bring the machine to a halt."""
    if sys.platform == "linux":
        import resource

        half = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
        with suppress(ValueError):  # there is a lower limit already
            resource.setrlimit(resource.RLIMIT_DATA, (half, half))


if __name__ == "__main__":
    _limit_memory()
    Host(Path(sys.argv[1])).serve(float(sys.argv[2]), float(sys.argv[3]))
