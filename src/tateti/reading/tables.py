"""Reads a table that has a header: CSV with any usual separator, or a table in Markdown."""

import csv
import re
from collections.abc import Iterator

from tateti.errors import InvalidPositionError
from tateti.reading.board import is_board
from tateti.reading.columns import (
    Columns,
    Row,
    choose_columns,
    find_name,
    is_position,
    named_choices,
    no_board_among,
    role_of,
)
from tateti.reading.drawings import Found, is_comment, is_empty, is_row, is_unclear_header
from tateti.reading.lines import MAX_LINE, Line, Lines
from tateti.reading.marks import in_plain_characters, is_cell, is_piece

SAMPLE_LINES = 100  # of a file, looked at before its columns are chosen
MAX_ROW_LINES = 100  # for one row, whose quoted fields may have line breaks

_SEPARATORS = ",;\t|"


class Header:
    """A line that may name a table's columns. `wanted` are the names given with `--columns`."""

    def __init__(self, line: Line, wanted: Row | None) -> None:
        self.line = line
        self.wanted = wanted
        unquoted = re.sub(r'"[^"]*"', "", line.text)
        by_frequency = sorted(_SEPARATORS, key=unquoted.count, reverse=True)
        present = [sign for sign in by_frequency if sign in unquoted]

        # The separator is the one that gives the board's names, or else the most frequent.
        self.names_a_board = False
        for self._separator in present or [",", " "]:
            self.names_a_board = self._names_a_board(self._names())
            if self.names_a_board:
                break
        else:
            self._separator = (
                " " if not present and is_unclear_header(unquoted) else by_frequency[0]
            )
        self.names = self._names()

    def _names(self) -> list[str]:
        return [name.strip() for name in self.split(self.line.text)]

    def _names_a_board(self, names: Row) -> bool:
        if self.wanted:
            return all(find_name(names, name) for name in self.wanted)
        if len(names) == 1 or any(map(is_position, names)):
            return False
        # Only nine names make a header of words with spaces between them. Others are a title.
        return any(len(choice) == 9 or self._separator != " " for choice in named_choices(names))

    @property
    def has_several_names(self) -> bool:
        """False for a title, however many separators a spreadsheet has added to it."""
        return sum(map(bool, self.names)) > 1

    @property
    def has_a_known_name(self) -> bool:
        """True if one of several names is a word such as `id` or `result`."""
        return self.has_several_names and any(n.isalpha() and role_of(n) for n in self.names)

    def fits(self, text: str) -> bool:
        """Say whether the line has a field for each name, or begins as a row does, like `#3,`."""
        if re.match(rf"#\S*{re.escape(self._separator)}", text) and self._separator != " ":
            return True
        return len(self.split(text)) == len(self.names)

    def split(self, text: str, *, strict: bool = False, quotes: bool = True) -> list[str]:
        """Return the fields of one row. If `strict`, a misplaced quote raises csv.Error."""
        is_markdown = self.line.text.lstrip().startswith("|")
        reader = csv.reader(
            [text],
            delimiter=self._separator,
            strict=strict,
            quoting=csv.QUOTE_MINIMAL if quotes and not is_markdown else csv.QUOTE_NONE,
            # Spaces may be empty cells, so they are kept, except where they would hide a quote.
            skipinitialspace=self._separator == " " or f'{self._separator} "' in text,
        )
        return next(reader) or [""]


class Table:
    """The rows under a header. If its columns are refused, `refusal` says why."""

    def __init__(self, header: Header, ahead: list[Line], at_once: bool) -> None:
        """Choose the columns by the header and the lines `ahead`, which are the table's first."""
        self.header = header
        self.refusal: InvalidPositionError | None = None
        self._at_once = at_once
        self._width = len(header.names)
        self._columns: Columns | None = None

        rows = list(self._first_rows(ahead))
        self._full_rows = [row for row in rows if len(row) == self._width]
        if not self._full_rows:
            rows = [row for row in rows if 1 < len(row) <= self._width + 1]
        sample: list[Row] = [self._padded(row) for row in self._full_rows or rows]
        try:
            self._columns = self._chosen_columns(sample)
        except InvalidPositionError as error:
            self.refusal = error

    def _first_rows(self, ahead: list[Line]) -> Iterator[list[str]]:
        lines = Lines(line.text for line in ahead)
        for line in lines:
            if len(line.text) <= MAX_LINE and not is_empty(line.text):
                try:
                    yield self._fields(line, lines)
                except InvalidPositionError:  # it is reported when its turn comes
                    yield self.header.split(line.text)

    def _chosen_columns(self, sample: list[Row]) -> Columns | None:
        header = self.header
        # `7,8,9,...` may be a keypad, and `00,01,02,...` may put the row or the column first.
        are_numbers = all(name.isdigit() for name in header.names)
        if are_numbers and not header.wanted and is_unclear_header(header.line.text):
            raise InvalidPositionError.because("reading.header")
        columns = choose_columns(header.names, sample, header.wanted)
        if not columns and sum(map(bool, header.names)) >= 9:
            raise no_board_among(header.names)
        # `board,,` is a header only if its column does hold boards. Otherwise it is a title.
        if columns and not (header.has_several_names or header.wanted):
            return columns if any(is_position(row[columns.board[0]]) for row in sample) else None
        return columns

    @property
    def is_only_a_title(self) -> bool:
        """True if the header has turned out to be a title with a comma in it."""
        return not (self._columns or self.refusal)

    def read_row(self, line: Line, lines: Lines) -> list[Found] | None:
        """Read the row that begins at `line`, taking from `lines` any more that it has.

        Returns None if the line is no row, but perhaps a comment or a board in another form.
        """
        if is_empty(line.text) and not (self._at_once and line.text.strip()):
            return None
        if is_comment(line.text) and not self.header.fits(line.text):
            return None
        if self._stands_alone(line.text):
            return None
        try:
            row = self._fields(line, lines)
            if not self._columns:
                # The header has been reported, but a waiting program needs an answer to each line.
                return [Found(line.number, self.refusal)] if self.refusal and self._at_once else []
            return list(self._read_fields(line, row, self._columns))
        except InvalidPositionError as error:
            return [Found(line.number, error)]

    def _fields(self, first: Line, lines: Lines) -> list[str]:
        """Return a row's fields. A stray quote spoils only its own line, and raises an error."""
        held = [first]
        while True:
            try:
                row = self.header.split("\n".join(line.text for line in held), strict=True)
            except csv.Error as error:
                is_open = "unexpected end" in str(error)
                may_go_on = is_open and not self._at_once and len(held) < MAX_ROW_LINES
                if may_go_on and (line := next(lines, None)):
                    held.append(line)
                    if len(line.text) <= MAX_LINE and not self._are_two_rows(held):
                        continue
                lines.put_back(held[1:])
                raise InvalidPositionError.because("reading.stray_quote") from None
            return row

    def _are_two_rows(self, held: list[Line]) -> bool:
        """Say whether the last line has a board, and so has an earlier line of the same row."""
        return self._holds_a_board(held[-1].text) and any(
            self._holds_a_board(line.text) for line in held[:-1]
        )

    def _holds_a_board(self, text: str) -> bool:
        """Say whether the line looks like a row with a board, whatever its quotes do."""
        for row in (self.header.split(text), self.header.split(text, quotes=False)):
            row = [field.strip('"') for field in row]
            if len(row) > 1 and (any(map(is_position, row)) or self._has_board_columns(row)):
                return True
        return False

    def _has_board_columns(self, row: Row) -> bool:
        if not self._columns or max(self._columns.board) >= len(row):
            return False
        fields = [row[column] for column in self._columns.board]
        return is_position(fields[0]) if len(fields) == 1 else is_board(fields)

    def _stands_alone(self, text: str) -> bool:
        """Say whether the line neither fits the header nor is a faulty row of the table."""
        row = self.header.split(text)
        if len(row) == self._width or text.count('"') % 2:  # a quoted field may go on
            return False
        text = in_plain_characters(text)
        if len(row) == 1 or is_row(text):
            return True
        if not self._columns or len(self._columns.board) == 9:
            return False  # a row that has lost a field could look like a board
        return is_board(text) and not self._has_board_columns(row)

    def _read_fields(self, line: Line, row: list[str], columns: Columns) -> Iterator[Found]:
        names = [field.strip() for field in row]
        board_names = {columns.names[column] for column in columns.board}
        if board_names <= set(names) and not self._has_board_columns(row):
            # Files were joined, and this is the next one's header.
            if names != self.header.names:
                self._columns = None
                self.refusal = InvalidPositionError.because("reading.second_header")
                raise self.refusal
            if not self._at_once:
                return
        if len(row) != self._width:
            row = self._mended(row, columns)
        row = list(map(in_plain_characters, row))
        yield Found(line.number, columns.position(row), rules=columns.rules(row))

    def _mended(self, row: list[str], columns: Columns) -> list[str]:
        """Return a row that has too few or too many fields, if that cannot have moved its board."""
        after = max(columns.board) + 1
        extra = [field for field in row[self._width :] if field.strip()]
        if len(row) < self._width:
            # If a cell were lost, the next column might take its place unnoticed.
            following = [full[after] for full in self._full_rows if after < len(full)]
            looks_like_cells = any(field.strip() and is_cell(field) for field in following)
            may_be_shifted = len(columns.board) == 9 and looks_like_cells and "".join(row).strip()
            if len(row) >= after and not may_be_shifted:
                return self._padded(row)
        elif not extra:
            return row[: self._width]
        elif role_of(self.header.names[-1]) == "order":  # its commas were not quoted
            return [*row[: self._width - 1], ",".join(row[self._width - 1 :])]
        elif after == self._width == len(row) - 1 and is_piece(row[-1]):  # the side to move
            return row
        raise InvalidPositionError.because("reading.fields", count=len(row), names=self._width)

    def _padded(self, row: list[str]) -> list[str]:
        return row + [""] * (self._width - len(row))
