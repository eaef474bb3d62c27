"""The review's list of moves: the game two moves to a row, with each side line under its row."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from tateti.game.tree import Node
from tateti.learn.review import Review
from tateti.position import opponent
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.widgets import Control, paint_tile

_ROW = (24, 32)  # the least and the most height of a row, with its gap
_INDENT = 9  # of a side line
_MOST_INDENTS = 2


class _Row(NamedTuple):
    """One or two moves of one line."""

    depth: int  # 0 for the game, 1 for a side line, 2 for a side line of that...
    moves: list[tuple[int, Node]]  # each with its ply


class _Branch(NamedTuple):
    """A line whose rows have yet to be made."""

    first: Node
    ply: int  # of its first move
    depth: int


class MoveList:
    """Shows as many rows as fit. It scrolls to the move on the board, and with the wheel."""

    def __init__(self, review: Review, go_to: Callable[[Node], object]) -> None:
        self._review, self._go_to = review, go_to
        self._top = 0  # the first row in sight
        self._followed: tuple[Node, int] | None = None  # its last move, and the rows that fitted
        self.read_tree()

    def read_tree(self) -> None:
        """Lay out the rows again, after a side line has been added or removed."""
        # A stack in place of recursion, because side lines may be nested as deep as a game is long.
        self._rows: list[_Row] = []
        waiting: list[_Row | _Branch] = [_Branch(self._review.root, ply=0, depth=0)]
        while waiting:
            part = waiting.pop()
            if isinstance(part, _Row):
                self._rows.append(part)
            else:
                waiting += reversed(list(self._parts_of(*part)))
        self._row_of = {node: at for at, row in enumerate(self._rows) for _, node in row.moves}

    def _parts_of(self, first: Node, ply: int, depth: int) -> Iterator[_Row | _Branch]:
        """Yield the rows of the line that starts with `first`, each followed by its side lines."""
        line: list[tuple[int, Node]] = []
        node: Node | None = first
        while node:
            line.append((ply + len(line), node))
            node = self._review.following(node)
        own = {node for _, node in line}
        last_ply = line[-1][0]
        for _, pair in groupby(line, key=lambda entry: (entry[0] + 1) // 2):
            moves = list(pair)
            if moves[0][1].move:  # the root is no move
                yield _Row(depth, moves)
            # A side line stands under the move that it replaces, or else under the last move.
            branch_points = [(at - 1, node.parent) for at, node in moves if node is not first]
            branch_points += [moves[-1]] if moves[-1][0] == last_ply else []
            for at, parent in branch_points:
                for child in parent.children.values() if parent else ():
                    if child not in own:
                        yield _Branch(child, at + 1, depth + 1)

    def scroll(self, rows: int) -> None:
        self._top += rows

    def _rows_in_sight(self, room: Rect) -> list[tuple[_Row, Rect]]:
        """Return the rows to show with their places. A new move or size makes it scroll."""
        least, most = _ROW
        count = max(1, min(int(room.h // least), len(self._rows)))
        if self._followed != (self._review.node, count):
            self._followed = self._review.node, count
            row, margin = self._row_of.get(self._review.node, 0), 1 if count > 2 else 0
            self._top = max(min(self._top, row - margin), row + margin + 1 - count)
        self._top = max(0, min(self._top, len(self._rows) - count))
        rects = room.top_part(min(room.h, count * most)).rows(count, 3)
        return list(zip(self._rows[self._top :], rects, strict=False))

    def controls(self, room: Rect) -> list[Control]:
        """Return a control for each move in sight. A side line's is named after all its moves."""
        controls = []
        for row, rect in self._rows_in_sight(room):
            indent = _INDENT * min(row.depth, _MOST_INDENTS)
            slots = rect.without_left(indent).without_right(self._bar_width(room)).columns(2, 3)
            for ply, node in row.moves:
                slot, go = slots[(ply - 1) % 2], partial(self._go_to, node)
                name = f"move:{ply}" if row.depth == 0 else f"side:{' '.join(node.path())}"
                paint = partial(self._paint, ply, node, slot)
                controls.append(Control(name, slot, paint, go, radius=7, ring_gap=1.5))
        return controls

    def _bar_width(self, room: Rect) -> float:
        """Return the room that the scroll bar takes, which is none if every row fits."""
        return 7 if len(self._rows) > room.h // _ROW[0] else 0

    def draw(self, painter: Painter, room: Rect) -> None:
        """Draw the stroke beside each side line, and the scroll bar."""
        shown, theme = self._rows_in_sight(room), painter.theme
        for row, rect in shown:
            for depth in range(min(row.depth, _MOST_INDENTS)):
                stroke = rect.moved(2 + depth * _INDENT, 0).left_part(2.5).inset(0, -1.5)
                painter.canvas.box(stroke, 0, theme.muted)
        if self._bar_width(room):
            track, share = room.right_part(3), len(shown) / len(self._rows)
            thumb = track.top_part(max(10, track.h * share))
            way = self._top / max(1, len(self._rows) - len(shown))
            painter.canvas.box(track, 1.5, theme.lines)
            painter.canvas.box(thumb.moved(0, way * (track.h - thumb.h)), 1.5, theme.muted)

    def _paint(self, ply: int, node: Node, slot: Rect, painter: Painter, hovered: bool) -> None:
        review, theme = self._review, painter.theme
        is_mistake = review.mistake_at(node) is not None
        edge = theme.ink if node is review.node else None
        if hovered:
            paint_tile(painter, slot, hovered, edge, radius=7)
        else:
            plain = theme.card if review.is_main(node) else theme.paper
            painter.card(slot, theme.highlight if is_mistake else plain, edge, radius=7)
        if is_mistake:
            painter.label("?", slot.inset(5, 0), 15, bold=True, align=RIGHT)
        number = slot.left_part(20 if ply < 100 else 30)
        painter.note(str(ply), number, 12, RIGHT)
        first = review.game.start.turn
        piece = rect_around((number.right + 10, slot.centre[1]), 12)
        painter.piece(first if ply % 2 else opponent(first), piece)
        name = slot.without_left(number.w + 19).without_right(13 if is_mistake else 2)
        painter.label(node.move, name, 14)
