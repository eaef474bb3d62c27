"""The outline of a program in any language: its functions, its variables, and who calls whom."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

# The layouts of a board: three rows of three, nine cells, ten cells of which the first is not used,
# a dictionary with the keys 1 to 9, and NumPy's arrays.
ROWS, NINE, TEN, KEYS, NUMPY_ROWS, NUMPY_NINE = "rows", "nine", "ten", "keys", "numpy", "numpy9"

EXPRESSION = "--call"  # the name of the function that evaluates the user's own call
_READS_THE_KEYBOARD = {"input", "scanf", "scanf_s", "cin", "getchar", "fgets", "getch", "_getch"}
_MAINS = {"main", "WinMain", "__init__"}


class Kind(Enum):
    """What can be passed for a parameter."""

    VALUE = auto()  # a number, a mark or a truth value
    BOARD = auto()
    OBJECT = auto()  # a struct or an object, one of whose fields is the board
    OUT = auto()  # a pointer or a reference, through which the function gives a result


class Parameter(NamedTuple):
    name: str
    kinds: tuple[Kind, ...]
    layouts: tuple[str, ...] = ()  # those that it can take as a board
    has_default: bool = False


class Function(NamedTuple):
    """A function, or a method with a name such as "Game.minimax"."""

    name: str
    parameters: tuple[Parameter, ...]
    uses: frozenset[str] = frozenset()  # the functions, globals and fields that it reads or calls
    changes: frozenset[str] = frozenset()  # the globals and fields that it assigns to
    returns_value: bool = False
    file: str = ""
    line: int = 0

    @property
    def heading(self) -> str:
        """The name and the parameters, such as "minimax(board, depth)"."""
        return f"{self.name}({', '.join(parameter.name for parameter in self.parameters)})"

    @property
    def required(self) -> tuple[Parameter, ...]:
        return tuple(parameter for parameter in self.parameters if not parameter.has_default)


class Variable(NamedTuple):
    """A global variable, or a field with a name such as "Game.board"."""

    name: str
    layouts: tuple[str, ...] = ()  # those in which it could hold the board
    is_simple: bool = False  # whether it could hold a mark or a number
    is_unset: bool = False  # whether it gets a value only in code that Tateti does not run


def last_name(name: str) -> str:
    """Return "minimax" for "Game.minimax". The outline matches a use to a definition by it."""
    return name.rpartition(".")[2]


class Outline:
    """Answers questions about a program from its text alone."""

    def __init__(self, functions: Sequence[Function], variables: Sequence[Variable]) -> None:
        self.functions = list(functions)
        self.variables = list(variables)
        self._reached: dict[Function, list[Function]] = {}

    def function(self, name: str) -> Function | None:
        return next((function for function in self.functions if function.name == name), None)

    def called_by(self, caller: Function) -> list[Function]:
        """Return the program's own functions that `caller` names."""
        return [function for function in self.functions if last_name(function.name) in caller.uses]

    def reached_from(self, start: Function) -> list[Function]:
        """Return `start` and all that it calls, directly or not, each after those that it calls."""
        if start not in self._reached:
            order: list[Function] = []
            seen = {start}
            path = [start]
            while path:
                unseen = [callee for callee in self.called_by(path[-1]) if callee not in seen]
                if unseen:
                    seen.add(unseen[0])
                    path.append(unseen[0])
                else:
                    order.append(path.pop())
            self._reached[start] = order
        return self._reached[start]

    def reads_the_keyboard(self, function: Function) -> bool:
        return any(other.uses & _READS_THE_KEYBOARD for other in self.reached_from(function))

    @cached_property
    def searches(self) -> list[Function]:
        """The recursive functions that return a value, except for prompts that ask again."""
        return [
            function
            for function in self.functions
            if function.returns_value
            and any(function in self.reached_from(callee) for callee in self.called_by(function))
            and not self.reads_the_keyboard(function)
        ]

    @cached_property
    def choosers(self) -> list[Function]:
        """The functions that call a search, one of which should choose the move."""
        callers = [
            function
            for function in self.functions
            if function not in self.searches
            and last_name(function.name) not in {*_MAINS, EXPRESSION}
            and any(callee in self.searches for callee in self.called_by(function))
        ]
        return sorted(callers, key=self.reads_the_keyboard)

    def variables_used(self, functions: Iterable[Function]) -> list[Variable]:
        """Return the variables that any of `functions` reads."""
        names = {name for function in functions for name in function.uses}
        return [variable for variable in self.variables if last_name(variable.name) in names]

    def is_changed(self, variable: Variable, functions: Iterable[Function]) -> bool:
        """Say whether any of `functions` assigns to `variable`."""
        return any(last_name(variable.name) in function.changes for function in functions)

    def inputs_of(self, chooser: Function) -> list[Variable]:
        """Return the simple variables that `chooser` depends on, and the rest of the program sets.

        They are inputs as much as its parameters are: the marks that `main` asks for, for example.
        """
        reached = self.reached_from(chooser)
        the_rest = [function for function in self.functions if function not in reached]
        return [
            variable
            for variable in self.variables_used(reached)
            if variable.is_simple and (variable.is_unset or self.is_changed(variable, the_rest))
        ]
