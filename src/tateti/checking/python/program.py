"""A Python program, which runs in `host.py`."""

import ast
import json
import math
import sys
from pathlib import Path

from tateti.checking.failures import BotError, excerpt
from tateti.checking.python.outline import LAYOUTS, assigned_variables, functions_in, names_in
from tateti.checking.runner import Runner
from tateti.checking.source.files import Sources
from tateti.checking.source.outline import (
    EXPRESSION,
    NUMPY_NINE,
    NUMPY_ROWS,
    Function,
    Kind,
    Outline,
    Parameter,
    Variable,
)
from tateti.checking.source.program import Call, Program, Reply, Returned
from tateti.position import Position
from tateti.text.language import Sentence


class PythonProgram(Program):
    """Making one loads the file, and raises BotError if that cannot be done."""

    infinity = math.inf

    def __init__(self, sources: Sources, runner: Runner, seconds: float, call: str | None) -> None:
        super().__init__(sources, runner, seconds)
        self._expression = call
        names_in_call = None if call is None else _names_in_call(call)
        ready = self.start()
        self.one_parameter: list[str] = ready["one_parameter"]  # of "move" and "minimax"
        if ready["error"]:
            self.load_error = self.error_in(ready["error"])

        files = [Path(file) for file in ready["files"]]
        layouts = (*LAYOUTS, NUMPY_ROWS, NUMPY_NINE) if ready["has_numpy"] else LAYOUTS
        functions = [function for file in files for function in functions_in(file, layouts)]
        if names_in_call is not None:
            board = Parameter("board", (Kind.BOARD, Kind.OBJECT), layouts)
            player = Parameter("player", (Kind.VALUE,))
            parameters = tuple(one for one in (board, player) if one.name in names_in_call)
            uses = frozenset(names_in_call - {"board", "player"})
            functions.append(Function(EXPRESSION, parameters, uses, returns_value=True))

        found: dict[str, str] = ready["variables"]
        assigned = {name for file in files for name in assigned_variables(file)}
        names = [*found, *sorted(assigned - set(found))]
        variables = [_variable(name, found.get(name, "unset"), layouts) for name in names]
        self.outline = Outline(functions, variables)

    def ask_move(self, position: Position, seconds: float) -> str:
        """Return what the program's `move(position)` answers. Raises BotError."""
        question = {"position": str(position), "rules": position.rules, "seconds": seconds}
        return str(self.exchange(json.dumps(question), seconds)["text"])

    def can_hold(self, value: object) -> bool:
        return True

    def show(self, value: object) -> str:
        return repr(value)

    def _command(self) -> list[str]:
        # With -P, a student's own tateti.py or random.py is not taken for the host's.
        host = [sys.executable, "-P", "-m", f"{__package__}.host"]
        return [*host, str(self.sources.files[0]), str(self.seconds_to_load)]

    def _question(self, call: Call, seconds: float) -> str:
        function = call.function.name
        if function == EXPRESSION:
            names = ", ".join(parameter.name for parameter in call.function.parameters)
            function = f"lambda {names}: ({self._expression})"
        question = {
            "function": function,
            "arguments": [{"pass": a.name} if isinstance(a, Kind) else a for a in call.arguments],
            "place": call.place,
            "cells": call.cells,
            "variables": call.variables,
            "forget": self.forgets,
            "seed": self.is_seeded,
            "seconds": seconds,
        }
        return json.dumps(question)

    def _returned(self, call: Call, reply: Reply) -> Returned:
        cut_short = self.error_in(reply["cut_short"]) if "cut_short" in reply else None
        return Returned(reply["values"], reply["text"], reply["cells"], cut_short)

    def _where(self, reply: Reply) -> Sentence | None:
        if "line" not in reply:
            return None
        return self._place_in_code("bot.where", reply["file"], reply["line"])


def _names_in_call(expression: str) -> set[str]:
    try:
        return names_in(ast.parse(expression.strip(), mode="eval"))
    except (SyntaxError, ValueError) as error:
        cause = excerpt(getattr(error, "msg", str(error)))
        raise BotError(Sentence("bot.bad_call", {"text": cause})) from None


def _variable(name: str, holds: str, layouts: tuple[str, ...]) -> Variable:
    """Describe a variable from what the host found in it, which may be the name of a layout."""
    if holds == "unset":
        return Variable(name, layouts, is_simple=True, is_unset=True)
    if holds == "nothing":  # None or an empty list, which the game may fill in later
        return Variable(name, layouts, is_simple=True)
    return Variable(name, (holds,) if holds in layouts else (), is_simple=holds == "simple")
