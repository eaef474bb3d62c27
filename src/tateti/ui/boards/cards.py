"""The views that draw the board as nine cards: classic, misère and vanishing."""

from tateti.position import Position, rules_of, vanishing_cell
from tateti.ui.boards.marks import SIGNS
from tateti.ui.boards.snapshot import LANDING, SETTLING, BoardSnapshot
from tateti.ui.boards.view import BoardView, last_mover
from tateti.ui.toolkit.geometry import rect_around
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.theme import mix
from tateti.ui.toolkit.widgets import paint_tile

FADED = 0.45  # the opacity of the piece that vanishes with the next move


class ClassicView(BoardView):
    """Nine cards, with a piece on each one that has been played."""

    sample = "XO./.XO/..X O"

    def draw_ground(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        for block in range(9):
            if self.is_in_line(snapshot, block) and snapshot.settled:
                self._draw_in_line(painter, snapshot, block)
            else:
                self.draw_block(painter, snapshot, block)

    def draw_block(self, painter: Painter, snapshot: BoardSnapshot, block: int) -> None:
        """Draw one card: yellow if its move is suggested, and tinted if it was played last."""
        rect, theme = self.blocks[block], painter.theme
        if block in snapshot.suggested_cells:
            painter.card(rect, theme.highlight, radius=self.radius)
        elif block == snapshot.last_cell:
            fill, edge = self.last_move_colours(painter, snapshot.side_at(block))
            painter.card(rect, fill, edge, self.radius)
        else:
            paint_tile(painter, rect, block == snapshot.previewed, radius=self.radius)

    def _draw_in_line(self, painter: Painter, snapshot: BoardSnapshot, block: int) -> None:
        rect, theme, loses = self.blocks[block], painter.theme, self.rules.line_loses
        fill = theme.hover if loses else theme.tint(last_mover(snapshot))
        painter.canvas.box(rect, self.radius, mix(theme.card, fill, snapshot.settled))
        edge = self.line_colour(painter, snapshot)
        painter.canvas.box(rect, self.radius, edge, min(2, rect.w / 20))


class MisereView(ClassicView):
    """The classic board, on which the move that made a line gets the sign of a loss."""

    sample = "OOO/X../.XX X"

    def draw_marks(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        if snapshot.last_move and self.lines(snapshot) and snapshot.settled:
            badges = {snapshot.last_move: SIGNS["loss"], **snapshot.badges}
            snapshot = snapshot._replace(badges=badges)
        super().draw_marks(painter, snapshot)


class VanishingView(ClassicView):
    """The classic board, with an hourglass on each side's piece that will vanish next.

    For the side to move, that piece is also faded, and has a dashed frame.
    """

    sample = "XO./.XO/OX. X a1,b1,b2,c2,b3,a3"

    def reminder(self, snapshot: BoardSnapshot) -> str | None:
        goes_next = _next_to_vanish(snapshot.position, snapshot.position.turn)
        return None if goes_next is None else "board.goes_next"

    def lesson(self, snapshot: BoardSnapshot) -> str | None:
        return "board.faded_does_not_count" if self.reminder(snapshot) else None

    def draw_piece(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> None:
        owner, rect = snapshot.side_at(cell), self.rects[cell]
        if cell != _next_to_vanish(snapshot.position, owner):
            super().draw_piece(painter, snapshot, cell)
            return
        colour = painter.theme.player(owner)
        if owner == snapshot.position.turn:
            self.draw_landing(painter, snapshot, cell, 1 - (1 - FADED) * snapshot.landed)
            painter.canvas.dashes(rect, self.radius, colour, min(2, self.unit / 20))
        else:
            self.draw_landing(painter, snapshot, cell, 1)
        corner = self.badge_rect(cell).centre
        painter.disc(corner, self.unit * 0.2, painter.theme.card)
        painter.icon("hourglass", rect_around(corner, self.unit * 0.15), colour)

    def draw_pieces(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """Draw the pieces, and the one that the last move took away while it fades out."""
        before, remaining = snapshot.before, 1 - snapshot.age / (LANDING + SETTLING)
        if before and remaining > 0:
            gone = _next_to_vanish(before, before.turn)
            if gone is not None:
                self.draw_symbol(painter, before.turn, self.rects[gone], FADED * remaining)
        super().draw_pieces(painter, snapshot)


def _next_to_vanish(position: Position, side: str) -> int | None:
    """Return the index of the cell that `side`'s next move will empty, if there is one."""
    name = None if position.outcome else vanishing_cell(position, side)
    return rules_of(position).cells.index(name) if name else None
