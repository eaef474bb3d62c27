"""The review's graph of X's chances, move by move: the higher the line, the better for X."""

from collections.abc import Callable
from functools import partial

from tateti.game.tree import Node
from tateti.learn.review import Review
from tateti.ui.boards.marks import draw_badge
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Point, Rect, rect_around
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Control, paint_tile

_BADGE = 15  # the diameter of a mistake's badge
_MOST_BADGES = 12  # more would hide the line
_MOST_POINTS = 200


class Graph:
    """The graph in one rectangle. It can be dragged along, and each mistake on it pressed."""

    def __init__(self, review: Review, room: Rect, go_to: Callable[[Node], object]) -> None:
        self._review, self._room, self._go_to = review, room, go_to
        self._plot = room.inset(9, 7).without_left(14)

    def _point(self, ply: int, chance: float) -> Point:
        """Return where the graph shows this chance, from 0 to 1, after this many moves."""
        plot = self._plot
        return plot.x + plot.w * ply / max(1, self._review.total), plot.bottom - plot.h * chance

    def controls(self) -> list[Control]:
        review, (chances, mistakes, _) = self._review, self._review.judgement
        other_end = partial(self._go_to, review.main[0 if review.main_ply == review.total else -1])
        graph = Control("graph", self._room, self._paint, other_end, drag=self._drag)
        plies = mistakes if len(mistakes) <= _MOST_BADGES else ()
        return [graph, *(self._badge(ply, chances[ply]) for ply in plies)]

    def _badge(self, ply: int, chance: float) -> Control:
        rect = rect_around(self._point(ply, chance), _BADGE)

        def paint(painter: Painter, hovered: bool) -> None:
            draw_badge(painter, "?", rect.inset(-2) if hovered else rect)

        go = partial(self._go_to, self._review.main[ply])
        return Control(f"mistake:{ply}", rect, paint, go, radius=_BADGE / 2, ring_gap=2)

    def _drag(self, pointer: Pointer) -> None:
        along = min(1, max(0, (pointer.point[0] - self._plot.x) / self._plot.w))
        self._go_to(self._review.main[round(along * self._review.total)])

    def _paint(self, painter: Painter, hovered: bool) -> None:
        theme, plot = painter.theme, self._plot
        paint_tile(painter, self._room, hovered)
        for player, half in zip("XO", plot.rows(2), strict=True):
            painter.canvas.box(half, 0, theme.tint(player))
            painter.piece(player, rect_around((self._room.x + 13, half.centre[1]), 12))
        painter.canvas.box(rect_around(plot.centre, plot.w, 1), 0, theme.muted)
        cursor = self._point(self._review.main_ply, 0.5)
        painter.canvas.box(rect_around(cursor, 2, plot.h + 6), 1, theme.muted)
        chances = self._review.judgement.chances
        plies = range(0, len(chances), 1 + len(chances) // _MOST_POINTS)
        if len(plies) > 1:
            painter.canvas.line([self._point(ply, chances[ply]) for ply in plies], 2, theme.ink)
