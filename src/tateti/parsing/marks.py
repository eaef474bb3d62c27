"""What the marks in a board's cells mean: the usual ones, or those that `--marks` gives."""

import re
from collections.abc import Sequence

from tateti.errors import InvalidPositionError, plain_str, quoted

PIECES = {"x": 1, "o": 2}
NOTHINGS = ("", "none", "null", "empty")  # the blanks that may stand beside numbers
BLANKS = (*NOTHINGS, ".", "-", "_", "b", "e")

_NUMBERED_PIECES = ({"0": 0, "1": 1, "2": 2}, {"0": 0, "1": 1, "-1": 2})
_SIDES = PIECES | {"1": 1, "2": 2, "-1": 2}
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9](?:\.0*)?(?:e\+?0+)?")  # NumPy saves 1 as 1.000e+00
_LOOK_ALIKES = {
    "X": "❌",
    "O": "⭕",
    ".": "⬜",
    "": "\ufe0f\ufeff\r",  # an emoji's colour, a byte-order mark, and half of Windows' line ending
    "...": "…",  # a word processor's three dots
    "-": "−",
    " ": "\xa0",
    "|": "│┃║",
    '"': "“”`",
    "'": "\u2018\u2019",
}
_PLAIN = str.maketrans({old: new for new, olds in _LOOK_ALIKES.items() for old in olds})


def in_plain_characters(text: str) -> str:
    """Return `text` with ASCII in place of emoji, curly quotes and other look-alikes."""
    return plain_str(text).translate(_PLAIN)


def plain_mark(written: str) -> str:
    """Return the one spelling of a mark that we compare: " ❌" gives "x", and "-1.0" gives "-1"."""
    mark = in_plain_characters(written).strip().lower()
    return str(int(float(mark))) if _WHOLE_NUMBER.fullmatch(mark) else mark


def is_number(mark: str) -> bool:
    """Say whether a plain mark is a whole number."""
    return mark.removeprefix("-").isdecimal()


class Marks:
    """The usual meaning of the marks. Its methods take them as `plain_mark` spells them."""

    def is_cell(self, mark: str) -> bool:
        """Say whether the mark could fill a cell: a piece, a blank or a number of one digit."""
        return mark in PIECES or mark in BLANKS or bool(_WHOLE_NUMBER.fullmatch(mark))

    def side(self, mark: str) -> int | None:
        """Return 1 if the mark is X's, 2 if it is O's, or else None."""
        return _SIDES.get(mark)

    def cells(self, marks: Sequence[str]) -> bytes:
        """Return the cells as 0 for empty, 1 for X and 2 for O. Raises InvalidPositionError."""
        for mark in marks:
            if not self.is_cell(mark):
                raise InvalidPositionError.because("position.character", character=_shown(mark))
        numbers = {cell: int(mark) for cell, mark in enumerate(marks) if is_number(mark)}
        has_blanks = any(mark in BLANKS for mark in marks)
        if not numbers or (not has_blanks and _are_cell_numbers(numbers)):
            return bytes(PIECES.get(mark, 0) for mark in marks)
        if "0" in marks and len(numbers) < len(marks):
            raise InvalidPositionError.because("position.zero")
        for pieces in _NUMBERED_PIECES:
            if all(mark in pieces or mark in NOTHINGS for mark in marks):
                return bytes(pieces.get(mark, 0) for mark in marks)
        raise InvalidPositionError.because("reading.numbers")


class GivenMarks(Marks):
    """The marks that `--marks` gives for X, for O and for an empty cell. No other fills a cell."""

    def __init__(self, x: str, o: str, empty: str) -> None:
        self._listed = f"{x},{o},{empty}"
        blanks = [plain_mark(empty)] if plain_mark(empty) else [*NOTHINGS, "."]
        self._pieces = dict.fromkeys(blanks, 0) | {plain_mark(x): 1, plain_mark(o): 2}

    def is_cell(self, mark: str) -> bool:
        return mark in self._pieces

    def side(self, mark: str) -> int | None:
        return (PIECES | self._pieces).get(mark) or None

    def cells(self, marks: Sequence[str]) -> bytes:
        for mark in marks:
            if mark not in self._pieces:
                details = {"mark": _shown(mark), "marks": self._listed}
                raise InvalidPositionError.because("reading.not_a_mark", **details)
        return bytes(self._pieces[mark] for mark in marks)


USUAL_MARKS = Marks()


def _shown(mark: str) -> str:
    return quoted(mark.upper() if len(mark) == 1 else mark)


def _are_cell_numbers(numbers: dict[int, int]) -> bool:
    """Say whether each number only names its own cell, counting from 1 or from 0.

    A lone 0 does not count, since it might be meant as the letter O.
    """
    offsets = {number - cell for cell, number in numbers.items()}
    return offsets == {1} or (offsets == {0} and any(numbers.values()))
