"""One run of a program's own game, as its host saw it, and the turns that can be found in it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tateti.checking.source.outline import Outline, Value
from tateti.checking.source.program import Reply, Variables
from tateti.checking.source.turns import LAYOUTS, NINE
from tateti.checking.source.typist import Prompt

Cells = tuple[Value, ...]


class Step(NamedTuple):
    """The program passed a probe."""

    probe: int
    frame: int
    variables: Variables


class Search(NamedTuple):
    """The program entered its search. Only the first entries of a game have their variables."""

    variables: Variables


class View(NamedTuple):
    """Nine of a variable's values, which may be the board."""

    name: str
    indices: tuple[int, ...]

    def cells(self, variables: Variables) -> Cells | None:
        values = variables.get(self.name, [])
        return tuple(values[n] for n in self.indices) if len(values) > self.indices[-1] else None


class Visit(NamedTuple):
    """What happened from one visit of a probe, up to where a host would end the turn."""

    time: int  # its place among the events
    number: int  # how many visits of this probe came before
    variables: Variables
    before: Cells
    after: Cells | None  # None if the board was not seen again
    has_searched: bool
    ends_at_probe: bool

    @property
    def changes(self) -> list[int]:
        return differences(self.before, self.after or self.before)

    @property
    def mark(self) -> Value:
        """What was written in the first cell that changed."""
        return (self.after or self.before)[(self.changes or [0])[0]]


class Recording:
    """The events of one game, in order, and the lines that were typed in it."""

    def __init__(self, outline: Outline, seed: int) -> None:
        self.seed = seed
        self.events: list[Step | Search | Prompt] = []
        self.typed: list[str] = []
        self.ending: Reply = {}
        self.has_searched = False
        self._outline = outline
        self._variables: Variables = {}

    def add(self, reply: Reply) -> None:
        """Take the events of a reply. A host repeats the variables only when they have changed."""
        for kind, *details, variables in reply["events"]:
            if kind == "probe":
                self._variables = self._variables if variables is None else variables
                self.events.append(Step(details[0], details[1], self._variables))
            else:
                self.events.append(Search(variables or {}))
                self.has_searched = True
        self.ending = reply

    @cached_property
    def time_of_search(self) -> int:
        """The place of the first search among the events."""
        return next(n for n, event in enumerate(self.events) if isinstance(event, Search))

    def steps(self, start: int = 0, end: int | None = None) -> list[Step]:
        return [event for event in self.events[start:end] if isinstance(event, Step)]

    def prompts(self, start: int = 0, end: int | None = None) -> list[Prompt]:
        return [event for event in self.events[start:end] if isinstance(event, Prompt)]

    @cached_property
    def searched(self) -> list[list[Value]]:
        """The first boards that the search was given, with all the values of their variable."""
        seen: dict[str, list[list[Value]]] = {}
        for event in self.events:
            for name, values in event.variables.items() if isinstance(event, Search) else ():
                if len(values) >= 9:
                    seen.setdefault(name, []).append(values)

        def likeness(states: list[list[Value]]) -> tuple[bool, bool, int]:
            """A board changes during a search, but seldom holds more than three values."""
            changes = len(set(map(tuple, states)))
            has_few_values = len({value for state in states for value in state[:9]}) <= 12
            return has_few_values and changes > 1, len(states[0]) in LAYOUTS, changes

        return max(seen.values(), key=likeness, default=[])

    @cached_property
    def searched_view(self) -> View | None:
        """Where the cells are in `searched`, or None if they are not three rows of three."""
        if not self.searched:
            return None
        first = self.searched[0]
        touched = {n for state in self.searched for n in differences(first, state)}
        if len(first) == 10:  # the tenth value of a C pointer is whatever follows the board
            begins_at_0 = 0 in touched or (9 not in touched and first.count(first[9]) == 1)
            is_taken = first.count(first[0]) == 1 and first[0] in self.searched[-1][1:]
            return View("", LAYOUTS[10][begins_at_0 or is_taken])
        fitting = (layout for layout in LAYOUTS.get(len(first), []) if touched <= set(layout))
        return next((View("", layout) for layout in fitting), None)

    @cached_property
    def searched_cells(self) -> list[Cells]:
        view = self.searched_view
        states = (view.cells({"": state}) for state in self.searched) if view else ()
        return [cells for cells in states if cells]

    def views(self, variables: Variables) -> Iterator[View]:
        """Yield each variable that has the size of a board."""
        for name, values in variables.items():
            if layouts := LAYOUTS.get(len(values)):
                searched = self.searched_view.indices if self.searched_view else NINE
                yield View(name, searched if searched in layouts else layouts[0])

    def starts(self) -> dict[tuple[int, View], None]:
        """Return each probe from which a search was reached with no input, with each board."""
        found: dict[tuple[int, View], None] = {}
        waiting: dict[int, Step] = {}
        for event in self.events:
            if isinstance(event, Step):
                waiting.setdefault(event.probe, event)
                continue
            for step in waiting.values() if isinstance(event, Search) else ():
                found |= {(step.probe, view): None for view in self.views(step.variables)}
            waiting = {}
        return found

    def visits(self, start: int, view: View) -> list[Visit]:
        """Return the visits of the probe `start` in which the program searched or moved."""
        always, once_changed = map(set, self._outline.ends_of_turn(start))
        if self._outline.probes[start].leaves:
            return []
        steps = [(time, one) for time, one in enumerate(self.events) if isinstance(one, Step)]
        found = []
        for number, (time, step) in enumerate(pair for pair in steps if pair[1].probe == start):
            if not (before := view.cells(step.variables)):
                continue
            after, has_searched, ends_at_probe = None, False, False
            for event in self.events[time + 1 :]:
                if isinstance(event, Prompt):
                    break
                if isinstance(event, Search):
                    has_searched = True
                    continue
                is_own_frame = event.frame == step.frame
                if has_searched or is_own_frame:
                    after = view.cells(event.variables) or after
                has_moved = event.probe in once_changed and after != before
                if ends_at_probe := is_own_frame and (event.probe in always or has_moved):
                    break
            else:  # if the game broke off, a piece on the board may be one that was only tried
                after = after if self.ending["kind"] == "ended" else None
            visit = Visit(time, number, step.variables, before, after, has_searched, ends_at_probe)
            if has_searched or len(visit.changes) == 1:
                found.append(visit)
        # The body of a loop over the moves tries one mark again and again, and is no turn.
        for one, following in pairwise(found):
            is_repeated = one.after == following.before and one.mark == following.mark
            if one.changes and is_repeated and not self.prompts(one.time, following.time):
                return []
        return found


def differences(one: Sequence[Value], other: Sequence[Value]) -> list[int]:
    return [n for n, (mine, its) in enumerate(zip(one, other, strict=False)) if mine != its]
