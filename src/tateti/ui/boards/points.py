"""Points joined by paths, for pieces that slide."""

import math

from tateti.play.symbols import of_player
from tateti.rules.base import MARKS
from tateti.ui.boards import marks
from tateti.ui.boards.base import View
from tateti.ui.boards.scene import Scene
from tateti.ui.toolkit.geometry import Point, Rect, around, between
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.theme import mix

DISC = 0.6  # the width of a piece's disc, in cells
_MIDDLE = 4


class Points(View):
    sample = "X.O/OX./.XO X"

    @property
    def ring(self) -> tuple[float, float]:
        """A point answers across its whole cell, but its ring hugs the piece."""
        return self.unit / 2, 5 - self.unit * (1 - DISC) / 2

    def reminder(self, scene: Scene) -> str | None:
        return "board.no_centre" if _bars_centre(scene) else None

    def room(self, painter: Painter, scene: Scene, cell: int) -> Rect:
        return self.rects[cell]

    def _centre(self, cell: int) -> Point:
        return self.rects[cell].centre

    def draw_small(self, painter: Painter, scene: Scene) -> None:
        theme = painter.theme
        self._draw_paths(painter, mix(theme.lines, theme.muted, 0.3))
        for rect, piece in zip(self.rects, scene.state.cells, strict=True):
            if piece:
                painter.disc(rect.centre, self.unit * 0.8, theme.card)
                super().put(painter, MARKS[piece], rect, 1)

    def _draw_paths(self, painter: Painter, colour: int) -> None:
        painter.card(self.area, radius=self.radius)
        for path in self.rules.paths:
            ends = [self._centre(cell) for cell in path]
            painter.canvas.line(ends, max(1, self.unit * 0.025), colour)

    def draw_ground(self, painter: Painter, scene: Scene) -> None:
        theme = painter.theme
        self._draw_paths(painter, theme.lines)
        if scene.last_move and not scene.position.outcome:
            self._draw_trail(painter, scene, *scene.ends_of(scene.last_move))
        if scene.selected is not None:
            for target in scene.targets:
                ends = [self._centre(scene.selected), self._centre(target)]
                painter.canvas.line(ends, self.unit * 0.045, theme.player(scene.position.turn))
        for cell in range(len(self.rects)):
            self._draw_point(painter, scene, cell)
        if _bars_centre(scene):  # a no-entry sign
            painter.disc(self.area.centre, self.unit * 0.3, theme.muted)
            painter.canvas.box(around(self.area.centre, self.unit * 0.18, 5), 1, theme.card)

    def _draw_trail(self, painter: Painter, scene: Scene, source: int | None, target: int) -> None:
        if source is not None:
            colour = painter.theme.tint(MARKS[scene.state.cells[target]])
            ends = [self._centre(source), self._centre(target)]
            painter.canvas.line(ends, self.unit * 0.13, colour)

    def _draw_point(self, painter: Painter, scene: Scene, cell: int) -> None:
        theme = painter.theme
        size = DISC if cell == scene.ghost else 0.24
        reachable = scene.selected is not None and cell in scene.targets
        fill = theme.highlight if cell in scene.suggested_cells else None
        edge = theme.player(scene.position.turn) if reachable else None
        point = around(self._centre(cell), self.unit * size)
        rounding = _rounding(painter, scene.position.turn) if cell == scene.ghost else 0.5
        painter.card(point, fill, edge, rounding * point.w)

    def draw_piece(self, painter: Painter, scene: Scene, cell: int) -> None:
        theme, player = painter.theme, MARKS[scene.state.cells[cell]]
        wins = self.is_in_line(scene, cell) and scene.settled > 0
        fill, edge = theme.card, None
        if cell == scene.selected or wins:
            fill, edge = theme.tint(player), theme.player(player)
        elif cell == scene.pointed and cell in scene.movable:
            fill, edge = theme.hover, theme.muted
        elif cell == scene.last_cell:
            fill, edge = self.last_move_colours(painter, player)
        place = around(self._place(scene, cell), self.unit)
        disc = around(place.centre, self.unit * DISC)
        painter.card(disc, fill, edge, _rounding(painter, player) * disc.w)
        was_placed = scene.last_move is not None and scene.ends_of(scene.last_move)[0] is None
        if cell == scene.last_cell and was_placed and not scene.dragged_to:
            self.land(painter, scene, cell, 1)
        else:
            self.put(painter, player, place, self.emphasis(scene, cell))

    def _place(self, scene: Scene, cell: int) -> Point:
        if cell == scene.selected and scene.dragged_to:
            return scene.dragged_to
        source, target = scene.ends_of(scene.last_move) if scene.last_move else (None, None)
        if cell != target or source is None:
            return self._centre(cell)
        return between(scene.dropped_at or self._centre(source), self._centre(cell), scene.landed)

    def put(self, painter: Painter, player: str, cell: Rect, opacity: float) -> None:
        super().put(painter, player, around(cell.centre, cell.w * DISC), opacity)

    def draw_caption(self, painter: Painter, scene: Scene, cell: int, text: str) -> None:
        size = marks.text_size(self.unit * 0.105)
        (x, y), taken = self._centre(cell), bool(scene.state.cells[cell])
        if taken:
            x, y = x - self.unit * 0.24, y - self.unit * 0.24
            painter.card(around((x, y), size * 1.8), radius=size * 0.9)
        if cell != scene.ghost and not (cell == _MIDDLE and _bars_centre(scene)):
            painter.note(text, around((x, y), size * 1.7), size, CENTRE)

    def draw_suggestion(self, painter: Painter, scene: Scene, move: str) -> None:
        source, target = scene.ends_of(move)
        if source is not None:
            start, end = self._centre(source), self._centre(target)
            cell = self.unit / math.dist(start, end)
            tail, head = between(start, end, 0.36 * cell), between(end, start, 0.2 * cell)
            painter.arrow(tail, head, self.unit * 0.04, self.unit * 0.1, painter.theme.ink)
        marks.draw_badge(painter, marks.TICK, around(self._centre(target), self.unit * 0.24))

    def tag_rect(self, scene: Scene, move: str) -> Rect:
        """A slide's lies on its own path. Those on diagonals keep out of the others' rows."""
        source, target = scene.ends_of(move)
        if source is None:
            return super().tag_rect(scene, move).moved(0, self.unit * 0.27)
        is_diagonal = source % 3 != target % 3 and source // 3 != target // 3
        centre = between(self._centre(source), self._centre(target), 0.44 if is_diagonal else 0.62)
        return around(centre, self.unit * 0.76, self.unit * 0.18)

    def badge_rect(self, cell: int) -> Rect:
        x, y = self._centre(cell)
        return around((x + self.unit * 0.24, y - self.unit * 0.24), self.unit * 0.22)


def _bars_centre(scene: Scene) -> bool:
    return not any(scene.state.cells)


def _rounding(painter: Painter, player: str) -> float:
    """Of the plate under a piece: a disc, unless a square photo is to fill it."""
    return 0.14 if of_player(painter.symbols, player).is_photo else 0.5
