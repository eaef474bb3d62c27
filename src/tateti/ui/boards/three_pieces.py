"""The view for three pieces, where the pieces slide along paths."""

from tateti.ui.boards import marks
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.view import BoardView, last_mover
from tateti.ui.toolkit.geometry import Point, Rect, point_between, rect_around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.theme import mix

DISC = 0.6  # the width of a piece's disc, in cells
_MIDDLE = 4


class ThreePiecesView(BoardView):
    """Nine points joined by paths. Each piece stands on a disc."""

    sample = "X.O/OX./.XO X"
    tick_size = 0.24
    loop_width = 0.74

    @property
    def ring(self) -> tuple[float, float]:
        """A click counts anywhere in a point's cell, but the focus ring is drawn round the disc."""
        return self.unit / 2, 5 - self.unit * (1 - DISC) / 2

    def reminder(self, snapshot: BoardSnapshot) -> str | None:
        return "board.no_centre" if _centre_is_forbidden(snapshot) else None

    def piece_room(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> Rect:
        return self.rects[cell]

    def _centre(self, cell: int) -> Point:
        return self.rects[cell].centre

    def draw_small(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        theme = painter.theme
        self._draw_paths(painter, mix(theme.lines, theme.muted, 0.3))
        for rect, piece in zip(self.rects, snapshot.pieces, strict=True):
            if piece:
                painter.disc(rect.centre, self.unit * 0.8, theme.card)
                super().draw_symbol(painter, piece, rect, 1)

    def _draw_paths(self, painter: Painter, colour: int) -> None:
        painter.card(self.area, radius=self.radius)
        for path in self.rules.slide_paths:
            ends = [self._centre(cell) for cell in path]
            painter.canvas.line(ends, max(1, self.unit * 0.025), colour)

    def draw_ground(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        theme = painter.theme
        self._draw_paths(painter, theme.lines)
        if snapshot.last_slide and not snapshot.position.outcome:
            trail = [self._centre(cell) for cell in snapshot.last_slide]
            painter.canvas.line(trail, self.unit * 0.13, theme.tint(last_mover(snapshot)))
        if snapshot.selected is not None:
            for target in snapshot.targets:
                ends = [self._centre(snapshot.selected), self._centre(target)]
                painter.canvas.line(ends, self.unit * 0.045, theme.player(snapshot.position.turn))
        for cell in range(len(self.rects)):
            self._draw_point(painter, snapshot, cell)
        if _centre_is_forbidden(snapshot):  # a no-entry sign
            painter.disc(self.area.centre, self.unit * 0.3, theme.muted)
            painter.canvas.box(rect_around(self.area.centre, self.unit * 0.18, 5), 1, theme.card)

    def _draw_point(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> None:
        theme = painter.theme
        size = DISC if cell == snapshot.ghost else 0.24
        reachable = snapshot.selected is not None and cell in snapshot.targets
        fill = theme.highlight if cell in snapshot.suggested_cells else None
        edge = theme.player(snapshot.position.turn) if reachable else None
        point = rect_around(self._centre(cell), self.unit * size)
        rounding = _corner_share(painter, snapshot.position.turn) if cell == snapshot.ghost else 0.5
        painter.card(point, fill, edge, rounding * point.w)

    def draw_piece(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> None:
        theme, player = painter.theme, snapshot.side_at(cell)
        wins = self.is_in_line(snapshot, cell) and snapshot.settled > 0
        fill, edge = theme.card, None
        if cell == snapshot.selected or wins:
            fill, edge = theme.tint(player), theme.player(player)
        elif cell == snapshot.pointed and cell in snapshot.movable:
            fill, edge = theme.hover, theme.muted
        elif cell == snapshot.last_cell:
            fill, edge = self.last_move_colours(painter, player)
        place = rect_around(self._place(snapshot, cell), self.unit)
        place = place.moved(snapshot.shake(cell) * self.unit, 0)
        disc = rect_around(place.centre, self.unit * DISC)
        painter.card(disc, fill, edge, _corner_share(painter, player) * disc.w)
        if cell == snapshot.last_cell and not (snapshot.last_slide or snapshot.dragged_to):
            self.draw_landing(painter, snapshot, cell, 1)
        else:
            self.draw_symbol(painter, player, place, self.block_opacity(snapshot, cell))

    def _place(self, snapshot: BoardSnapshot, cell: int) -> Point:
        """Return where a cell's piece is now: being dragged, sliding, or on its point."""
        if cell == snapshot.selected and snapshot.dragged_to:
            return snapshot.dragged_to
        if snapshot.last_slide and cell == snapshot.last_cell:
            start = snapshot.dropped_at or self._centre(snapshot.last_slide[0])
            return point_between(start, self._centre(cell), snapshot.landed)
        return self._centre(cell)

    def draw_symbol(self, painter: Painter, player: str, cell: Rect, opacity: float) -> None:
        super().draw_symbol(painter, player, rect_around(cell.centre, cell.w * DISC), opacity)

    def draw_caption(self, painter: Painter, snapshot: BoardSnapshot, cell: int, text: str) -> None:
        size = marks.text_size(self.unit * 0.105)
        x, y = self._centre(cell)
        if snapshot.pieces[cell] or self.rules.cells[cell] in snapshot.marks.played_cells:
            x, y = x - self.unit * 0.24, y - self.unit * 0.24
            painter.card(rect_around((x, y), size * 1.8), radius=size * 0.9)
        if cell != snapshot.ghost and not (cell == _MIDDLE and _centre_is_forbidden(snapshot)):
            painter.note(text, rect_around((x, y), size * 1.7), size, CENTRE)

    def tag_rect(self, snapshot: BoardSnapshot, move: str) -> Rect:
        """Return where a move's value is written: under its point, or on its path if it slides."""
        source, target = snapshot.ends_of(move)
        if source is None:
            return super().tag_rect(snapshot, move).moved(0, self.unit * 0.27)
        is_diagonal = source % 3 != target % 3 and source // 3 != target // 3
        along = 0.44 if is_diagonal else 0.62  # so that no two tags overlap
        centre = point_between(self._centre(source), self._centre(target), along)
        return rect_around(centre, self.unit * 0.76, self.unit * 0.18)

    def badge_rect(self, cell: int) -> Rect:
        x, y = self._centre(cell)
        return rect_around((x + self.unit * 0.24, y - self.unit * 0.24), self.unit * 0.22)


def _centre_is_forbidden(snapshot: BoardSnapshot) -> bool:
    """Say whether this is the game's first move, which may not take the centre."""
    return not any(snapshot.pieces)


def _corner_share(painter: Painter, player: str) -> float:
    """Return the corner radius of the plate under a piece, as a share of the plate's width.

    The plate is a disc, unless a square photo is to fill it.
    """
    return 0.14 if painter.symbol_of(player).is_photo else 0.5
