"""The base class of the board views, with the drawing that all the rule sets share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tateti.position import opponent
from tateti.rules.small_board import lines_of
from tateti.ui.boards import drawn_marks, marks
from tateti.ui.boards.shape import BoardShape
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.theme import mix

PREVIEW = 0.3  # the opacity of the piece under the pointer
DIMMED = 0.4  # the opacity of the pieces that did not decide the game


def last_mover(snapshot: BoardSnapshot) -> str:
    """Return the side that is not to move. Only that side can have a line on the board."""
    return opponent(snapshot.position.turn)


class BoardView(BoardShape, ABC):
    """Draws one rule set's board in a square area. It holds only geometry, and no game.

    A screen calls `draw` for the ground, any line and the pieces, and then `draw_marks` for what is
    written over them. A subclass overrides the steps that look different under its rules.
    """

    sample: str  # the position that stands for its rule set in a thumbnail
    tick_size = 0.4  # in cells

    def reminder(self, snapshot: BoardSnapshot) -> str | None:
        """Return the catalogue key of a few words for the heading that recall the rule in play."""
        return "board.line_loses" if self.rules.line_loses else None

    def lesson(self, snapshot: BoardSnapshot) -> str | None:
        """Return the catalogue key of a sentence that teaches the rule in play, if there is one."""
        return None

    def draw(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """Draw the empty board, then any completed line and a reason's loops, then the pieces."""
        self.draw_ground(painter, snapshot)
        self._draw_lines(painter, snapshot)
        drawn_marks.draw_under_pieces(painter, self, snapshot)
        self.draw_pieces(painter, snapshot)

    def draw_small(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """Draw the board as a thumbnail, without the details that would blur."""
        self.draw(painter, snapshot)

    @abstractmethod
    def draw_ground(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """Draw what lies under the pieces."""

    def owners(self, snapshot: BoardSnapshot) -> Sequence[str | None]:
        """Return the side that holds each of the nine blocks, or None for a free one."""
        return snapshot.pieces

    def lines(self, snapshot: BoardSnapshot) -> list[tuple[int, int, int]]:
        """Return the completed lines, each as its three blocks."""
        return lines_of(self.owners(snapshot), last_mover(snapshot), self.rules.lines)

    def is_in_line(self, snapshot: BoardSnapshot, block: int) -> bool:
        return any(block in line for line in self.lines(snapshot))

    def line_colour(self, painter: Painter, snapshot: BoardSnapshot) -> int:
        """Return the colour of the side that made the line, or grey if a line loses."""
        maker = last_mover(snapshot)
        return painter.theme.muted if self.rules.line_loses else painter.theme.player(maker)

    def _draw_lines(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        if not snapshot.settled:
            return
        width, colour = self.blocks[0].w * 0.16, self.line_colour(painter, snapshot)
        # Photos cover most of the line, so what shows of it must be strong.
        opacity = 0.9 if painter.symbol_of(last_mover(snapshot)).is_photo else 0.3
        for first, _, last in self.lines(snapshot):
            ends = [self.blocks[first].centre, self.blocks[last].centre]
            painter.canvas.line(ends, width, colour, opacity * snapshot.settled)

    def clear_of_line(self, painter: Painter, snapshot: BoardSnapshot, block: int) -> Rect:
        """Return a block's room for its piece. A photo shrinks, so that a line shows behind it."""
        rect = self.blocks[block]
        if self.is_in_line(snapshot, block) and painter.symbol_of(last_mover(snapshot)).is_photo:
            return rect.inset(rect.w * 0.15 * snapshot.settled)
        return rect

    def piece_room(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> Rect:
        """Return the square in which a cell's piece is drawn."""
        return self.clear_of_line(painter, snapshot, cell)

    def last_move_colours(self, painter: Painter, player: str) -> tuple[int, int]:
        """Return the fill and the edge that mark the last move.

        It needs both, because a photo hides the fill and some people cannot see the tint.
        """
        tint = painter.theme.tint(player)
        return tint, mix(tint, painter.theme.player(player), 0.4)

    def block_opacity(self, snapshot: BoardSnapshot, block: int) -> float:
        """Return the opacity of a block's pieces.

        A line that wins stands out, because the rest is dimmed. A line that loses is dimmed itself.
        """
        if not self.lines(snapshot):
            return 1
        in_line = self.is_in_line(snapshot, block)
        is_dimmed = in_line if self.rules.line_loses else not in_line
        return 1 - (1 - DIMMED) * snapshot.settled if is_dimmed else 1

    def draw_pieces(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """Draw every piece, and faintly the one that a click would place."""
        if snapshot.ghost is not None:
            self.draw_symbol(painter, snapshot.position.turn, self.rects[snapshot.ghost], PREVIEW)
        # What moves is drawn last, so that it passes over the rest.
        moving = snapshot.selected if snapshot.dragged_to else snapshot.last_cell
        placed = (cell for cell, piece in enumerate(snapshot.pieces) if piece)
        for cell in sorted(placed, key=lambda cell: cell == moving):
            self.draw_piece(painter, snapshot, cell)

    def draw_piece(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> None:
        """Draw the piece that is on a cell."""
        self.draw_landing(painter, snapshot, cell, self.block_opacity(snapshot, cell))

    def draw_landing(
        self, painter: Painter, snapshot: BoardSnapshot, cell: int, opacity: float
    ) -> None:
        """Draw a cell's piece. If it has just been played, it shrinks and fades into place."""
        landed = snapshot.landed if cell == snapshot.last_cell else 1
        rect = self.piece_room(painter, snapshot, cell).moved(snapshot.shake(cell) * self.unit, 0)
        rect = rect_around(rect.centre, rect.w * (1.2 - 0.2 * landed))
        self.draw_symbol(painter, snapshot.side_at(cell), rect, opacity * (0.3 + 0.7 * landed))

    def draw_marks(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """Draw what lies over the pieces: loops, arrows, captions, ticks, values and badges."""
        drawn_marks.draw_over_pieces(painter, self, snapshot)
        for cell, text in snapshot.captions.items():
            # A caption would cut into a loop, so then only those that a sentence may name stay.
            if not snapshot.marks.loops or self.rules.cells[cell] in snapshot.marks.played_cells:
                self.draw_caption(painter, snapshot, cell, text)
        for move, tag in snapshot.tags.items():
            marks.draw_tag(painter, tag, self.tag_rect(snapshot, move))
        ticks = dict.fromkeys(snapshot.suggested, marks.TICK)
        compared = {snapshot.marks.worse: "?"} if snapshot.marks.worse else {}
        for move, sign in (ticks | compared | dict(snapshot.badges)).items():
            marks.draw_badge(painter, sign, self._room_for_sign(snapshot, move))

    def draw_caption(self, painter: Painter, snapshot: BoardSnapshot, cell: int, text: str) -> None:
        """Write a cell's digit or name in its corner."""
        size = marks.text_size(self.unit * 0.105)
        corner = self.rects[cell].inset(self.unit * 0.05).top_part(size * 1.5).left_part(size * 1.7)
        side = snapshot.pieces[cell]
        if snapshot.marks.loops or (side and painter.symbol_of(side).png):  # it needs a ground
            painter.canvas.box(corner, size / 2, painter.theme.card)
        painter.note(text, corner, size, CENTRE)

    def _room_for_sign(self, snapshot: BoardSnapshot, move: str) -> Rect:
        """Return the middle of a move's cell, or its corner if a piece or a value is there."""
        cell = snapshot.ends_of(move)[1]
        has_faint_piece = snapshot.marks.origin and move == snapshot.marks.worse
        if snapshot.tags or snapshot.pieces[cell] or has_faint_piece:
            return self.badge_rect(cell)
        return rect_around(self.rects[cell].centre, self.unit * self.tick_size)

    def tag_rect(self, snapshot: BoardSnapshot, move: str) -> Rect:
        """Return where a move's value is written."""
        _, target = snapshot.ends_of(move)
        return rect_around(self.rects[target].centre, self.unit * 0.9, self.unit * 0.22)
