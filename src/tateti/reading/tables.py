"""Reads a table: finds its header and its separator, and gives a board for each row."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from tateti.errors import InvalidPositionError
from tateti.parsing.board import SEPARATORS, is_rule
from tateti.parsing.marks import PIECES, plain_mark
from tateti.reading.columns import SAMPLE, Columns, is_named_header
from tateti.reading.found import BadFileError, Board, Found, Request, is_board
from tateti.reading.lines import Line, Lines, is_comment, is_empty

MOST_LINES = 100  # in one row, which may have line breaks inside quotes

_SPACES = " "  # as a separator, it is any run of white space


class Header(NamedTuple):
    """The names of a table's columns. With no header row they are "1", "2" and so on."""

    line: int
    names: Sequence[str]
    separator: str


class _Row(NamedTuple):
    line: Line
    fields: list[str] | None  # None if its quotes are wrong


def _fields(text: str, separator: str) -> list[str] | None:
    """Return the fields of a row, or None if a quote is not closed where its field ends."""
    if separator == _SPACES:
        return text.split()
    if '"' not in text:
        return text.split(separator)
    try:
        return next(csv.reader([text], delimiter=separator, strict=True))
    except csv.Error:
        return None


def _splits(text: str) -> list[tuple[str, list[str]]]:
    """Return each separator that parts the line, with its fields, the most fields first.

    Spaces part only nine fields or more, or a title of two words would be a header.
    """
    splits = [(one, _fields(text, one) or []) for one in (*SEPARATORS, _SPACES)]
    parted = [split for split in splits if len(split[1]) >= (9 if split[0] == _SPACES else 2)]
    return sorted(parted, key=lambda split: (split[0] == _SPACES, -len(split[1])))


# ---- Finding the header -------------------------------------------------------------------------


def header_in(line: Line, lines: Lines, request: Request) -> Header | None:
    """Return the line as a header, if it shows by itself that it is one."""
    return _named_header(line, lines, request) or _numbered_header(line, lines, request)


def _named_header(line: Line, lines: Lines, request: Request) -> Header | None:
    """Return the line as a header, if its names place the board or are those of `--columns`."""
    for separator, names in [*_splits(line.text.removeprefix("# ")), ("\0", [line.text])]:
        if not is_named_header(names, request.columns) or is_board(names, request.marks):
            continue
        if is_comment(line.text) and not _fits(names, separator, lines, request):
            continue  # NumPy writes its header as a comment, but so may anyone write "board, X"
        return Header(line.number, names, separator)
    return None


def _numbered_header(line: Line, lines: Lines, request: Request) -> Header | None:
    """Return the line as a header if it is nine different numbers or more, such as `1,2,...,9`.

    That one is also the empty board with its cells numbered, unless the row under it has no such.
    """
    for separator, names in _splits(line.text):
        marks = {plain_mark(name) for name in names}
        if len(marks) >= 9 and all(mark.isdecimal() for mark in marks):
            if is_board(line.text, request.marks):
                if not _fits(names, separator, lines, request):
                    return None
                if set(map(plain_mark, _fields(lines.peek(), separator) or [])) & set("3456789"):
                    return None
            return Header(line.number, names, separator)
    return None


def _fits(names: Sequence[str], separator: str, lines: Lines, request: Request) -> bool:
    """Say whether the next row has a field for each name. In a conversation we cannot wait."""
    return not request.is_conversation and len(_fields(lines.peek(), separator) or []) == len(names)


def header_above(row: Line, titles: Sequence[Line], request: Request) -> Header | None:
    """Return the header of a table whose first board is in `row`, if it is a table at all.

    A line with as many fields as the row is never a title, unless a spreadsheet has only padded it.
    """
    splits = _splits(row.text)
    for separator, fields in splits:
        header = None
        for title in reversed(titles):
            names = _fields(title.text, separator) or []
            if len(names) != len(fields):
                break
            if "".join(names[1:]).strip():
                header = Header(title.number, names, separator)
        if header:
            return header
    if not request.columns:
        return None
    separator, fields = splits[0] if splits else (_SPACES, row.text.split())
    return Header(row.number, [str(column + 1) for column in range(len(fields))], separator)


def holds_cells(text: str, request: Request) -> bool:
    """Say whether the line is a board or a row with one in it, whatever words stand beside it."""
    if is_board(text, request.marks):
        return True
    for _, fields in _splits(text):
        cells = [mark for mark in map(plain_mark, fields) if request.marks.is_cell(mark)]
        written = [mark for mark in cells if mark]
        if len(written) >= 9 or (len(cells) >= 9 and PIECES.keys() & written):
            return True
        rows = [fields[start : start + 3] for start in range(min(len(fields), SAMPLE) - 2)]
        if any(is_board(one, request.marks) for one in [*fields, *rows]):
            return True
    return False


def refuse_another_header(line: Line, request: Request) -> None:
    """Raise BadFileError if the line is a header, since it may put the columns in another order."""
    for separator, names in _splits(line.text):
        has_nine_names = len(set(names)) >= 9 and not holds_cells(line.text, request)
        if separator != _SPACES and (has_nine_names or is_named_header(names, request.columns)):
            raise BadFileError(line.number, InvalidPositionError.because("reading.second_header"))


# ---- Reading the rows ---------------------------------------------------------------------------


def boards_in_table(header: Header, lines: Lines, request: Request) -> Iterator[Found]:
    """Yield the board of each row. Raises BadFileError if the board's columns are in doubt."""
    width, rows = len(header.names), _rows(header, lines, request)
    first_rows = list(islice(rows, 1 if request.is_live else SAMPLE))
    if not first_rows:
        return
    sample = [row.fields for row in first_rows if row.fields and len(row.fields) == width]
    try:
        columns = Columns(header.names, sample, request)
    except InvalidPositionError as error:
        raise BadFileError(header.line, error) from None

    for line, fields in chain(first_rows, rows):
        board: Board | InvalidPositionError
        if fields is None:
            board = InvalidPositionError.because("reading.stray_quote")
        elif len(fields) == width or not columns.needs_every_field:
            board = columns.board_of([*fields, *[""] * (width - len(fields))])
        else:
            board = InvalidPositionError.because("reading.fields", count=len(fields), names=width)
        if not isinstance(board, Board):
            refuse_another_header(line, request)
        yield Found(line.number, board)


def _rows(header: Header, lines: Lines, request: Request) -> Iterator[_Row]:
    """Yield the rows, without empty ones, comments, Markdown's rule or the header again."""
    for line in lines:
        may_be_markdown = header.separator == "|" and line.number == header.line + 1
        if is_empty(line.text) or (may_be_markdown and is_rule(line.text)):
            continue
        fields = _fields(line.text, header.separator)
        if fields is None and not request.is_conversation:
            fields = _fields_on_more_lines(line, header, lines)
        fits = fields is not None and len(fields) == len(header.names) and "".join(fields[1:])
        is_the_header = line.number != header.line and fields == list(header.names)
        if not is_the_header and (fits or not is_comment(line.text)):
            yield _Row(line, fields)


def _fields_on_more_lines(first: Line, header: Header, lines: Lines) -> list[str] | None:
    """Return the fields of a row with line breaks in quotes. If it never ends, take no line."""
    taken: list[Line] = []

    def texts() -> Iterator[str]:
        yield f"{first.text}\n"
        for line in islice(lines, MOST_LINES - 1):
            taken.append(line)
            fields = line.text.split(header.separator)
            if '"' not in line.text and len(fields) == len(header.names) > 1:
                return  # it is a whole row, which a stray quote must not hide
            yield f"{line.text}\n"

    try:
        return next(csv.reader(texts(), delimiter=header.separator, strict=True))
    except csv.Error:
        lines.put_back(*taken)
        return None
