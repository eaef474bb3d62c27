"""What a program's syntax says: its functions, which of them search, and where its probes are."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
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


# For each kind of statement that jumps, the blocks that it would leave.
Jumps = dict[str, tuple[int, ...]]
IN_A_LOOP: Jumps = {"break": (), "continue": ()}


def jumps_inside(block: int, outer: Jumps) -> Jumps:
    """Return the jumps of a block's statements, given those of the statement that holds it."""
    return {kind: (*outer.get(kind, ()), block) for kind in ("return", "goto", *IN_A_LOOP)}


class Outline:
    """The functions of one program. Calls are matched to functions by name alone."""

    def __init__(self, functions: list[Function]) -> None:
        self.functions = functions
        self.probes: list[Probe] = []  # numbered from 0, and added as the program is given them
        self.talks = any(one.reads_input for one in functions)
        self._named: dict[str, list[Function]] = {}
        for one in functions:
            called_as = one.owner if one.name == "__init__" else one.name
            self._named.setdefault(called_as, []).append(one)
        self._reached = {one: self._follow([one], "calls") for one in functions}

        self.searches = self._find_searches()
        searches, names = set(self.searches), {one.name for one in self.searches}
        # Those that are called once for each position. A search that only hands the position on,
        # to a `max_value` or a `min_value`, sees them all.
        with_no_loop = [one for one in self.searches if not one.scored_in_loop & names]
        self.counted = with_no_loop or self.searches
        # The functions that lead to a search and are no part of one, and the names of both kinds.
        self.leading = [
            one for one in functions if one not in searches and self._reached[one] & searches
        ]
        self.lead_on = names | {one.name for one in self.leading}
        # Those that may hold the computer's turn. A game loop may reach the search through a
        # variable, so every `while` is among them.
        mains = {one for one in functions if one.is_main}
        loops = mains | {one for one in functions if one.has_while}
        self.probed = set(self.leading) | (loops - self.reached_from(searches))
        # Whether running the program may lead to its search, perhaps through a callback.
        self.has_game = bool(self._follow(mains, "names") & searches)

    def named(self, name: str) -> Function | None:
        """Return the function of that name that is no method. Of several, the last one holds."""
        return next((one for one in reversed(self._named.get(name, [])) if not one.owner), None)

    def called_in(self, expression: str) -> Function | None:
        """Return the first of the program's functions that an expression calls."""
        return next(filter(None, map(self.named, re.findall(r"(\w+)\s*\(", expression))), None)

    def reached_from(self, functions: Iterable[Function]) -> set[Function]:
        """Return these functions, and all that they may call, directly or not."""
        return {found for one in functions for found in (one, *self._reached[one])}

    def ends_of_turn(self, start: int) -> tuple[list[int], list[int]]:
        """Return the probes that end a turn that begins at the probe `start`.

        Those of the first list always end it, and those of the second once the board has changed.
        """
        block = self.probes[start].block
        later = list(enumerate(self.probes))[start + 1 :]
        always = [number for number, probe in later if block in probe.leaves]
        return always, [number for number, probe in later if probe.block == block]

    def _find_searches(self) -> list[Function]:
        """Return the recursive functions that score moves, and those through which they recur."""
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

    def _follow(self, functions: Iterable[Function], links: str) -> set[Function]:
        """Return all that these functions lead to, through their "calls" or their "names"."""
        found: set[Function] = set()
        waiting = list(functions)
        while waiting:
            names = getattr(waiting.pop(), links)
            following = {one for name in names for one in self._named.get(name, [])}
            waiting += following - found
            found |= following
        return found
