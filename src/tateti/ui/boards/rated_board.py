"""A board with each move's worth, its columns and rows named so that a text can refer to them."""

from collections.abc import Mapping
from math import isqrt

from tateti.learn.ratings import Rating
from tateti.position import Position
from tateti.text.language import Language
from tateti.ui.boards.base import PREVIEW, View
from tateti.ui.boards.scene import Scene
from tateti.ui.boards.views import draw_position, view_of
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import CENTRE, Painter

MARGIN = 15  # for the columns' letters and the rows' numbers


def draw_rated_board(
    painter: Painter,
    words: Language,
    rect: Rect,
    position: Position,
    ratings: Mapping[str, Rating],
    played: str | None,
) -> None:
    board = rect.after(MARGIN).below(MARGIN)
    view = view_of(position.rules, board)
    _draw_names(painter, view, rect)
    draw_position(painter, position, board, ratings=ratings, words=words)
    if played:
        _mark_played(painter, view, position, played)


def _draw_names(painter: Painter, view: View, rect: Rect) -> None:
    side = isqrt(len(view.rects))
    for cell in range(0, side * side, side + 1):
        name, place = view.rules.cells[cell], view.rects[cell]
        painter.note(name[0], place._replace(y=rect.y - 2, h=MARGIN), 12, CENTRE)
        painter.note(name[1], place._replace(x=rect.x - 2, w=MARGIN), 12, CENTRE)


def _mark_played(painter: Painter, view: View, position: Position, move: str) -> None:
    """With its player's ring, and not with a tick: it may have been a mistake."""
    source, target = Scene(position).ends_of(move)
    colour, (radius, gap) = painter.theme.player(position.turn), view.ring
    painter.canvas.box(view.rects[target].inset(-gap), radius + gap, colour, stroke=3)
    if source is not None:
        painter.canvas.dashes(view.rects[source].inset(-gap), radius + gap, colour, 2)
        view.put(painter, position.turn, view.rects[target], 2 * PREVIEW)
    elif len(view.rects) == len(view.blocks):  # a small cell has room only for its rating
        above_tag = view.rects[target].inset(view.unit * 0.12).moved(0, -view.unit * 0.1)
        view.put(painter, position.turn, above_tag, 2 * PREVIEW)
