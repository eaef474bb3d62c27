"""Reads a file of boards. The lines above its first board tell whether it is a table."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from tateti.errors import InvalidPositionError
from tateti.parsing.board import SIDE_IN_WORDS, Board, is_rule
from tateti.reading.columns import ColumnsError
from tateti.reading.drawings import starts_large_board
from tateti.reading.found import DoubtfulFileError, Found, Request, is_board
from tateti.reading.lines import Line, Lines, is_comment, is_empty, is_words, starts_brackets
from tateti.reading.numbers import NumberCheck
from tateti.reading.plain_lines import board_of_each_line, boards_in_lines
from tateti.reading.tables import boards_in_table, header_among, holds_cells, looks_like_header


def read_file(text: str, request: Request) -> list[Found]:
    """Return each board of a whole file, or one error if the file is in doubt or has none."""
    found = list(_boards(Lines(text.split("\n")), request))
    numbers = NumberCheck()
    in_numbers = [one for one in found if not request.marks and numbers.add(one.board)]
    if doubt := numbers.doubt():
        return [in_numbers[0]._replace(board=doubt)]
    if doubtful := [one for one in found if isinstance(one.board, DoubtfulFileError)]:
        return doubtful[:1]
    if not found or any(isinstance(one.board, Board) for one in found):
        return found
    line, cause, item = found[0]
    if not isinstance(cause, ColumnsError):  # that one already says what to do
        cause = InvalidPositionError.because("reading.no_board", cause=cause)
    return [Found(line, cause, item)]


def read_stream(lines: Iterable[str], request: Request) -> Iterator[Found]:
    """Yield each board of a pipe as it comes, or an error if the rows so far put it in doubt."""
    numbers = NumberCheck()
    for found in _boards(Lines(lines), request._replace(is_live=True)):
        doubt = not request.marks and numbers.add(found.board) and numbers.doubt()
        yield found._replace(board=doubt) if doubt else found
        if isinstance(found.board, DoubtfulFileError) and not request.is_conversation:
            return


def _boards(lines: Lines, request: Request) -> Iterator[Found]:
    """Pass over the titles, and yield the boards of the table or the plain lines under them."""
    above: list[Line] = []  # the titles, any header, and the comments and empty rows among them
    titles: list[Line] = []
    first = None
    for line in lines:
        is_a_gap = is_empty(line.text) and not (request.is_conversation and is_board(line.text, ()))
        if not (is_a_gap or is_comment(line.text)):
            if not _is_heading(line, above, lines, request):
                first = line
                lines.put_back(line)
                break
            titles.append(line)
            if request.is_conversation and not request.columns:
                yield line.refused("reading.heading")
        above.append(line)

    headings = [line for line in above if not is_empty(line.text)]
    header = header_among(headings, first or Line(0, ""), request)
    if not request.is_conversation:
        # What stood under the header was a row, and an empty row may be the top of a drawn board.
        end = header.line if header else max((line.number for line in headings), default=0)
        lines.put_back(*[line for line in above if line.number > end])
    if header:
        yield from boards_in_table(header, lines, request)
    elif request.is_conversation:
        yield from board_of_each_line(lines, request)
    elif first:
        yield from boards_in_lines(lines, request)
    elif titles:
        yield titles[0].refused("reading.only_words")
    if lines.fault:
        yield lines.fault


def _is_heading(line: Line, above: list[Line], lines: Lines, request: Request) -> bool:
    """Say whether a line above the first board is a title, a title's underline or a header."""
    text = line.text.strip()
    if starts_brackets(text) or starts_large_board(text):
        return False
    if is_rule(text):  # nine dashes may be the empty board, and a corner begins a drawing
        title = above[-1].text.strip() if above and not request.is_conversation else ""
        fits = len(title) == 9 if text == "-" * 9 else text[0] not in "+┌╔" and "|" not in text
        return fits and is_words(title) and not is_comment(title)
    if is_words(text) and not (re.search(SIDE_IN_WORDS, text) or holds_cells(text, request.marks)):
        return True
    if not looks_like_header(line.text, request):
        return False
    if not is_board(line.text, request.marks):
        return True
    # `1,2,...,9` is the empty board, unless the row under it has no numbered cells.
    below = [] if request.is_conversation else [*lines.take_while(is_empty), *islice(lines, 1)]
    lines.put_back(*below)
    return bool(below) and not re.search("[3-9]", below[-1].text)
