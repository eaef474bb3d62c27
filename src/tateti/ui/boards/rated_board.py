"""A board with each move's worth, its columns and rows named so that a text can refer to them."""

from collections.abc import Mapping, Sequence
from math import isqrt

from tateti.learn.ratings import Rating
from tateti.position import Position, rules_of
from tateti.text.language import Language
from tateti.ui.boards.base import PREVIEW, View
from tateti.ui.boards.marks import tags_of
from tateti.ui.boards.scene import Scene
from tateti.ui.boards.views import view_of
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
    named: Sequence[str],
) -> None:
    view = view_of(position.rules, rect.after(MARGIN).below(MARGIN))
    scene = Scene(position, tags=tags_of(words, ratings))
    draw_names(painter, view, rect)
    view.draw(painter, scene)
    for move in named:
        cell = view.rects[scene.ends_of(move)[1]]
        painter.canvas.dashes(cell, view.ring[0], painter.theme.ink, 1.5)
    if played:
        _mark_played(painter, view, scene, played)
    view.draw_marks(painter, scene)  # last, so that nothing covers a value


def inside_names(position: Position, rect: Rect) -> Rect:
    """The board's part of `rect`. Nine cells carry their own names, and need no margin."""
    return rect.after(MARGIN).below(MARGIN) if len(rules_of(position).cells) > 9 else rect


def draw_names(painter: Painter, view: View, rect: Rect) -> None:
    """In the margin that the view leaves in `rect`, if it leaves one."""
    if view.area == rect:
        return
    side = isqrt(len(view.rects))
    for cell in range(0, side * side, side + 1):
        name, place = view.rules.cells[cell], view.rects[cell]
        painter.note(name[0], place._replace(y=rect.y - 2, h=MARGIN), 12, CENTRE)
        painter.note(name[1], place._replace(x=rect.x - 2, w=MARGIN), 12, CENTRE)


def _mark_played(painter: Painter, view: View, scene: Scene, move: str) -> None:
    """With its player's ring, and not with a tick: it may have been a mistake."""
    (source, target), player = scene.ends_of(move), scene.position.turn
    colour, (radius, gap) = painter.theme.player(player), view.ring
    if source is not None:  # a slide's value is on its path, which leaves room for the piece
        painter.canvas.dashes(view.rects[source].inset(-gap), radius + gap, colour, 2)
        view.put(painter, player, view.rects[target], 2 * PREVIEW)
    if len(view.rects) > len(view.blocks):  # a value fills a small cell
        gap = 3.5
    painter.canvas.box(view.rects[target].inset(-gap), radius + gap, colour, stroke=3)
