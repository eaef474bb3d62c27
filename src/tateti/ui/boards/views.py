"""Which view draws which rule set.

A board with each move's worth, its columns and rows named so that a text can refer to them.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import isqrt

from tateti.players.ratings import RatedMove
from tateti.position import Position, rules_of
from tateti.rules import RULE_SETS
from tateti.text.language import Translator
from tateti.ui.boards.cards import ClassicView, MisereView, VanishingView
from tateti.ui.boards.marks import tags_of
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.three_pieces import ThreePiecesView
from tateti.ui.boards.ultimate import UltimateView
from tateti.ui.boards.view import PREVIEW, BoardView
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import CENTRE, Painter

# ---- Which view draws which rule set.


_VIEWS: dict[str, type[BoardView]] = {
    "classic": ClassicView,
    "misere": MisereView,
    "three-pieces": ThreePiecesView,
    "vanishing": VanishingView,
    "ultimate": UltimateView,
}


@lru_cache(maxsize=32)
def view_of(rules_name: str, area: Rect) -> BoardView:
    """`area` is a square."""
    return _VIEWS[rules_name](RULE_SETS[rules_name], area)


def draw_thumbnail(painter: Painter, rules_name: str, rect: Rect) -> None:
    view = view_of(rules_name, rect)
    view.draw_small(painter, BoardSnapshot(Position(view.sample, rules=rules_name)))


# ---- A board with each move's worth, its columns and rows named so that a text can refer t


MARGIN = 15  # for the columns' letters and the rows' numbers


def draw_rated_board(
    painter: Painter,
    translate: Translator,
    rect: Rect,
    position: Position,
    ratings: Mapping[str, RatedMove],
    played: str | None,
    named: Sequence[str],
) -> None:
    view = view_of(position.rules, rect.without_left(MARGIN).without_top(MARGIN))
    snapshot = BoardSnapshot(position, tags=tags_of(translate, ratings))
    draw_names(painter, view, rect)
    view.draw(painter, snapshot)
    for move in named:
        cell = view.rects[snapshot.ends_of(move)[1]]
        painter.canvas.dashes(cell, view.ring[0], painter.theme.ink, 1.5)
    if played:
        _mark_played(painter, view, snapshot, played)
    view.draw_marks(painter, snapshot)  # last, so that nothing covers a value


def inside_names(position: Position, rect: Rect) -> Rect:
    """The board's part of `rect`. Nine cells carry their own names, and need no margin."""
    return (
        rect.without_left(MARGIN).without_top(MARGIN) if len(rules_of(position).cells) > 9 else rect
    )


def draw_names(painter: Painter, view: BoardView, rect: Rect) -> None:
    """In the margin that the view leaves in `rect`, if it leaves one."""
    if view.area == rect:
        return
    side = isqrt(len(view.rects))
    for cell in range(0, side * side, side + 1):
        name, place = view.rules.cells[cell], view.rects[cell]
        painter.note(name[0], place._replace(y=rect.y - 2, h=MARGIN), 12, CENTRE)
        painter.note(name[1], place._replace(x=rect.x - 2, w=MARGIN), 12, CENTRE)


def _mark_played(painter: Painter, view: BoardView, snapshot: BoardSnapshot, move: str) -> None:
    """With its player's ring, and not with a tick: it may have been a mistake."""
    (source, target), player = snapshot.ends_of(move), snapshot.position.turn
    colour, (radius, gap) = painter.theme.player(player), view.ring
    if source is not None:  # a slide's value is on its path, which leaves room for the piece
        painter.canvas.dashes(view.rects[source].inset(-gap), radius + gap, colour, 2)
        view.put(painter, player, view.rects[target], 2 * PREVIEW)
    if len(view.rects) > len(view.blocks):  # a value fills a small cell
        gap = 3.5
    painter.canvas.box(view.rects[target].inset(-gap), radius + gap, colour, stroke=3)
