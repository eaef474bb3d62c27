"""The explorer's picture of the tree: one node, its children, and the path that leads to it.

`tree_layout` works out where each part goes, and `TreeView` draws them.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from tateti.game.phrases import turn_text
from tateti.learn.exploration import Exploration
from tateti.learn.narration import cut_off_text, limit_text, mirror_text, role, score_text
from tateti.learn.trace import Node
from tateti.position import Position
from tateti.rules.notation import CELLS
from tateti.text.language import Translator
from tateti.ui.toolkit.geometry import Point, Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, SMALLEST_TEXT, Painter
from tateti.ui.toolkit.widgets import Control, paint_tile

_CAPTION = 40  # the height under a child's board, for its score and its move
_LEAST_FACTS = 176  # the least width for the lines about the node
_NARROW = 490  # an area narrower than this has no room beside the node for the path
_SOURCE_CAPTION = 18
_TOOLS = 30  # the height of the Edit button


class Branch(NamedTuple):
    """The places of one child: its board, its score, its caption and the line from its parent."""

    board: Rect
    score: Rect
    caption: Rect
    link: tuple[Point, Point]


class TreeLayout(NamedTuple):
    """The places of all the parts of the picture."""

    tools: Rect  # for the Edit button
    path: Rect
    source: Rect  # for the earlier move that set alpha or beta: its board, between two captions
    node: Rect
    facts: Rect  # for the lines about the node
    children: Rect  # the room that they all share
    branches: list[Branch]


def tree_layout(area: Rect, count: int) -> TreeLayout:
    """Place a node at the top, and its `count` children in a row under it.

    Its facts go to its right. The Edit button and the path go to its left or, if the area is too
    narrow for that, in a row above.
    """
    is_narrow = area.w < _NARROW
    if is_narrow:
        first_row, area = area.top_part(_TOOLS + 4), area.without_top(_TOOLS + 4 + 8)
    side = min(0.4 * area.h, (0.27 if is_narrow else 0.22) * area.w, 168)
    node = Rect(
        min(area.centre[0] - side / 2, area.right - _LEAST_FACTS - side), area.y, side, side
    )
    facts = Rect(node.right + 12, node.y, area.right - node.right - 12, side)
    facts = rect_around(facts.centre, facts.w, min(facts.h, 100))
    source = Rect(node.x - 0.7 * side - 36, node.y, 0.7 * side + 32, side)
    if is_narrow:
        tools, path = first_row.left_part(136), first_row.without_left(136 + 12)
    else:
        corner = Rect(area.x, area.y, source.x - area.x, side)
        tools = corner.top_part(_TOOLS).left_part(min(corner.w, 136))
        path = corner.without_top(_TOOLS + 6).top_part(min(56, side - _TOOLS - 6))
    room = area.without_top(side)
    return TreeLayout(tools, path, source, node, facts, room, _branches(node, room, count))


def _branches(node: Rect, room: Rect, count: int) -> list[Branch]:
    """Place `count` children side by side in `room`, each with a line from `node`."""
    pitch = min(room.w / max(1, count), 2.2 * node.w)
    size = min(0.9 * pitch, 0.86 * node.w, 0.74 * (room.h - _CAPTION))
    top = room.y + min(room.h - _CAPTION - size, node.h)
    row = Rect(room.centre[0] - pitch * count / 2, top, pitch * count, size)
    branches = []
    for column in row.columns(count) if count else ():
        board = rect_around(column.centre, size)
        score = column.moved(0, size + 3).top_part(21)
        link = (node.centre[0], node.bottom), (board.centre[0], board.y)
        branches.append(Branch(board, score, score.moved(0, 21).top_part(16), link))
    return branches


def path_slots(area: Rect, count: int) -> dict[int, Rect]:
    """Return the places of a node's `count` ancestors, by depth.

    If they do not all fit, those just after the root are left out.
    """
    depths = list(range(count))
    too_many = max(0, count - int(area.w / 42))
    del depths[1 : 1 + too_many]
    pitch = min(area.h + 12, area.w / max(1, len(depths)))
    return {
        depth: Rect(area.x + index * pitch, area.y, pitch - 12, pitch - 12)
        for index, depth in enumerate(depths)
    }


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
        self._played = None if node.parent else exploration.played
        self._best = exploration.best
        self._marked = exploration.marked
        self._children = {child.move: child for child in node.children}
        moves = [*self._children, *node.skipped]
        self.layout = tree_layout(area, len(moves))
        self._branches = dict(zip(moves, self.layout.branches, strict=True))
        self._path = path_slots(self.layout.path, node.depth)
        self._source = node.limit_source if node.size > 1 else None

    def controls(self, look_at: Callable[[Node], None]) -> list[Control]:
        """Return the boards of the ancestors, the children and the source of alpha or beta.

        Pressing one looks at it.
        """

        def control(name: str, node: Node, rect: Rect) -> Control:
            paint = partial(self._paint_node, node, rect)
            return Control(name, rect, paint, partial(look_at, node), radius=_radius(rect))

        path, source = self._node.path, _source_board(self.layout.source)
        return [
            *(control(f"path:{depth}", path[depth], slot) for depth, slot in self._path.items()),
            *([control("source", self._source, source)] if self._source else []),
            *(
                control(f"child:{move}", child, self._branches[move].board)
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
        for move, branch in self._branches.items():
            self._draw_branch(painter, move, branch)
        edge = painter.theme.ink
        _draw_small_board(painter, self.layout.node, node.position, node.last_move, edge=edge)
        self._draw_facts(painter)
        if self._source:
            self._draw_limit_source(painter, self._source)
        if node.from_table and self._settled:
            self._draw_table_source(painter)

    def _draw_limit_source(self, painter: Painter, source: Node) -> None:
        """Say of the board that set alpha or beta that it is another branch, and what it set."""
        room, limit = self.layout.source, "β" if self._node.is_max else "α"
        room = rect_around(room.centre, room.w, _source_board(room).h + 2 * _SOURCE_CAPTION)
        heading = self._translate("explorer.other_branch")
        painter.note(heading, room.top_part(_SOURCE_CAPTION), 12, CENTRE)
        text = f"{source.move}: {limit} = {limit_text(source.score)}"
        painter.label(text, room.bottom_part(_SOURCE_CAPTION), 13, bold=True, align=CENTRE)

    def _paint_node(self, node: Node, rect: Rect, painter: Painter, hovered: bool) -> None:
        was_played = node.depth == 1 and node.move == self._played
        marked = node == self._marked if self._marked else was_played
        edge = painter.theme.ink if marked else None
        waiting = node.tried_at > self._step  # the search has not come to it yet
        _draw_small_board(
            painter, rect, node.position, node.last_move, hovered, edge, faded=waiting
        )

    def _draw_facts(self, painter: Painter) -> None:
        """Write who is to move, whether it is MAX or MIN, the score, and alpha and beta."""
        node, translate = self._node, self._translate
        turn, aim, score, window = self.layout.facts.rows(4)
        if node.position.outcome:
            painter.label(translate("explorer.over"), aim, 16, bold=True)
        else:
            side = node.position.turn
            painter.label(turn_text(translate, side, self._names[side]), turn, 16, bold=True)
            painter.note(
                translate(f"explorer.{'stops' if node.at_horizon else role(node)}"), aim, 14
            )
        known = score_text(node) if self._settled else "?"
        painter.label(translate("explorer.score", depth=node.depth, score=known), score, 14)
        if node.trace.prunes and not node.position.outcome:
            alpha, beta = map(limit_text, node.window(self._step))
            text = f"α = {alpha}    β = {beta}"
            if self._settled and node.skipped:
                text = cut_off_text(node)
                pill = window.left_part(painter.width(text, 15, True)).inset(-5, 0)
                painter.canvas.box(pill, 6, painter.theme.highlight)
            painter.label(text, window, 15, bold=True)

    def _draw_branch(self, painter: Painter, move: str, branch: Branch) -> None:
        """Draw the line to a child, its score and its caption. A pruned move is faded."""
        theme, child = painter.theme, self._children.get(move)
        best = child is not None and child == self._best
        reached = child is not None and child.tried_at <= self._step
        colour = theme.ink if best else theme.muted if reached else theme.lines
        painter.canvas.line(branch.link, 3 if best else 1.25, colour)

        if child is None:
            _draw_small_board(
                painter, branch.board, self._node.position.play(move), move, faded=True
            )
            if self._settled:
                painter.note(self._translate("explorer.skipped"), branch.score, 13, CENTRE)
        elif child.settled_at <= self._step:
            if best:
                pill = rect_around(branch.score.centre, min(branch.score.w, 54), branch.score.h)
                painter.canvas.box(pill, pill.h / 2, theme.highlight)
            painter.label(score_text(child), branch.score, 16, bold=True, align=CENTRE)
        elif reached:
            painter.label("?", branch.score, 16, bold=True, align=CENTRE)
        self._draw_caption(painter, move, branch.caption)

    def _draw_caption(self, painter: Painter, move: str, rect: Rect) -> None:
        """Write a child's move and its tag, in the longest wording that fits."""
        child, tag = self._children.get(move), self._tag(move)
        name = f"{move} ✓" if self._settled and child and child == self._best else move
        bold = move == self._played
        wordings = [f"{name} · {tag}", f"{move} · {tag}", tag] if tag else []
        if bold:  # the move that was played never gets the tick
            del wordings[0]
        fits = (text for text in wordings if painter.width(text, SMALLEST_TEXT, bold) < rect.w - 4)
        colour = painter.theme.ink if bold else painter.theme.muted
        painter.label(
            next(fits, name), rect.inset(2, 0), 12, bold=bold, colour=colour, align=CENTRE
        )

    def _tag(self, move: str) -> str:
        """Return the word that marks a move as played, a cut-off or from the table, or ""."""
        child = self._children.get(move)
        if move == self._played:
            return self._translate("explorer.played")
        if child is None or child.settled_at > self._step:
            return ""
        if self._settled and self._node.skipped and child.passed_at + 1 == self._node.settled_at:
            return self._translate("explorer.cut_off")
        return self._translate("explorer.table") if child.from_table else ""

    def _draw_table_source(self, painter: Painter) -> None:
        """Draw the earlier node from which the table gave this one its score."""
        source, translate = self._node.trace.table_source(self._node), self._translate
        node, room = self.layout.node, self.layout.children
        slot = node._replace(y=room.y + min(room.h - node.h, 0.5 * node.h))
        text = rect_around((self.layout.facts.centre[0], slot.centre[1]), self.layout.facts.w, 68)
        link = (slot.centre[0], slot.y - 6), (node.centre[0], node.bottom + 6)
        _draw_small_board(painter, slot, source.position, None)
        painter.arrow(*link, 1.5, 7, painter.theme.muted)
        heading, line, mirror = text.rows(3)
        painter.label(
            translate("explorer.source", score=score_text(source)), heading, 15, bold=True
        )
        painter.note(" › ".join(node.move for node in source.path[1:]), line, 14)
        how = mirror_text(translate, self._node)
        painter.note(how[0].upper() + how[1:], mirror, 14)


def _source_board(room: Rect) -> Rect:
    return rect_around(room.centre, min(0.7 * room.h, room.h - 2 * _SOURCE_CAPTION))


def _radius(board: Rect) -> float:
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
