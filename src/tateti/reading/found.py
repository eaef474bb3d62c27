"""What the reader finds in a file, and how each board that it finds becomes a position."""

import re
from functools import lru_cache
from typing import NamedTuple

from tateti.errors import InvalidPositionError
from tateti.parsing.board import WrittenCells, split_board
from tateti.parsing.marks import USUAL_MARKS, Marks
from tateti.position import Position
from tateti.rules import DEFAULT_RULES, RULE_SETS
from tateti.rules.base import MARKS

REMEMBERED = 20_000  # boards; the classic game has fewer, so a long file costs little more

# What follows the cells in the notation: the order of the pieces, or the small board to play in.
_ORDER = re.compile(r"""[ ,;]+"?((?:[a-cA-C][1-3][ ,;]{0,2}){1,9})"?\s*\Z""")
_LARGE_BOARD = re.compile(r"""[\s"']*+((?:[-._XxOo][/|,;\s]*+){81})([XxOo]?)\s*+([1-9*]?)[\s"']*""")
_NEARLY_A_LARGE_BOARD = re.compile(r"""[\s"']*([-._XxOo]{8,10}/){5}""")


class Request(NamedTuple):
    """How a file is to be read: what the options say, and where it comes from."""

    rules: str = DEFAULT_RULES
    columns: tuple[str | int, ...] = ()  # names, or places counted from 1
    marks: Marks = USUAL_MARKS
    is_live: bool = False  # its lines are answered as they come, so we cannot look at them all
    is_typed: bool = False  # at a terminal, where an empty line ends a drawing
    is_conversation: bool = False  # a program waits for one answer to each line


class Board(NamedTuple):
    """A board as a file gives it, before the rules have judged it."""

    cells: WrittenCells  # an Ultimate board has its 81 cells as one mark
    last_field: str = ""  # the order of the pieces, or the small board to play in
    rules: str = ""  # the rule set, if the file names one

    @property
    def is_large(self) -> bool:
        """Whether it is an Ultimate board."""
        return len(self.cells.marks) == 1


class Found(NamedTuple):
    """A board, or the reason why there is none, and where it stands in its file."""

    line: int
    board: Board | InvalidPositionError
    item: int | None = None  # its number in a JSON list, from 1


class Reading(NamedTuple):
    """A position of a file, or the reason why there is none, and where it stands."""

    line: int
    position: Position | InvalidPositionError
    item: int | None = None


class BadFileError(Exception):
    """A fault that spoils all the boards under `line`, such as a header that is not understood."""

    def __init__(self, line: int, error: InvalidPositionError) -> None:
        self.found = Found(line, error)


def board_in(written: object, marks: Marks) -> Board | InvalidPositionError:
    """Return the board that a text or a list holds, or the reason why it holds none."""
    try:
        if isinstance(written, str | tuple):
            return _remembered_board(written, marks)
        return Board(split_board(written, marks))
    except InvalidPositionError as error:
        return error.with_traceback(None)  # a file may have a million, and we hold them all


def is_board(written: object, marks: Marks) -> bool:
    """Say whether a text or a list has the cells of a board, even one that the rules forbid."""
    return isinstance(board_in(written, marks), Board)


@lru_cache(REMEMBERED)
def _remembered_board(written: str | tuple[str, ...], marks: Marks) -> Board:
    text = written[0] if isinstance(written, tuple) and len(written) == 1 else written
    if not isinstance(text, str):
        return Board(split_board(written, marks))
    if large := _LARGE_BOARD.fullmatch(text):
        return Board(WrittenCells((large[1],), large[2].lower()), large[3])
    if _NEARLY_A_LARGE_BOARD.match(text):  # Ultimate's rules will say what is wrong with it
        return Board(WrittenCells((text,)))
    if order := _ORDER.search(text[-60:]):
        return Board(split_board(text.removesuffix(order[0]), marks), order[1].rstrip(" ,;"))
    return Board(split_board(written, marks))


def reading_of(found: Found, request: Request) -> Reading:
    """Return the position of a board that was found, or the reason why it has none."""
    line, board, item = found
    if isinstance(board, InvalidPositionError):
        return Reading(line, board, item)
    try:
        return Reading(line, _position_of(board, request.rules, request.marks), item)
    except InvalidPositionError as error:
        return Reading(line, error.with_traceback(None), item)


@lru_cache(REMEMBERED)
def _position_of(board: Board, rules: str, marks: Marks) -> Position:
    """Return the board's position, or raise InvalidPositionError.

    A board that names its own rule set is read under it, unless `rules` asks for another.
    """
    if board.rules in RULE_SETS and board.rules != rules:
        if rules != DEFAULT_RULES:
            raise InvalidPositionError.because("reading.two_rules", own=board.rules, asked=rules)
        rules = board.rules
    if board.is_large and not RULE_SETS[rules].has_small_boards:
        raise InvalidPositionError.because("reading.needs_ultimate")
    written, side = board.cells
    cells = written[0] if board.is_large else notation(marks.cells(written))
    player = marks.side(side)
    fields = [cells, MARKS[player] if player else "", board.last_field]
    return Position(" ".join(filter(None, fields)), rules=rules)


def notation(cells: bytes) -> str:
    """Return nine cells as Tateti writes them, with no side to move."""
    marks = "".join([MARKS[piece] for piece in cells])
    return f"{marks[:3]}/{marks[3:6]}/{marks[6:]}"
