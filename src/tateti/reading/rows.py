"""Cells between separators, as spreadsheets write them and as boards are drawn.

Where the cells are in one line of nine, or in three rows of three.

Each function gives the marks of every way in which its layout fits, which is usually none.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from tateti.errors import InvalidPositionError
from tateti.reading.marks import Marks, has_written_blank, is_cell, is_piece

# ---- Cells between separators, as spreadsheets write them and as boards are drawn.


def between_separators(rows: Sequence[str], separator: str) -> Iterator[Marks]:
    """A field with nothing in it is a blank, or a border or a margin beside the board."""
    width, table = 9 // len(rows), [row.split(separator) for row in rows]
    if min(map(len, table)) < width or len(table[0]) != len(table[len(table) // 2]):
        return
    table = [*table[:-1], _with_side_apart(table, separator)]
    for start in _first_columns(table, separator, width):
        cells = [cell for row in table for cell in row[start : start + width]]
        beside = [row[:start] + row[start + width :] for row in table[:-1]] + [table[-1][:start]]
        after = [field for field in table[-1][start + width :] if field.strip()]
        fits = len(cells) == 9 and len(after) < 2 and len(table[-1]) <= len(table[0]) + len(after)
        if fits and not any(field.strip() for fields in beside for field in fields):
            yield from _unless_a_slip(cells + after)


def _with_side_apart(table: list[list[str]], separator: str) -> list[str]:
    """The last row. A side to move may share its last field, after a space."""
    *fields, last = table[-1]
    if len(words := last.split()) == 2 and is_piece(words[1]):
        return [*fields, *words]
    earlier = [field for row in [*table[:-1], fields] for field in row[1:]]
    may_be_a_cell = len(table[-1]) == len(table[0]) and len(table[0]) - 9 // len(table) < 2
    if not (may_be_a_cell and is_piece(last)) or has_written_blank(fields + earlier):
        return table[-1]
    extra_spaces = _padding(last) - _usual_padding(earlier)
    may_be_untidy = extra_spaces == 1 and separator == "|" and _padding(last) < 2
    if may_be_untidy and "" not in earlier:
        raise InvalidPositionError.because("reading.ambiguous")
    return [*fields, "", last] if extra_spaces > 0 else table[-1]


def _padding(field: str) -> int:
    return len(field) - len(field.lstrip())


def _usual_padding(fields: list[str]) -> int:
    """The spaces before a piece. Where there are only blanks, they tell as much as they can."""
    of_blanks = (max(map(len, fields)) + 1) // 2 if fields else 0
    return max((_padding(field) for field in fields if field.strip()), default=of_blanks)


def _first_columns(table: list[list[str]], separator: str, width: int) -> Sequence[int]:
    spare = len(table[0]) - width
    if separator == "|" and spare >= 2 and not table[0][0].strip():
        return [1]  # a border on each side
    if len(table) == 1 and spare == 1 and is_piece(table[0][-1]):
        return [0]  # the tenth field is the side to move
    return range(spare + 1)


def _unless_a_slip(marks: Marks) -> Iterator[Marks]:
    """Among written blanks, one empty field and a side may be a separator too many, and nine cells.

    At the very start, that is an indented line.
    """
    empty = [cell for cell, mark in enumerate(marks) if not mark.strip()]
    if not (len(marks) == 10 and len(empty) == 1 and has_written_blank(marks[:9])):
        yield marks
    elif not is_piece(marks[9]) or not all(map(is_cell, marks)):
        yield marks  # to be refused for what it holds
    elif empty != [0]:
        raise InvalidPositionError.because("reading.doubled")


# ---- Where the cells are in one line of nine, or in three rows of three.


_CELL_SEPARATORS = "|,;\t/"
_ROW_SEPARATORS = (*_CELL_SEPARATORS, " / ", " | ", ", ", "; ")
_BOXED_ROW = r"\s*\|(?P<inside>[^|]{3,})\|\s*(?P<side>[XxOo]?)\s*"
_MARK = "[-._XxOobB0-9]"
_PIECE_OR_SPACE = "[XxOo12 ]"
_TRIMMED_SPACED_ROW = rf"({_PIECE_OR_SPACE} ){{0,2}}[XxOo12]"


def in_a_line(line: str) -> Iterator[Marks]:
    flat = list(in_rows([line]))
    yield from flat
    for separator in _ROW_SEPARATORS if flat else (*_ROW_SEPARATORS, None):
        rows = line.split(separator)
        after = [part for part in rows[3:] if part.strip()]
        also_parts_cells = separator and separator.strip(" ") in "".join(rows)
        if len(rows) in (3, 4) and not (also_parts_cells or _is_one_row(rows, separator or " ")):
            yield from with_side(in_rows(rows[:3]), after)


def with_side(readings: Iterable[Marks], side: list[str]) -> Iterator[Marks]:
    return (marks + side for marks in readings if len(marks + side) <= 10)


def _is_one_row(parts: list[str], separator: str) -> bool:
    """` X | O | X ` is a row with padded cells, not three rows with spaces for blanks."""
    padded_cell = r"\s*\S?\s*" if "|" in separator else r" . "
    return "/" not in separator and all(re.fullmatch(padded_cell, part) for part in parts[:3])


def in_rows(rows: Sequence[str]) -> Iterator[Marks]:
    boxes = [box for row in rows if (box := re.fullmatch(_BOXED_ROW, row))]
    if len(boxes) == 3 and not any(box["side"] for box in boxes[:2]):
        is_indented = not rows[0].startswith("|")  # so perhaps a blank first cell, and no box
        if not (is_indented and boxes[2]["side"]):
            yield from with_side(_in_a_box([box["inside"] for box in boxes]), [*boxes[2]["side"]])
        may_be_trimmed = all(re.fullmatch(r"( +).\1", box["inside"]) for box in boxes)
        if not (is_indented or may_be_trimmed):
            return
    fields = [marks for sign in _CELL_SEPARATORS for marks in between_separators(rows, sign)]
    yield from fields or as_words(rows)
    yield from _side_by_side(rows, may_be_indented=all(row.startswith(" ") for row in rows))


def _in_a_box(rows: list[str]) -> Iterator[Marks]:
    """`| X O   |`: borders, but no lines between the cells."""
    yield from as_words(rows)
    yield from _side_by_side(rows, may_be_indented=False)
    if all(row[0] == row[-1] == " " for row in rows):
        yield from _side_by_side([row[1:-1] for row in rows], may_be_indented=False)


def as_words(rows: Sequence[str]) -> Iterator[Marks]:
    width, words = 9 // len(rows), [row.split() for row in rows]
    marks = [word for row in words for word in row]
    if any(len(row) != width for row in words[:-1]) or len(marks) not in (9, 10):
        return
    parted_by_more = any(separator in mark for mark in marks for separator in _CELL_SEPARATORS)
    if not parted_by_more and not may_hide_a_blank("\n".join(rows)):
        yield marks


def may_hide_a_blank(text: str) -> bool:
    """Nine pieces, unevenly parted, may be eight, a blank that does not show, and the side."""
    marks, gaps = re.findall(r"[^/|,;\s]+", text), re.split(r"[^/|,;\s]+", text)[1:-1]
    if len(marks) != 9 or not all(map(is_piece, marks)):
        return False
    within_rows = {gap for number, gap in enumerate(gaps) if number % 3 != 2}
    is_uneven = len(within_rows) > 1 or gaps[2] != gaps[5]
    return is_uneven and any(re.search(r"[/|,;\t\n] *[/|,;\t\n]|  ", gap) for gap in gaps)


def _side_by_side(rows: Sequence[str], may_be_indented: bool) -> Iterator[Marks]:
    """One character a cell. A space is a blank only where every row has its exact width."""
    width, text = 9 // len(rows), "\n".join(rows)
    written = rf"[^\S\n]*{f'({_MARK})' * width}[^\S\n]*"
    layouts = [(written, r"[/|,;]?\s*"), (f"({_PIECE_OR_SPACE})" * width, r"[/|,;\s]")]
    if width == 3 and not may_be_indented:
        layouts.append((" ".join([f"({_PIECE_OR_SPACE})"] * 3), " "))
    if width == 3 and not all(row.startswith("    ") for row in rows):
        layouts.append((f"({_PIECE_OR_SPACE}) " * 3, " ?"))  # C's printf("%c ", cell)
    for row, before_side in layouts:
        pattern = "\n".join([row] * len(rows)) + rf"(?:{before_side}([XxOo])\s*)?"
        if found := re.fullmatch(pattern, text):
            if len(rows[0]) == 3 and all(re.fullmatch(_TRIMMED_SPACED_ROW, row) for row in rows):
                raise InvalidPositionError.because("reading.ambiguous")  # `X O` is X.O, or XO.
            yield [mark for mark in found.groups() if mark]
            if width == 9 and len(text) == 11 and text[3] == text[7] == " ":
                yield [*text[:3], *text[4:7], *text[8:]]  # three rows with a space between
