"""Nine cards: the classic board, and misère's.

Vanishing's marks on the nine cards: the pieces that go next, and the one that has just gone.
"""

from tateti.position import state_of
from tateti.rules.base import MARKS
from tateti.rules.vanishing import next_to_go
from tateti.ui.boards.marks import SIGNS
from tateti.ui.boards.snapshot import LANDING, SETTLING, BoardSnapshot
from tateti.ui.boards.view import BoardView
from tateti.ui.toolkit.geometry import rect_around
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.theme import mix
from tateti.ui.toolkit.widgets import paint_tile

# ---- Nine cards: the classic board, and misère's.


class ClassicView(BoardView):
    sample = "XO./.XO/..X O"

    def draw_ground(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        for block in range(9):
            if self.is_in_line(snapshot, block) and snapshot.settled:
                self._draw_in_line(painter, snapshot, block)
            else:
                self.draw_block(painter, snapshot, block)

    def draw_block(self, painter: Painter, snapshot: BoardSnapshot, block: int) -> None:
        rect, theme = self.blocks[block], painter.theme
        if block in snapshot.suggested_cells:
            painter.card(rect, theme.highlight, radius=self.radius)
        elif block == snapshot.last_cell:
            fill, edge = self.last_move_colours(painter, MARKS[snapshot.state.cells[block]])
            painter.card(rect, fill, edge, self.radius)
        else:
            paint_tile(painter, rect, block == snapshot.previewed, radius=self.radius)

    def _draw_in_line(self, painter: Painter, snapshot: BoardSnapshot, block: int) -> None:
        rect, theme, loses = self.blocks[block], painter.theme, self.rules.line_loses
        fill = theme.hover if loses else theme.tint(MARKS[self.owners(snapshot)[block]])
        painter.canvas.box(rect, self.radius, mix(theme.card, fill, snapshot.settled))
        edge = painter.canvas.dashes if loses else painter.canvas.box
        edge(rect, self.radius, self.line_colour(painter, snapshot), min(2, rect.w / 20))


class MisereView(ClassicView):
    """The move that made a line carries the sign of a loss."""

    sample = "OOO/X../.XX X"

    def draw_marks(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        if snapshot.last_move and self.lines(snapshot) and snapshot.settled:
            snapshot = snapshot._replace(
                badges={snapshot.last_move: SIGNS["loss"], **snapshot.badges}
            )
        super().draw_marks(painter, snapshot)


# ---- Vanishing's marks on the nine cards: the pieces that go next, and the one that has ju


FADED = 0.45


class VanishingView(ClassicView):
    """Each side's oldest piece has an hourglass. The mover's is also faded, in a dashed frame."""

    sample = "XO./.XO/OX. X a1,b1,b2,c2,b3,a3"

    def reminder(self, snapshot: BoardSnapshot) -> str | None:
        return None if _going(snapshot, snapshot.state.player) is None else "board.goes_next"

    def draw_piece(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> None:
        owner, rect = snapshot.state.cells[cell], self.rects[cell]
        if cell != _going(snapshot, owner):
            super().draw_piece(painter, snapshot, cell)
            return
        colour = painter.theme.player(MARKS[owner])
        if owner == snapshot.state.player:
            self.land(painter, snapshot, cell, 1 - (1 - FADED) * snapshot.landed)
            painter.canvas.dashes(rect, self.radius, colour, min(2, self.unit / 20))
        else:
            self.land(painter, snapshot, cell, 1)
        corner = self.badge_rect(cell).centre
        painter.disc(corner, self.unit * 0.2, painter.theme.card)
        painter.icon("hourglass", rect_around(corner, self.unit * 0.15), colour)

    def draw_pieces(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        remaining = 1 - snapshot.age / (LANDING + SETTLING)
        if snapshot.before and remaining > 0:
            before = state_of(snapshot.before)
            if (gone := next_to_go(before, before.player)) is not None:
                self.put(painter, snapshot.before.turn, self.rects[gone], FADED * remaining)
        super().draw_pieces(painter, snapshot)


def _going(snapshot: BoardSnapshot, player: int) -> int | None:
    return None if snapshot.position.outcome else next_to_go(snapshot.state, player)
