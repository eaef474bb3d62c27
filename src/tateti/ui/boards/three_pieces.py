"""Points joined by paths, for pieces that slide."""

import math

from tateti.game.symbols import symbol_of
from tateti.rules.base import MARKS
from tateti.ui.boards import marks
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.view import BoardView
from tateti.ui.toolkit.geometry import Point, Rect, point_between, rect_around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.theme import mix

DISC = 0.6  # the width of a piece's disc, in cells
_MIDDLE = 4


class ThreePiecesView(BoardView):
    sample = "X.O/OX./.XO X"

    @property
    def ring(self) -> tuple[float, float]:
        """A point answers across its whole cell, but its ring hugs the piece."""
        return self.unit / 2, 5 - self.unit * (1 - DISC) / 2

    def reminder(self, snapshot: BoardSnapshot) -> str | None:
        return "board.no_centre" if _bars_centre(snapshot) else None

    def room(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> Rect:
        return self.rects[cell]

    def _centre(self, cell: int) -> Point:
        return self.rects[cell].centre

    def draw_small(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        theme = painter.theme
        self._draw_paths(painter, mix(theme.lines, theme.muted, 0.3))
        for rect, piece in zip(self.rects, snapshot.state.cells, strict=True):
            if piece:
                painter.disc(rect.centre, self.unit * 0.8, theme.card)
                super().put(painter, MARKS[piece], rect, 1)

    def _draw_paths(self, painter: Painter, colour: int) -> None:
        painter.card(self.area, radius=self.radius)
        for path in self.rules.slide_paths:
            ends = [self._centre(cell) for cell in path]
            painter.canvas.line(ends, max(1, self.unit * 0.025), colour)

    def draw_ground(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        theme = painter.theme
        self._draw_paths(painter, theme.lines)
        if snapshot.last_move and not snapshot.position.outcome:
            self._draw_trail(painter, snapshot, *snapshot.ends_of(snapshot.last_move))
        if snapshot.selected is not None:
            for target in snapshot.targets:
                ends = [self._centre(snapshot.selected), self._centre(target)]
                painter.canvas.line(ends, self.unit * 0.045, theme.player(snapshot.position.turn))
        for cell in range(len(self.rects)):
            self._draw_point(painter, snapshot, cell)
        if _bars_centre(snapshot):  # a no-entry sign
            painter.disc(self.area.centre, self.unit * 0.3, theme.muted)
            painter.canvas.box(rect_around(self.area.centre, self.unit * 0.18, 5), 1, theme.card)

    def _draw_trail(
        self, painter: Painter, snapshot: BoardSnapshot, source: int | None, target: int
    ) -> None:
        if source is not None:
            colour = painter.theme.tint(MARKS[snapshot.state.cells[target]])
            ends = [self._centre(source), self._centre(target)]
            painter.canvas.line(ends, self.unit * 0.13, colour)

    def _draw_point(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> None:
        theme = painter.theme
        size = DISC if cell == snapshot.ghost else 0.24
        reachable = snapshot.selected is not None and cell in snapshot.targets
        fill = theme.highlight if cell in snapshot.suggested_cells else None
        edge = theme.player(snapshot.position.turn) if reachable else None
        point = rect_around(self._centre(cell), self.unit * size)
        rounding = _rounding(painter, snapshot.position.turn) if cell == snapshot.ghost else 0.5
        painter.card(point, fill, edge, rounding * point.w)

    def draw_piece(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> None:
        theme, player = painter.theme, MARKS[snapshot.state.cells[cell]]
        wins = self.is_in_line(snapshot, cell) and snapshot.settled > 0
        fill, edge = theme.card, None
        if cell == snapshot.selected or wins:
            fill, edge = theme.tint(player), theme.player(player)
        elif cell == snapshot.pointed and cell in snapshot.movable:
            fill, edge = theme.hover, theme.muted
        elif cell == snapshot.last_cell:
            fill, edge = self.last_move_colours(painter, player)
        place = rect_around(self._place(snapshot, cell), self.unit)
        disc = rect_around(place.centre, self.unit * DISC)
        painter.card(disc, fill, edge, _rounding(painter, player) * disc.w)
        was_placed = (
            snapshot.last_move is not None and snapshot.ends_of(snapshot.last_move)[0] is None
        )
        if cell == snapshot.last_cell and was_placed and not snapshot.dragged_to:
            self.land(painter, snapshot, cell, 1)
        else:
            self.put(painter, player, place, self.emphasis(snapshot, cell))

    def _place(self, snapshot: BoardSnapshot, cell: int) -> Point:
        if cell == snapshot.selected and snapshot.dragged_to:
            return snapshot.dragged_to
        source, target = (
            snapshot.ends_of(snapshot.last_move) if snapshot.last_move else (None, None)
        )
        if cell != target or source is None:
            return self._centre(cell)
        return point_between(
            snapshot.dropped_at or self._centre(source), self._centre(cell), snapshot.landed
        )

    def put(self, painter: Painter, player: str, cell: Rect, opacity: float) -> None:
        super().put(painter, player, rect_around(cell.centre, cell.w * DISC), opacity)

    def draw_caption(self, painter: Painter, snapshot: BoardSnapshot, cell: int, text: str) -> None:
        size = marks.text_size(self.unit * 0.105)
        (x, y), taken = self._centre(cell), bool(snapshot.state.cells[cell])
        if taken:
            x, y = x - self.unit * 0.24, y - self.unit * 0.24
            painter.card(rect_around((x, y), size * 1.8), radius=size * 0.9)
        if cell != snapshot.ghost and not (cell == _MIDDLE and _bars_centre(snapshot)):
            painter.note(text, rect_around((x, y), size * 1.7), size, CENTRE)

    def draw_suggestion(self, painter: Painter, snapshot: BoardSnapshot, move: str) -> None:
        source, target = snapshot.ends_of(move)
        if source is not None:
            start, end = self._centre(source), self._centre(target)
            cell = self.unit / math.dist(start, end)
            tail, head = (
                point_between(start, end, 0.36 * cell),
                point_between(end, start, 0.2 * cell),
            )
            painter.arrow(tail, head, self.unit * 0.04, self.unit * 0.1, painter.theme.ink)
        marks.draw_badge(painter, marks.TICK, rect_around(self._centre(target), self.unit * 0.24))

    def tag_rect(self, snapshot: BoardSnapshot, move: str) -> Rect:
        """A slide's lies on its own path. Those on diagonals keep out of the others' rows."""
        source, target = snapshot.ends_of(move)
        if source is None:
            return super().tag_rect(snapshot, move).moved(0, self.unit * 0.27)
        is_diagonal = source % 3 != target % 3 and source // 3 != target // 3
        centre = point_between(
            self._centre(source), self._centre(target), 0.44 if is_diagonal else 0.62
        )
        return rect_around(centre, self.unit * 0.76, self.unit * 0.18)

    def badge_rect(self, cell: int) -> Rect:
        x, y = self._centre(cell)
        return rect_around((x + self.unit * 0.24, y - self.unit * 0.24), self.unit * 0.22)


def _bars_centre(snapshot: BoardSnapshot) -> bool:
    return not any(snapshot.state.cells)


def _rounding(painter: Painter, player: str) -> float:
    """Of the plate under a piece: a disc, unless a square photo is to fill it."""
    return 0.14 if symbol_of(painter.symbols, player).is_photo else 0.5
