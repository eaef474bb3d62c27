"""Everything that a board view is asked to show at one moment. A view draws from this alone."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from tateti.learn.marks import Marks
from tateti.position import Position, pieces, rules_of
from tateti.ui.toolkit.geometry import Point

LANDING = 0.15  # seconds for a piece to arrive
SETTLING = 0.3  # and then for what follows from it: a line, a won board, a piece that goes
SHAKING = 0.4  # seconds for which a piece shakes when a move onto its cell is refused


class ValueTag(NamedTuple):
    """A move's value, as it is written on the board."""

    kind: str  # "win", "draw" or "loss" if that is sure, else "best" or "estimate"
    text: str


class BoardSnapshot(NamedTuple):
    """A position, with what is moving, pointed at or written on it.

    A cell is given by its index, from 0, in reading order.
    """

    position: Position
    last_move: str | None = None
    before: Position | None = None  # the position before the last move
    age: float = math.inf  # seconds since the last move

    targets: Collection[int] = ()  # where a click would make a move
    movable: Collection[int] = ()  # the pieces that may be picked up
    pointed: int | None = None  # under the pointer, or in focus
    selected: int | None = None  # the piece that has been picked up
    dragged_to: Point | None = None
    dropped_at: Point | None = None  # where the last move's piece was let go
    refused: int | None = None  # the cell of the last try that was no move
    refusal_age: float = math.inf  # seconds since that try

    captions: Mapping[int, str] = {}  # a cell's digit, or its name
    numbers_boards: bool = False  # whether Ultimate's small boards show their numbers
    suggested: Collection[str] = ()  # the moves that get a tick
    tags: Mapping[str, ValueTag] = {}  # by move
    badges: Mapping[str, str] = {}  # by move: a sign, such as "?"
    marks: Marks = Marks()  # those of a reason

    def with_tags(self, tags: Mapping[str, ValueTag]) -> "BoardSnapshot":
        """Return this snapshot with values. If a piece is picked up, only its slides get one."""
        if self.selected is not None:
            tags = {move: tags[move] for move in tags if self.ends_of(move)[0] == self.selected}
        return self._replace(tags=tags)

    @property
    def pieces(self) -> tuple[str | None, ...]:
        """What each cell holds: "X", "O", or None if it is empty."""
        return pieces(self.position)

    def side_at(self, cell: int) -> str:
        """Return "X" or "O", the side whose piece is on a cell. The cell must not be empty."""
        side = self.pieces[cell]
        assert side is not None
        return side

    def ends_of(self, move: str) -> tuple[int | None, int]:
        """Return the cell that a move slides from (None if it places a piece), and its target."""
        cells = rules_of(self.position).cells
        is_slide = len(move) > 2
        source = cells.index(move[:2]) if is_slide else None
        return source, cells.index(move[-2:])

    @property
    def last_cell(self) -> int | None:
        """The cell on which the last move ended."""
        return self.ends_of(self.last_move)[1] if self.last_move else None

    @property
    def last_slide(self) -> tuple[int, int] | None:
        """The cells from which and to which the last move slid, if it was a slide."""
        source, target = self.ends_of(self.last_move) if self.last_move else (None, 0)
        return None if source is None else (source, target)

    @property
    def suggested_cells(self) -> set[int]:
        return {self.ends_of(move)[1] for move in self.suggested}

    @property
    def previewed(self) -> int | None:
        """The cell that is pointed at, if a click there would make a move."""
        return self.pointed if self.pointed in self.targets else None

    @property
    def ghost(self) -> int | None:
        """The cell that shows faintly the piece that a click would place.

        There is none where it would clash with a value or a tick.
        """
        return None if self.tags or self.previewed in self.suggested_cells else self.previewed

    @property
    def landed(self) -> float:
        """How far the last move's piece has arrived, from 0 to 1."""
        return eased(self.age / LANDING)

    @property
    def settled(self) -> float:
        """How far the effects of the last move, such as a winning line, have appeared: 0 to 1."""
        return eased((self.age - LANDING) / SETTLING)

    def shake(self, cell: int) -> float:
        """Return how far to the right a cell's piece has swung, as a share of the cell's width."""
        elapsed = self.refusal_age / SHAKING
        if cell != self.refused or elapsed >= 1:
            return 0
        return 0.1 * (1 - elapsed) * math.sin(3 * math.tau * elapsed)  # three swings that die down


def eased(fraction: float) -> float:
    """Return an animation's progress from 0 to 1, which slows down as `fraction` nears 1."""
    return 1 - (1 - max(0, min(1, fraction))) ** 3
