"""The explorer's picture: one node, its children, and the path that leads to it."""

from collections.abc import Callable
from functools import partial

from tateti.learn.exploration import Exploration
from tateti.learn.narration import limit_text, mirror_text, role, score_text
from tateti.learn.phrases import player_name
from tateti.learn.recording import Node
from tateti.play.settings import Settings
from tateti.position import Position
from tateti.rules.notation import CELLS
from tateti.text.language import Language
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control, paint_tile

_NODE = Rect(276, 110, 88, 88)
_FACTS = Rect(378, 110, 238, 88)
_PATH = [slot for row in Rect(24, 126, 236, 78).rows(2, 6) for slot in row.columns(5, 14)]
_CHILD_TOP, _CHILD_SIZE = 226, 58
_RADIUS = 6


class TreeView:
    """Made afresh for each frame. Only what the search has found by the current step is shown."""

    def __init__(self, exploration: Exploration, words: Language) -> None:
        self._words = words
        self._step = exploration.number
        self._marked = exploration.marked
        self._node = node = exploration.view
        self._best = node.best_child(self._step)
        self._children = {child.move: child for child in node.children}
        moves = [*self._children, *node.skipped]
        pitch = min(96, 600 / max(1, len(moves)))
        left = _NODE.centre[0] - pitch * (len(moves) - 1) / 2
        self._slots = {
            move: around((left + pitch * index, _CHILD_TOP + _CHILD_SIZE / 2), _CHILD_SIZE)
            for index, move in enumerate(moves)
        }

    def controls(self, look_at: Callable[[Node], None]) -> list[Control]:
        def control(name: str, node: Node, rect: Rect, key: str = "") -> Control:
            paint = partial(self._paint_node, node, rect)
            return Control(name, rect, paint, partial(look_at, node), key, radius=_RADIUS)

        ancestors = zip(self._node.path[:-1], _PATH, strict=False)
        return [
            *(control(f"path:{node.depth}", node, slot) for node, slot in ancestors),
            *(
                control(f"child:{move}", child, self._slots[move], str(CELLS.index(move) + 1))
                for move, child in self._children.items()
            ),
        ]

    def draw(self, painter: Painter) -> None:
        node = self._node
        painter.note(self._words("explorer.path"), Rect(24, 106, 200, 18))
        for slot in _PATH[: node.depth]:
            painter.note("›", Rect(slot.right, slot.y, 14, slot.h), 15, CENTRE)
        for rect in (_PATH[node.depth], _NODE):
            _small_board(painter, rect, node.position, node.last_move, edge=painter.theme.ink)
        self._draw_facts(painter)
        for move, slot in self._slots.items():
            self._draw_branch(painter, move, slot)
        if node.from_table and node.settled_at <= self._step:
            self._draw_table_source(painter)

    def _paint_node(self, node: Node, rect: Rect, painter: Painter, hovered: bool) -> None:
        edge = painter.theme.ink if node == self._marked else None
        waiting = node.tried_at > self._step
        _small_board(painter, rect, node.position, node.last_move, hovered, edge, faded=waiting)

    def _draw_facts(self, painter: Painter) -> None:
        node, words = self._node, self._words
        turn, aim, score, window = _FACTS.rows(4)
        if node.position.outcome:
            painter.label(words("explorer.over"), turn, 16, bold=True)
        else:
            player = player_name(words, Settings(symbols=painter.symbols), node.position.turn)
            painter.label(words("state.to_move", player=player), turn, 16, bold=True)
            painter.note(words(f"explorer.{role(node)}"), aim, 14)
        known = score_text(node) if node.settled_at <= self._step else "?"
        painter.label(words("explorer.score", depth=node.depth, score=known), score, 14)
        if node.recording.method != "minimax" and not node.position.outcome:
            alpha, beta = map(limit_text, node.window(self._step))
            painter.label(f"α = {alpha}    β = {beta}", window, 15)

    def _draw_branch(self, painter: Painter, move: str, slot: Rect) -> None:
        theme, child = painter.theme, self._children.get(move)
        best = child is not None and child == self._best
        reached = child is not None and child.tried_at <= self._step
        ends = [(_NODE.centre[0], _NODE.bottom + 1), (slot.centre[0], slot.y - 1)]
        colour = theme.ink if best else theme.muted if reached else theme.lines
        painter.canvas.line(ends, 3 if best else 1.25, colour)

        score = around((slot.centre[0], slot.bottom + 13), 64, 20)
        caption = move
        if child is None:
            _small_board(painter, slot, self._node.position.play(move), move, faded=True)
            if self._node.settled_at <= self._step:
                painter.note(self._words("explorer.skipped"), score, 13, CENTRE)
        elif child.settled_at <= self._step:
            if best:
                painter.card(score.inset(9, 0), theme.highlight, radius=10)
                caption = f"{move} ✓"
            painter.label(score_text(child), score, 16, bold=True, align=CENTRE)
            if child.from_table:
                caption = f"{caption} · {self._words('explorer.table')}"
        elif reached:
            painter.label("?", score, 16, bold=True, align=CENTRE)
        painter.note(caption, score._replace(y=score.bottom, h=17), 12, CENTRE)

    def _draw_table_source(self, painter: Painter) -> None:
        source = self._node.recording.table_source(self._node)
        slot = around((_NODE.centre[0], _CHILD_TOP + 42), 84)
        _small_board(painter, slot, source.position, None)
        painter.note("↑", Rect(slot.x, _NODE.bottom, slot.w, slot.y - _NODE.bottom), 18, CENTRE)
        heading, line, mirror = Rect(_FACTS.x, slot.y + 8, _FACTS.w, 68).rows(3)
        painter.label(
            self._words("explorer.source", score=score_text(source)), heading, 15, bold=True
        )
        painter.note(" › ".join(node.move for node in source.path[1:]), line, 14)
        text = mirror_text(self._words, self._node)
        painter.note(text[0].upper() + text[1:], mirror, 14)


def _small_board(
    painter: Painter,
    rect: Rect,
    position: Position,
    move: str | None,
    hovered: bool = False,
    edge: int | None = None,
    faded: bool = False,
) -> None:
    theme, inner = painter.theme, rect.inset(3)
    paint_tile(painter, rect, hovered, edge, _RADIUS)
    for third in (inner.w / 3, 2 * inner.w / 3):
        painter.canvas.box(Rect(inner.x + third - 0.5, inner.y, 1, inner.h), 0, theme.lines)
        painter.canvas.box(Rect(inner.x, inner.y + third - 0.5, inner.w, 1), 0, theme.lines)
    for name, cell in zip(CELLS, inner.grid(), strict=True):
        if name == move and not faded:
            painter.canvas.box(cell.inset(0.5), 2, theme.highlight)
        if player := position[name]:
            painter.piece(player, cell.inset(cell.w * 0.12), 0.42 if faded else 1)
