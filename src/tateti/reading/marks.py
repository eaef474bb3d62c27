"""What the marks in a board's cells mean: letters, blanks, numbers and look-alike characters."""

import re
from collections.abc import Sequence

from tateti.errors import InvalidPositionError, plain_str, quoted

Marks = list[str]  # nine cells as they were written, and then perhaps the side to move
Board = tuple[bytes, int | None]  # the cells, and the side to move if it was named

PIECES = {"x": 1, "o": 2}
NOTHINGS = ("", "none", "null", "empty")  # the blanks that may stand beside numbers
BLANKS = (*NOTHINGS, ".", "-", "_", "b", "e")

_NUMBER = re.compile(r"[-+]?[0-9](?:\.0*)?(?:e\+?0+)?")  # NumPy saves 1 as 1.000e+00
_NUMBERED_PIECES = ({0: 0, 1: 1, 2: 2}, {0: 0, 1: 1, -1: 2})
_LOOK_ALIKES = {
    "X": "❌",
    "O": "⭕",
    ".": "⬜",
    "": "\ufe0f\ufeff",  # an emoji's colour, and a byte-order mark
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
    return re.sub(r"\r+\n?", "\n", plain_str(text).translate(_PLAIN))


def is_piece(mark: str) -> bool:
    """Say whether the mark is X or O, in either letter case."""
    return mark.strip().lower() in PIECES


def is_cell(mark: str) -> bool:
    """Say whether the mark could fill a cell: a piece, a blank or a number of one digit."""
    name = mark.strip().lower()
    return name in PIECES or name in BLANKS or bool(_NUMBER.fullmatch(name))


def side_of(mark: str) -> str | None:
    """Return "X" or "O" for a side written as a letter, or as the number 1, 2 or -1. Else None."""
    name = in_plain_characters(mark).strip().lower()
    if _NUMBER.fullmatch(name):
        return {1: "X", 2: "O", -1: "O"}.get(int(float(name)))
    return name.upper() if name in PIECES else None


def has_written_blank(marks: Sequence[str]) -> bool:
    """Say whether some empty cell has a visible mark, such as a dot.

    Someone who writes one empty cell with a mark is not leaving the others out.
    """
    return any(mark.strip() and not is_piece(mark) for mark in marks)


def read_marks(marks: Marks) -> Board:
    """Return the board that the marks stand for. Raises InvalidPositionError if there is none."""
    for mark in marks[:9]:
        if not is_cell(mark):
            raise InvalidPositionError.because("position.character", character=quoted(mark.strip()))
    names = [mark.strip().lower() for mark in marks]
    if len(names) > 9 and names[9] not in PIECES:
        raise InvalidPositionError.because("reading.not_a_side", text=quoted(marks[9].strip()))
    return _cells(names[:9]), PIECES[names[9]] if len(names) > 9 else None


def _cells(names: list[str]) -> bytes:
    """Return the nine cells as 0 for empty, 1 for X and 2 for O."""
    numbers = {cell: int(float(name)) for cell, name in enumerate(names) if _NUMBER.match(name)}
    blanks = {name for name in names if name in BLANKS}
    if not numbers or (not blanks and _are_cell_numbers(numbers)):
        return bytes(PIECES.get(name, 0) for name in names)

    has_letters = any(name in PIECES for name in names)
    if 0 in numbers.values() and (has_letters or blanks):
        raise InvalidPositionError.because("position.zero")
    for pieces in _NUMBERED_PIECES:
        if not has_letters and blanks <= {*NOTHINGS} and {*numbers.values()} <= pieces.keys():
            return bytes(pieces[numbers.get(cell, 0)] for cell in range(9))
    raise InvalidPositionError.because("reading.numbers")


def _are_cell_numbers(numbers: dict[int, int]) -> bool:
    """Say whether each number only names its own cell, counting from 1 or from 0.

    A lone 0 does not count, since it might be meant as the letter O.
    """
    offsets = {number - cell for cell, number in numbers.items()}
    return offsets == {1} or (offsets == {0} and any(numbers.values()))
