"""The boards in a file or on standard input, one at a time and in constant memory."""

import re
from collections.abc import Iterable, Iterator

from tateti.errors import InvalidPositionError
from tateti.reading import drawings as kinds
from tateti.reading.board import SIDE_IN_WORDS, is_board
from tateti.reading.drawings import Drawings, Found, Line
from tateti.reading.layouts import is_rule
from tateti.reading.lines import MAX_LINE
from tateti.reading.marks import in_plain_characters
from tateti.reading.tables import Columns


def read_boards(lines: Iterable[str | None], at_once: bool) -> Iterator[Found]:
    """`at_once` answers each line by itself, for a program that may be waiting."""
    reader = _LineByLine() if at_once else _WholeFile()
    for number, line in enumerate(lines, start=1):
        if line is None:
            too_long = InvalidPositionError.because("text.too_long", limit=MAX_LINE)
            found = [*reader.interrupt(), (number, too_long)]
        else:
            found = list(reader.read(Line(number, in_plain_characters(line))))
        yield from (_unless_only_a_side(board) for board in found)
    yield from (_unless_only_a_side(board) for board in reader.end())


def _unless_only_a_side(found: Found) -> Found:
    number, board = found
    if isinstance(board, str) and kinds.is_side(board):
        return number, InvalidPositionError.because("reading.side_alone")
    return found


def _is_unnumbered_row(text: str) -> bool:
    """A table's row whose empty cells do not hold their own numbers."""
    return len(re.findall("[,;\t]", text)) >= 8 and not re.search("[3-9]", text)


class _Reader:
    def __init__(self) -> None:
        self._before_boards = True
        self._columns: Columns | None = None
        self._header_is_unclear = False

    def _takes_as_heading(self, text: str) -> bool:
        """A title that gave the side to move would be lost, so it is not taken for one."""
        if not (self._before_boards and kinds.is_words(text)) or re.search(SIDE_IN_WORDS, text):
            return False
        self._columns = Columns(text) or self._columns
        return True

    def _end_headings(self, text: str) -> None:
        self._header_is_unclear |= self._before_boards and kinds.is_unclear_header(text)
        self._before_boards = False

    def _table_row(self, line: Line) -> Found | None:
        if self._header_is_unclear and len(re.split(r"[,;|\s]", line.text)) >= 9:
            return line.number, InvalidPositionError.because("reading.header")
        if not (self._columns and self._columns.fit(line.text)) or kinds.is_row(line.text):
            return None
        try:
            return line.number, self._columns.board(line.text)
        except InvalidPositionError as error:
            return line.number, error

    def interrupt(self) -> Iterable[Found]:
        return ()

    def end(self) -> Iterable[Found]:
        return ()


class _LineByLine(_Reader):
    _after_a_part = False

    def read(self, line: Line) -> Iterator[Found]:
        text, after_a_part, self._after_a_part = line.text, self._after_a_part, False
        if kinds.is_comment(text) or (not text.strip() and not is_board(text)):
            return
        if self._takes_as_heading(text):
            yield line.number, InvalidPositionError.because("reading.heading")
            return
        self._end_headings(text)
        if kinds.is_board_or_part(text) and is_board(text):
            self._after_a_part = after_a_part
        elif kinds.is_part(text):
            self._after_a_part = (
                kinds.is_row(text) or kinds.is_frame(text) or bool(re.search(r"[|\[{]", text))
            )
        if self._after_a_part:
            yield line.number, InvalidPositionError.because("reading.piece")
        else:
            yield self._table_row(line) or line


class _WholeFile(_Reader):
    def __init__(self) -> None:
        super().__init__()
        self._drawings = Drawings()
        self._open_row: Line | None = None  # of a table, with a line break inside quotes
        self._numbers: Line | None = None  # 1 to 9: a header, or the empty board
        self._first_heading: Line | None = None
        self._last_heading = Line(-1, "")

    def read(self, line: Line) -> Iterator[Found]:
        if self._open_row:
            line = Line(self._open_row.number, f"{self._open_row.text}\n{line.text}")
        text, self._open_row = line.text, None
        if self._numbers and _is_unnumbered_row(text):
            self._columns, self._numbers = Columns(self._numbers.text), None
        elif self._numbers:
            yield from self.interrupt()
        if self._before_boards and re.fullmatch(
            r'"? *[,;\t] *"?'.join("123456789"), text.strip('" ')
        ):
            yield from self.interrupt()
            self._numbers, self._before_boards = line, False
        elif self._columns and self._columns.goes_on(text) and len(text) < MAX_LINE:
            self._open_row = line
        elif kinds.is_comment(text):
            yield from self._drawings.close()
        elif kinds.is_empty(text):
            could_be_a_part = kinds.is_row(text) or (text.strip() and kinds.is_part(text))
            yield from self._drawings.add(line) if could_be_a_part else self._drawings.gap()
        elif not self._underlines_a_heading(line):
            yield from self._read_visible(line)

    def _underlines_a_heading(self, line: Line) -> bool:
        """As a Markdown table's second line does. Nine dashes under any other are a board."""
        heading = self._last_heading
        if line.number != heading.number + 1 or not is_rule(line.text):
            return False
        is_as_long = len(line.text.strip()) == len(heading.text.strip())
        return is_as_long or ("|" in heading.text and "--" in line.text) or not is_board(line.text)

    def _read_visible(self, line: Line) -> Iterator[Found]:
        text, drawings = line.text, self._drawings
        continues = drawings.lines and (
            kinds.is_side(text) or (kinds.open_brackets(text) < 0 and drawings.has_open_bracket)
        )
        if kinds.is_frame(text):
            self._before_boards &= not is_board(text)
            yield from drawings.add(line)
            return
        if not continues and kinds.open_brackets(text) <= 0 and self._takes_as_heading(text):
            yield from self.interrupt()
            self._first_heading, self._last_heading = self._first_heading or line, line
            return
        self._end_headings(text)
        row = self._table_row(line)
        is_part = kinds.is_part(text) or (continues and not is_board(text))
        if not row and (is_part or kinds.is_board_or_part(text)):
            yield from drawings.add(line)
        else:
            yield from self.interrupt()
            is_title = not row and kinds.is_title(text) and not is_board(text)
            title = line.number, InvalidPositionError.because("reading.late_title")
            yield title if is_title else row or line

    def interrupt(self) -> Iterator[Found]:
        yield from self._drawings.close()
        if self._numbers:
            yield self._numbers
            self._numbers = None
        if self._open_row:
            yield self._open_row.number, InvalidPositionError.because("reading.open_quote")
            self._open_row, self._before_boards = None, False

    def end(self) -> Iterator[Found]:
        yield from self.interrupt()
        if self._before_boards and self._first_heading:
            yield self._first_heading.number, InvalidPositionError.because("reading.no_board")
