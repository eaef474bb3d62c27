"""The table of each rule set's view, and the boards that screens draw only to be looked at."""

from functools import lru_cache
from math import isqrt

from tateti.rules import RULE_SETS
from tateti.ui.boards.cards import ClassicView, MisereView, VanishingView
from tateti.ui.boards.drawn_marks import draw_arrow
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.three_pieces import ThreePiecesView
from tateti.ui.boards.ultimate import UltimateView
from tateti.ui.boards.view import PREVIEW, BoardView
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import CENTRE, Painter

_VIEWS: dict[str, type[BoardView]] = {
    "classic": ClassicView,
    "misere": MisereView,
    "three-pieces": ThreePiecesView,
    "vanishing": VanishingView,
    "ultimate": UltimateView,
    "ultimate-majority": UltimateView,
}


@lru_cache(maxsize=32)
def view_of(rules_name: str, area: Rect) -> BoardView:
    """Return the view that draws this rule set in the square `area`."""
    return _VIEWS[rules_name](RULE_SETS[rules_name], area)


_NAME = 15  # the room for a column's letter or a row's number
MARGIN = _NAME + 5  # and for a dashed frame between those and the board


def draw_rated_board(
    painter: Painter, rect: Rect, snapshot: BoardSnapshot, played: str | None
) -> None:
    """Draw a board with its columns and rows named, and a ring on the move that was `played`."""
    view = view_of(snapshot.position.rules, rect.without_left(MARGIN).without_top(MARGIN))
    draw_names(painter, view)
    view.draw(painter, snapshot)
    if played:
        _mark_played(painter, view, snapshot, played)
    view.draw_marks(painter, snapshot)  # last, so that nothing covers a value


def draw_names(painter: Painter, view: BoardView) -> None:
    """Write the columns' letters and the rows' numbers in the margin, which is MARGIN wide."""
    side, rect = isqrt(len(view.rects)), view.area.inset(-MARGIN)
    for cell in range(0, side * side, side + 1):  # the diagonal has a cell in each row and column
        name, place = view.rules.cells[cell], view.rects[cell]
        painter.note(name[0], place._replace(y=rect.y - 2, h=_NAME), 12, CENTRE)
        painter.note(name[1], place._replace(x=rect.x - 2, w=_NAME), 12, CENTRE)


def _mark_played(painter: Painter, view: BoardView, snapshot: BoardSnapshot, move: str) -> None:
    """Mark the move with a ring in its side's colour. A tick would say that it was a good one."""
    source, target = snapshot.ends_of(move)
    player = snapshot.position.turn
    colour = painter.theme.player(player)
    radius, gap = view.ring
    is_reused = any(play.cell == move[-2:] for play in snapshot.marks.plays)
    if source is None and not (snapshot.tags or is_reused):  # nothing else needs the cell
        view.draw_symbol(painter, player, view.rects[target], 1)
    if source is not None:  # a slide's value is on its path, which leaves room for the piece
        draw_arrow(painter, view, view.rects[source].centre, view.rects[target].centre, colour)
        view.draw_symbol(painter, player, view.rects[target], 2 * PREVIEW)
    if len(view.rects) > len(view.blocks):  # a value fills a small cell, so the ring goes outside
        gap = 3.5
    painter.canvas.box(view.rects[target].inset(-gap), radius + gap, colour, stroke=3)
