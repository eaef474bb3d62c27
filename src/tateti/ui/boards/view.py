"""What every board view does. A view keeps only its geometry, which follows from its area."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tateti.rules.base import MARKS, Rules, other
from tateti.rules.small_board import lines_of
from tateti.ui.boards import marks
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.toolkit.geometry import Point, Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.theme import mix

PREVIEW = 0.3  # the opacity of the piece under the pointer
DIMMED = 0.4  # and of those that did not decide the game


class BoardView(ABC):
    sample: str  # the position that stands for its rule set in a thumbnail
    tick_size = 0.4  # in cells

    def __init__(self, rules: Rules, area: Rect) -> None:
        self.rules = rules
        self.area = area
        self.blocks = area.grid(gap=area.w * 0.02)  # the nine squares that a line is made of
        self.rects = self.blocks  # a cell each
        self.radius = self.blocks[0].w * 0.11

    @property
    def unit(self) -> float:
        """A cell's side."""
        return self.rects[0].w

    def cell_at(self, point: Point) -> int | None:
        return next((cell for cell, rect in enumerate(self.rects) if rect.contains(point)), None)

    @property
    def ring(self) -> tuple[float, float]:
        """For the focus ring: a cell's radius, and the gap from its edge."""
        return self.radius, 2

    def reminder(self, snapshot: BoardSnapshot) -> str | None:
        """A few words for the heading, as a catalogue key."""
        return "board.line_loses" if self.rules.line_loses else None

    def lesson(self, snapshot: BoardSnapshot) -> str | None:
        """A sentence that teaches the rule in play, as a catalogue key."""
        return None

    def draw(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        self.draw_ground(painter, snapshot)
        self._draw_lines(painter, snapshot)
        self.draw_pieces(painter, snapshot)

    def draw_small(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """As a thumbnail, without the details that would blur."""
        self.draw(painter, snapshot)

    @abstractmethod
    def draw_ground(self, painter: Painter, snapshot: BoardSnapshot) -> None: ...

    def owners(self, snapshot: BoardSnapshot) -> Sequence[int]:
        """Whose each block is."""
        return snapshot.state.cells

    def lines(self, snapshot: BoardSnapshot) -> list[tuple[int, int, int]]:
        return lines_of(bytes(self.owners(snapshot)), other(snapshot.state.player))

    def is_in_line(self, snapshot: BoardSnapshot, block: int) -> bool:
        return any(block in line for line in self.lines(snapshot))

    def line_colour(self, painter: Painter, snapshot: BoardSnapshot) -> int:
        """Only a line that wins has its maker's colour."""
        maker = MARKS[other(snapshot.state.player)]
        return painter.theme.muted if self.rules.line_loses else painter.theme.player(maker)

    def _draw_lines(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        width, colour = self.blocks[0].w * 0.16, self.line_colour(painter, snapshot)
        opacity = 0.9 if painter.symbols[other(snapshot.state.player) - 1].is_photo else 0.3
        for first, _, last in self.lines(snapshot) if snapshot.settled else ():
            ends = [self.blocks[first].centre, self.blocks[last].centre]
            painter.canvas.line(ends, width, colour, opacity * snapshot.settled)

    def clear_of_line(self, painter: Painter, snapshot: BoardSnapshot, block: int) -> Rect:
        """A block's room for its piece. A photo draws back, or it would hide the line behind it."""
        rect, owner = self.blocks[block], self.owners(snapshot)[block]
        if self.is_in_line(snapshot, block) and painter.symbols[owner - 1].is_photo:
            return rect.inset(rect.w * 0.15 * snapshot.settled)
        return rect

    def room(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> Rect:
        """For the piece on a cell."""
        return self.clear_of_line(painter, snapshot, cell)

    def last_move_colours(self, painter: Painter, player: str) -> tuple[int, int]:
        """A fill and an edge: a photo hides the fill, and not everyone can see it."""
        tint = painter.theme.tint(player)
        return tint, mix(tint, painter.theme.player(player), 0.4)

    def emphasis(self, snapshot: BoardSnapshot, block: int) -> float:
        """The opacity of a block's pieces: a line that wins stands out, one that loses sinks."""
        if not self.lines(snapshot) or self.is_in_line(snapshot, block) != self.rules.line_loses:
            return 1
        return 1 - (1 - DIMMED) * snapshot.settled

    def draw_pieces(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        if snapshot.ghost is not None:
            self.put(painter, snapshot.position.turn, self.rects[snapshot.ghost], PREVIEW)
        # What moves is drawn last, so that it passes over the rest.
        moving = snapshot.selected if snapshot.dragged_to else snapshot.last_cell
        placed = (cell for cell, piece in enumerate(snapshot.state.cells) if piece)
        for cell in sorted(placed, key=lambda cell: cell == moving):
            self.draw_piece(painter, snapshot, cell)

    def draw_piece(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> None:
        self.land(painter, snapshot, cell, self.emphasis(snapshot, cell))

    def land(self, painter: Painter, snapshot: BoardSnapshot, cell: int, opacity: float) -> None:
        """The last move's piece drops into place."""
        landed = snapshot.landed if cell == snapshot.last_cell else 1
        rect = self.room(painter, snapshot, cell)
        rect = rect_around(rect.centre, rect.w * (1.2 - 0.2 * landed))
        self.put(painter, MARKS[snapshot.state.cells[cell]], rect, opacity * (0.3 + 0.7 * landed))

    def put(self, painter: Painter, player: str, cell: Rect, opacity: float) -> None:
        painter.piece(player, painter.piece_rect(player, cell), opacity)

    def draw_marks(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """What is written over the board, and over the focus ring."""
        for cell, text in snapshot.captions.items():
            self.draw_caption(painter, snapshot, cell, text)
        for move in snapshot.suggested:
            self.draw_suggestion(painter, snapshot, move)
        for move, tag in snapshot.tags.items():
            marks.draw_tag(painter, tag, self.tag_rect(snapshot, move))
        for move, sign in snapshot.badges.items():
            marks.draw_badge(painter, sign, self.badge_rect(snapshot.ends_of(move)[1]))

    def draw_caption(self, painter: Painter, snapshot: BoardSnapshot, cell: int, text: str) -> None:
        size = marks.text_size(self.unit * 0.105)
        corner = self.rects[cell].inset(self.unit * 0.05).top_part(size * 1.5).left_part(size * 1.7)
        if (piece := snapshot.state.cells[cell]) and painter.symbols[piece - 1].png:
            painter.canvas.box(corner, size / 2, painter.theme.card)
        painter.note(text, corner, size, CENTRE)

    def draw_suggestion(self, painter: Painter, snapshot: BoardSnapshot, move: str) -> None:
        cell = snapshot.ends_of(move)[1]
        whole = rect_around(self.rects[cell].centre, self.unit * self.tick_size)
        marks.draw_badge(painter, marks.TICK, self.badge_rect(cell) if snapshot.tags else whole)

    def tag_rect(self, snapshot: BoardSnapshot, move: str) -> Rect:
        return rect_around(
            self.rects[snapshot.ends_of(move)[1]].centre, self.unit * 0.9, self.unit * 0.22
        )

    def badge_rect(self, cell: int) -> Rect:
        corner, size = self.rects[cell].inset(self.unit * 0.05), self.unit * 0.24
        return corner.top_part(size).right_part(size)
