"""Turns clicks, drags and keys on the board into moves."""

import math
from collections.abc import Callable

from tateti.errors import IllegalMoveError
from tateti.play.game import Game
from tateti.position import rules_of, state_of
from tateti.rules.notation import CELLS, write_move
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import BOARD, Point

CELL_RECTS = BOARD.grid(gap=8)
_DRAG_DISTANCE = 6


class BoardInput:
    """Lasts for one turn, so a new turn starts with nothing selected and nothing held."""

    def __init__(self, game: Game, play: Callable[[str], None] | None) -> None:
        """With no `play`, the board is only for looking at."""
        self.game = game
        self.active = play is not None and game.person_to_move
        self.sliding = self.active and rules_of(game.start).must_slide(state_of(game.position))
        self.selected: int | None = None
        self.dragged_to: Point | None = None
        self.refusal: IllegalMoveError | None = None
        self._play = play
        self._grabbed_at: Point | None = None
        self._release_deselects = False

    def is_movable(self, cell: int) -> bool:
        return self.sliding and self.game.position[CELLS[cell]] == self.game.position.turn

    def is_target(self, cell: int) -> bool:
        return self.active and write_move(self.selected, cell) in self.game.position.legal_moves

    def choose(self, cell: int) -> None:
        if not (self.active and self._play):
            return
        self.refusal = None
        if self.is_movable(cell):
            self.selected = None if cell == self.selected else cell
            return
        try:
            self._play(write_move(self.selected, cell))
            self.selected = None
        except IllegalMoveError as error:
            self.refusal = error

    def point(self, cell: int, pointer: Pointer) -> None:
        """Follow the pointer from a press on `cell` to its release."""
        if pointer.phase == "press":
            self._grabbed_at = pointer.point if self.is_movable(cell) else None
            self._release_deselects = cell == self.selected
            if not self._release_deselects:
                self.choose(cell)
        elif self._grabbed_at is None or self.selected != cell:
            self._grabbed_at = self.dragged_to = None
        elif pointer.phase == "release":
            self._release(cell, pointer.point)
        elif self.dragged_to or math.dist(pointer.point, self._grabbed_at) > _DRAG_DISTANCE:
            self.dragged_to = pointer.point

    def _release(self, source: int, point: Point) -> None:
        cell = next((cell for cell, rect in enumerate(CELL_RECTS) if rect.holds(point)), None)
        if cell == source and self._release_deselects and not self.dragged_to:
            self.selected = None
        elif cell is not None and not self.is_movable(cell):
            self.choose(cell)
        self._grabbed_at = self.dragged_to = None
