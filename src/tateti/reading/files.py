"""Finds the boards in a file, one at a time, by handing each line to the reader for its kind.

JSON goes to `json_files.py`, the rows under a header to `tables.py`, and the lines of a drawn board
to `drawings.py`. Any other line is a board by itself, a title or a comment.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from tateti.errors import InvalidPositionError, quoted
from tateti.reading import drawings
from tateti.reading.board import SIDE_IN_WORDS, is_board
from tateti.reading.columns import Row
from tateti.reading.drawings import Drawings, Found
from tateti.reading.json_files import JsonReader
from tateti.reading.layouts import is_rule
from tateti.reading.lines import MAX_LINE, Line, Lines
from tateti.reading.marks import in_plain_characters
from tateti.reading.tables import SAMPLE_LINES, Header, Table
from tateti.text.language import load_language, shipped_languages

_ONE_TO_NINE = r'"? *[,;\t] *"?'.join("123456789")


def read_boards(
    texts: Iterable[str], *, columns: Row | None = None, live: bool = False, at_once: bool = False
) -> Iterator[Found]:
    """Yield the text of each board in a file's lines, or the reason why a line has none.

    `columns` names a table's columns, as `--columns` does. If the lines are `live`, the reader does
    not wait for a table's later rows. `at_once` also gives each line an answer of its own, for a
    program that waits for it, and so joins no lines into a drawing.
    """
    for found in _FileReader(Lines(texts), columns, live or at_once, at_once).read():
        if isinstance(found.board, str) and drawings.is_side(found.board):
            yield _error(found.line, "reading.side_alone")
        else:
            yield found


class _FileReader:
    """Reads one file. Titles and a header may come first, and then come the boards."""

    def __init__(self, lines: Lines, wanted: Row | None, live: bool, at_once: bool) -> None:
        self._lines = lines
        self._wanted = wanted
        self._live = live
        self._at_once = at_once
        self._json = JsonReader(lines, at_once, wanted)
        self._drawings = Drawings()
        self._table: Table | None = None

        self._before_boards = True
        self._headings: list[Line] = []  # the first title or header, and the latest
        self._header: Header | None = None  # the heading that may name a table's columns
        self._after_a_part = False  # with `at_once`: the last line was a part of a drawing

    def read(self) -> Iterator[Found]:
        for line in self._lines:
            yield from self._read_line(line)
        yield from self._drawings.close()
        if self._before_boards and self._headings and not self._at_once:
            yield _error(self._headings[0].number, "reading.no_board")

    def _read_line(self, line: Line) -> Iterator[Found]:
        may_be_json = not (self._drawings.has_open_bracket or self._is_a_row(line))
        if may_be_json and (found := self._json.read_value(line)) is not None:
            self._before_boards = self._after_a_part = False
            yield from self._drawings.close()
            yield from self._unless_a_side_may_follow(found)
            return
        if len(line.text) > MAX_LINE:
            yield from self._drawings.close()
            yield _error(line.number, "text.too_long", limit=MAX_LINE)
            return

        plain = Line(line.number, in_plain_characters(line.text))
        if self._before_boards:
            if self._underlines_a_heading(plain):
                if self._at_once:
                    yield _error(line.number, "reading.heading")
                return
            if self._takes_as_heading(line, plain.text):
                yield from self._drawings.close()
                if self._at_once and not (self._wanted and self._header):
                    yield _error(line.number, "reading.heading")
                return
            if self._is_a_row(line) or self._is_content(plain.text):
                yield from self._begin_boards(line)
                return

        if self._table and (found := self._table.read_row(line, self._lines)) is not None:
            self._after_a_part = False
            yield from self._drawings.close()
            yield from found
        elif self._at_once:
            yield from self._answer_alone(plain)
        elif _is_ultimate_line(plain.text):
            yield from self._drawings.close()
            yield _read_ultimate_drawing(plain, self._lines)
        else:
            yield from self._read_plain(plain)

    def _is_a_row(self, line: Line) -> bool:
        """Say whether the line fits the header, whatever it begins with."""
        header = self._header
        if not header or len(line.text) > MAX_LINE or drawings.is_empty(line.text):
            return False
        return len(header.names) > 1 and header.fits(line.text)

    def _unless_a_side_may_follow(self, found: list[Found]) -> Iterator[Found]:
        """Yield a JSON value's boards, but hold a bare list: its side to move may be under it."""
        first = found[0]
        is_bare_list = isinstance(first.board, str) and first.board.startswith("[")
        if is_bare_list and not (first.item or first.rules or self._live) and is_board(first.board):
            self._drawings.hold_list(Line(first.line, str(first.board)))
        else:
            yield from found

    # ---- Before the first board

    def _takes_as_heading(self, line: Line, text: str) -> bool:
        """Say whether the line is a title or a header, and remember it if so."""
        if drawings.is_empty(text) or drawings.is_comment(text) or drawings.is_frame(text):
            return False
        if drawings.open_brackets(text) > 0 or self._continues_a_drawing(text):
            return False
        if _is_ultimate_line(text):
            return False
        header = Header(line, self._wanted)
        if self._is_a_header_of_names(header, text):
            self._header = header
        elif re.search(SIDE_IN_WORDS, text) or not drawings.is_words(text):
            return False  # a title that gave the side to move would be lost, so it is an error
        elif self._is_a_faulty_row(line, header):
            return False
        elif header.has_several_names and not self._wanted:
            self._header = header
        self._headings[1:] = [line]
        return True

    def _is_a_header_of_names(self, header: Header, text: str) -> bool:
        """Say whether the line is a header for certain, even if its names are not words."""
        if self._wanted:
            return header.names_a_board
        if re.fullmatch(_ONE_TO_NINE, text.strip('" ')):
            # It is also the empty board. Then the next board has its cells' numbers too.
            below = "" if self._at_once else "".join(line.text for line in self._lines.peek(1))
            return len(re.findall("[,;\t]", below)) >= 8 and not re.search("[3-9]", below)
        if header.names_a_board:
            return drawings.is_words(text) or not is_board(text)
        return not self._header and drawings.is_unclear_header(text)

    def _is_a_faulty_row(self, line: Line, as_header: Header) -> bool:
        """Say whether a line of words is a row under the header, and not a better header."""
        if not (self._header and self._header.has_several_names):
            return False
        if self._header.names_a_board or line.text.count('"') % 2:
            return True
        is_better = as_header.has_a_known_name and not any(map(str.isdigit, as_header.names))
        return self._is_a_row(line) and not is_better

    def _underlines_a_heading(self, line: Line) -> bool:
        """Say whether the line is a rule under a heading, and not the empty board."""
        if not self._headings or self._headings[-1].number != line.number - 1:
            return False
        heading = self._headings[-1].text
        is_as_long = len(line.text.strip()) == len(heading.strip())
        is_markdown = "|" in heading and "--" in line.text
        return is_rule(line.text) and (is_as_long or is_markdown or not is_board(line.text))

    def _is_content(self, text: str) -> bool:
        """Say whether a line that is no heading is a board, a part of one, or a mistake."""
        if drawings.is_empty(text):
            return self._at_once and is_board(text)
        return not drawings.is_comment(text) and (not drawings.is_frame(text) or is_board(text))

    def _begin_boards(self, first: Line) -> Iterator[Found]:
        """Decide whether a table begins at the line `first`, and leave that line to be read."""
        self._before_boards = False
        self._lines.put_back([first])
        if self._header:
            self._table = Table(self._header, self._first_lines(), self._at_once)
            if self._table.is_only_a_title:
                self._table = self._header = None
            elif self._table.refusal and not self._at_once:
                yield Found(self._table.header.line.number, self._table.refusal)
        elif self._wanted:
            self._lines.stop()
            names = ", ".join(map(quoted, self._wanted))
            yield _error(first.number, "reading.no_header", names=names)

    def _first_lines(self) -> list[Line]:
        """Return the lines by which a table's columns are chosen: if live, only its first row."""
        if not self._live:
            return self._lines.peek(SAMPLE_LINES)
        ahead = self._lines.peek(1)
        for count in range(2, SAMPLE_LINES):
            is_in_quotes = sum(line.text.count('"') for line in ahead) % 2
            if self._at_once or not is_in_quotes:
                break
            ahead = self._lines.peek(count)
        return ahead

    # ---- Lines and drawings

    def _read_plain(self, line: Line) -> Iterator[Found]:
        """Read a line that is neither JSON nor a table's row."""
        text = line.text
        if drawings.is_comment(text):
            yield from self._drawings.close()
        elif drawings.is_empty(text):
            may_be_a_part = drawings.is_row(text) or (text.strip() and drawings.is_part(text))
            yield from self._drawings.add(line) if may_be_a_part else self._drawings.gap()
        elif (
            drawings.is_part(text)
            or drawings.is_board_or_part(text)
            or (self._continues_a_drawing(text) and not is_board(text))
        ):
            yield from self._drawings.add(line)
        else:
            yield from self._drawings.close()
            is_title = drawings.is_title(text) and not is_board(text)
            yield _error(line.number, "reading.late_title") if is_title else Found(*line)

    def _continues_a_drawing(self, text: str) -> bool:
        closes_a_list = drawings.open_brackets(text) < 0 and self._drawings.has_open_bracket
        return bool(self._drawings.lines) and (drawings.is_side(text) or closes_a_list)

    def _answer_alone(self, line: Line) -> Iterator[Found]:
        """Answer a line by itself, since whoever wrote it may be waiting."""
        text, after_a_part = line.text, self._after_a_part
        self._after_a_part = False
        if drawings.is_comment(text) or (not text.strip() and not is_board(text)):
            return
        if drawings.is_board_or_part(text) and is_board(text):
            self._after_a_part = after_a_part
        elif _is_ultimate_line(text):
            self._after_a_part = True
        elif drawings.is_part(text):
            has_a_border = bool(re.search(r"[|\[{]", text))
            self._after_a_part = drawings.is_row(text) or drawings.is_frame(text) or has_a_border
        yield _error(line.number, "reading.piece") if self._after_a_part else Found(*line)


def _error(number: int, key: str, **details: object) -> Found:
    return Found(number, InvalidPositionError.because(key, **details))


# ---- Ultimate's board, as `tateti text` draws it

_ULTIMATE_LETTERS = r"\s*a b c {3}d e f {3}g h i\s*"
_ULTIMATE_RULE = r"\s*(\+-{7}){3}\+\s*"
_ULTIMATE_ROW = r"\s*([1-9]) \|" + r" (.) (.) (.) \|" * 3 + r"\s*"


def _is_ultimate_line(text: str) -> bool:
    """Say whether the line is the column letters or a row of Ultimate's drawn board."""
    return bool(re.fullmatch(_ULTIMATE_LETTERS, text) or re.fullmatch(_ULTIMATE_ROW, text))


def _read_ultimate_drawing(first: Line, lines: Lines) -> Found:
    """Return the notation of the drawing that begins at `first`, taking its other lines.

    The dots are the cells that can be played, so they tell which board is the one to play in.
    """
    rows: list[tuple[str, ...]] = []
    lines.put_back([] if re.fullmatch(_ULTIMATE_LETTERS, first.text) else [first])
    for line in lines:
        if row := re.fullmatch(_ULTIMATE_ROW, in_plain_characters(line.text)):
            rows.append(row.groups())
        elif line.text.strip() and not re.fullmatch(_ULTIMATE_RULE, line.text):
            lines.put_back([line])
            break
        if len(rows) == 9:
            break
    side, target = _read_sentences_below(lines)
    if "".join(row[0] for row in rows) != "123456789":
        return _error(first.number, "reading.ultimate_rows")

    cells = ["".join(row[1:]) for row in rows]
    dotted = {y // 3 * 3 + x // 3 + 1 for y in range(9) for x in range(9) if cells[y][x] == "."}
    if dotted and not target:
        target = str(*dotted) if len(dotted) == 1 else "*"
    return Found(first.number, f"{'/'.join(cells).replace(' ', '.')} {side} {target}")


def _read_sentences_below(lines: Lines) -> tuple[str, str]:
    """Take the sentences under a board. Return the side and the board to play in, if named."""
    side = target = ""
    for line in lines:
        text = line.text.strip()
        if len(text) > MAX_LINE:
            lines.put_back([line])
            break
        if said := re.fullmatch(rf"(?:{SIDE_IN_WORDS}|([XxOo]))\.?", text):
            side = said[1] or said[2] or said[3]
        elif _sentence("remark.any_board").fullmatch(text):
            target = "*"
        elif _sentence("remark.board").fullmatch(text) and (digit := re.search("[1-9]", text)):
            target = digit[0]
        elif text and not (re.fullmatch(_ULTIMATE_RULE, text) or _is_about_results(text)):
            lines.put_back([line])
            break
    return side, target


def _is_about_results(text: str) -> bool:
    """Say whether the line tells who has won a small board or the game, as the drawing shows."""
    keys = ("text.boards_won", "text.boards_drawn", "state.wins", "state.draw")
    return any(_sentence(key).fullmatch(text) for key in keys)


@cache
def _sentence(key: str) -> re.Pattern[str]:
    """Return a pattern for a catalogue's entry, in any language, in the singular or the plural."""
    templates = [
        template
        for code in shipped_languages()
        for name, template in load_language(code).entries.items()
        if name in (key, f"{key}_one", f"{key}_many")
    ]
    patterns = [re.sub(r"\\{\w+\\}", ".{1,30}", re.escape(template)) for template in templates]
    return re.compile(rf"(?:{'|'.join(patterns)})[.!]?")
