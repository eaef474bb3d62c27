"""Draws a reason's marks. Each mark means one thing, on every board and every screen.

a loop round three cells        a line that a side would make, or could have made
a ring round one piece          a clue: this piece matters
a faint piece with a number     a move that follows, in that order
an arrow                        a slide or, in Ultimate, where a move sends the other side
a faint large symbol            a small board that a side would win
a dashed board                  where the other side is sent
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tateti.learn.marks import Play
from tateti.rules.ultimate import place_of
from tateti.ui.boards.marks import text_size
from tateti.ui.boards.shape import BoardShape
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.toolkit.geometry import Point, Rect, point_between, rect_around
from tateti.ui.toolkit.painter import CENTRE, Painter

_FAINT = 0.5  # the opacity of a piece that has not been played
_STEPS_IN_A_HALF_CIRCLE = 16


def draw_under_pieces(painter: Painter, view: BoardShape, snapshot: BoardSnapshot) -> None:
    """Draw the boards, the inside of the loops, and the faint pieces."""
    marks, theme = snapshot.marks, painter.theme
    for side, (first, last), width in _loops(view, snapshot):
        opacity = 0.07 if width > 2 * view.unit else 0.12
        if first == last:
            painter.disc(first, width, theme.player(side), opacity=opacity)
        else:
            painter.canvas.line([first, last], width, theme.player(side), opacity)
    for side, board in marks.won_boards:
        painter.canvas.box(view.blocks[board], view.radius, theme.player(side), stroke=3)
        view.draw_symbol(painter, side, view.blocks[board], 0.16)
    for board in marks.sent_to:
        draw_sent_to(painter, view, board, is_one_of_many=len(marks.sent_to) > 1)

    ticked = snapshot.suggested_cells
    for play in sorted(marks.faint_pieces):
        cell = snapshot.ends_of(play.move)[1]
        if not snapshot.pieces[cell] and cell not in ticked and not snapshot.tags:
            view.draw_symbol(painter, play.side, view.rects[cell], _FAINT)


def draw_over_pieces(painter: Painter, view: BoardShape, snapshot: BoardSnapshot) -> None:
    """Draw the loops' outlines, the arrows, and the number of each move that follows."""
    marks = snapshot.marks
    for side, ends, width in _loops(view, snapshot):
        _draw_outline(painter, side, ends, width)

    def centre(play: Play) -> Point:
        return view.rects[snapshot.ends_of(play.move)[1]].centre

    if view.rules.has_small_boards and marks.origin:
        for one, following in pairwise([marks.origin, *marks.plays]):
            draw_arrow(painter, view, centre(one), centre(following), painter.theme.ink)
        board, pointed_at = place_of(marks.origin.move)
        if marks.sent_to and pointed_at != board:
            end = view.blocks[pointed_at].centre
            draw_arrow(painter, view, centre(marks.origin), end, painter.theme.ink)
    colours = {play.move: painter.theme.player(play.side) for play in marks.plays}
    if marks.worse:
        colours[marks.worse] = painter.theme.player(snapshot.position.turn)
    for move, colour in (colours | dict.fromkeys(snapshot.suggested, painter.theme.ink)).items():
        source, target = snapshot.ends_of(move)
        if source is not None:
            draw_arrow(painter, view, view.rects[source].centre, view.rects[target].centre, colour)
    for number, play in enumerate(marks.plays, 1):
        cell = snapshot.ends_of(play.move)[1]
        rect = view.badge_rect(cell)
        if snapshot.pieces[cell]:  # its upper corner may have the hourglass that explains this
            rect = rect.moved(0, 2 * (view.rects[cell].centre[1] - rect.centre[1]))
        if cell not in snapshot.suggested_cells:
            _draw_number(painter, number, play.side, rect)


def draw_sent_to(
    painter: Painter, view: BoardShape, board: int, is_one_of_many: bool = False
) -> None:
    """Draw a dashed frame round a small board, or inside it if its neighbours may have one too."""
    gap = view.area.w * (-0.009 if is_one_of_many else 0.008)
    painter.canvas.dashes(view.blocks[board].inset(-gap), view.radius + gap, painter.theme.ink, 2)


def draw_arrow(painter: Painter, view: BoardShape, start: Point, end: Point, colour: int) -> None:
    """Draw an arrow from the middle of one cell to that of another, clear of both pieces."""
    share = min(0.33, 0.42 * view.unit / math.dist(start, end))
    tail, head = point_between(start, end, share), point_between(end, start, share)
    width = max(2, view.unit * 0.04)
    painter.arrow(tail, head, width + 2.5, 3.2 * width, painter.theme.card)  # to stand out
    painter.arrow(tail, head, width, 3.2 * width, colour)


def _draw_number(painter: Painter, number: int, side: str, rect: Rect) -> None:
    theme, size = painter.theme, max(rect.w, 14)
    painter.disc(rect.centre, size + 2, theme.card)
    painter.disc(rect.centre, size, theme.player(side))
    room = rect_around(rect.centre, 2 * size)
    text = text_size(size * 0.68)
    painter.label(str(number), room, text, bold=True, colour=theme.card, align=CENTRE)


def _loops(view: BoardShape, snapshot: BoardSnapshot) -> Iterator[tuple[str, list[Point], float]]:
    """Yield each loop's side, the middles of its two ends, and its width."""
    for side, boards in snapshot.marks.large_lines:
        yield side, [view.blocks[boards[end]].centre for end in (0, -1)], view.blocks[0].w * 0.98
    for side, cells in snapshot.marks.loops:
        ends = [view.rects[snapshot.ends_of(cells[end])[1]].centre for end in (0, -1)]
        yield side, ends, view.unit * view.loop_width


def _draw_outline(painter: Painter, side: str, ends: Sequence[Point], width: float) -> None:
    """Draw a loop round the two ends and all between them, as round a word in a word search."""
    first, last = ends
    along = math.atan2(last[1] - first[1], last[0] - first[0])
    outline = []
    for (x, y), facing in ((last, along), (first, along + math.pi)):
        for step in range(_STEPS_IN_A_HALF_CIRCLE + 1):
            angle = facing + math.pi * (step / _STEPS_IN_A_HALF_CIRCLE - 0.5)
            outline.append((x + width / 2 * math.cos(angle), y + width / 2 * math.sin(angle)))
    outline.append(outline[0])
    stroke = min(3, max(1.75, width * 0.04))
    if painter.symbol_of(side).is_photo:  # it lies over the photos, and needs a plain ground
        painter.canvas.line(outline, 2.5 * stroke, painter.theme.card)
    painter.canvas.line(outline, stroke, painter.theme.player(side))
