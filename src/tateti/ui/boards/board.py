"""The big board. What it draws is a function of the game, the turn's input and the time."""

import math
from collections.abc import Callable, Collection, Mapping
from functools import partial

from tateti.analysis import Value
from tateti.play.game import WATCH, Game
from tateti.position import rules_of, state_of
from tateti.rules.base import other
from tateti.rules.notation import CELLS, read_move
from tateti.rules.small_board import lines_of
from tateti.ui.boards.input import CELL_RECTS, BoardInput
from tateti.ui.boards.marks import draw_suggestion, draw_values
from tateti.ui.screen import NEVER, Stage
from tateti.ui.toolkit.geometry import BOARD, Point, Rect, around, between
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control, paint_tile

FRAME = 1 / 60
LANDING = 0.15
STRIKING = 0.3
CELL_RADIUS = 14

_CENTRES = [rect.centre for rect in CELL_RECTS]


class Board:
    """One turn's board. Classic and misère have nine cards; three-pieces has points and paths."""

    def __init__(
        self,
        stage: Stage,
        game: Game,
        play: Callable[[str], None] | None,
        *,
        after: "Board | None" = None,
    ) -> None:
        """Given the board it comes `after`, it animates the move between them."""
        self.input = BoardInput(game, play)
        self.values: Mapping[str, Value] = {}
        self.suggested: Collection[str] = ()
        self.rejected: int | None = None  # a cell that was tried and did not do
        self.names_cells = False
        self._stage = stage
        self._game = game
        self._playable = play is not None and game.mode != WATCH
        self._has_paths = bool(rules_of(game.start).paths)
        self._moved_at = stage.now if after else -NEVER
        self._dropped_at = after.input.dragged_to if after else None

    @property
    def wake_at(self) -> float:
        duration = LANDING + (STRIKING if self._game.outcome else 0)
        return self._stage.now + FRAME if self._stage.now < self._moved_at + duration else NEVER

    @property
    def advice(self) -> str | None:
        """Why the last try was refused, or how to slide."""
        words = self._stage.match.words
        if self.input.refusal:
            return self.input.refusal.explain(words)
        if self.input.selected is not None:
            can_move = any(map(self.input.is_target, range(9)))
            return words("game.pick_target" if can_move else "game.hemmed_in")
        return words("game.pick_piece") if self.input.sliding else None

    @property
    def first_focus(self) -> str:
        """The centre, unless it cannot be played."""
        moves = self._game.position.legal_moves
        return "b2" if "b2" in moves or not moves else moves[0][:2]

    def controls(self) -> list[Control]:
        if not self._playable:
            return []
        cards = [
            Control(
                CELLS[cell],
                rect,
                partial(self._paint_cell, cell),
                partial(self.input.choose, cell),
                key=str(cell + 1),
                radius=CELL_RADIUS,
                drag=partial(self.input.point, cell),
            )
            for cell, rect in enumerate(CELL_RECTS)
        ]
        if self._has_paths:  # a point answers across its whole cell, but its ring hugs the piece
            return [card._replace(radius=card.rect.w / 2, ring_gap=-13) for card in cards]
        return cards

    def draw_board(self, painter: Painter) -> None:
        """What lies under the cells, and the cells too if they are not controls."""
        if self._has_paths:
            self._draw_paths(painter)
        if not self._playable:
            for cell in range(9):
                self._paint_cell(cell, painter, hovered=False)

    def _draw_paths(self, painter: Painter) -> None:
        painter.card(BOARD, radius=CELL_RADIUS)
        for start, end in rules_of(self._game.start).paths:
            painter.canvas.line([_CENTRES[start], _CENTRES[end]], 3, painter.theme.lines)
        if (source := self.input.selected) is not None:
            colour = painter.theme.player(self._game.position.turn)
            for target in filter(self.input.is_target, range(9)):
                painter.canvas.line([_CENTRES[source], _CENTRES[target]], 6, colour)

    def draw_pieces(self, painter: Painter) -> None:
        # What moves is drawn last, so that it passes over the rest.
        moving = self.input.selected if self.input.dragged_to else self._landing_cell
        for cell in sorted(range(9), key=lambda cell: cell == moving):
            self.draw_piece(painter, cell)
        if progress := self._progress(LANDING, STRIKING):
            state = state_of(self._game.position)
            for line in lines_of(state.cells, other(state.player)):
                self._strike(painter, _CENTRES[line[0]], _CENTRES[line[-1]], progress)
        for move in self.suggested:
            draw_suggestion(painter, move)
        draw_values(painter, self._stage.match.words, self.values, self.input.selected)

    def _paint_cell(self, cell: int, painter: Painter, hovered: bool) -> None:
        target = self.input.is_target(cell)
        previewed = (hovered and target) or cell == self.rejected
        if self._has_paths:
            self._paint_point(cell, painter, hovered and self.input.is_movable(cell), previewed)
        else:
            self._paint_card(cell, painter, hovered and target)
        if previewed:
            ghost = around(_CENTRES[cell], 52 if self._has_paths else 62)
            painter.piece(self._game.position.turn, ghost, 0.38)

    def _paint_card(self, cell: int, painter: Painter, hovered: bool) -> None:
        rect = CELL_RECTS[cell]
        paint_tile(painter, rect, hovered, radius=CELL_RADIUS)
        if self._is_lit(cell):
            painter.card(rect, painter.theme.highlight, radius=CELL_RADIUS)
        if self.names_cells or self.input.is_target(cell):
            painter.note(self._label(cell), Rect(rect.x + 9, rect.y + 4, 24, 18))

    def _paint_point(self, cell: int, painter: Painter, grabbable: bool, previewed: bool) -> None:
        theme, position = painter.theme, self._game.position
        if grabbable:
            painter.canvas.box(around(_CENTRES[cell], 98), 49, theme.lines)
        point = around(_CENTRES[cell], 84 if previewed else 34)
        reachable = self.input.sliding and self.input.is_target(cell)
        edge = theme.player(position.turn) if reachable else None
        painter.card(point, theme.highlight if self._is_lit(cell) else None, edge, point.w / 2)
        if not previewed and position[CELLS[cell]] is None:
            painter.note(self._label(cell), point, 14, CENTRE)

    def _label(self, cell: int) -> str:
        """Its name where the screen speaks of moves, else its key."""
        return CELLS[cell] if self.names_cells else str(cell + 1)

    def draw_piece(self, painter: Painter, cell: int) -> None:
        player = self._game.position[CELLS[cell]]
        if player is None:
            return
        centre, scale, opacity = self._pose(cell)
        if self._has_paths:
            disc = around(centre, 84 * scale)
            selected = cell == self.input.selected
            fill = painter.theme.highlight if selected or self._is_lit(cell) else None
            painter.card(disc, fill, painter.theme.player(player) if selected else None, disc.w / 2)
        painter.piece(player, around(centre, (54 if self._has_paths else 84) * scale), opacity)
        if self.input.is_movable(cell) or (self.names_cells and self._has_paths):
            badge = around((centre[0] - 33, centre[1] - 33), 24)
            painter.card(badge, radius=12)
            painter.note(self._label(cell), badge, 13, CENTRE)

    def _pose(self, cell: int) -> tuple[Point, float, float]:
        """The piece's centre, scale and opacity."""
        if cell == self.input.selected and self.input.dragged_to:
            return self.input.dragged_to, 1, 1
        if cell != self._landing_cell or not self._game.last_move:
            return _CENTRES[cell], 1, 1
        source, progress = read_move(self._game.last_move)[0], self._progress(0, LANDING)
        if source is None:
            return _CENTRES[cell], 1.25 - 0.25 * progress, 0.3 + 0.7 * progress
        return between(self._dropped_at or _CENTRES[source], _CENTRES[cell], progress), 1, 1

    @property
    def _landing_cell(self) -> int | None:
        return read_move(self._game.last_move)[1] if self._game.last_move else None

    def _is_lit(self, cell: int) -> bool:
        if any(read_move(move)[1] == cell for move in self.suggested):
            return True
        if (outcome := self._game.outcome) and CELLS[cell] in outcome.cells:
            return self._progress(0, LANDING) == 1
        return self.names_cells and cell == self._landing_cell

    def _progress(self, delay: float, duration: float) -> float:
        """From 0 to 1, slowing towards the end."""
        fraction = max(0, min(1, (self._stage.now - self._moved_at - delay) / duration))
        return 1 - (1 - fraction) ** 3

    def _strike(self, painter: Painter, first: Point, last: Point, progress: float) -> None:
        overshoot = 46 / math.dist(first, last)
        start, end = between(first, last, -overshoot), between(first, last, 1 + overshoot)
        painter.canvas.line([start, between(start, end, progress)], 7, painter.theme.ink)
