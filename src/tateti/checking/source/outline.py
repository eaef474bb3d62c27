"""What a program's syntax says: its functions, which of them search, and where its probes are."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

# A value in the program. In C they are all numbers, and a short string is its packed bytes.
Value = str | float | None

_SEARCH_NAME = re.compile(r"m[ia][nx]i?_?m[ia][nx]|negamax|al(ph|f)a_?beta|m(ax|in)_?val", re.I)
_BOARD_NAME = re.compile(r"board|tab|grid|state|estado|cells|casillas|matri|field|^[bt]$", re.I)
_MARK_NAME = re.compile(r"player|jugador|mark|marca|turn|s[iy]mbol|ficha|side|letter|^me$", re.I)


class Parameter(NamedTuple):
    name: str
    is_optional: bool = False

    @property
    def is_board(self) -> bool:
        return bool(_BOARD_NAME.search(self.name))

    @property
    def is_mark(self) -> bool:
        is_flag = re.match(r"is|es_|max", self.name, re.I)  # as in `is_max_player`
        return bool(_MARK_NAME.search(self.name)) and not is_flag


@dataclass(eq=False)
class Function:
    """A function or a method. The statements at the top level of a Python file are one too."""

    name: str
    file: str
    line: int
    parameters: tuple[Parameter, ...] = ()
    owner: str = ""  # its class
    calls: set[str] = field(default_factory=set)
    scored_in_loop: set[str] = field(default_factory=set)  # calls in a loop, whose result is used
    names: set[str] = field(default_factory=set)  # every name in its body
    has_while: bool = False
    reads_input: bool = False
    is_main: bool = False

    @property
    def heading(self) -> str:
        return f"{self.name}({', '.join(parameter.name for parameter in self.parameters)})"


class Probe(NamedTuple):
    """A place between two statements at which the host can look at the variables."""

    function: Function
    line: int
    block: int  # the number of the list of statements that it is in
    leaves: tuple[int, ...]  # the blocks that end here, or that the next statement jumps out of
    calls: frozenset[str]  # what the next statement calls


class Nesting(NamedTuple):
    """The blocks that a statement is in, and those of them that a jump would leave."""

    blocks: tuple[int, ...] = ()
    broken: tuple[int, ...] = ()
    continued: tuple[int, ...] = ()

    def inside(self, block: int) -> "Nesting":
        return Nesting(*((*blocks, block) for blocks in self))

    def in_a_loop(self) -> "Nesting":
        return Nesting(self.blocks)

    def left_by(self, statement: str) -> tuple[int, ...]:
        jumps = {"break": self.broken, "continue": self.continued}
        return self.blocks if statement in ("return", "goto") else jumps.get(statement, ())


class Outline:
    """The functions of one program. Calls are matched to functions by name alone."""

    def __init__(self, functions: list[Function], literals: Iterable[tuple[str, int, Value]]):
        self.functions = functions
        self.literals = list(literals)  # each with its file and its line
        self.probes: list[Probe] = []  # numbered from 0, and added as the program is given them
        self._named: dict[str, list[Function]] = {}
        for function in functions:
            is_constructor = function.name == "__init__"
            name = function.owner if is_constructor else function.name
            self._named.setdefault(name, []).append(function)
        self._reached = {function: self._reach(function) for function in functions}

    def named(self, name: str) -> Function | None:
        """Return the function of that name that is no method. Of several, the last one holds."""
        return next((one for one in reversed(self._named.get(name, [])) if not one.owner), None)

    def reached_from(self, functions: Iterable[Function]) -> set[Function]:
        """Return these functions, and all that they may call, directly or not."""
        return {found for one in functions for found in (one, *self._reached[one])}

    @cached_property
    def searches(self) -> list[Function]:
        """The recursive functions that score moves, and those through which they recur."""
        by_name, by_shape = [], []
        for function in self.functions:
            circle = [one for one in self._reached[function] if function in self._reached[one]]
            names = {one.name for one in circle}
            if any(one.reads_input for one in circle):  # it asks again, or plays again
                continue
            if any(map(_SEARCH_NAME.search, names)):
                by_name.append(function)
            elif any(one.scored_in_loop & names - {"copy"} for one in circle):
                by_shape.append(function)
        # Whoever forgot the recursive call has still written a search, and a faulty one.
        named = [one for one in self.functions if _SEARCH_NAME.search(one.name) and not one.is_main]
        return by_name or by_shape or [one for one in named if not one.reads_input]

    @cached_property
    def counted(self) -> list[Function]:
        """Those of `searches` that are called once for each position."""
        names = {search.name for search in self.searches}
        # One that only hands the position on, to a `max_value` or a `min_value`, sees them all.
        with_no_loop = [one for one in self.searches if not one.scored_in_loop & names]
        return with_no_loop or self.searches

    @cached_property
    def leading(self) -> list[Function]:
        """The functions that lead to a search, and are no part of one."""
        searches = set(self.searches)
        others = (one for one in self.functions if one not in searches)
        return [one for one in others if self._reached[one] & searches]

    @cached_property
    def lead_on(self) -> set[str]:
        """The names of the searches, and of the functions that lead to them."""
        return {function.name for function in (*self.leading, *self.searches)}

    @cached_property
    def probed(self) -> set[Function]:
        """The functions that may hold the computer's turn.

        A game loop may reach the search through a variable, so every `while` is among them.
        """
        loops = {one for one in self.functions if one.has_while or one.is_main}
        return set(self.leading) | (loops - self.reached_from(self.searches))

    @property
    def has_game(self) -> bool:
        """Whether running the program may lead to its search, perhaps through a callback."""
        found = [one for one in self.functions if one.is_main]
        for function in found:
            named = (one for name in function.names for one in self._named.get(name, []))
            found += [one for one in named if one not in found]
        return bool(set(found) & set(self.searches))

    def ends_of_turn(self, start: int) -> tuple[list[int], list[int]]:
        """Return the probes that end a turn that begins at the probe `start`.

        Those of the first list always end it, and those of the second once the board has changed.
        """
        block = self.probes[start].block
        later = list(enumerate(self.probes))[start + 1 :]
        return (
            [number for number, probe in later if block in probe.leaves],
            [number for number, probe in later if probe.block == block],
        )

    def _reach(self, function: Function) -> set[Function]:
        found: set[Function] = set()
        waiting = [function]
        while waiting:
            called = {one for name in waiting.pop().calls for one in self._named.get(name, [])}
            waiting += called - found
            found |= called
        return found
