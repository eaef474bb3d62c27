"""The explorer's picture of the tree: one node, its children, and the path that leads to it."""

from collections.abc import Mapping
from functools import partial

from tateti.game.phrases import turn_text
from tateti.learn.exploration import Exploration
from tateti.learn.narration import cut_off_text, limit_text, mirror_text, role, score_text
from tateti.learn.trace import Node
from tateti.position import Position
from tateti.rules.notation import CELLS
from tateti.text.language import Translator
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, SMALLEST_TEXT, Painter
from tateti.ui.toolkit.widgets import Control, paint_tile

_CAPTION = 40  # the height under a child's board, for its score and its move
_LEAST_FACTS = 176  # the least width for the lines about the node
_NARROW = 490  # an area narrower than this has no room beside the node for the path
_SOURCE_CAPTION = 18
_TOOLS = 30  # the height of the Edit button


class TreeView:
    """Draws what the search has found by the current step. One is made for each frame."""

    def __init__(
        self, exploration: Exploration, area: Rect, translate: Translator, names: Mapping[str, str]
    ) -> None:
        self._translate = translate
        self._names = names
        self._step = exploration.number
        self._node = node = exploration.view
        self._settled = node.settled_at <= self._step
        self._best = exploration.best
        self._marked = exploration.step.node
        self._go_to = exploration.go_to_node
        self._children = {child.move: child for child in node.children}
        self._source = node.limit_source if node.size > 1 else None
        self._lay_out(area)

    def _lay_out(self, area: Rect) -> None:
        """Place the node at the top, with its facts to its right and its children under it.

        The Edit button and the path go to its left or, if the area is too narrow, in a row above.
        """
        is_narrow = area.w < _NARROW
        if is_narrow:
            first_row, area = area.top_part(_TOOLS + 4), area.without_top(_TOOLS + 4 + 8)
        side = min(0.4 * area.h, (0.27 if is_narrow else 0.22) * area.w, 168)
        left = min(area.centre[0] - side / 2, area.right - _LEAST_FACTS - side)
        self._board = Rect(left, area.y, side, side)
        facts = area.top_part(side).right_part(area.right - self._board.right - 12)
        self._facts = rect_around(facts.centre, facts.w, min(facts.h, 100))
        # The earlier move that set alpha or beta has its board here, between two captions.
        source = Rect(left - 0.7 * side - 36, area.y, 0.7 * side + 32, side)
        self._source_board = rect_around(source.centre, min(0.7 * side, side - 2 * _SOURCE_CAPTION))
        self._source_room = source
        if is_narrow:
            self.tools, path = first_row.left_part(136), first_row.without_left(136 + 12)
        else:
            corner = Rect(area.x, area.y, source.x - area.x, side)
            self.tools = corner.top_part(_TOOLS).left_part(min(corner.w, 136))
            path = corner.without_top(_TOOLS + 6).top_part(min(56, side - _TOOLS - 6))
        self._path = _path_slots(path, self._node.depth)
        self._below = area.without_top(side)
        self._columns = _child_columns(self._below, side, [*self._children, *self._node.skipped])

    def controls(self) -> list[Control]:
        """Return the boards of the ancestors, the children and the source of alpha or beta."""

        def control(name: str, node: Node, rect: Rect) -> Control:
            paint = partial(self._paint_node, node, rect)
            return Control(name, rect, paint, partial(self._go_to, node), radius=_radius(rect))

        path = self._node.path
        return [
            *(control(f"path:{depth}", path[depth], slot) for depth, slot in self._path.items()),
            *([control("source", self._source, self._source_board)] if self._source else []),
            *(
                control(f"child:{move}", child, _board_in(self._columns[move]))
                for move, child in self._children.items()
            ),
        ]

    def draw(self, painter: Painter) -> None:
        """Draw everything but the boards that are controls, which paint themselves."""
        node = self._node
        for depth, slot in self._path.items():
            if depth + 1 < node.depth:  # after the last, a sign would point at the source's board
                sign = "›" if depth + 1 in self._path else "…"
                painter.note(sign, slot.moved(slot.w, 0).left_part(12), 12, CENTRE)
        for move, column in self._columns.items():
            self._draw_branch(painter, move, column)
        edge = painter.theme.ink
        _draw_small_board(painter, self._board, node.position, node.last_move, edge=edge)
        self._draw_facts(painter)
        if self._source:
            self._draw_limit_source(painter, self._source)
        if node.from_table:
            self._draw_table_source(painter)

    def _draw_limit_source(self, painter: Painter, source: Node) -> None:
        """Say of the board that set alpha or beta that it is another branch, and what it set."""
        room, limit = self._source_room, "β" if self._node.is_max else "α"
        room = rect_around(room.centre, room.w, self._source_board.h + 2 * _SOURCE_CAPTION)
        heading = self._translate("explorer.other_branch")
        painter.note(heading, room.top_part(_SOURCE_CAPTION), 12, CENTRE)
        text = f"{source.move}: {limit} = {limit_text(source.score)}"
        painter.label(text, room.bottom_part(_SOURCE_CAPTION), 13, bold=True, align=CENTRE)

    def _paint_node(self, node: Node, rect: Rect, painter: Painter, hovered: bool) -> None:
        """Paint a node's board: framed during its own step, and faded until it is tried."""
        edge = painter.theme.ink if node == self._marked else None
        faded = node.tried_at > self._step
        _draw_small_board(painter, rect, node.position, node.last_move, hovered, edge, faded)

    def _draw_facts(self, painter: Painter) -> None:
        """Write who is to move, whether it is MAX or MIN, the score, and alpha and beta."""
        node, translate = self._node, self._translate
        turn, aim, score, window = self._facts.rows(4)
        side = node.position.turn
        painter.label(turn_text(translate, side, self._names[side]), turn, 16, bold=True)
        painter.note(translate(f"explorer.{role(node)}"), aim, 14)
        known = score_text(node) if self._settled else "?"
        painter.label(translate("explorer.score", depth=node.depth, score=known), score, 14)
        if node.trace.prunes:
            alpha, beta = map(limit_text, node.window(self._step))
            text = f"α = {alpha}    β = {beta}"
            if self._settled and node.skipped:
                text = cut_off_text(node)
                pill = window.left_part(painter.width(text, 15, True)).inset(-5, 0)
                painter.canvas.box(pill, 6, painter.theme.highlight)
            painter.label(text, window, 15, bold=True)

    def _draw_branch(self, painter: Painter, move: str, column: Rect) -> None:
        """Draw the line to a child, its score and its caption. A pruned move is faded."""
        theme, child, board = painter.theme, self._children.get(move), _board_in(column)
        best = child is not None and child == self._best
        reached = child is not None and child.tried_at <= self._step
        colour = theme.ink if best else theme.muted if reached else theme.lines
        link = (self._board.centre[0], self._board.bottom), (board.centre[0], board.y)
        painter.canvas.line(link, 3 if best else 1.25, colour)

        score = column.moved(0, column.h + 3).top_part(21)
        if child is None:
            _draw_small_board(painter, board, self._node.position.play(move), move, faded=True)
            if self._settled:
                painter.note(self._translate("explorer.skipped"), score, 13, CENTRE)
        elif reached:
            if best:
                pill = rect_around(score.centre, min(score.w, 54), score.h)
                painter.canvas.box(pill, pill.h / 2, theme.highlight)
            text = score_text(child) if child.settled_at <= self._step else "?"
            painter.label(text, score, 16, bold=True, align=CENTRE)

        caption, tag = score.moved(0, 21).top_part(16).inset(2, 0), self._tag(child)
        name = f"{move} ✓" if best and self._settled else move
        wordings = [f"{name} · {tag}", tag] if tag else []  # the longest that fits is used
        fitting = (text for text in wordings if painter.width(text, SMALLEST_TEXT) < caption.w)
        painter.note(next(fitting, name), caption, 12, CENTRE)

    def _tag(self, child: Node | None) -> str:
        """Return the word that marks a child as the cause of a cut-off or from the table, or ""."""
        if child is None or child.settled_at > self._step:
            return ""
        if self._settled and self._node.skipped and child.passed_at + 1 == self._node.settled_at:
            return self._translate("explorer.cut_off")
        return self._translate("explorer.table") if child.from_table else ""

    def _draw_table_source(self, painter: Painter) -> None:
        """Draw the earlier node from which the table gave this one its score."""
        source, translate = self._node.trace.table_source(self._node), self._translate
        node, room = self._board, self._below
        slot = node._replace(y=room.y + min(room.h - node.h, 0.5 * node.h))
        text = rect_around((self._facts.centre[0], slot.centre[1]), self._facts.w, 68)
        link = (slot.centre[0], slot.y - 6), (node.centre[0], node.bottom + 6)
        _draw_small_board(painter, slot, source.position, None)
        painter.arrow(*link, 1.5, 7, painter.theme.muted)
        heading, line, mirror = text.rows(3)
        found = translate("explorer.source", score=score_text(source))
        painter.label(found, heading, 15, bold=True)
        painter.note(" › ".join(node.move for node in source.path[1:]), line, 14)
        how = mirror_text(translate, self._node)
        painter.note(how[0].upper() + how[1:], mirror, 14)


def _child_columns(room: Rect, parent_side: float, moves: list[str]) -> dict[str, Rect]:
    """Share a row of `room` among the moves. Each part is as high as that move's board."""
    pitch = min(room.w / max(1, len(moves)), 2.2 * parent_side)
    size = min(0.9 * pitch, 0.86 * parent_side, 0.74 * (room.h - _CAPTION))
    top = room.y + min(room.h - _CAPTION - size, parent_side)
    first = Rect(room.centre[0] - pitch * len(moves) / 2, top, pitch, size)
    return {move: first.moved(index * pitch, 0) for index, move in enumerate(moves)}


def _board_in(column: Rect) -> Rect:
    """Return the square in the middle of a child's part of the row."""
    return rect_around(column.centre, column.h)


def _path_slots(area: Rect, count: int) -> dict[int, Rect]:
    """Return the places of a node's `count` ancestors, by depth.

    If they do not all fit, those just after the root are left out.
    """
    depths = list(range(count))
    del depths[1 : 1 + max(0, count - int(area.w / 42))]
    pitch = min(area.h + 12, area.w / max(1, len(depths)))
    first = Rect(area.x, area.y, pitch - 12, pitch - 12)
    return {depth: first.moved(index * pitch, 0) for index, depth in enumerate(depths)}


def _radius(board: Rect) -> float:
    """Return the radius of a small board's corners."""
    return min(10, board.w / 9)


def _draw_small_board(
    painter: Painter,
    rect: Rect,
    position: Position,
    move: str | None,
    hovered: bool = False,
    edge: int | None = None,
    faded: bool = False,
) -> None:
    """Draw a position on a small tile, with the cell of `move` highlighted."""
    theme, inner = painter.theme, rect.inset(max(2, rect.w * 0.045))
    paint_tile(painter, rect, hovered, edge, _radius(rect))
    for third in (inner.w / 3, 2 * inner.w / 3):
        painter.canvas.box(Rect(inner.x + third - 0.5, inner.y, 1, inner.h), 0, theme.lines)
        painter.canvas.box(Rect(inner.x, inner.y + third - 0.5, inner.w, 1), 0, theme.lines)
    for name, cell in zip(CELLS, inner.grid(), strict=True):
        if name == move and not faded:
            painter.canvas.box(cell.inset(0.5), cell.w / 7, theme.highlight)
        if player := position[name]:
            painter.piece(player, cell.inset(cell.w * 0.14), 0.42 if faded else 1)
