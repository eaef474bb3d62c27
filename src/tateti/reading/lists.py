"""Boards in lists: Python's own, or written with brackets and quotes as in Python, C and CSV."""

import json
import numbers
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tateti.errors import InvalidPositionError
from tateti.reading.layouts import in_rows, with_side
from tateti.reading.marks import Marks, in_plain_characters, is_cell, is_piece

Items = list["str | Items"]

OPENERS, CLOSERS = "[({", "])}"

_DEEPEST = 6
_QUOTED = r""""[^"]*"|'[^']*'"""
_TOKEN = rf"""{_QUOTED}|[^\s,;|\[\](){{}}"']+|\S"""
_CODE_AROUND = r"\A[\w\s\[\]*:]*=|[\w.]{2,}(?=\([\[(\"'])|,\s*dtype=[^)]*"


def is_list(value: object) -> bool:
    """Say whether the value is a list, a tuple or an array, such as NumPy's."""
    if isinstance(value, str | bytes | bytearray | memoryview):
        return False
    return isinstance(value, Sequence) or bool(getattr(value, "ndim", 0))


def items_of(board: object, depth: int = 0) -> Items:
    """Return a Python list or array as nested lists of text.

    Raises InvalidPositionError if it is too long or too deep to be a board.
    """
    values = board.tolist() if hasattr(board, "tolist") else board
    if not isinstance(values, Sequence):
        raise TypeError(f"a position is a str or a list, not {type(board).__name__}")
    if len(values) > 10 or depth > _DEEPEST:
        raise InvalidPositionError.because("reading.list", count=len(values))
    return [items_of(value, depth + 1) if is_list(value) else _mark(value) for value in values]


def _mark(value: object) -> str:
    if isinstance(value, str):
        return in_plain_characters(value)
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        return str(int(value))  # an enum's member too
    return str(value)


def without_cell_quotes(text: str) -> str:
    """Remove the quotes from around single cells. An empty pair of quotes becomes `null`."""
    contents = [quoted[1:-1] for quoted in re.findall(_QUOTED, text)]
    is_bracketed = any(opener in text for opener in OPENERS)
    if is_bracketed or not all(is_cell(inside) and len(inside) < 5 for inside in contents):
        return text
    if any(len(inside) == 3 and " " in inside for inside in contents):
        return text  # rows
    return re.sub(_QUOTED, lambda quoted: quoted[0][1:-1].strip() or "null", text)


def written_items(text: str) -> Items:
    """Return the nested lists that the text spells, ignoring code such as `int b[3][3] =`.

    The brackets need not balance, since a board may have been cut from a longer list.
    """
    whole: Items = []
    open_lists, after_separator = [whole], True
    leaves_blanks_out = not re.search(_QUOTED, text)
    for token in re.findall(_TOKEN, re.sub(_CODE_AROUND, "", text)):
        items = open_lists[-1]
        if token in OPENERS:
            inner: Items = []
            items.append(inner)
            open_lists.append(inner)
        elif token in CLOSERS:
            if after_separator and leaves_blanks_out and len(items) in (2, 8):
                items.append("")
            open_lists = open_lists[:-1] or open_lists
        elif token not in ",;|":
            items.append(_unquoted(token))
        elif after_separator and items is not whole:
            items.append("")
        if len(open_lists) > _DEEPEST:
            raise InvalidPositionError.because("reading.list", count=1)
        after_separator = token in f",;|{OPENERS}"
    return whole


def _unquoted(token: str) -> str:
    if token in "\"'":
        raise InvalidPositionError.because("reading.open_quote")
    if not re.fullmatch(_QUOTED, token):
        return token
    with suppress(ValueError):
        return in_plain_characters(json.loads(f'"{token[1:-1]}"', strict=False))
    return token[1:-1]


def unwrapped(items: Items) -> tuple["str | Items", list[str]]:
    """Return the board without the lists that only wrap it, and any side to move after it."""
    board: str | Items = items
    side: list[str] = []
    while isinstance(board, list) and len(board) in (1, 2):
        if len(board) == 2:
            if side or not (isinstance(board[1], str) and is_piece(board[1])):
                break
            side = [board[1]]
        board = board[0]
    return board, side


def in_a_list(items: Items) -> Iterator[Marks]:
    """Yield the readings of nine cells or three rows, which the side to move may follow."""
    if len(items) in (9, 10):
        yield list(map(_cell, items))
    elif len(items) not in (3, 4):
        raise InvalidPositionError.because("reading.list", count=len(items))
    else:
        rows = [row[0] if isinstance(row, list) and len(row) == 1 else row for row in items[:3]]
        side = list(map(_cell, items[3:]))
        if all(isinstance(row, list) and len(row) == 3 for row in rows):
            yield [_cell(cell) for row in rows for cell in row] + side
        elif all(isinstance(row, str) and "\n" not in row for row in rows):
            yield from with_side(in_rows(list(map(str, rows))), side)


def _cell(item: "str | Items") -> str:
    """Return a cell's mark, which may have brackets of its own, as in `[X]` and `[ ]`."""
    if isinstance(item, str):
        return item
    if len(item) > 1:
        raise InvalidPositionError.because("position.rows")
    return _cell(item[0]) if item else ""
