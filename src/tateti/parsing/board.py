"""Finds the nine cells of a board, in whichever form it is written: its rows, and then their cells.

There is one rule: the cells must be countable. So a space is an empty cell only between two
separators or inside quotes, where it cannot be mistaken for a gap.
"""

import numbers
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from tateti.errors import InvalidPositionError, quoted
from tateti.parsing.marks import (
    BLANKS,
    PIECES,
    Marks,
    cells_of,
    in_plain_characters,
    is_number,
    plain_mark,
    side_of,
)

SEPARATORS = "|,;\t"  # between cells, or between the fields of a table
WORD = r"[^\s/|,;\[\](){}]+"  # a mark, or several side by side
# What a program has around a list, such as `int board[3][3] =`, `np.array` or `, dtype=int`.
CODE = r"\A[\w\s\[\]*:]*=(?!;|,)|\b[\w.]{2,}(?=\([\[(\"'])|,\s*dtype=[^)]*"
SIDE_IN_WORDS = (
    r"(?i)\b([XO])(?: to move| to play| moves|'s turn)\b"
    r"|\b(?:turno(?: de|:)?|juega|mueve|(?:le )?toca(?: a)?) ([XO])\b"
)

_LONGEST = 2000  # characters
_NOTATION = re.compile(
    r"([.XO]{3}/[.XO]{3}/[.XO]{3}|[.XO]{9})(?: ([XO]))?(?: ([a-c][1-3](?:,[a-c][1-3]){,8}))?"
)
_ORDER = r"(?i)[\s,;]((?:[a-c][1-3][\s,;]*){1,9})\Z"
_INNERMOST_BRACKETS = r"[\[({]([^\[\](){}]*)[\])}]"
_SIDE_AT_THE_END = (rf"\s({WORD})\s*\Z", rf"[,;|/] *({WORD})\s*\Z", r"([XOxo])\s*\Z")
_COORDINATES = ("abc", "123", "012")


class Board(NamedTuple):
    """A board as it was written, before any rules have judged it."""

    cells: str  # "X", "O" or "." for each, in reading order
    side: str = ""  # "X" or "O", if it says who is to move
    last_field: str = ""  # the order of the pieces, or in Ultimate the small board to play in
    marks: tuple[str, ...] = ()  # what stood in the cells, unless it was our own notation
    rules: str = ""  # the rule set, if a table names one

    def with_side(self, side: str) -> "Board":
        """Return the board with `side` to move. Raises InvalidPositionError if it has the other."""
        if side and self.side not in ("", side):
            raise InvalidPositionError.because("reading.two_sides")
        return self._replace(side=side or self.side)


def read_board(board: object, given: Marks = ()) -> Board:
    """Return the board that a text or a list holds. Raises InvalidPositionError, with the cause."""
    if _is_list(board):
        return _in_list(board, given)
    if not isinstance(board, str):
        raise TypeError(f"a position is a str or a list, not {type(board).__name__}")
    if not given and (usual := _NOTATION.fullmatch(board)):  # a short cut, for speed
        return Board(usual[1].replace("/", ""), usual[2] or "", usual[3] or "")
    if len(board) > _LONGEST:
        raise InvalidPositionError.because("reading.too_long", limit=_LONGEST)
    text = re.sub(CODE, "", in_plain_characters(board))
    return _in_text(re.sub(r""""[^"]*"|'[^']*'""", _unquoted, text), given)


def _board_of(written: Sequence[str], given: Marks) -> Board:
    """Return the board of nine marks, which a tenth may follow for the side to move."""
    marks = tuple(map(plain_mark, written))
    cells, tenth = cells_of(marks[:9], given), "".join(marks[9:])
    # A number after the cells is as likely to be a result or a move, so only a header can tell.
    if tenth and (is_number(tenth) or not side_of(tenth, given)):
        raise InvalidPositionError.because("reading.not_a_side", text=quoted(tenth))
    return Board(cells, side_of(tenth, given), marks=marks[:9])


# ---- Lists, tuples and arrays -------------------------------------------------------------------


def _is_list(value: object) -> bool:
    """Say whether the value is a list, a tuple or an array, such as NumPy's."""
    if isinstance(value, str | bytes | bytearray | memoryview):
        return False
    return isinstance(value, Sequence) or bool(getattr(value, "ndim", 0))


def _in_list(board: Any, given: Marks) -> Board:
    """Return the board of nine cells, three rows or one text, which the side to move may follow."""
    items = board.tolist() if hasattr(board, "tolist") else board
    if len(items) in (9, 10):
        return _board_of([_as_text(item) for item in items], given)
    if len(items) == 1 and isinstance(items[0], str):
        return read_board(_spaces_as_dots(items[0]), given)
    if len(items) not in (3, 4):
        raise InvalidPositionError.because("reading.list", count=len(items))
    marks: list[object] = []
    for row in items[:3]:
        cells = row if _is_list(row) else _cells_of_row(_spaces_as_dots(_as_text(row)), width=3)
        if len(cells) != 3:
            raise InvalidPositionError.because("reading.count")
        marks.extend(cells)
    return _in_list([*marks, *items[3:]], given)


def _as_text(value: object) -> str:
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        return str(int(value))  # an enum's member too
    if _is_list(value):
        raise InvalidPositionError.because("reading.count")
    return in_plain_characters(value if isinstance(value, str) else str(value))


# ---- Text ---------------------------------------------------------------------------------------


def _unquoted(in_quotes: re.Match[str]) -> str:
    inside = in_quotes[0][1:-1]
    return "null" if inside in ("", " ") else _spaces_as_dots(inside)


def _spaces_as_dots(text: str) -> str:
    """Return quoted rows with a dot for each empty cell: `XO ` gives `XO.`, and so does `X O  `."""
    rows = text.split("/")
    if not re.fullmatch("[XOxo /]+", text) or len({len(row) for row in rows}) > 1:
        return text
    if all(re.fullmatch(". . . ?", row) for row in rows):  # with a space after each cell
        rows = [row[::2] for row in rows]
    return "/".join(rows).replace(" ", ".") if len(rows[0]) in (3, 9) else text


def _in_text(text: str, given: Marks) -> Board:
    """Return the board of a text with no quotes, which may end with the side and a last field."""
    if order := re.search(_ORDER, text):
        last_field = ",".join(re.findall(r"\w\d", order[1].lower()))
        return _in_text(text[: order.start()], given)._replace(last_field=last_field)
    said = re.search(SIDE_IN_WORDS, text)
    if said and said.start() and not text[said.end() :].strip(". \t\n"):
        return _in_text(text[: said.start() - 1], given).with_side((said[1] or said[2]).upper())
    if one_list := re.fullmatch(rf"[\s\[({{]*{_INNERMOST_BRACKETS}[\s\])}},;]*", text):
        return _in_text(re.sub(r" *\n *", " ", one_list[1]), given)
    if marks := _nine_cells(text):
        return _board_of(marks, given)
    for pattern in _SIDE_AT_THE_END:
        side = re.search(pattern, text)
        if side and (marks := _nine_cells(text[: side.start()])):
            blanks = BLANKS.keys() & map(plain_mark, marks)
            if "" in blanks and len(blanks) > 1:  # or is it the last cell, after a doubled comma?
                raise InvalidPositionError.because("reading.doubled")
            return _board_of([*marks, side[1]], given)
    raise _why_it_is_no_board(text)


def _nine_cells(text: str) -> list[str]:
    """Return the marks of a text that is one row of nine, three of three or nine of one, or []."""
    rows = _rows(text)
    if len(rows) not in (1, 3):
        return rows if len(rows) == 9 else []
    table = [_cells_of_row(row, width=9 // len(rows)) for row in rows]
    marks = [mark for row in table for mark in row]
    return marks if all(table) and not _may_end_with_the_side(marks, rows) else []


def _rows(text: str) -> list[str]:
    """Return the rows of a list in code, of a drawing, or of one line."""
    if re.search(r"[\[\](){}]", text):
        has_words_outside = re.search(WORD, re.sub(_INNERMOST_BRACKETS, "", text))
        rows = re.findall(_INNERMOST_BRACKETS, re.sub(r" *\n *", " ", text))
        if has_words_outside:
            return []
        return _rows(rows[0]) if len(rows) == 1 else rows
    words = re.findall(WORD, text)
    if [len(word) for word in words] in ([9], [3, 3, 3]):
        return words
    lines = [line for line in text.split("\n") if line.strip() or line.count("\t") > 1]
    if len(lines) != 1:
        return words if lines == words else _without_coordinates(_without_rules(lines))
    for separator in ("/", *SEPARATORS):
        if lines[0].count(separator) == 2:
            return re.split(f" ?{re.escape(separator)} ?", lines[0])
    return lines


def _cells_of_row(row: str, width: int) -> list[str]:
    """Return the marks of a row that has `width` cells, perhaps between borders, or else []."""
    readings = [row]
    if bordered := re.fullmatch(r"\s*\|(( *).*?( *))\|\s*", row):
        # `| X |` may be a middle cell between two empty ones, but `| X     |` is a whole row.
        is_centred = abs(len(bordered[2]) - len(bordered[3])) < 2 or bordered[1].isspace()
        readings = [bordered[1], row] if is_centred or "|" in bordered[1] else [bordered[1]]
    for text in readings:
        if separator := next((one for one in SEPARATORS if text.count(one) >= width - 1), None):
            marks = text.split(separator)
            if marks[0].strip() and not "".join(marks[width:]).strip():
                del marks[width:]  # a spreadsheet pads its rows, and a loop may print a last comma
        else:
            words = text.split("/") if text.count("/") == 8 else text.split()
            marks = list(words[0]) if len(words) == 1 else words
        if len(marks) == width and not any(re.search(r"\S\s+\S|[|,;]", mark) for mark in marks):
            return marks
    return []


def _may_end_with_the_side(marks: Sequence[str], rows: Sequence[str]) -> bool:
    """Say whether uneven spaces may hide an empty cell, so that the ninth mark is the side."""
    *_, before, last = marks
    if not last.strip() or any(plain_mark(mark) not in ("", *PIECES) for mark in marks):
        return False  # a board that writes its empty cells would have written this one
    if re.search(r"[|,;\t]", rows[-1].strip("| ")) or not before.strip():  # as in `X,, O`
        usual = len(before) - len(before.lstrip()) if before.strip() else (len(before) + 1) // 2
        return len(last) - len(last.lstrip()) > usual
    if not any(" " in row.strip() for row in rows):
        return False
    if len(rows) == 3:
        return len({re.sub(r"\S", "#", row.rstrip()) for row in rows}) > 1
    indent, *gaps = re.split(WORD, rows[0])[:9]
    in_rows, between_rows = {*gaps[0:2], *gaps[3:5], *gaps[6:8]}, {*gaps[2::3]}
    return len(indent) > 1 or len(in_rows) > 1 or len(between_rows) > 1


def _why_it_is_no_board(text: str) -> InvalidPositionError:
    """Return the error that best tells why nine cells could not be counted."""
    signs = re.sub(r"(?i)none|null|empty|[\s/|,;]", "", text)
    if stray := re.search(r"(?i)[^-._xobe0-9+=:\[\](){}─-╿]", signs):
        return InvalidPositionError.because("position.character", character=quoted(stray[0]))
    if "0" in signs and re.search("(?i)[xo]", signs):
        return InvalidPositionError.because("position.zero")
    shows_every_cell = re.search("[-._]", text) or not re.search(r"[\s|,;]", text)
    if not (shows_every_cell and re.fullmatch("(?i)[-._xo]*", signs)) or "\n" in text.strip():
        return InvalidPositionError.because("reading.count")
    count = len(signs) - bool(re.search(r"(?i)\S{2} [xo]\s*\Z", text))  # less the side to move
    key = "position.rows" if count == 9 else "position.length"
    return InvalidPositionError.because(key, count=count)


# ---- Drawings -----------------------------------------------------------------------------------


def is_rule(line: str) -> bool:
    """Say whether the line is a horizontal rule. Three single dashes may be empty cells instead."""
    if not re.fullmatch(r"[-_=+|:─-╿\s]+", line):
        return False
    strokes = len(re.findall("[-_]", line))
    return bool(strokes > 3 or (strokes and "+" in line) or re.search("[=─-╿]", line))


def _without_rules(lines: list[str]) -> list[str]:
    """Return a drawing's rows, without its rules or the coordinates above them."""
    unruled = [line for line in lines if not is_rule(line)]
    if len(unruled) > 3 and "".join(re.findall(WORD, unruled[0])).lower() in _COORDINATES:
        lines = lines[lines.index(unruled[0]) + 1 :]
    if len(lines) == 5 and all(re.fullmatch(r"[-_|\s]*[-_][|\s]*", one) for one in lines[1::2]):
        return lines[::2]
    bands = [list(band) for ruled, band in groupby(lines, is_rule) if not ruled]
    if [len(band) for band in bands] == [1, 3] and not re.search(WORD, bands[0][0]):
        del bands[0]  # a Markdown table must have a header, if only an empty one
    elif len(bands) == 3:  # lines with no mark may be there only to make the cells taller
        bands = [[line for line in band if re.search(WORD, line)] or band[:1] for band in bands]
    rows = [line for band in bands for line in band]
    return rows if len(rows) == 3 else []


def _without_coordinates(rows: list[str]) -> list[str]:
    """Return a drawing's rows without the coordinate at the left of each, if they have one."""
    found = [one for row in rows if (one := re.fullmatch(r"[ |]*(\w)([\s|,;:].*)", row))]
    coordinates = "".join(row[1].lower() for row in found)
    are_cells = coordinates == "012" and all(_cells_of_row(row, width=3) for row in rows)
    if coordinates not in _COORDINATES or are_cells:
        return rows
    rests = [row[2].removeprefix(":") for row in found]
    for separator in SEPARATORS:
        if all(rest.count(separator) == 3 and rest.lstrip(" ")[0] == separator for rest in rests):
            return [rest.partition(separator)[2] for rest in rests]
    return rests
