"""A board being set up by hand, which need not be a position yet."""

import re
from itertools import zip_longest
from math import isqrt

from tateti.position import Position, opponent, rules_of
from tateti.rules.base import MARKS

ANY_BOARD = "*"


class BoardDraft:
    def __init__(self, position: Position) -> None:
        self.rules = rules = rules_of(position)
        # What the notation has after the side to move tells what else there is to set.
        self.has_ages = bool(re.fullmatch(rules.last_field, rules.cells[0]))
        self.has_boards = bool(re.fullmatch(rules.last_field, ANY_BOARD))
        _, self.turn, last_field = (*str(position).split(), "")[:3]
        self.board = last_field if self.has_boards else ""  # the one to play in
        order = last_field.split(",") if self.has_ages and last_field else rules.cells
        self.pieces = {cell: side for cell in order if (side := position[cell])}  # oldest first
        self._first = opponent(self.turn) if self._lead(self.turn) else self.turn  # when level

    def cycle(self, cell: str) -> None:
        """Empty, X, O, and empty again. The rest follows as it would in a game."""
        before = self.pieces.pop(cell, None)
        if before != "O":
            self.pieces[cell] = "O" if before else "X"
        lead = self._lead("X")
        self.turn = "O" if lead > 0 else "X" if lead < 0 else self._first
        if self.has_boards and cell in self.pieces:
            self.board = self._sent_to(cell)

    def choose_turn(self, side: str) -> None:
        self.turn = side
        if not self._lead(side):
            self._first = side

    def clear(self) -> None:
        self.pieces, self.board = {}, ANY_BOARD if self.has_boards else ""
        self.choose_turn("X")

    def _lead(self, side: str) -> int:
        return len(self.cells_of(side)) - len(self.cells_of(opponent(side)))

    def _sent_to(self, cell: str) -> str:
        """The board to play in, had the piece there been the last move."""
        cells = bytes(MARKS.index(self.pieces.get(name, ".")) for name in self.rules.cells)
        state = self.rules.start(MARKS.index(self.pieces[cell]))._replace(cells=cells)
        return self.rules.write(self.rules.after(state, cell)).split()[-1]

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
