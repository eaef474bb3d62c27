"""Reads a file of boards. Its first lines tell whether it is a table, JSON or plain lines."""

from collections.abc import Iterable, Iterator

from tateti.errors import InvalidPositionError
from tateti.parsing.board import SIDE_IN_WORDS, is_rule
from tateti.reading.columns import ColumnsError
from tateti.reading.found import BadFileError, Board, Found, Reading, Request, is_board, reading_of
from tateti.reading.json_files import boards_in_whole_json
from tateti.reading.lines import Line, Lines, is_comment, is_empty, is_words, starts_json
from tateti.reading.numbers import NumberCheck
from tateti.reading.plain_lines import boards_in_lines, starts_large_drawing
from tateti.reading.tables import boards_in_table, header_above, header_in, holds_cells


def read_file(text: str, request: Request) -> list[Reading]:
    """Return a reading for each board of a whole file, or one error if the file is in doubt."""
    found = boards_in_whole_json(text, request) or list(_boards(Lines(text.split("\n")), request))
    numbers = NumberCheck(request.marks)
    numbers.count(found)
    for one in found if numbers.has_doubts() else []:
        if doubt := numbers.doubt_about(one):
            return [Reading(one.line, doubt, one.item)]
    if found and not any(isinstance(one.board, Board) for one in found):
        line, cause, item = found[0]
        if isinstance(cause, ColumnsError):  # it lists the columns, and says what to do
            return [Reading(line, cause, item)]
        return [Reading(line, InvalidPositionError.because("reading.no_board", cause=cause), item)]
    return [reading_of(one, request) for one in found]


def read_stream(lines: Iterable[str], request: Request) -> Iterator[Reading]:
    """Yield a reading for each board as soon as its lines have come."""
    numbers = NumberCheck(request.marks)
    for found in _boards(Lines(lines), request._replace(is_live=True)):
        numbers.count([found])
        doubt = numbers.has_doubts() and numbers.doubt_about(found)
        yield Reading(found.line, doubt, found.item) if doubt else reading_of(found, request)


def _boards(lines: Lines, request: Request) -> Iterator[Found]:
    """Yield what the lines hold. A fault that spoils the rest of them is the last thing yielded."""
    try:
        yield from _under_the_titles(lines, request)
    except BadFileError as error:
        yield error.found


def _under_the_titles(lines: Lines, request: Request) -> Iterator[Found]:
    """Pass over the titles, and read the rest as a table or as plain lines."""
    titles: list[Line] = []
    header = None
    empty_rows: list[Line] = []  # a spreadsheet's, which may be the top of a drawn board
    for line in lines:
        text = line.text
        if is_empty(text) and not (request.is_conversation and is_board(text, request.marks)):
            empty_rows = [*empty_rows[-2:], line]
            continue
        if starts_json(text) or starts_large_drawing(text):
            lines.put_back(line)
            break
        header = header_in(line, lines, request)
        if header or _is_title(text, request):
            if request.is_conversation and not request.columns:
                yield Found(line.number, InvalidPositionError.because("reading.heading"))
            if header:
                break
            titles.append(line)
        elif not (is_comment(text) or _underlines(line, titles, request)):  # the first board
            header = header_above(line, titles, request)
            lines.put_back(line)
            if not request.is_conversation:
                rows = [title for title in titles if header and title.number > header.line]
                lines.put_back(*rows or empty_rows)
            break
        empty_rows = []
    else:
        if titles and not request.is_conversation:
            yield Found(titles[0].number, InvalidPositionError.because("reading.only_words"))
        return
    if header:
        yield from boards_in_table(header, lines, request)
    else:
        yield from boards_in_lines(lines, request)


def _is_title(text: str, request: Request) -> bool:
    if is_comment(text) or SIDE_IN_WORDS.search(text) or holds_cells(text, request):
        return False
    return is_words(text)


def _underlines(line: Line, titles: list[Line], request: Request) -> bool:
    """Say whether the line is a rule under a title. Nine dashes are, if the title is as long."""
    if request.is_conversation or not titles or titles[-1].number != line.number - 1:
        return False
    if line.text.strip() == "-" * 9:
        return len(titles[-1].text.strip()) == 9
    return is_rule(line.text) and not line.text.lstrip().startswith(("+", "┌", "╔"))
