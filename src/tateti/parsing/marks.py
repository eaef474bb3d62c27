"""What the marks in a board's cells mean: the usual ones, or those that `--marks` gives."""

import re
from collections.abc import Sequence

from tateti.errors import InvalidPositionError, plain_str, quoted

Marks = tuple[str, ...]  # those of X, of O and of an empty cell; none at all means the usual ones

PIECES = {"x": "X", "o": "O"}
NUMBERS = {"0": ".", "1": "X", "2": "O", "-1": "O"}
NOTHINGS = dict.fromkeys(("", "none", "null", "empty"), ".")  # these may stand beside numbers
BLANKS = NOTHINGS | dict.fromkeys(".-_be", ".")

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


def is_cell(mark: str, given: Marks) -> bool:
    """Say whether a plain mark could fill a cell: a piece, a blank or a number of one digit."""
    return mark in given or mark in PIECES or mark in BLANKS or bool(_WHOLE_NUMBER.fullmatch(mark))


def side_of(mark: str, given: Marks) -> str:
    """Return "X" or "O" if a plain mark is that side's, or else ""."""
    meanings = PIECES | (_given_meanings(given) if given else NUMBERS)
    return meanings.get(mark, "").strip(".")


def cells_of(marks: Sequence[str], given: Marks) -> str:
    """Return "X", "O" or "." for each of a board's plain marks. Raises InvalidPositionError."""
    for mark in marks:
        if not (mark in _given_meanings(given) if given else is_cell(mark, ())):
            key = "reading.not_a_mark" if given else "position.character"
            shown = quoted(mark.upper() if len(mark) == 1 else mark)
            raise InvalidPositionError.because(key, character=shown, marks=",".join(given))
    meanings = _given_meanings(given) if given else _usual_meanings(marks)
    return "".join(meanings[mark] for mark in marks)


def _given_meanings(given: Marks) -> dict[str, str]:
    x, o, empty = given
    blanks = {empty: "."} if empty else NOTHINGS | {".": "."}
    return blanks | {x: "X", o: "O"}


def _usual_meanings(marks: Sequence[str]) -> dict[str, str]:
    """Return the meanings that suit a board: letters, letters and numbered cells, or numbers."""
    numbers = {cell: int(mark) for cell, mark in enumerate(marks) if is_number(mark)}
    if not numbers:
        return PIECES | BLANKS
    # Cells are numbered from 1 or from 0. A lone 0 does not count: it might be the letter O.
    offsets = {number - cell for cell, number in numbers.items()}
    is_numbered = offsets == {1} or (offsets == {0} and any(numbers.values()))
    if is_numbered and BLANKS.keys().isdisjoint(marks):
        return PIECES | {marks[cell]: "." for cell in numbers}
    if "0" in marks and len(numbers) < len(marks):
        raise InvalidPositionError.because("position.zero")
    if not {*marks} <= {*NUMBERS, *NOTHINGS} or {"2", "-1"} <= {*marks}:
        raise InvalidPositionError.because("reading.numbers")
    return NUMBERS | NOTHINGS
