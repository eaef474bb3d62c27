"""The explorer's picture of the whole tree, which fills in from the left as the search goes on."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import TypeVar

from tateti.learn.exploration import Exploration
from tateti.learn.narration import score_text
from tateti.learn.overview import Block, Overview, Span
from tateti.text.language import Translator
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.theme import Theme, mix
from tateti.ui.toolkit.widgets import Control, paint_tile

T = TypeVar("T")

_LEGEND_WIDTH = 150
_LEGEND_ROW = 14
_COLUMN = 1.5  # the least width of a column
_COLUMNS_STEP = 32  # their number changes by this many, so that a resize seldom counts them anew
_WIDE = 5  # from this width up, a block is drawn by itself, with its mark
_THUMBNAIL_COLUMNS = 48
_LABEL = (44, 14)  # the least width and height of a block that is labelled


class OverviewView:
    """Draws the overview as it stands at the current step. One is made for each frame."""

    def __init__(self, exploration: Exploration, area: Rect, translate: Translator) -> None:
        self._exploration = exploration
        self._translate = translate
        self._card = area.without_right(_LEGEND_WIDTH + 8)
        self._legend = area.right_part(_LEGEND_WIDTH)
        self._room = self._card.inset(6, 4 if area.h < 60 else 6)
        self._columns = _COLUMNS_STEP * int(self._room.w / _COLUMN / _COLUMNS_STEP)
        self._rows = exploration.overview.rows(self._columns)
        self._row_height = self._room.h / (exploration.reach + 1)

    def control(self) -> Control:
        """Return the picture as a control. A click goes to that place, and Enter on by a tenth."""
        exploration, room = self._exploration, self._room

        def drag(pointer: Pointer) -> None:
            x, y = pointer.point
            depth = int((min(y, room.bottom) - room.y) / self._row_height)
            exploration.go_to_node(exploration.overview.node_at((x - room.x) / room.w, depth))

        tenth_on = exploration.number + 1 + exploration.trace.last_step // 10
        leap = partial(exploration.go_to_step, 0 if exploration.finished else tenth_on)
        return Control("overview", self._card, self._paint, leap, drag=drag, ring_gap=0)

    def _paint(self, painter: Painter, hovered: bool) -> None:
        paint_tile(painter, self._card, hovered, radius=7)
        for depth, row in enumerate(self._rows):
            self._paint_row(painter, depth, row)
        self._paint_cursor(painter)
        self._paint_legend(painter)

    def _state(self, span: Span) -> str:
        """Return "visited", "cut" or "table" for a span, or "waiting" if that is not yet known."""
        node, step = span.node, self._exploration.number
        if span.is_visited:
            return "visited" if node.tried_at <= step else "waiting"
        if node.settled_at > step:
            return "waiting"
        return "table" if node.from_table else "cut"

    def _rect(self, depth: int, left: float, right: float) -> Rect:
        """Return the place of a stretch of a row, whose ends are given between 0 and 1."""
        room, height = self._room, self._row_height
        gap = 1 if height > 6 else 0
        x, y = room.x + left * room.w, room.y + depth * height
        return Rect(x, y, (right - left) * room.w, height - gap)

    def _paint_row(self, painter: Painter, depth: int, row: list[Block]) -> None:
        """Paint the blocks of one depth. Narrow neighbours that look alike are painted as one."""
        least, narrow = _WIDE * self._columns / self._room.w, []
        for block in row:
            if block.last - block.first < least:
                narrow.append(block)
            else:
                self._paint_block(painter, depth, block, self._state(block.span))
        for state, first, last in _runs(narrow, self._state):
            rect = self._rect(depth, first / self._columns, last / self._columns)
            painter.canvas.box(rect, 0, self._colour(painter.theme, state, depth))

    def _colour(self, theme: Theme, state: str, depth: int) -> int:
        """Return a block's colour. A visited one has that of the side whose move led to it."""
        if state == "visited" and depth == 0:
            return theme.muted
        if state == "visited":
            x_moved = (self._exploration.trace.position.turn == "X") == (depth % 2 == 1)
            return theme.player("X" if x_moved else "O")
        if state == "table":
            return theme.highlight
        return mix(theme.card, theme.muted, 0.17 if state == "waiting" else 0.3)

    def _paint_block(self, painter: Painter, depth: int, block: Block, state: str) -> None:
        """Paint a wide block. The first ones that a cut-off or the table spares carry its sign."""
        span, theme = block.span, painter.theme
        rect = self._rect(depth, block.first / self._columns, block.last / self._columns)
        rect = rect.without_right(1)
        painter.canvas.box(rect, 2 if rect.h > 10 else 0, self._colour(theme, state, depth))
        if state in ("cut", "table") and span.node.depth == depth - 1:
            _paint_sign(painter, state, rect)
        elif state == "visited" and depth and rect.w >= _LABEL[0] and rect.h >= _LABEL[1]:
            is_scored = span.node.settled_at <= self._exploration.number
            text = f"{span.node.move}  {score_text(span.node)}" if is_scored else span.node.move
            painter.label(text, rect, 11.5, bold=True, colour=theme.card, align=CENTRE)

    def _paint_cursor(self, painter: Painter) -> None:
        """Frame the step's node, and all that lies under it."""
        node = self._exploration.step.node
        if node.parent:
            span = self._exploration.overview.span_of(node)
            top = self._rect(node.depth, span.left, span.right)
            frame = top._replace(h=self._room.bottom - top.y).inset(-2.5, -2)
            painter.canvas.box(frame, 3, painter.theme.ink, stroke=1.75)

    def _paint_legend(self, painter: Painter) -> None:
        """Write what each kind of block is and, if there is room, the number of the step."""
        exploration, translate = self._exploration, self._translate
        trace, number = exploration.trace, translate.number
        texts = {"visited": translate("overview.visited", count=number(exploration.visited))}
        if trace.prunes:
            texts["cut"] = translate("overview.cut")
        if trace.method == "cached":
            texts["table"] = translate("overview.table")
        step = {"number": number(exploration.number + 1), "total": number(trace.last_step + 1)}
        count = min(len(texts) + 1, int(self._legend.h / _LEGEND_ROW))
        height = min(self._legend.h, 19 * count)
        rows = rect_around(self._legend.centre, self._legend.w, height).rows(count)
        for (state, text), row in zip(texts.items(), rows, strict=False):
            swatch = rect_around(row.left_part(14).centre, 14, 10)
            for depth, half in enumerate(swatch.rows(2), 1):
                painter.canvas.box(half, 0, self._colour(painter.theme, state, depth))
            if state != "visited":
                _paint_sign(painter, state, swatch)
            painter.label(text, row.without_left(19), 12)
        if count > len(texts):
            painter.note(translate("explorer.step", **step), rows[-1], 12)


def paint_thumbnail(painter: Painter, overview: Overview, card: Rect) -> None:
    """Paint a finished search in small: what it visits dark, and the rest of minimax's pale."""
    theme, rect = painter.theme, card.inset(2)
    dark, pale = theme.muted, mix(theme.card, theme.muted, 0.25)
    painter.canvas.box(card, 3, theme.card)
    rows, column = overview.rows(_THUMBNAIL_COLUMNS), rect.w / _THUMBNAIL_COLUMNS
    for row, strip in zip(rows, rect.rows(len(rows)), strict=True):
        for is_visited, first, last in _runs(row, lambda span: span.is_visited):
            part = strip.moved(first * column, 0).left_part((last - first) * column)
            painter.canvas.box(part.inset(0, -0.2), 0, dark if is_visited else pale)


def _runs(blocks: list[Block], look: Callable[[Span], T]) -> Iterator[tuple[T, int, int]]:
    """Join the blocks that touch and have the same look, so that there is less to paint.

    Yield the look of each run, and its first and last column, as a block has them.
    """
    for own_look, (head, *others) in groupby(blocks, lambda block: look(block.span)):
        _, first, last = head
        for block in others:
            if block.first != last:
                yield own_look, first, last
                first = block.first
            last = block.last
        yield own_look, first, last


def _paint_sign(painter: Painter, state: str, block: Rect) -> None:
    """Paint a bar along the top of a block for a cut-off, or a dot in it for the table."""
    if state == "cut":
        painter.canvas.box(block.top_part(min(2.5, block.h / 2)), 0, painter.theme.ink)
    else:
        painter.disc(block.centre, min(5, block.h - 1), painter.theme.ink)
