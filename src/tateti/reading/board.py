"""Reads one 3×3 board, in whichever form it is written.

Every layout that fits the text is tried, and they must all give the same board.
"""

import json
import numbers
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from tateti.errors import InvalidPositionError, quoted
from tateti.reading.layouts import (
    as_words,
    in_a_drawing,
    in_a_line,
    in_rows,
    is_rule,
    may_hide_a_blank,
    with_side,
)
from tateti.reading.marks import (
    PIECES,
    Board,
    Marks,
    in_plain_characters,
    is_cell,
    is_piece,
    read_marks,
)

SIDE_IN_WORDS = (
    r"(?i:\b([XO])(?: to move| to play| moves|'s turn)\b"
    r"|\b(?:turno(?: de|:)?|juega|mueve|(?:le )?toca(?: a)?) ([XO])\b)"
)

_LONGEST = 2000  # characters; a longer text is only tried as the notation
_KNOWN = r"(?i)none|null|empty|[-._xobe0-9+=/|,;─-╿\s]"  # what some layout can read
_USUAL_NOTATION = re.compile(r"([.XO]{3}/){2}[.XO]{3}( [XO])?")
_PIECES = {".": 0, "-": 0, "_": 0, "X": 1, "x": 1, "O": 2, "o": 2}
_GROUP = re.compile(r"[^/|,;\s]+")
_STRAY = re.compile(r"[^-._XxOo/|,;\s]")
_GROUPINGS = ([9], [3] * 3, [1] * 9)


Items = list["str | Items"]

OPENERS, CLOSERS = "[({", "])}"

_DEEPEST = 6
_QUOTED = r""""[^"]*"|'[^']*'"""
_TOKEN = rf"""{_QUOTED}|[^\s,;|\[\](){{}}"']+|\S"""
_CODE_AROUND = r"\A[\w\s\[\]*:]*=|[\w.]{2,}(?=\([\[(\"'])|,\s*dtype=[^)]*"


def read_board(board: object) -> Board:
    """Return the nine cells of a text or a list, and the side to move if it names one.

    Raises InvalidPositionError, with the cause, if it is no board or could be more than one.
    """
    if not isinstance(board, str):
        if not _is_list(board):
            raise TypeError(f"a position is a str or a list, not {type(board).__name__}")
        return _read_items(_items_of(board))
    if _USUAL_NOTATION.fullmatch(board):
        return _read_notation(board)  # no other layout fits it, so none needs to be tried
    return _read_text(in_plain_characters(board))


def is_board(board: object) -> bool:
    """Say whether a text or a list has the shape of a board, even one that the rules forbid."""
    try:
        read_board(board)
    except InvalidPositionError:
        return False
    return True


def _read_text(text: str) -> Board:
    if len(text) > _LONGEST:
        return _read_as_notation(text)
    if said := re.search(rf"(?:[,;]? |\n){SIDE_IN_WORDS}\.?\s*\Z", text):
        return _with_named_side(_read_text(text[: said.start()]), [said[1] or said[2]])
    text = _without_cell_quotes(text)
    if re.search(r"""[\[\](){}"']""", text):
        return _read_items(_written_items(text))
    text = text.strip("\n")
    board, fault = _only_board(_in_lines(text) if "\n" in text else in_a_line(text))
    return board or _read_as_notation(text, fault)


def _in_lines(text: str) -> list[Marks]:
    """Return the readings of a text that has several lines."""
    lines = [line for line in text.split("\n") if line.strip()]
    if drawn := list(in_a_drawing(text)):
        return drawn
    if " " * 9 in text.split("\n") and re.fullmatch(r"[XxOo12\s]*", text):
        return []  # rows of padded cells, each as wide as a whole board
    if len(lines) == 1 or (len(lines) == 2 and lines[1].strip().lower() in PIECES):
        return list(with_side(in_a_line(lines[0]), lines[1:]))
    return list(as_words([text])) if len(lines) == len(text.split()) else []  # a cell a line


def _read_items(items: Items) -> Board:
    board, side = _unwrapped(items)
    if isinstance(board, str):
        return _with_named_side(_read_text(board), side)
    read, fault = _only_board(_in_a_list(board))
    if read is None:
        raise fault or InvalidPositionError.because("position.rows")
    return _with_named_side(read, side)


def _with_named_side(board: Board, side: list[str]) -> Board:
    """Return the board with `side` to move. Raises an error if it already names the other."""
    cells, player = board
    if not side:
        return board
    if player not in (None, named := PIECES[side[0].strip().lower()]):
        raise InvalidPositionError.because("reading.two_sides")
    return cells, named


def _only_board(readings: Iterable[Marks]) -> tuple[Board | None, InvalidPositionError | None]:
    """Return the board that the readings give, and the error of the first that gives none.

    Either may be None. Raises InvalidPositionError if two readings give different boards.
    """
    boards: set[Board] = set()
    errors: list[InvalidPositionError] = []
    for marks in readings:
        try:
            boards.add(read_marks(marks))
        except InvalidPositionError as error:
            errors.append(error)
    if len(boards) > 1:
        raise InvalidPositionError.because("reading.ambiguous")
    return next(iter(boards), None), next(iter(errors), None)


# ---- Tateti's own notation


def _read_as_notation(text: str, fault: InvalidPositionError | None = None) -> Board:
    """Read a text that no layout fits. If that fails too, raise `fault` or a better error."""
    try:
        board = _read_notation(text)
    except InvalidPositionError as error:
        raise fault or _clearer_error(text) or error from None
    if may_hide_a_blank(text):
        raise InvalidPositionError.because("reading.ambiguous")
    return board


def _clearer_error(text: str) -> InvalidPositionError | None:
    """Return an error that suits the other forms too, or None if the notation's own will do.

    The notation would blame a digit or a rule, and count only the cells that can be seen.
    """
    if stray := re.search(r"[^\s/|,;]", re.sub(_KNOWN, " ", text)):
        return InvalidPositionError.because("position.character", character=quoted(stray[0]))
    if "0" in text and re.search("[XxOo]", re.sub("(?i)none", "", text)):
        return InvalidPositionError.because("position.zero")
    if "\n" in text and any(map(is_rule, text.split("\n"))):
        return InvalidPositionError.because("position.rows")
    if re.search(r"[^-._XxOo/|,;\s]|([,;|\t]) *\1|  ", text.strip(" ")):
        return InvalidPositionError.because("reading.count")
    return None


def _read_notation(text: str) -> tuple[bytes, int | None]:
    """Read Tateti's own notation: every cell is written, with any mixture of separators."""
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
        raise InvalidPositionError.because("position.length", count=8)  # the ninth mark is the side
    if lengths not in _GROUPINGS or (len(lengths) == 9 and not _rows_are_even(text)):
        raise InvalidPositionError.because("position.rows")
    return bytes(_PIECES[mark] for mark in marks[:9]), _PIECES[marks[9]] if has_side else None


def _rows_are_even(text: str) -> bool:
    """Say whether nine separated cells fall into rows of three.

    If there are two kinds of separator, the second must stand only between the rows.
    """
    gaps = [gap.strip(" \t") for gap in _GROUP.split(text)[1:9]]
    if any(",," in gap or ";;" in gap for gap in gaps):
        return False  # a spreadsheet's blank cell, which would shift the rest
    within_rows = {gap for number, gap in enumerate(gaps) if number % 3 != 2}
    return len(set(gaps)) != 2 or len(within_rows) == 1


# ---- Lists: Python's own, or written with brackets and quotes as in JSON, C and CSV


def _is_list(value: object) -> bool:
    """Say whether the value is a list, a tuple or an array, such as NumPy's."""
    if isinstance(value, str | bytes | bytearray | memoryview):
        return False
    return isinstance(value, Sequence) or bool(getattr(value, "ndim", 0))


def _items_of(board: object, depth: int = 0) -> Items:
    """Return a Python list or array as nested lists of text.

    Raises InvalidPositionError if it is too long or too deep to be a board.
    """
    values = board.tolist() if hasattr(board, "tolist") else board
    if not isinstance(values, Sequence):
        raise TypeError(f"a position is a str or a list, not {type(board).__name__}")
    if len(values) > 10 or depth > _DEEPEST:
        raise InvalidPositionError.because("reading.list", count=len(values))
    return [_items_of(value, depth + 1) if _is_list(value) else _mark(value) for value in values]


def _mark(value: object) -> str:
    if isinstance(value, str):
        return in_plain_characters(value)
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        return str(int(value))  # an enum's member too
    return str(value)


def _without_cell_quotes(text: str) -> str:
    """Remove the quotes from around single cells. An empty pair of quotes becomes `null`."""
    contents = [quoted[1:-1] for quoted in re.findall(_QUOTED, text)]
    is_bracketed = any(opener in text for opener in OPENERS)
    if is_bracketed or not all(is_cell(inside) and len(inside) < 5 for inside in contents):
        return text
    if any(len(inside) == 3 and " " in inside for inside in contents):
        return text  # rows
    if re.fullmatch(_QUOTED, text.strip()):
        return text  # the indent of one quoted cell is not eight empty cells
    return re.sub(_QUOTED, lambda quoted: quoted[0][1:-1].strip() or "null", text)


def _written_items(text: str) -> Items:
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


def _unwrapped(items: Items) -> tuple["str | Items", list[str]]:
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


def _in_a_list(items: Items) -> Iterator[Marks]:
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
