"""Notices when a file's numbers do not mean what Tateti would take them to mean.

For Tateti, 0 is the empty cell, but in many data sets it is -1 or 2. Most of their rows would still
read as boards, only not the ones that were meant. What gives it away is that more rows are legal
with the other number as the empty cell.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from tateti.errors import InvalidPositionError
from tateti.parsing.marks import USUAL_MARKS, Marks, is_number
from tateti.position import Position
from tateti.reading.columns import NoSuchSideError
from tateti.reading.found import REMEMBERED, Board, Found, notation


class NumberCheck:
    """Keeps the evidence about a file's numbers, from all its boards or from those so far."""

    def __init__(self, meaning: Marks) -> None:
        self._marks_were_given = meaning is not USUAL_MARKS
        self._numbers: set[str] = set()
        self._legal: Counter[str] = Counter()  # boards, for each number as the empty cell
        self._side_error: NoSuchSideError | None = None

    def count(self, found: Iterable[Found]) -> None:
        """Add these boards to the evidence."""
        for _, board, _ in found:
            if isinstance(board, NoSuchSideError):
                self._side_error = self._side_error or board
            elif isinstance(board, Board) and not self._marks_were_given:
                blanks = _possible_blanks(board.cells.marks)
                if blanks is not None:
                    self._numbers.update(board.cells.marks)
                    self._legal.update(blanks)

    def has_doubts(self) -> bool:
        """Say whether the evidence is against the usual meaning of the numbers."""
        return self._side_error is not None or self._likeliest_blank() != "0"

    def doubt_about(self, found: Found) -> InvalidPositionError | None:
        """Return the reason not to answer a board, if it has numbers whose meaning is in doubt."""
        if not isinstance(found.board, Board):
            return None
        marks, side = found.board.cells
        blank = self._likeliest_blank()
        if blank != "0" and _possible_blanks(marks) is not None:
            others = [*sorted(self._numbers, key=int, reverse=True), "1", "0", "2"]
            x, o, *_ = dict.fromkeys(number for number in others if number != blank)
            example = f"{x},{o},{blank}"
            return InvalidPositionError.because("reading.other_blank", blank=blank, marks=example)
        return self._side_error if is_number(side) else None

    def _likeliest_blank(self) -> str:
        return max(["0", *sorted(self._numbers)], key=lambda number: self._legal[number])


@lru_cache(REMEMBERED)
def _possible_blanks(marks: tuple[str, ...]) -> list[str] | None:
    """Return each number that makes the board legal as its empty cell, if its marks are numbers."""
    if len(set(marks)) > 3 or not all(map(is_number, marks)):  # more may be the cells' own numbers
        return None
    blanks = []
    for blank in {"0", "1", "2", "-1", *marks}:
        meanings = [blank, *sorted(set(marks) - {blank})]
        if len(meanings) <= 3:
            with suppress(InvalidPositionError):
                Position(notation(bytes(map(meanings.index, marks))))
                blanks.append(blank)
    return blanks
