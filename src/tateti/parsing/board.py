"""Finds the nine cells of a board, in whichever form it is written.

There is one rule: the cells must be countable. So a space is an empty cell only between two
separators or inside quotes, where it cannot be mistaken for a gap.
"""

import numbers
import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from tateti.errors import InvalidPositionError, quoted
from tateti.parsing.marks import (
    BLANKS,
    PIECES,
    USUAL_MARKS,
    Marks,
    in_plain_characters,
    is_number,
    plain_mark,
)

SEPARATORS = "|,;\t"  # between cells, or between the fields of a table
SIDE_IN_WORDS = re.compile(
    r"\b([XO])(?: to move| to play| moves|'s turn)\b"
    r"|\b(?:turno(?: de|:)?|juega|mueve|(?:le )?toca(?: a)?) ([XO])\b",
    re.IGNORECASE,
)
WORD = r"[^\s/|,;\[\](){}]+"  # a mark, or several side by side

_LONGEST = 2000  # characters
_NOTATION = re.compile(r"([.XO]{3})/([.XO]{3})/([.XO]{3})(?: ([XO]))?")
_NOTATION_PIECES = bytes.maketrans(b".XO", bytes([0, 1, 2]))
_CODE_AROUND = r"\A[\w\s\[\]*:]*=(?!;|,)|\b[\w.]{2,}(?=\([\[(\"'])|,\s*dtype=[^)]*"
_INNERMOST_BRACKETS = r"[\[({]([^\[\](){}]*)[\])}]"
_SIDE_AT_THE_END = (rf"\s({WORD})\s*\Z", rf"[,;|/] *({WORD})\s*\Z", r"([XOxo])\s*\Z")


class WrittenCells(NamedTuple):
    """A board's nine marks, and the side to move or "", as `plain_mark` spells them."""

    marks: tuple[str, ...]
    side: str = ""

    def with_side(self, side: str, meaning: Marks = USUAL_MARKS) -> "WrittenCells":
        """Return the board with `side` to move. Raises InvalidPositionError if it has the other."""
        if self.side and not meaning.side(self.side):
            return self  # `split_board` will say that it is no side
        if self.side and meaning.side(self.side) != meaning.side(side):
            raise InvalidPositionError.because("reading.two_sides")
        return self._replace(side=side)


def read_board(board: object) -> tuple[bytes, int | None]:
    """Return the nine cells of a text or a list, and the side to move if it names one.

    Raises InvalidPositionError, with the cause, if it is no board.
    """
    if isinstance(board, str) and (usual := _NOTATION.fullmatch(board)):  # a short cut, for speed
        cells = "".join(usual.groups()[:3]).encode().translate(_NOTATION_PIECES)
        return cells, PIECES[usual[4].lower()] if usual[4] else None
    written = split_board(board)
    return USUAL_MARKS.cells(written.marks), PIECES.get(written.side)


def split_board(board: object, meaning: Marks = USUAL_MARKS) -> WrittenCells:
    """Return the marks of a text or a list, and check that they mean a board.

    Raises InvalidPositionError, with the cause, if they do not.
    """
    if isinstance(board, str):
        written = _in_text(in_plain_characters(board), meaning)
    elif _is_list(board):
        written = _in_list(_items(board), meaning)
    else:
        raise TypeError(f"a position is a str or a list, not {type(board).__name__}")
    meaning.cells(written.marks)
    # A number after the cells is as likely to be a result or a move, so only a header can tell.
    if written.side and (is_number(written.side) or not meaning.side(written.side)):
        raise InvalidPositionError.because("reading.not_a_side", text=quoted(written.side))
    return written


def _written(marks: Sequence[str]) -> WrittenCells:
    """Return nine marks, and perhaps a tenth for the side to move, in their plain spelling."""
    plain = tuple(map(plain_mark, marks))
    return WrittenCells(plain[:9], *plain[9:])


# ---- Lists, tuples and arrays -------------------------------------------------------------------


def _is_list(value: object) -> bool:
    """Say whether the value is a list, a tuple or an array, such as NumPy's."""
    if isinstance(value, str | bytes | bytearray | memoryview):
        return False
    return isinstance(value, Sequence) or bool(getattr(value, "ndim", 0))


def _items(board: object) -> Sequence[object]:
    items = board.tolist() if hasattr(board, "tolist") else board
    if not isinstance(items, Sequence):
        raise TypeError(f"a position is a str or a list, not {type(board).__name__}")
    return items


def _in_list(items: Sequence[object], meaning: Marks) -> WrittenCells:
    """Return the marks in nine cells, three rows or one text, which the side to move may follow."""
    if len(items) in (9, 10):
        return _written([_mark(item) for item in items])
    if len(items) == 1 and isinstance(items[0], str):
        return _in_text(_spaces_as_dots(in_plain_characters(items[0])), meaning)
    if len(items) not in (3, 4):
        raise InvalidPositionError.because("reading.list", count=len(items))
    marks = []
    for row in items[:3]:
        if _is_list(row):
            cells = [_mark(cell) for cell in _items(row)[:4]]
        else:
            cells = _in_rows([_spaces_as_dots(in_plain_characters(_mark(row)))], width=3)
        if len(cells) != 3:
            raise InvalidPositionError.because("reading.count")
        marks += cells
    return _written([*marks, *map(_mark, items[3:])])


def _mark(value: object) -> str:
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        return str(int(value))  # an enum's member too
    if _is_list(value):
        raise InvalidPositionError.because("reading.count")
    return value if isinstance(value, str) else str(value)


# ---- Text ---------------------------------------------------------------------------------------


def _in_text(text: str, meaning: Marks) -> WrittenCells:
    if len(text) > _LONGEST:
        raise InvalidPositionError.because("reading.too_long", limit=_LONGEST)
    said = SIDE_IN_WORDS.search(text)
    if said and said.start() and not text[said.end() :].strip(". \t\n"):
        side = plain_mark(said[1] or said[2])
        return _in_text(text[: said.start() - 1], meaning).with_side(side, meaning)
    text = re.sub(r""""[^"]*"|'[^']*'""", _unquoted, without_code(text))
    marks = _cells_and_side(text)
    if not marks:
        raise _why_it_is_no_board(text)
    return _written(marks)


def without_code(text: str) -> str:
    """Return the text without the code around a list, such as `int b[3][3] =` or `array`."""
    return re.sub(_CODE_AROUND, "", text) if re.search(r"[=(]", text) else text


def _unquoted(in_quotes: re.Match[str]) -> str:
    inside = in_quotes[0][1:-1]
    return _spaces_as_dots(inside) if inside.strip() or len(inside) > 1 else "null"


def _spaces_as_dots(text: str) -> str:
    """Write a dot for each space that is an empty cell, in rows whose exact width is known."""
    rows = text.split("/")
    if not re.fullmatch("[XOxo /]+", text) or len({len(row) for row in rows}) > 1:
        return text
    if all(re.fullmatch(". . . ?", row) for row in rows):  # with a space after each cell
        rows = [row[::2] for row in rows]
    return "/".join(rows).replace(" ", ".") if len(rows[0]) in (3, 9) else text


def _cells_and_side(text: str) -> list[str]:
    """Return nine marks, or nine and the side to move, or none if the text comes to neither."""
    if marks := _nine_cells(text):
        return marks
    for pattern in _SIDE_AT_THE_END:
        side = re.search(pattern, text)
        marks = _nine_cells(text[: side.start()]) if side else []
        if side and len(marks) == 9:
            blanks = {plain_mark(mark) for mark in marks} & {*BLANKS}
            if "" in blanks and len(blanks) > 1:  # or is it the last cell, after a doubled comma?
                raise InvalidPositionError.because("reading.doubled")
            return [*marks, side[1]]
    return []


def _nine_cells(text: str) -> list[str]:
    if re.search(r"[\[\](){}]", text):
        return _in_brackets(text)
    words = re.findall(WORD, text)
    if [len(word) for word in words] in ([9], [3, 3, 3]):
        return list("".join(words))
    lines = [line for line in text.split("\n") if line.strip() or line.count("\t") > 1]
    if len(lines) == 9 and all(
        len(re.findall(WORD, line)) == 1 for line in lines
    ):  # a cell on each line
        return _in_rows([" ".join(words)], width=9)
    rows = _rows_of_a_line(lines[0]) if len(lines) == 1 else _rows_of_a_drawing(lines)
    if len(rows) == 3:
        return _in_rows(rows, width=3)
    return _in_rows(lines, width=9) if len(lines) == 1 else []


def _in_brackets(text: str) -> list[str]:
    """Return the marks of a list in code, with brackets around the whole, each row or each cell."""
    if re.search(WORD, re.sub(_INNERMOST_BRACKETS, "", text)):
        return []
    groups = [re.sub(r" *\n *", " ", inside) for inside in re.findall(_INNERMOST_BRACKETS, text)]
    if len(groups) == 1:
        return _cells_and_side(groups[0])
    if len(groups) == 3:
        return _in_rows(groups, width=3)
    return groups if len(groups) == 9 else []


def _rows_of_a_line(line: str) -> list[str]:
    for separator in ("/", *SEPARATORS):
        if line.count(separator) == 2:
            return re.split(f" ?{re.escape(separator)} ?", line)
    return []


def _in_rows(rows: Sequence[str], width: int) -> list[str]:
    """Return the marks of rows that each have `width` cells, or none if they have not."""
    for separator in SEPARATORS:
        if all(row.count(separator) >= width - 1 for row in rows):
            return _between_separators(rows, separator, width)
    marks: list[str] = []
    for row in rows:
        words = row.replace("/", " ").split()
        cells = list(words[0]) if len(words) == 1 else words
        if len(cells) != width or re.search("[|,;]", row):
            return []
        marks += cells
    return [] if _may_hide_a_blank(marks, rows) else marks


def _between_separators(rows: Sequence[str], separator: str, width: int) -> list[str]:
    """Return the fields of the rows, in which a field with nothing in it is an empty cell."""
    table = [row.split(separator) for row in rows]
    if len({len(fields) for fields in table}) > 1:
        return []
    is_blank = [not "".join(column).strip() for column in zip(*table, strict=True)]
    has_borders = separator == "|" and len(is_blank) == width + 2 and is_blank[0]
    start = 1 if has_borders else 0
    spare = is_blank[start + width :]
    if not all(spare) or (spare and is_blank[0] and not has_borders):
        return []  # with blank columns on both sides, we cannot tell where the board begins
    marks = [field for fields in table for field in fields[start : start + width]]
    if any(len(mark.split()) > 1 for mark in marks) or (not spare and _may_be_the_side(marks)):
        return []
    return marks


def _may_be_the_side(fields: Sequence[str]) -> bool:
    """Say whether the last field may be an empty cell and then the side to move, as in `X,, O`."""
    *_, before, last = fields
    has_written_blank = any(plain_mark(field) not in ("", *PIECES) for field in fields)
    if len(fields) < 9 or has_written_blank or not last.strip():
        return False
    usual = len(before) - len(before.lstrip()) if before.strip() else (len(before) + 1) // 2
    return len(last) - len(last.lstrip()) > usual


def _may_hide_a_blank(marks: Sequence[str], rows: Sequence[str]) -> bool:
    """Say whether nine pieces among uneven gaps may be eight, a blank and the side to move."""
    if len(marks) < 9 or not all(mark.lower() in PIECES for mark in marks):
        return False
    if len(rows) == 3:
        return len({re.sub(r"\S", "#", row.rstrip()) for row in rows}) > 1
    indent, *gaps = re.split(WORD, rows[0])[:9]
    return len(indent) > 1 or len({*gaps[0:2], *gaps[3:5], *gaps[6:8]}) > 1 or gaps[2] != gaps[5]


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
    """Say whether the line is a horizontal rule, such as `---+---+---`.

    Three single dashes are not one, since they may be a row of empty cells.
    """
    if not re.fullmatch(r"[-_=+|:─-╿\s]+", line):
        return False
    strokes = len(re.findall("[-_]", line))
    return bool(strokes > 3 or (strokes and "+" in line) or re.search("[=─-╿]", line))


def _rows_of_a_drawing(lines: list[str]) -> list[str]:
    """Return a drawing's rows, without its rules, its box and its coordinates."""
    unruled = [line for line in lines if not is_rule(line)]
    if len(unruled) > 3 and "".join(re.findall(WORD, unruled[0])).lower() in ("abc", "123", "012"):
        lines = lines[lines.index(unruled[0]) + 1 :]
    if len(lines) == 5 and all(re.fullmatch(r"[-_|\s]*[-_][|\s]*", one) for one in lines[1::2]):
        return _without_box(_without_labels(lines[::2]))

    bands = [list(band) for ruled, band in groupby(lines, is_rule) if not ruled]
    if [len(band) for band in bands] == [1, 3] and not re.search(WORD, bands[0][0]):
        del bands[0]  # a Markdown table must have a header, if only an empty one
    elif len(bands) == 3:  # lines with no mark may be there only to make the cells taller
        bands = [[line for line in band if re.search(WORD, line)] or band[:1] for band in bands]
    return _without_box(_without_labels([line for band in bands for line in band]))


def _without_labels(rows: list[str]) -> list[str]:
    """Return the rows without the coordinate at the left of each, if they have one."""
    labelled = [found for row in rows if (found := re.fullmatch(r"[ |]*(\w)([\s|,;:].*)", row))]
    labels = "".join(row[1].lower() for row in labelled)
    if len(rows) != 3 or labels not in ("abc", "123", "012"):
        return rows
    if labels == "012" and _in_rows(rows, width=3):  # they are the first column's own marks
        return rows
    rests = [row[2].removeprefix(":") for row in labelled]
    for separator in SEPARATORS:
        if all(rest.count(separator) == 3 and rest.lstrip(" ")[0] == separator for rest in rests):
            return [rest.partition(separator)[2] for rest in rests]
    return rests


def _without_box(rows: list[str]) -> list[str]:
    """Return rows such as `| X . O |` without their borders. `| X |` is three cells as it is."""
    insides = [found[1] for row in rows if (found := re.fullmatch(r"\s*\|([^|]*)\|\s*", row))]
    is_middle_column = all(re.fullmatch(r"( *)\S*\1| *", inside) for inside in insides)
    is_glued = any(len(inside.strip()) == 3 for inside in insides)
    return insides if len(insides) == len(rows) and (is_glued or not is_middle_column) else rows
