"""The review's two ways to show a whole game: a list of its moves, and a graph of the chances."""

import math
from functools import partial

from tateti.learn.review import Review
from tateti.ui.boards.marks import draw_badge
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Point, Rect, around
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.widgets import Control, button, paint_tile

_ROW = 34  # with its gap, where there is room
_LEAST_SLOTS = 10  # so that a classic game is one page


def move_list(review: Review, room: Rect) -> list[Control]:
    """A long game has pages, which turn with the move shown. The last slot leads on."""
    across = 4 if room.w > 360 else 2
    rows = room.rows(max(math.ceil(_LEAST_SLOTS / across), int(room.h // _ROW)), 3)
    slots = [slot for row in rows for slot in row.columns(across, 4)]
    spare = slots.pop() if review.total > len(slots) else None
    first = max(0, review.game.played - 1) // len(slots) * len(slots) + 1
    moves = [
        Control(
            f"move:{number}",
            slot,
            partial(_paint_move, review, number, slot),
            partial(review.go_to, number),
            radius=7,
            ring_gap=2,
        )
        for number, slot in zip(range(first, review.total + 1), slots, strict=False)
    ]
    following = first + len(slots)
    if spare and following <= review.total:
        label = f"{following}–{review.total}" if following < review.total else str(following)
        turn_page = partial(review.go_to, following)
        moves.append(button("later", spare, label, turn_page, icon="right", size=13))
    return moves


def _paint_move(review: Review, number: int, slot: Rect, painter: Painter, hovered: bool) -> None:
    game, is_mistake = review.game, number in review.mistakes
    edge = painter.theme.ink if number == game.played else None
    if is_mistake and not hovered:
        painter.card(slot, painter.theme.highlight, edge, radius=7)
    else:
        paint_tile(painter, slot, hovered, edge, radius=7)
    if is_mistake:
        painter.label("?", slot.inset(6, 0), 15, bold=True, align=RIGHT)
    painter.note(str(number), slot.left(21), 12, RIGHT)
    painter.piece(game.positions[number - 1].turn, around((slot.x + 32, slot.centre[1]), 13))
    painter.label(game.moves[number - 1], slot.after(42).before(14), 14)


class Graph:
    """X's chances, move by move: the higher, the better for X."""

    def __init__(self, review: Review, room: Rect) -> None:
        self._review = review
        self._room = room
        self._plot = room.inset(12).after(16)

    def _point(self, number: int, chance: float) -> Point:
        plot = self._plot
        return plot.x + plot.w * number / self._review.total, plot.bottom - plot.h * chance

    def controls(self) -> list[Control]:
        review = self._review
        leap = partial(review.go_to, 0 if review.game.played == review.total else review.total)
        controls = [Control("graph", self._room, self._paint, leap, drag=self._drag)]
        for number in review.mistakes:
            rect = around(self._point(number, review.chances[number]), 17)
            paint = partial(self._paint_swing, rect)
            go = partial(review.go_to, number)
            controls.append(Control(f"move:{number}", rect, paint, go, radius=8.5, ring_gap=2))
        return controls

    def _drag(self, pointer: Pointer) -> None:
        along = (pointer.point[0] - self._plot.x) / self._plot.w
        self._review.go_to(round(along * self._review.total))

    def _paint(self, painter: Painter, hovered: bool) -> None:
        theme, plot = painter.theme, self._plot
        paint_tile(painter, self._room, hovered)
        for player, half in zip("XO", plot.rows(2), strict=True):
            painter.canvas.box(half, 0, theme.tint(player))
            painter.piece(player, around((self._room.x + 15, half.centre[1]), 15))
        painter.canvas.box(around(plot.centre, plot.w, 1), 0, theme.muted)
        cursor = self._point(self._review.game.played, 0.5)
        painter.canvas.box(around(cursor, 2, plot.h + 8), 1, theme.muted)
        points = [self._point(*judged) for judged in enumerate(self._review.chances[:])]
        if len(points) > 1:
            painter.canvas.line(points, 2, theme.ink)

    def _paint_swing(self, rect: Rect, painter: Painter, hovered: bool) -> None:
        draw_badge(painter, "?", rect.inset(-2 * hovered))
