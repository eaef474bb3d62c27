"""The computer's turns in a recorded game: where they begin, their marks, and what else changes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from tateti.checking.source.outline import Value
from tateti.checking.source.recording import Cells, Recording, View, Visit, differences
from tateti.checking.source.turns import NINE, Board


@dataclass
class Sighting:
    """The visits of the probe `start` in which the computer moved for one side."""

    recording: Recording
    start: int
    view: View
    empty: Cells
    visits: list[Visit]

    @property
    def first(self) -> Visit:
        return self.visits[0]

    @property
    def side(self) -> str:
        return "XO"[self.pieces(self.first).total() % 2]

    def pieces(self, visit: Visit) -> Counter[Value]:
        return Counter(visit.before[n] for n in differences(visit.before, self.empty))

    @cached_property
    def in_a_row(self) -> list[Visit]:
        """The first visits, for as long as each has two more pieces than the one before."""
        counts = [self.pieces(visit).total() for visit in self.visits]
        skips = (n for n, count in enumerate(counts) if count != counts[0] + 2 * n)
        return self.visits[: next(skips, None)]

    @property
    def is_orderly(self) -> bool:
        """Whether it was seen to take turns with its opponent, always with the same mark."""
        marks = [visit.mark for visit in self.in_a_row if len(visit.changes) == 1]
        pieces = self.pieces(self.first)
        is_its_turn = pieces[self.first.mark] == pieces.total() // 2
        return len(marks) > 1 and len(set(marks)) == 1 and is_its_turn

    @property
    def breaks_off(self) -> bool:
        """Whether the program crashed or hung in its very first turn."""
        has_failed = self.first.after is None and self.recording.ending["kind"] != "ended"
        return has_failed and self.pieces(self.first).total() == "XO".index(self.side)

    @property
    def is_searched(self) -> bool:
        """Whether the search was seen to be given this board."""
        searched = self.recording.searched_cells
        boards = (visit.before for visit in self.visits if visit.has_searched)
        return any(len(differences(one, other)) <= 1 for one in boards for other in searched)

    @property
    def rank(self) -> tuple[bool, int, bool, bool, int]:
        """A key that is greatest for one that makes one move a turn, and then begins soonest."""
        changes = [len(visit.changes) for visit in self.visits]
        is_closed = changes[0] > 0 and self.first.ends_at_probe
        moves = changes[: len(self.in_a_row)].count(1) if self.is_orderly else int(changes[0] == 1)
        return max(changes) == 1, moves, changes[0] > 0, is_closed, -self.first.time

    def boards(self) -> list[Board]:
        """Return the board and its copies, or nothing if two marks were not seen."""
        first, pieces = self.first, self.pieces(self.first)
        later = [first.after if len(first.changes) == 1 else None]
        later += [cells for cells in self.recording.searched_cells if {*cells} & {*self.empty}]
        later += [self.view.cells(step.variables) for step in self.recording.steps(first.time)]
        written = [cells[n] for cells in later if cells for n in differences(first.before, cells)]
        marks = [mark for mark in dict.fromkeys([*written, *pieces]) if mark not in self.empty]
        if self.side == "O":  # its opponent began, and so has one more piece
            other = pieces.most_common(1)[0][0]
            marks = [*[mark for mark in marks if mark != other][:1], other]
        if len(marks) < 2:
            return []
        board = Board(*self.view, self.empty, marks[0], marks[1])
        return [board, *self._copies_of(board)]

    def _copies_of(self, board: Board) -> Iterator[Board]:
        """Yield the other variables that showed the same position at every turn."""
        visits = self.in_a_row
        for view in self.recording.views(self.first.variables) if len(visits) > 1 else ():
            states = [view.cells(visit.variables) for visit in visits]
            empty = states[0] and empty_cells(states[0], None)
            if view == self.view or not empty or not states[-1]:
                continue
            marks = dict(zip(visits[-1].before, states[-1], strict=True))
            copy = Board(*view, empty, marks.get(board.own), marks.get(board.other))
            if all(
                state and copy.read_cells(state, "X") == board.read_cells(visit.before, "X")
                for visit, state in zip(visits, states, strict=True)
            ):
                yield copy

    def states(self) -> dict[int, dict[str, Value]]:
        """Return, for each number of pieces, what the game's changing variables would then hold.

        They hold what they did at that stage of this game, except that a count goes on counting.
        """
        first = self.pieces(self.first).total()
        states: dict[int, dict[str, Value]] = {pieces: {} for pieces in NINE}
        for name in self.first.variables:
            seen: list[list[Any]] = [visit.variables.get(name, []) for visit in self.in_a_row]
            if any(len(one) != 1 for one in seen) or seen.count(seen[0]) == len(seen):
                continue
            values = [value for [value] in seen]
            are_numbers = all(type(value) is int for value in values)
            rises = {new - old for old, new in pairwise(values)} if are_numbers else set()
            if values[0] == first and rises and all(rise > 0 and rise % 2 == 0 for rise in rises):
                rises = {2}  # it counts the moves, and a wrong move may have added no piece
            for pieces, state in states.items():
                state[name] = values[max(0, min((pieces - first) // 2, len(values) - 1))]
                if rises in ({1}, {2}, {-1}, {-2}):
                    state[name] = values[0] + (pieces - first) * min(rises) // 2
        return states


def sightings_in(recording: Recording) -> list[Sighting]:
    """Return the best sighting for each side that the computer played in the game."""
    found = [one for start in recording.starts() for one in _sightings_at(recording, *start)]
    found.sort(key=lambda one: one.rank, reverse=True)
    # The computer may play itself. Then the other side has another mark, on the same board.
    others = [
        one
        for one in found
        if one.is_orderly and one.view == found[0].view and one.side != found[0].side
    ]
    return found[:1] + [one for one in others if one.first.mark != found[0].first.mark][:1]


def _sightings_at(recording: Recording, start: int, view: View) -> Iterator[Sighting]:
    visits = recording.visits(start, view)
    first = next((visit for visit in visits if visit.has_searched), None)
    if first is None:
        return
    earlier = (view.cells(step.variables) for step in recording.steps(0, first.time))
    cleared = [cells for cells in earlier if cells and len(set(cells)) == 1]
    later = (one for one in (first.after, *recording.searched_cells) if one and one != first.before)
    empty = empty_cells(first.before, next(later, None))
    if cleared and cleared[-1][0] in first.before and len(set(first.before)) <= 3:
        empty = cleared[-1]
    # If a piece is taken away, these statements only try a move.
    if not empty or (len(first.changes) == 1 and first.mark in empty):
        return
    for parity in (0, 1):
        own = [one for one in visits if len(differences(one.before, empty)) % 2 == parity]
        mover = next((visit for visit in own if visit.has_searched), None)
        # One mark does not change sides, unless the typist has lost a turn by a bad move.
        if mover and (mover is first or mover.mark != first.mark):
            own = [one for one in own if one.has_searched or one.mark == mover.mark]
            sighting = Sighting(recording, start, view, empty, own)
            if sighting.is_searched or sighting.is_orderly:
                yield sighting


def empty_cells(cells: Cells, next_cells: Cells | None) -> Cells | None:
    """Return the empty board, given a board and the same a move later, or None if it is none."""
    value, times = Counter(cells).most_common(1)[0]
    if times >= 5:
        return (value,) * 9
    for first in (*range(12), ord("0"), ord("1")):
        numbers = tuple(range(first, first + 9))
        for numbered in (numbers, tuple(map(str, numbers))):
            if len(differences(cells, numbered)) <= 4:
                return numbered
    changes = differences(cells, next_cells or cells)
    return (cells[changes[0]],) * 9 if changes and len(set(cells)) <= 3 else None
