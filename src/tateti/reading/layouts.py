"""Finds the nine cells in a board's text: on one line, in three rows, or in a drawing.

Spaces and separators make some texts fit more than one layout. So a function here yields the marks
for every way in which its layout fits, which is usually none, and `board.py` compares them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from tateti.errors import InvalidPositionError
from tateti.reading.marks import Marks, has_written_blank, is_cell, is_piece

_CELL_SEPARATORS = "|,;\t/"
_ROW_SEPARATORS = (*_CELL_SEPARATORS, " / ", " | ", ", ", "; ")
_BOXED_ROW = r"\s*\|(?P<inside>[^|]{3,})\|\s*(?P<side>[XxOo]?)\s*"
_MARK = "[-._XxOobBeE0-9]"
_PIECE_OR_SPACE = "[XxOo12 ]"
_TRIMMED_SPACED_ROW = rf"({_PIECE_OR_SPACE} ){{0,2}}[XxOo12]"
_COORDINATES = ("abc", "123", "012")
_LABELLED_ROW = r"[\s|]*(?P<label>\w)(?P<rest>(?: *[|,;:]|\s)(?P<cells>.*))"
UNDERLINED_ROW = r"\s*\|?(_[XxOo_]_\|){2}_[XxOo_]_\|?\s*"


def in_a_line(line: str) -> Iterator[Marks]:
    """Yield the readings of a board on one line, as nine cells or as three rows."""
    flat = list(in_rows([line]))
    yield from flat
    for separator in _ROW_SEPARATORS if flat else (*_ROW_SEPARATORS, None):
        rows = line.split(separator)
        after = [part for part in rows[3:] if part.strip()]
        also_parts_cells = separator and separator.strip(" ") in "".join(rows)
        if len(rows) in (3, 4) and not (also_parts_cells or _is_one_row(rows, separator or " ")):
            yield from with_side(in_rows(rows[:3]), after)


def with_side(readings: Iterable[Marks], side: list[str]) -> Iterator[Marks]:
    """Yield each reading with `side` added, unless it would then have two sides to move."""
    return (marks + side for marks in readings if len(marks + side) <= 10)


def _is_one_row(parts: list[str], separator: str) -> bool:
    """Say whether the parts are the padded cells of one row, as in ` X | O | X `.

    They could otherwise pass for three rows that have spaces for their empty cells.
    """
    padded_cell = r"\s*\S?\s*" if "|" in separator else r" . "
    return "/" not in separator and all(re.fullmatch(padded_cell, part) for part in parts[:3])


def in_rows(rows: Sequence[str]) -> Iterator[Marks]:
    """Yield the readings of three rows of three cells, or of one row of nine."""
    boxes = [box for row in rows if (box := re.fullmatch(_BOXED_ROW, row))]
    if len(boxes) == 3 and not any(box["side"] for box in boxes[:2]):
        is_indented = not rows[0].startswith("|")  # so perhaps a blank first cell, and no box
        if not (is_indented and boxes[2]["side"]):
            yield from with_side(_in_a_box([box["inside"] for box in boxes]), [*boxes[2]["side"]])
        may_be_trimmed = all(re.fullmatch(r"( +).\1", box["inside"]) for box in boxes)
        if not (is_indented or may_be_trimmed):
            return
    fields = [marks for sign in _CELL_SEPARATORS for marks in _between_separators(rows, sign)]
    yield from fields or as_words(rows)
    yield from _side_by_side(rows, may_be_indented=all(row.startswith(" ") for row in rows))


def _in_a_box(rows: list[str]) -> Iterator[Marks]:
    """Yield the readings of rows such as `| X O   |`, given without their two borders."""
    yield from as_words(rows)
    yield from _side_by_side(rows, may_be_indented=False)
    if all(row[0] == row[-1] == " " for row in rows):
        yield from _side_by_side([row[1:-1] for row in rows], may_be_indented=False)


def as_words(rows: Sequence[str]) -> Iterator[Marks]:
    """Yield the reading in which white space separates the cells, if it fits."""
    width, words = 9 // len(rows), [row.split() for row in rows]
    marks = [word for row in words for word in row]
    if any(len(row) != width for row in words[:-1]) or len(marks) not in (9, 10):
        return
    parted_by_more = any(separator in mark for mark in marks for separator in _CELL_SEPARATORS)
    if not parted_by_more and not may_hide_a_blank("\n".join(rows)):
        yield marks


def may_hide_a_blank(text: str) -> bool:
    """Say whether nine pieces might be eight pieces, an unseen blank and the side to move.

    The sign of it is that the gaps between them are uneven.
    """
    marks, gaps = re.findall(r"[^/|,;\s]+", text), re.split(r"[^/|,;\s]+", text)[1:-1]
    if len(marks) != 9 or not all(map(is_piece, marks)):
        return False
    within_rows = {gap for number, gap in enumerate(gaps) if number % 3 != 2}
    is_uneven = len(within_rows) > 1 or gaps[2] != gaps[5]
    return is_uneven and any(re.search(r"[/|,;\t\n] *[/|,;\t\n]|  ", gap) for gap in gaps)


def _side_by_side(rows: Sequence[str], may_be_indented: bool) -> Iterator[Marks]:
    """Yield the readings in which each cell is one character.

    A space is an empty cell only if every row has its exact width. Raises InvalidPositionError if
    the rows could also be wider ones that have lost their last spaces.
    """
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


def _between_separators(rows: Sequence[str], separator: str) -> Iterator[Marks]:
    """Yield the readings in which `separator` stands between the cells, as in a spreadsheet.

    A field with nothing in it is an empty cell, or else a border or a margin beside the board.
    """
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
            yield from _unless_separator_is_doubled(cells + after)


def _with_side_apart(table: list[list[str]], separator: str) -> list[str]:
    """Return the last row, with the side to move in a field of its own.

    It may have been written in the last cell's field, after a space.
    """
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
    """Count the spaces at the start of a field."""
    return len(field) - len(field.lstrip())


def _usual_padding(fields: list[str]) -> int:
    """Return how many spaces come before a piece. With no piece, judge by the blanks' width."""
    of_blanks = (max(map(len, fields)) + 1) // 2 if fields else 0
    return max((_padding(field) for field in fields if field.strip()), default=of_blanks)


def _first_columns(table: list[list[str]], separator: str, width: int) -> Sequence[int]:
    """Return the columns in which the board could begin, if there are more than it needs."""
    spare = len(table[0]) - width
    if separator == "|" and spare >= 2 and not table[0][0].strip():
        return [1]  # a border on each side
    if len(table) == 1 and spare == 1 and is_piece(table[0][-1]):
        return [0]  # the tenth field is the side to move
    return range(spare + 1)


def _unless_separator_is_doubled(marks: Marks) -> Iterator[Marks]:
    """Yield the marks, unless their one empty field may be a separator typed twice.

    `X,,O,.,.,.,.,.,.,X` is either nine cells and the side to move, or nine cells and a slip, so it
    raises InvalidPositionError. An empty first field is only an indent, and yields nothing.
    """
    empty = [cell for cell, mark in enumerate(marks) if not mark.strip()]
    if not (len(marks) == 10 and len(empty) == 1 and has_written_blank(marks[:9])):
        yield marks
    elif not is_piece(marks[9]) or not all(map(is_cell, marks)):
        yield marks  # `read_marks` will name the wrong mark
    elif empty != [0]:
        raise InvalidPositionError.because("reading.doubled")


def in_a_drawing(text: str) -> Iterator[Marks]:
    """Yield the readings of a board on several lines, perhaps with the side to move under it."""
    lines = text.split("\n")
    if is_rule(lines[-1][:-2]) and is_piece(lines[-1][-2:]):
        lines[-1:] = [lines[-1][:-2], lines[-1][-1]]
    visible = [line for line in lines if line.strip()]
    with_blank_rows = [line for line in lines if line.strip() or _is_blank_row(line)]
    for kept in [visible] if visible == with_blank_rows else [visible, with_blank_rows]:
        for rows in _rows(kept):
            yield from in_rows(rows)
        if kept and is_piece(side := kept[-1].rstrip(",;")):
            for rows in _rows(kept[:-1]):
                yield from with_side(in_rows(rows), [side])


def _rows(lines: list[str]) -> Iterator[list[str]]:
    """Yield a drawing's three rows without its rules, and again without any row labels."""
    if len(lines) >= 3 and all(re.fullmatch(UNDERLINED_ROW, line) for line in lines[-3:-1]):
        lines = [line for line in lines[:-3] if not is_rule(line)] + [
            line.replace("_", " ") for line in lines[-3:]
        ]
    unruled = [line for line in lines if not is_rule(line)]
    if len(unruled) > 3 and coordinates(unruled[0]):
        lines = lines[lines.index(unruled[0]) + 1 :]
    rows = lines[::2] if has_dashed_rules(lines) else _rows_between_rules(lines)
    if len(rows) == 3:
        yield rows
        labelled = [found for row in rows if (found := re.fullmatch(_LABELLED_ROW, row))]
        if "".join(row["label"].lower() for row in labelled) in _COORDINATES:
            has_borders = all(row["rest"].count("|") == 4 for row in labelled)
            yield [row["rest"] if has_borders else row["cells"] for row in labelled]


def _rows_between_rules(lines: list[str]) -> list[str]:
    """Return the rows between the rules, leaving out lines that only make the board taller."""
    bands = [list(band) for ruled, band in groupby(lines, is_rule) if not ruled]
    if [len(band) for band in bands] == [1, 3] and shows_no_cell(bands[0][0]):
        return bands[1]  # a Markdown table must have a header, if only an empty one
    if len(bands) == 3:
        bands = [[line for line in band if not shows_no_cell(line)] or band[:1] for band in bands]
    return [line for band in bands for line in band]


def is_rule(line: str) -> bool:
    """Say whether the line is a horizontal rule, such as `---+---+---`.

    Three single dashes are not one, since they may be a row of empty cells.
    """
    if not re.fullmatch(r"[-_=+|:─-╿\s]+", line):
        return False
    strokes = len(re.findall("[-_]", line))
    return bool(strokes > 3 or (strokes and "+" in line) or re.search("[=─-╿]", line))


def _is_blank_row(line: str) -> bool:
    """Say whether the line is only white space, and yet as wide as a row."""
    return bool(re.fullmatch(r" {3}| {5,6}| *\t *\t *", line))


def shows_no_cell(line: str) -> bool:
    """Say whether the line has nothing but separators, quotes and spaces."""
    return not line.strip("|,;\t \"'")


def coordinates(line: str) -> str | None:
    """Return "abc", "123" or "012" if the line could name the columns so, or else None."""
    names = re.sub(r"[\s|,;]", "", line.lower())
    if names not in _COORDINATES:
        return None
    is_parted = len(re.findall(r"\w+", line)) == 3
    return names if is_parted or names == "abc" else None


def has_dashed_rules(lines: list[str]) -> bool:
    """Say whether lines such as `---` or `-|-|-` stand between the three rows of each board."""
    between = [line for number, line in enumerate(lines) if number % 5 in (1, 3)]
    dashes = r"[|\s]*([-_][|\s]*){3}"
    return len(lines) % 5 == 0 and all(re.fullmatch(dashes, line) for line in between)
