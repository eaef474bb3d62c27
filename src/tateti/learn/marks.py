"""What a reason shows on the board. `ui/boards/drawn_marks.py` draws each kind in one way."""

from typing import NamedTuple

from tateti.position import Position


class Play(NamedTuple):
    """A move, and the side that makes it."""

    side: str
    move: str

    @property
    def cell(self) -> str:
        """The cell on which the move ends."""
        return self.move[-2:]


class Loop(NamedTuple):
    """Three cells in a row that matter to a side or, as a clue, just one of its pieces."""

    side: str
    cells: tuple[str, ...]


class LargeLine(NamedTuple):
    """Three of Ultimate's small boards in a row, each numbered from 0, that matter to a side."""

    side: str
    boards: tuple[int, ...]


class WonBoard(NamedTuple):
    """One of Ultimate's small boards, numbered from 0, and the side that would win it."""

    side: str
    board: int


class Marks(NamedTuple):
    """The marks of one reason. They suit the board both before and after its move."""

    origin: Play | None = None  # the move from which the rest follows
    plays: tuple[Play, ...] = ()  # the moves that follow it, which are numbered from 1
    loops: tuple[Loop, ...] = ()
    large_lines: tuple[LargeLine, ...] = ()
    won_boards: tuple[WonBoard, ...] = ()
    sent_to: tuple[int, ...] = ()  # the small boards in which the origin lets the other side play
    worse: str | None = None  # it gets a question mark and, beside an origin, a faint piece

    def __or__(self, other: "Marks") -> "Marks":
        """Return these marks together with another's, whose moves follow these."""
        return Marks(
            self.origin or other.origin,
            self.plays + other.plays,
            self.loops + other.loops,
            self.large_lines + other.large_lines,
            self.won_boards + other.won_boards,
            self.sent_to + other.sent_to,
            self.worse or other.worse,
        )

    @property
    def cells(self) -> tuple[str, ...]:
        """The cells of the loops and of the moves that follow or, with none, that of the origin."""
        cells = [cell for loop in self.loops for cell in loop.cells]
        cells += [play.cell for play in self.plays]
        if not cells and self.origin:
            return (self.origin.cell,)
        return tuple(dict.fromkeys(cells))

    @property
    def faint_pieces(self) -> set[Play]:
        """The marked moves. Each is drawn as a faint piece, unless the board has a piece there."""
        if self.origin is None:
            return set()
        return {self.origin, *self.plays, Play(self.origin.side, self.worse or self.origin.move)}

    def beside(self, worse: str) -> "Marks":
        """Return these marks with a worse move to compare, unless its cell is marked already."""
        return (
            self
            if worse[-2:] in (p.cell for p in self.faint_pieces)
            else self._replace(worse=worse)
        )

    @property
    def played_cells(self) -> set[str]:
        """The cells on which the marked moves begin or end."""
        return {cell for play in self.faint_pieces for cell in (play.move[:2], play.cell)}

    def as_clue(self, before: Position, after: Position) -> "Marks":
        """Return what does not give a move away: the pieces of its lines, but not the lines.

        The clue must suit the board both `before` and `after` another move, which was played.
        """
        pieces = {
            Loop(loop.side, (cell,))
            for loop in self.loops
            for cell in loop.cells
            if before[cell] == after[cell] == loop.side
        }
        return Marks(
            loops=tuple(sorted(pieces)), large_lines=self.large_lines, won_boards=self.won_boards
        )
