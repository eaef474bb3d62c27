"""A board being set up by hand, which need not be a position yet."""

import re
from itertools import zip_longest
from math import isqrt

from tateti.position import Position, opponent, rules_of

ANY_BOARD = "*"


class Draft:
    def __init__(self, position: Position) -> None:
        self.rules = rules = rules_of(position)
        # What the notation has after the side to move tells what else there is to set.
        self.has_ages = bool(re.fullmatch(rules.last_field, rules.cells[0]))
        self.has_boards = bool(re.fullmatch(rules.last_field, ANY_BOARD))
        _, self.turn, last_field = (*str(position).split(), "")[:3]
        self.board = last_field if self.has_boards else ""  # the one to play in
        order = last_field.split(",") if self.has_ages and last_field else rules.cells
        self.pieces = {cell: side for cell in order if (side := position[cell])}  # oldest first

    def cycle(self, cell: str) -> None:
        """Empty, X, O, and empty again. The side with fewer pieces gets the move."""
        before = self.pieces.pop(cell, None)
        if before != "O":
            self.pieces[cell] = "O" if before else "X"
        if len(self.cells_of(self.turn)) > len(self.cells_of(opponent(self.turn))):
            self.turn = opponent(self.turn)

    def clear(self) -> None:
        self.pieces, self.turn, self.board = {}, "X", ANY_BOARD if self.has_boards else ""

    def cells_of(self, side: str) -> list[str]:
        """Oldest first."""
        return [cell for cell, piece in self.pieces.items() if piece == side]

    def position(self) -> Position:
        """Raises InvalidPositionError, which says what is wrong."""
        marks = "".join(self.pieces.get(cell, ".") for cell in self.rules.cells)
        side = isqrt(len(marks))
        rows = "/".join(marks[start : start + side] for start in range(0, len(marks), side))
        last_field = ",".join(self._order()) if self.has_ages else self.board
        return Position(f"{rows} {self.turn} {last_field}".strip(), rules=self.rules.name)

    def _order(self) -> list[str]:
        """The sides' pieces by turns. If they cannot be, none, so that the counts get the blame."""
        last, first = self.cells_of(opponent(self.turn)), self.cells_of(self.turn)
        if len(last) - len(first) not in (0, 1):
            return []
        newest_first = zip_longest(reversed(last), reversed(first))
        return [cell for pair in newest_first for cell in pair if cell][::-1]
