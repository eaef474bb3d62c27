"""Reads a table, such as a CSV file: finds its header row, and yields a board for each data row."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from tateti.parsing.board import SEPARATORS, Board, is_rule
from tateti.parsing.marks import PIECES, Marks, is_cell, plain_mark
from tateti.reading.columns import SAMPLE, Columns, ColumnsError
from tateti.reading.found import DoubtfulFileError, Found, Request, is_board
from tateti.reading.lines import Line, Lines, is_comment, is_empty, starts_brackets
from tateti.reading.names import is_named_header

_MOST_LINES = 100  # A row may span this many lines if it has line breaks inside quotes.
_SPACES = " "  # This separator stands for any run of white space.


class Header(NamedTuple):
    """A header row's line number, column names and separator. Default names are "1", "2", etc."""

    line: int
    names: list[str]
    separator: str


def _fields(text: str, separator: str) -> list[str]:
    """Split a row into its fields. Return [] if it is not valid CSV, as with an unclosed quote."""
    if separator == _SPACES:
        return text.split()
    try:
        return next(csv.reader([text], delimiter=separator, strict=True))
    except csv.Error:
        return []


def _splits(text: str) -> list[tuple[str, list[str]]]:
    """Return (separator, fields) for each separator that splits the line, most fields first.

    White space comes last and needs nine fields, or else a two-word title would be a header.
    """
    splits = [(one, _fields(text, one)) for one in (*SEPARATORS, _SPACES)]
    parted = [(one, fields) for one, fields in splits if len(fields) > (8 if one == _SPACES else 1)]
    return sorted(parted, key=lambda split: (split[0] == _SPACES, -len(split[1])))


def holds_cells(text: str, marks: Marks) -> bool:
    """Say whether the line is a board, or is a row that has a board among its fields."""
    for _, fields in _splits(text):
        cells = [mark for mark in map(plain_mark, fields) if is_cell(mark, marks)]
        if len(cells) >= 9 and (PIECES.keys() & cells or "" not in cells):
            return True
        threes = [fields[start : start + 3] for start in range(len(fields) - 2)]
        if any(is_board(part, marks) for part in [*([field] for field in fields), *threes]):
            return True
    return is_board(text, marks)


def looks_like_header(text: str, request: Request) -> bool:
    """Say whether the line names a board's columns, is all letters, or has nine distinct names."""
    for separator, names in _splits(text):
        are_numbers = "".join(map(plain_mark, names)).isdecimal()
        are_names = are_numbers or not (separator == _SPACES or holds_cells(text, request.marks))
        has_nine_names = len(set(names)) >= 9 and are_names
        if has_nine_names or is_named_header(names, request.columns):
            return True
        if _are_letters([*map(plain_mark, names)], request.marks):
            return True
    return False


def _are_letters(names: list[str], marks: Marks) -> bool:
    """Say whether `names` are distinct letters, like `X,y`, other than cell marks or `a,b,c`."""
    are_letters = all(len(name) == 1 and name.isalpha() for name in names)
    are_cells = all(is_cell(name, marks) for name in names)
    return are_letters and len({*names}) == len(names) and not are_cells and names != [*"abc"]


def header_among(headings: Sequence[Line], row: Line, request: Request) -> Header | None:
    """Return the header among `headings`, the lines above `row`, or None if this is not a table.

    Prefer a line naming the board's columns, then one as wide as `row`, then numbers if requested.
    """
    if starts_brackets(row.text):
        return None
    for number, text in reversed(headings):
        for separator, names in _splits(text.removeprefix("# ")) or [("|", [text])]:
            # NumPy writes its header as a comment, but so may anyone write "# board, as printed".
            fits = not is_comment(text) or len(names) == len(_fields(row.text, separator))
            if fits and is_named_header(names, request.columns):
                return Header(number, names, separator)
    for separator, fields in _splits(row.text):
        for number, text in headings:
            names = _fields(text, separator)
            is_padded_title = not "".join(names[1:]).strip()
            if len(names) == len(fields) and not (is_padded_title or is_comment(text)):
                return Header(number, names, separator)
    if not (request.columns and row.text):
        return None
    separator, fields = next(iter(_splits(row.text)), (_SPACES, row.text.split()))
    return Header(row.number - 1, [str(column + 1) for column in range(len(fields))], separator)


def boards_in_table(header: Header, lines: Lines, request: Request) -> Iterator[Found]:
    """Consume `lines` and yield a board or error per row. Stop at bad columns or a new header."""
    rows = _rows(header, lines, request)
    first_rows = list(islice(rows, 1 if request.is_live else SAMPLE))
    if not first_rows:
        return
    sample = [fields for _, fields in first_rows if len(fields) == len(header.names)]
    try:
        columns = Columns(header.names, sample, request)
    except ColumnsError as error:
        yield Found(max(header.line, 1), error)
        return
    for line, fields in chain(first_rows, rows):
        found = (
            Found(line.number, columns.board_of(fields))
            if fields
            else line.refused("reading.stray_quote")
        )
        if not isinstance(found.board, Board):
            # Nine distinct fields suggest a header only if each cell has its own column.
            may_be_names = len(columns.board) == 9 or is_named_header(fields, request.columns)
            if may_be_names and looks_like_header(line.text, request):
                yield Found(line.number, DoubtfulFileError.because("reading.second_header"))
                return
        yield found


def _rows(header: Header, lines: Lines, request: Request) -> Iterator[tuple[Line, list[str]]]:
    """Consume `lines` and yield (line, fields). Skip blanks, comments, `|--|` and header copies."""
    for line in lines:
        may_be_markdown = header.separator == "|" and line.number == header.line + 1
        is_a_gap = not line.text.strip(" ") if request.is_conversation else is_empty(line.text)
        if is_a_gap or (may_be_markdown and is_rule(line.text) and "|" in line.text):
            continue
        fields = _fields(line.text, header.separator)
        if not fields and not request.is_conversation:
            fields = _fields_on_more_lines(line, header, lines)
        fits = len(fields) == len(header.names) and any(fields[1:])
        if fields != header.names and (fits or not is_comment(line.text)):
            yield line, fields


def _fields_on_more_lines(first: Line, header: Header, lines: Lines) -> list[str]:
    """Consume `lines` until the row's quote closes. Return its fields, or [] and put them back."""
    taken = []
    for line in islice(lines, _MOST_LINES - 1):
        taken.append(line)
        if '"' not in line.text and len(line.text.split(header.separator)) == len(header.names) > 1:
            break  # This line is a complete row, so the open quote was a mistake.
        if fields := _fields("\n".join(one.text for one in [first, *taken]), header.separator):
            return fields
    lines.put_back(*taken)
    return []
