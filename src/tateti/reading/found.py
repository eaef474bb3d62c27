"""What the reader is asked, what it finds, and how a board that it finds becomes a position."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from tateti.errors import InvalidPositionError
from tateti.parsing.board import Board, read_board
from tateti.parsing.marks import Marks
from tateti.position import Position
from tateti.rules import DEFAULT_RULES, RULE_SETS

REMEMBERED = 20_000  # boards; the classic game has fewer, so a long file costs little more

# Ultimate's cells, side and board to play in. Its rules will say if there are not 81 cells.
_LARGE_BOARD = re.compile(
    r"""(?i)[\s"']*+(?=.{60,200}\Z)((?:[-._xo]{8,}+[/|,;\s]*+)++)([xo]?)\s*+([1-9*]?)[\s"']*"""
)


class Request(NamedTuple):
    """How a file is to be read: what the options say, and where it comes from."""

    rules: str = DEFAULT_RULES
    columns: tuple[str | int, ...] = ()  # names, or places counted from 1
    marks: Marks = ()
    is_live: bool = False  # its lines are answered as they come, so we cannot look at them all
    is_conversation: bool = False  # a program waits for one answer to each line


class Found(NamedTuple):
    """A board, or the reason why there is none, and where it stands in its file."""

    line: int
    board: Board | InvalidPositionError
    item: int | None = None  # its number in a JSON list, from 1


class DoubtfulFileError(InvalidPositionError):
    """A fault that puts the file's other boards in doubt too, such as a second header."""


def board_in(written: str | list[Any], marks: Marks) -> Board | InvalidPositionError:
    """Return the board that a text or a list holds, or the reason why it holds none."""
    if isinstance(written, str):
        return _remembered_board(written, marks)
    if all(isinstance(item, str) for item in written):
        return _remembered_board(tuple(written), marks)
    return _board(written, marks)


def is_board(written: str | list[Any], marks: Marks) -> bool:
    """Say whether a text or a list has the cells of a board, even one that the rules forbid."""
    return isinstance(board_in(written, marks), Board)


def _board(written: Any, marks: Marks) -> Board | InvalidPositionError:
    text = written[0] if len(written) == 1 else written
    if isinstance(text, str) and (large := _LARGE_BOARD.fullmatch(text)):
        return Board(large[1], large[2].upper(), large[3])
    try:
        return read_board(written, marks)
    except InvalidPositionError as error:
        return error.with_traceback(None)  # a file may have a million, and we hold them all


_remembered_board = lru_cache(REMEMBERED)(_board)


@lru_cache(REMEMBERED)
def position_of(board: Board | InvalidPositionError, rules: str) -> Position | InvalidPositionError:
    """Return the board's position, or the reason why it has none.

    A board that names its own rule set is read under it, unless `rules` asks for another.
    """
    if not isinstance(board, Board):
        return board
    if board.rules in RULE_SETS and board.rules != rules:
        if rules != DEFAULT_RULES:
            return InvalidPositionError.because("reading.two_rules", own=board.rules, asked=rules)
        rules = board.rules
    if len(board.cells) > 9 and not RULE_SETS[rules].has_small_boards:
        return InvalidPositionError.because("reading.needs_ultimate")
    fields = (board.cells, board.side, board.last_field)
    try:
        return Position(" ".join(filter(None, fields)), rules=rules)
    except InvalidPositionError as error:
        return error.with_traceback(None)


def is_legal(board: Board | InvalidPositionError) -> bool:
    """Say whether the board's cells can come up in the classic game."""
    if not isinstance(board, Board):
        return False
    return isinstance(position_of(Board(board.cells), DEFAULT_RULES), Position)
