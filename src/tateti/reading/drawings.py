"""Lines that are only parts of boards, held until it is known where each board ends."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from tateti.errors import InvalidPositionError
from tateti.reading import line_kinds as kinds
from tateti.reading.drawn import coordinates, has_dashed_rules, is_rule, shows_no_cell

MOST_ROWS = 300  # held at once: whole boards, of three lines or of five
MOST_LINES = 1200
LONGEST_LIST = 30  # lines, for one board in brackets


class Line(NamedTuple):
    number: int
    text: str


Found = tuple[int, str | InvalidPositionError]  # a board's first line, and its text or its fault


class Drawings:
    """Boards with no empty line between them are judged together: one lost row shifts them all."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._rows = 0
        self._bracket_closed = False

    def add(self, line: Line) -> Iterator[Found]:
        is_side, is_row = kinds.is_side(line.text), _counts_as_a_row(line)
        is_full = (is_row and self._rows >= MOST_ROWS) or len(self.lines) >= MOST_LINES
        starts_a_board = coordinates(line.text) == "abc" or (self._bracket_closed and not is_side)
        if is_full or starts_a_board:
            yield from self.close()
        elif (
            len(self.lines) > 1
            and self._is_double_spaced
            and line.number - 1 == self.lines[-1].number
        ):
            yield from self.close(keep=1)  # the last gap was between two boards after all
        self.lines.append(line)
        self._rows += is_row
        if length := self._list_just_closed():
            yield from self.close(keep=length)
            self._bracket_closed = True
        elif is_side and any(kinds.is_row(held.text) for held in self.lines[-3:]):
            yield from self.close()

    def gap(self) -> Iterator[Found]:
        """An empty line ends a board, unless every line of it has one after it."""
        if not (self._rows % 3 and self._is_double_spaced):
            yield from self.close()

    def close(self, keep: int = 0) -> Iterator[Found]:
        cut = len(self.lines) - keep
        closed, self.lines = self.lines[:cut], self.lines[cut:]
        self._rows, self._bracket_closed = sum(map(_counts_as_a_row, self.lines)), False
        if not all(kinds.is_empty(line.text) for line in closed):
            yield from _boards(closed)

    @property
    def has_open_bracket(self) -> bool:
        return any(kinds.open_brackets(line.text) > 0 for line in self.lines[-LONGEST_LIST:])

    @property
    def _is_double_spaced(self) -> bool:
        return all(later.number > earlier.number + 1 for earlier, later in pairwise(self.lines))

    def _list_just_closed(self) -> int:
        """The lines of a board that this line's bracket ends, or 0."""
        still_open = 0
        for length, line in enumerate(reversed(self.lines[-LONGEST_LIST:]), start=1):
            still_open += kinds.open_brackets(line.text)
            if still_open >= 0:
                return length if length > 1 and kinds.is_board(_text(self.lines[-length:])) else 0
        return 0


def _boards(lines: list[Line]) -> Iterator[Found]:
    texts = [line.text for line in lines]
    if all(kinds.is_board(text) and not kinds.is_spaced_row(text) for text in texts):
        yield from lines
    elif dashes := _lone_dashes(lines):
        others = [line for line in lines if line != dashes]
        yield from sorted([dashes, *_boards(others)], key=lambda found: found[0])
    elif _may_have_lost_rows(lines):
        span = {"first": lines[0].number, "last": lines[-1].number}
        yield lines[0].number, InvalidPositionError.because("reading.empty_rows", **span)
    elif _is_one_board(lines):
        yield lines[0].number, _text(lines)
    elif not any(map(kinds.is_row, texts)):
        yield from filter(_needs_an_answer, lines)
    elif len(lines) == 1 or sum(map(_counts_as_a_row, lines)) == 3:
        yield lines[0].number, _text(lines)  # to be refused with its own cause
    else:
        yield from _several(_without_empty_rows(lines))


def _lone_dashes(lines: list[Line]) -> Line | None:
    """Nine dashes beside a drawing are the empty board, since a border would have its twin."""
    rules = [line for line in lines if is_rule(line.text)]
    is_lone = len(rules) == 1 and rules[0] in (lines[0], lines[-1])
    return rules[0] if is_lone and rules[0].text.strip() == "-" * 9 else None


def _may_have_lost_rows(lines: list[Line]) -> bool:
    """Where blanks are white space and lines are trimmed, an empty line may have been a row."""
    has_gaps = lines[-1].number - lines[0].number >= len(lines)
    are_trimmed = all(re.fullmatch(r"[XxOo12\s]*[XxOo12]", line.text) for line in lines)
    return has_gaps and are_trimmed and len(re.findall(r"\S", _text(lines))) < 9


def _is_one_board(lines: list[Line]) -> bool:
    """The notation would also find one in the nine pieces of two boards."""
    is_drawn = any(is_rule(line.text) or coordinates(line.text) for line in lines[:4])
    is_drawn = is_drawn or has_dashed_rules([line.text for line in lines[:5]])
    rows = sum(kinds.is_row(line.text) and _counts_as_a_row(line) for line in lines[:LONGEST_LIST])
    return len(lines) <= LONGEST_LIST and (is_drawn or rows <= 3) and kinds.is_board(_text(lines))


def _needs_an_answer(line: Line) -> bool:
    """A stray rule or bracket is decoration, but eight or ten dashes are a mistyped board."""
    if kinds.is_frame(line.text):
        return kinds.is_board(line.text) or bool(re.fullmatch(r"\s*[-_]{4,11}\s*", line.text))
    return not kinds.is_empty(line.text)


def _without_empty_rows(lines: list[Line]) -> list[Line]:
    """Unless some of them may be rows of a board."""
    runs = [list(run) for empty, run in groupby(lines, _is_empty) if not empty]
    blanks_are_written = any(re.search("[.0b]", line.text) for line in lines)
    only_whole_boards = len(lines) % 3 and all(len(run) % 3 == 0 for run in runs)
    keeps_all = not (blanks_are_written or only_whole_boards)
    return lines if keeps_all else [line for run in runs for line in run]


def _several(lines: list[Line]) -> Iterator[Found]:
    span = {"first": lines[0].number, "last": lines[-1].number}
    if has_dashed_rules([line.text for line in lines]):
        boards = [lines[start : start + 5] for start in range(0, len(lines), 5)]
    else:
        boards = _in_threes(lines)
    is_ruled = any(is_rule(line.text) for line in lines)
    if any(map(_is_empty, lines)) or (is_ruled and any(map(_may_be_one_tall_row, boards))):
        yield lines[0].number, InvalidPositionError.because("reading.empty_rows", **span)
    elif sum(map(_counts_as_a_row, boards[-1])) < 3:
        yield lines[0].number, InvalidPositionError.because("reading.lines", **span)
    else:
        yield from ((board[0].number, _text(board)) for board in boards)


def _in_threes(lines: list[Line]) -> list[list[Line]]:
    boards: list[list[Line]] = [[]]
    for line in lines:
        is_full = sum(map(_counts_as_a_row, boards[-1])) == 3
        if is_full and _counts_as_a_row(line):
            boards.append([])
        if not kinds.is_frame(line.text) or (is_rule(line.text) and not is_full):
            boards[-1].append(line)
    return boards


def _may_be_one_tall_row(board: list[Line]) -> bool:
    has_own_rules = any(is_rule(line.text) for line in board[1:])
    return not has_own_rules and any(shows_no_cell(line.text) for line in board)


def _counts_as_a_row(line: Line) -> bool:
    return not (kinds.is_frame(line.text) or kinds.is_side(line.text))


def _is_empty(line: Line) -> bool:
    return kinds.is_empty(line.text)


def _text(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines)
