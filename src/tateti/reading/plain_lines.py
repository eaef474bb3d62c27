"""Reads a file that is no table: boards on lines, in drawings and in JSON, in any mixture."""

from collections.abc import Iterator

from tateti.parsing.board import Board
from tateti.reading import drawings
from tateti.reading.found import DoubtfulFileError, Found, Request, board_in, is_board
from tateti.reading.json_files import JsonReader, until_brackets_close
from tateti.reading.lines import Line, Lines, is_comment, is_empty, is_words, starts_brackets
from tateti.reading.tables import holds_cells, looks_like_header


def boards_in_lines(lines: Lines, request: Request) -> Iterator[Found]:
    """Yield each board, or the reason why a line or a drawing is none."""
    json_reader = JsonReader(request)
    for line in _whole_lines(lines):
        if drawings.is_drawn_line(line.text, request.marks):
            lines.put_back(line)
            yield from drawings.drawn_boards(lines, request)
        elif drawings.starts_large_board(line.text):
            yield drawings.large_board(line, lines)
        elif not is_empty(line.text):
            # In a pipe, a board on one line must not wait for the next.
            side = drawings.side_below(lines) if "\n" in line.text or not request.is_live else ""
            yield from _boards_of(Line(line.number, line.text + side), json_reader, request)


def board_of_each_line(lines: Lines, request: Request) -> Iterator[Found]:
    """Yield an answer to each line at once, for a program that waits. A drawing is refused."""
    json_reader, is_in_a_drawing = JsonReader(request), False
    for line in _whole_lines(lines):
        # Nine dashes are the empty board, unless they come right after a row of a drawing.
        is_drawn_line = len(line.text) > 2 and drawings.is_drawn_line(line.text, request.marks)
        is_dashes = "|" not in line.text and is_board(line.text, request.marks)
        is_in_a_drawing = is_drawn_line and (is_in_a_drawing or not is_dashes)
        if is_in_a_drawing:
            yield line.refused("reading.piece")
        else:
            yield from _boards_of(line, json_reader, request)


def _whole_lines(lines: Lines) -> Iterator[Line]:
    """Yield each line but blank ones and comments. A list on several lines comes as one."""
    for line in lines:
        if line.text.strip(" ") and not is_comment(line.text):
            yield until_brackets_close(line, lines) if starts_brackets(line.text) else line


def _boards_of(line: Line, json_reader: JsonReader, request: Request) -> Iterator[Found]:
    """Yield the line's boards, or the error that best says why it has none."""
    if starts_brackets(line.text):
        yield from json_reader.boards_in(line)
    elif isinstance(board := board_in(line.text, request.marks), Board):
        yield Found(line.number, board)
    elif looks_like_header(line.text, request):  # it may put the cells in another order
        yield Found(line.number, DoubtfulFileError.because("reading.second_header"))
    elif drawings.side_alone(line.text):
        yield line.refused("reading.side_alone")
    elif is_words(line.text) and not holds_cells(line.text, request.marks):
        yield line.refused("reading.late_title")
    else:
        yield Found(line.number, board)
