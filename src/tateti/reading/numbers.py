"""Notices when a file's numbers do not mean what Tateti would take them to mean.

For Tateti, 0 is the empty cell, but in many data sets it is -1 or 2. Most of their rows would still
read as boards, only not the ones that were meant. What gives it away is that more rows are legal
with the other number as the empty cell.
"""

from tateti.errors import InvalidPositionError
from tateti.parsing.board import Board
from tateti.parsing.marks import NUMBERS
from tateti.reading.found import is_legal


class NumberCheck:
    """Keeps the evidence about a file's numbers, from all its boards or from those so far."""

    def __init__(self) -> None:
        self._legal = {".": 0, "X": 0, "O": 0}  # boards, if what we read as this is the empty cell
        self._number_of_o = "2"

    def add(self, board: Board | InvalidPositionError) -> bool:
        """Count a board under each meaning of its numbers. Return False if it has other marks."""
        if not (isinstance(board, Board) and board.marks and set(board.marks) <= NUMBERS.keys()):
            return False
        for blank in self._legal:
            swap = str.maketrans(blank + ".", "." + blank)
            self._legal[blank] += is_legal(Board(board.cells.translate(swap)))
        if "-1" in board.marks:
            self._number_of_o = "-1"
        return True

    def doubt(self) -> InvalidPositionError | None:
        """Return an error that suggests `--marks`, if more boards are legal with 0 as a piece."""
        likeliest = max(self._legal, key=lambda blank: self._legal[blank])
        if likeliest == ".":
            return None
        x, blank = (self._number_of_o, "1") if likeliest == "X" else ("1", self._number_of_o)
        example = f"{x},0,{blank}"
        return InvalidPositionError.because("reading.other_blank", blank=blank, marks=example)
