"""Positions and moves as text. Inside, a board is nine bytes in reading order: 0, 1 or 2."""

import re

from tateti.errors import InvalidPositionError, quoted
from tateti.rules.base import MARKS

CELLS = tuple(column + row for row in "123" for column in "abc")
CELL_NUMBERS = {name: number for number, name in enumerate(CELLS)}

_PIECES = {".": 0, "-": 0, "_": 0, "X": 1, "x": 1, "O": 2, "o": 2}
_GROUP = re.compile(r"[^/|,;\s]+")
_STRAY = re.compile(r"[^-._XxOo/|,;\s]")
_GROUPINGS = ([9], [3] * 3, [1] * 9)


def write_position(cells: bytes, player: int) -> str:
    marks = "".join([MARKS[piece] for piece in cells])
    return f"{marks[:3]}/{marks[3:6]}/{marks[6:]} {MARKS[player]}"


def read_position(text: str) -> tuple[bytes, int | None]:
    """The cells, and the side to move if the text names one."""
    if "0" in text:
        raise InvalidPositionError.because("position.zero")
    if stray := _STRAY.search(text):
        raise InvalidPositionError.because("position.character", character=quoted(stray[0]))

    groups = _GROUP.findall(text)
    marks = "".join(groups)
    has_side = len(marks) == 10 and _PIECES[marks[9]] != 0
    if has_side:
        groups[-1] = groups[-1][:-1]
    elif len(marks) != 9:
        raise InvalidPositionError.because("position.length", count=len(marks))

    lengths = [len(group) for group in groups if group]
    if (
        not has_side
        and sorted(lengths) in ([1, 8], [1, 2, 3, 3])
        and re.search(r" [XxOo]\s*\Z", text)
    ):
        raise InvalidPositionError.because("position.length", count=8)  # and the side to move
    if lengths not in _GROUPINGS or (len(lengths) == 9 and not _rows_are_even(text)):
        raise InvalidPositionError.because("position.rows")
    return bytes(_PIECES[mark] for mark in marks[:9]), _PIECES[marks[9]] if has_side else None


def _rows_are_even(text: str) -> bool:
    """With every cell parted from the next, a second kind of separator must be parting rows."""
    gaps = [gap.strip(" \t") for gap in _GROUP.split(text)[1:9]]
    if any(",," in gap or ";;" in gap for gap in gaps):
        return False  # a spreadsheet's blank cell, which would shift the rest
    within_rows = {gap for number, gap in enumerate(gaps) if number % 3 != 2}
    return len(set(gaps)) != 2 or len(within_rows) == 1


def write_move(source: int | None, target: int) -> str:
    return CELLS[target] if source is None else CELLS[source] + CELLS[target]


def read_move(move: str) -> tuple[int | None, int]:
    """(source, target); a placed piece has no source. Raises KeyError if it is not a move."""
    if len(move) == 4:
        return CELL_NUMBERS[move[:2]], CELL_NUMBERS[move[2:]]
    return None, CELL_NUMBERS[move]
