"""Turns clicks, drags and keys on the board into moves."""

import math
from collections.abc import Callable

from tateti.errors import IllegalMoveError
from tateti.position import Position, rules_of, state_of
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Point

DIGITS = "123456789"
_DRAG_DISTANCE = 6


class BoardInput:
    """Lasts for one turn, so a new turn starts with nothing selected and nothing held."""

    def __init__(self, position: Position, play: Callable[[str], None] | None) -> None:
        """With no `play`, it takes no moves."""
        self.position = position
        self.selected: int | None = None
        self.typed = ""  # digits that do not spell a move yet
        self.dragged_to: Point | None = None
        self.refusal: IllegalMoveError | None = None
        self._rules, self._state = rules_of(position), state_of(position)
        self._legal = frozenset(position.legal_moves if play else ())
        self._play = play
        self._grabbed_at: Point | None = None
        self._release_deselects = False

    @property
    def movable(self) -> list[int]:
        if not (self._legal and self._rules.must_slide(self._state)):
            return []
        return [cell for cell, piece in enumerate(self._state.cells) if piece == self._state.player]

    @property
    def targets(self) -> list[int]:
        return [cell for cell in range(len(self._rules.cells)) if self._move(cell) in self._legal]

    def _move(self, target: int) -> str:
        cells = self._rules.cells
        return ("" if self.selected is None else cells[self.selected]) + cells[target]

    def choose(self, cell: int) -> None:
        if not self._play:
            return
        self.refusal, self.typed = None, ""
        if cell in self.movable:
            self.selected = None if cell == self.selected else cell
            return
        try:
            self._play(self._move(cell))
            self.selected = None
        except IllegalMoveError as error:
            self.refusal = error

    def put_down(self) -> None:
        self.selected = self.dragged_to = self.refusal = None

    def _spelt(self, digits: str) -> int | None:
        name = self._rules.move_of_digits(self._state, digits)
        return self._rules.cells.index(name) if name else None

    @property
    def digits(self) -> dict[int, str]:
        """The cells that one more digit would pick."""
        spelt = {digit: self._spelt(self.typed + digit) for digit in DIGITS}
        return {cell: digit for digit, cell in spelt.items() if cell is not None}

    def press_digit(self, digit: str) -> None:
        """Where a move takes two digits, the first picks a small board."""
        if (cell := self._spelt(self.typed + digit)) is not None:
            self.choose(cell)
        elif self._play:
            self.refusal, self.typed = None, digit
            if not self.digits.keys() & self.targets:
                self.refusal, self.typed = IllegalMoveError.because("board.closed"), ""

    def point(self, cell: int, pointer: Pointer, under: int | None) -> None:
        """Follow the pointer from a press on `cell` to its release. It is now over `under`."""
        if pointer.phase == "press":
            self._grabbed_at = pointer.point if cell in self.movable else None
            self._release_deselects = cell == self.selected
            if not self._release_deselects:
                self.choose(cell)
        elif self._grabbed_at is None or self.selected != cell:
            self._grabbed_at = self.dragged_to = None
        elif pointer.phase == "release":
            self._release(cell, under)
        elif self.dragged_to or math.dist(pointer.point, self._grabbed_at) > _DRAG_DISTANCE:
            self.dragged_to = pointer.point

    def _release(self, source: int, cell: int | None) -> None:
        if cell == source and self._release_deselects and not self.dragged_to:
            self.selected = None
        elif cell is not None and cell not in self.movable:
            self.choose(cell)
        self._grabbed_at = self.dragged_to = None
