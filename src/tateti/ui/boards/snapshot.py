"""All that a board view is asked to show. What it draws is a function of this alone."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from tateti.position import Position, rules_of, state_of
from tateti.rules.base import State
from tateti.ui.toolkit.geometry import Point

LANDING = 0.15  # seconds for a piece to arrive
SETTLING = 0.3  # and then for what follows from it: a line, a won board, a piece that goes


class ValueTag(NamedTuple):
    """A move's value, as it is written on the board."""

    kind: str  # "win", "draw" or "loss" if that is sure, else "best" or "estimate"
    text: str


class BoardSnapshot(NamedTuple):
    """Cells are counted from 0, in reading order."""

    position: Position
    last_move: str | None = None
    before: Position | None = None  # the last move
    age: float = math.inf  # seconds since the last move

    targets: Collection[int] = ()  # where a click would make a move
    movable: Collection[int] = ()  # the pieces that may be picked up
    pointed: int | None = None
    selected: int | None = None  # the piece that has been picked up
    dragged_to: Point | None = None
    dropped_at: Point | None = None  # where the last move's piece was let go

    captions: Mapping[int, str] = {}  # a cell's digit, or its name
    numbers_boards: bool = False  # for the next digit to pick one, or for a refusal to name it
    suggested: Collection[str] = ()
    tags: Mapping[str, ValueTag] = {}  # by move
    badges: Mapping[str, str] = {}  # by move: a sign, such as "?"

    @property
    def state(self) -> State:
        return state_of(self.position)

    def ends_of(self, move: str) -> tuple[int | None, int]:
        """The cell that a piece slides from, if it does, and the one that it comes to."""
        cells = rules_of(self.position).cells
        return cells.index(move[:2]) if len(move) > 2 else None, cells.index(move[-2:])

    @property
    def last_cell(self) -> int | None:
        return self.ends_of(self.last_move)[1] if self.last_move else None

    @property
    def suggested_cells(self) -> set[int]:
        return {self.ends_of(move)[1] for move in self.suggested}

    @property
    def previewed(self) -> int | None:
        return self.pointed if self.pointed in self.targets else None

    @property
    def ghost(self) -> int | None:
        """Where to show the piece that a click would place. It gives way to a value or a tick."""
        return None if self.tags or self.previewed in self.suggested_cells else self.previewed

    @property
    def landed(self) -> float:
        return eased(self.age / LANDING)

    @property
    def settled(self) -> float:
        return eased((self.age - LANDING) / SETTLING)


def eased(fraction: float) -> float:
    """From 0 to 1, slowing towards the end."""
    return 1 - (1 - max(0, min(1, fraction))) ** 3
