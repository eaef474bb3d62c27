"""Groups the lines of a text file into boards, when a board takes more than one line.

`Drawings` holds such lines until it is known where each board ends. The functions after it tell
what a single line is, by its shape alone: a row, a rule, a comment or a title.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from tateti.errors import InvalidPositionError
from tateti.reading.board import CLOSERS, OPENERS, SIDE_IN_WORDS, is_board
from tateti.reading.layouts import (
    UNDERLINED_ROW,
    coordinates,
    has_dashed_rules,
    is_rule,
    shows_no_cell,
)
from tateti.reading.lines import Line
from tateti.reading.marks import is_cell, is_piece

MOST_ROWS = 300  # held at once; it divides by 3 and by 5, so that no board is cut in two
MOST_LINES = 1200
LONGEST_LIST = 30  # lines, for one board in brackets


# Letters of other alphabets, and signs, that are typed by mistake for X and O.
_LIKE_PIECES = str.maketrans("\u0425\u0445\u03a7\u03c7×\u041e\u043e\u039f\u03bf", "XXXXXOOOO")


class Found(NamedTuple):
    """A board that was found in a file: its text, or the reason why it cannot be read."""

    line: int  # where it begins
    board: str | InvalidPositionError
    item: int | None = None  # its place in a JSON list, from 1
    rules: str = ""  # what its row says the rules are


class Drawings:
    """Holds the lines of drawn boards. Each method yields the boards that are now complete.

    Boards with no empty line between them are judged together, since one lost row shifts them all.
    """

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._rows = 0
        self._bracket_closed = False

    def add(self, line: Line) -> Iterator[Found]:
        """Hold one more line."""
        gives_side, adds_a_row = is_side(line.text), _counts_as_a_row(line)
        is_full = (adds_a_row and self._rows >= MOST_ROWS) or len(self.lines) >= MOST_LINES
        starts_a_board = coordinates(line.text) == "abc" or (
            self._bracket_closed and not gives_side
        )
        if is_full or starts_a_board:
            yield from self.close()
        elif (
            len(self.lines) > 1
            and self._is_double_spaced
            and line.number - 1 == self.lines[-1].number
        ):
            yield from self.close(keep=1)  # the last gap was between two boards after all
        self.lines.append(line)
        self._rows += adds_a_row
        if length := self._list_just_closed():
            yield from self.close(keep=length)
            self._bracket_closed = True
        elif gives_side and any(is_row(held.text) for held in self.lines[-3:]):
            yield from self.close()

    def hold_list(self, line: Line) -> None:
        """Hold a whole board in brackets, which only its side to move may follow."""
        self.lines, self._rows, self._bracket_closed = [line], 0, True

    def gap(self) -> Iterator[Found]:
        """Take an empty line. It ends a board, unless the board is double-spaced."""
        if not (self._rows % 3 and self._is_double_spaced):
            yield from self.close()

    def close(self, keep: int = 0) -> Iterator[Found]:
        """Yield the boards in the lines held, except for the last `keep` lines, which stay."""
        cut = len(self.lines) - keep
        closed, self.lines = self.lines[:cut], self.lines[cut:]
        self._rows, self._bracket_closed = sum(map(_counts_as_a_row, self.lines)), False
        if not all(is_empty(line.text) for line in closed):
            yield from _boards(closed)

    @property
    def has_open_bracket(self) -> bool:
        """True if one of the last lines opened more brackets than it closed."""
        return any(open_brackets(line.text) > 0 for line in self.lines[-LONGEST_LIST:])

    @property
    def _is_double_spaced(self) -> bool:
        return all(later.number > earlier.number + 1 for earlier, later in pairwise(self.lines))

    def _list_just_closed(self) -> int:
        """Count the lines of the board that the last line's bracket closes, or return 0."""
        still_open = 0
        for length, line in enumerate(reversed(self.lines[-LONGEST_LIST:]), start=1):
            still_open += open_brackets(line.text)
            if still_open >= 0:
                return length if length > 1 and is_board(_text(self.lines[-length:])) else 0
        return 0


def _boards(lines: list[Line]) -> Iterator[Found]:
    """Yield the boards in a run of lines, or an error if it cannot be divided safely."""
    texts = [line.text for line in lines]
    if all(is_board(text) and not is_spaced_row(text) for text in texts):
        yield from (Found(*line) for line in lines)
    elif dashes := _lone_dashes(lines):
        others = [line for line in lines if line != dashes]
        yield from sorted([Found(*dashes), *_boards(others)], key=lambda found: found.line)
    elif _may_have_lost_rows(lines):
        span = {"first": lines[0].number, "last": lines[-1].number}
        yield Found(lines[0].number, InvalidPositionError.because("reading.empty_rows", **span))
    elif _is_one_board(lines):
        yield Found(lines[0].number, _text(lines))
    elif not any(map(is_row, texts)):
        yield from (Found(*line) for line in lines if _needs_an_answer(line))
    elif len(lines) == 1 or sum(map(_counts_as_a_row, lines)) == 3:
        yield Found(lines[0].number, _text(lines))  # reading it will give the exact cause
    else:
        yield from _several_boards(_without_empty_rows(lines))


def _lone_dashes(lines: list[Line]) -> Line | None:
    """Return the line of nine dashes above or below a drawing, if it is the only rule.

    It is the empty board and no border, since a border would be on both sides.
    """
    rules = [line for line in lines if is_rule(line.text)]
    is_lone = len(rules) == 1 and rules[0] in (lines[0], lines[-1])
    return rules[0] if is_lone and rules[0].text.strip() == "-" * 9 else None


def _may_have_lost_rows(lines: list[Line]) -> bool:
    """Say whether an empty line among these may be a row of spaces that an editor trimmed."""
    has_gaps = lines[-1].number - lines[0].number >= len(lines)
    are_trimmed = all(re.fullmatch(r"[XxOo12\s]*[XxOo12]", line.text) for line in lines)
    return has_gaps and are_trimmed and len(re.findall(r"\S", _text(lines))) < 9


def _is_one_board(lines: list[Line]) -> bool:
    """Say whether the lines are one board, and not two that have nine pieces between them."""
    is_drawn = any(is_rule(line.text) or coordinates(line.text) for line in lines[:4])
    is_drawn = is_drawn or has_dashed_rules([line.text for line in lines[:5]])
    rows = sum(is_row(line.text) and _counts_as_a_row(line) for line in lines[:LONGEST_LIST])
    return len(lines) <= LONGEST_LIST and (is_drawn or rows <= 3) and is_board(_text(lines))


def _needs_an_answer(line: Line) -> bool:
    """Say whether a line outside any drawing must be answered or reported.

    A stray rule or bracket is decoration, but eight or ten dashes are a mistyped board.
    """
    if is_frame(line.text):
        return is_board(line.text) or bool(re.fullmatch(r"\s*[-_]{4,11}\s*", line.text))
    return not is_empty(line.text)


def _without_empty_rows(lines: list[Line]) -> list[Line]:
    """Drop a spreadsheet's empty rows, unless some of them may be rows of a board."""
    runs = [list(run) for empty, run in groupby(lines, _is_empty_line) if not empty]
    blanks_are_written = any(re.search("[.0b]", line.text) for line in lines)
    only_whole_boards = len(lines) % 3 and all(len(run) % 3 == 0 for run in runs)
    keeps_all = not (blanks_are_written or only_whole_boards)
    return lines if keeps_all else [line for run in runs for line in run]


def _several_boards(lines: list[Line]) -> Iterator[Found]:
    """Divide the lines into boards of three rows, or yield one error for them all."""
    span = {"first": lines[0].number, "last": lines[-1].number}
    if has_dashed_rules([line.text for line in lines]):
        boards = [lines[start : start + 5] for start in range(0, len(lines), 5)]
    else:
        boards = _in_threes(lines)
    is_ruled = any(is_rule(line.text) for line in lines)
    if any(map(_is_empty_line, lines)) or (is_ruled and any(map(_may_be_one_tall_row, boards))):
        yield Found(lines[0].number, InvalidPositionError.because("reading.empty_rows", **span))
    elif sum(map(_counts_as_a_row, boards[-1])) < 3:
        yield Found(lines[0].number, InvalidPositionError.because("reading.lines", **span))
    else:
        yield from (Found(board[0].number, _text(board)) for board in boards)


def _in_threes(lines: list[Line]) -> list[list[Line]]:
    """Group the lines by three rows, keeping only the rules that are inside a board."""
    boards: list[list[Line]] = [[]]
    for line in lines:
        is_full = sum(map(_counts_as_a_row, boards[-1])) == 3
        if is_full and _counts_as_a_row(line):
            boards.append([])
        if not is_frame(line.text) or (is_rule(line.text) and not is_full):
            boards[-1].append(line)
    return boards


def _may_be_one_tall_row(board: list[Line]) -> bool:
    """Say whether three lines may be one row, with a line of padding above and below it."""
    has_own_rules = any(is_rule(line.text) for line in board[1:])
    return not has_own_rules and any(shows_no_cell(line.text) for line in board)


def _counts_as_a_row(line: Line) -> bool:
    return not (is_frame(line.text) or is_side(line.text))


def _is_empty_line(line: Line) -> bool:
    return is_empty(line.text)


def _text(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines)


# ---- What one line is


def is_comment(line: str) -> bool:
    """Say whether the line is a comment, or the fence around code in Markdown.

    A line that begins with `#,` is a header, and one with `#REF!,` is a spreadsheet's faulty row.
    """
    return bool(re.match(r"""\s*(#(?![A-Z/0!?]*[,;\t]\S)|\"\"\"\w*\s*\Z)""", line))


def is_empty(line: str) -> bool:
    """Say whether the line is empty. A spreadsheet's empty row still has its separators."""
    return not line.strip() or not line.replace('""', "").strip(",;\t")


def is_words(line: str) -> bool:
    """Say whether the line could be a title or a header. A mistyped board could not."""
    line = line.translate(_LIKE_PIECES)
    marks = _marks(line)
    characters = "".join(marks).lower()
    if len(characters) in (9, 10) and len(set(characters)) <= 3:
        return False  # a board in other letters, such as `AB./.A./...`
    if marks == [*"012345678"]:  # what pandas calls columns that have no names
        return True
    words = [mark for mark in marks if _is_word(mark)]
    cells = "".join(mark for mark in marks if mark not in words and _may_be_cells(mark))
    piece_in_a_field = any(map(is_piece, re.split(r"[|,;\t]", line.replace('"', ""))))
    few_cells = len(cells) < 5 or cells in ("123456789", "012345678")
    return bool(words) and few_cells and not piece_in_a_field


def is_title(line: str) -> bool:
    """Say whether the line is words that are not code and do not give the side to move."""
    return is_words(line) and not re.search(rf"[=\[{{'\"]|{SIDE_IN_WORDS}", line)


def is_unclear_header(line: str) -> bool:
    """Say whether the line is nine different marks and no board, like `7,8,9,4,5,6,1,2,3`."""
    names = _marks(line)
    are_names = len(names) == len({*names}) >= 9 and not any(map(is_piece, names))
    return are_names and "/" not in line and not is_board(line)


def _is_word(mark: str) -> bool:
    """Say whether the mark is mostly letters that no cell has, or a column's name like x1."""
    letters = len(re.findall(r"[^\W\d_XxOo]", mark))
    cell_marks = len(re.findall(r"[-._XxOo\d]", mark))
    is_cells = (
        re.fullmatch(r"(?i)[-._xob]+|e|[xoe]{3}|none|null|empty", mark) and mark.lower() != "box"
    )
    return not is_cells and bool(
        re.fullmatch(r"[^\W\d]\d\d?|(?i:x\d_?y\d)", mark) or 2 * letters >= cell_marks
    )


def _may_be_cells(mark: str) -> bool:
    """Say whether the mark could be cells, unlike a date or the dashes around a title."""
    if mark.isdigit():
        return len(mark) in (1, 3, 9)
    return is_cell(mark) or len(mark) == 9 or bool(re.search("[XxOo]|^[.]+$", mark))


def is_side(line: str) -> bool:
    """Say whether the line is only the side to move, such as `O` or `O to move`.

    The order of the pieces, which the vanishing rules need, may follow it.
    """
    return bool(re.fullmatch(rf"(?:[XxOo]|\s*{SIDE_IN_WORDS}\.?\s*)(?: [a-c][1-3].*)?", line))


def open_brackets(line: str) -> int:
    """Return how many more brackets the line opens than it closes."""
    return sum(map(line.count, OPENERS)) - sum(map(line.count, CLOSERS))


def is_frame(line: str) -> bool:
    """Say whether the line goes around a board's rows: a rule, a bracket or coordinates."""
    only_brackets = re.fullmatch(r"([\w\s\[\]*:]*=)?\s*[\[({]+\s*|\s*[\])}]+[,;]?\s*", line)
    return bool(only_brackets) or is_rule(line) or coordinates(line) == "abc"


def is_row(line: str) -> bool:
    """Say whether the line is one row: three cells, or a text of which three make a board."""
    if not _is_short(line):
        return False
    if is_spaced_row(line):
        return True
    if len(marks := _marks(line)) == 3 and all(map(is_cell, marks)):
        return True
    return bool(re.fullmatch("[XxOo12 ]{3}|([XxOo ] ){2}[XxOo ] ?", line)) or is_board(
        "\n".join([line] * 3)
    )


def is_part(line: str) -> bool:
    """Say whether the line is too little for a board, and so may be a part of one."""
    return is_frame(line) or ((open_brackets(line) > 0 or _is_short(line)) and not is_board(line))


def is_board_or_part(line: str) -> bool:
    """Say whether only the lines around can tell if this is a board or a part of one.

    For example, `---------` is either the empty board or a rule.
    """
    return is_rule(line) or is_spaced_row(line) or bool(re.fullmatch(UNDERLINED_ROW, line))


def is_spaced_row(line: str) -> bool:
    """Say whether the line is three cells with wide gaps, which could pass for nine cells."""
    return bool(re.fullmatch(r" *[XxOo12]( {2,})[XxOo12]\1[XxOo12] *|( [XxOo12 ] ){3}", line))


def _is_short(line: str) -> bool:
    """Say whether the line has at most five cells' worth of marks and separators."""
    if line.count("/") > 1 or sum(map(line.count, "|,;\t")) > 5:
        return False
    return sum(1 if is_cell(mark) else len(mark) for mark in _marks(line)) <= 5


def _marks(line: str) -> list[str]:
    """Split the line at white space, separators, quotes and brackets."""
    return re.findall(r"""[^\s/|,;"'\[\](){}]+""", line)
