"""Boards in lists: Python's own, or written with brackets and quotes as in JSON, C and CSV."""

import json
import numbers
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tateti.errors import InvalidPositionError
from tateti.reading.marks import Marks, in_plain_characters, is_cell, is_piece
from tateti.reading.rows import in_rows, with_side

Items = list["str | Items"]

OPENERS, CLOSERS = "[({", "])}"

_DEEPEST = 6
_QUOTED = r""""[^"]*"|'[^']*'"""
_TOKEN = rf"""{_QUOTED}|[^\s,;|\[\](){{}}"']+|\S"""
_CODE_AROUND = r"\A[\w\s\[\]*:]*=|[\w.]{2,}(?=\([\[(\"'])|,\s*dtype=[^)]*"


def is_list(value: object) -> bool:
    """An array of NumPy's is one too."""
    if isinstance(value, str | bytes | bytearray | memoryview):
        return False
    return isinstance(value, Sequence) or bool(getattr(value, "ndim", 0))


def items_of(board: object, depth: int = 0) -> Items:
    """With each cell as the text that would stand for it."""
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
    """Quotes around single cells say nothing, except that an empty pair is a blank."""
    contents = [quoted[1:-1] for quoted in re.findall(_QUOTED, text)]
    is_bracketed = any(opener in text for opener in OPENERS)
    if is_bracketed or not all(is_cell(inside) and len(inside) < 5 for inside in contents):
        return text
    if any(len(inside) == 3 and " " in inside for inside in contents):
        return text  # rows
    return re.sub(_QUOTED, lambda quoted: quoted[0][1:-1].strip() or "null", text)


def written_items(text: str) -> Items:
    """Brackets need not balance, since a board may be cut from a longer list."""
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
    """The board inside any lists that hold only it, and the side to move that stood after it."""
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
    """Nine cells or three rows, and then perhaps the side to move."""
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
    """`[X]` and `[ ]` are cells too."""
    if isinstance(item, str):
        return item
    if len(item) > 1:
        raise InvalidPositionError.because("position.rows")
    return _cell(item[0]) if item else ""
