"""Tries every form on a board, and takes what they agree on."""

import re
from collections.abc import Iterable

from tateti.errors import InvalidPositionError, quoted
from tateti.rules.notation import read_position
from tateti.rules.reading.cells import PIECES, Board, Marks, in_plain_characters, read_marks
from tateti.rules.reading.drawn import in_a_drawing, is_rule
from tateti.rules.reading.lists import (
    Items,
    in_a_list,
    is_list,
    items_of,
    unwrapped,
    without_cell_quotes,
    written_items,
)
from tateti.rules.reading.rows import as_words, in_a_line, may_hide_a_blank, with_side

SIDE_IN_WORDS = (
    r"(?i:\b([XO])(?: to move| to play| moves|'s turn)\b"
    r"|\b(?:turno(?: de|:)?|juega|mueve|(?:le )?toca(?: a)?) ([XO])\b)"
)

_LONGEST = 2000  # characters: no layout is tried on more
_KNOWN = r"(?i)none|null|empty|[-._xob0-9+=/|,;─-╿\s]"


def read_any(board: object) -> Board:
    if isinstance(board, str):
        return _read_text(in_plain_characters(board))
    if not is_list(board):
        raise TypeError(f"a position is a str or a list, not {type(board).__name__}")
    return _read_items(items_of(board))


def _read_text(text: str) -> Board:
    if len(text) > _LONGEST:
        return _read_strictly(text)
    if said := re.search(rf"(?:[,;]? |\n){SIDE_IN_WORDS}\.?\s*\Z", text):
        return _named_side(_read_text(text[: said.start()]), [said[1] or said[2]])
    text = without_cell_quotes(text)
    if re.search(r"""[\[\](){}"']""", text):
        return _read_items(written_items(text))
    text = text.strip("\n")
    board, fault = _agreed(_in_lines(text) if "\n" in text else in_a_line(text))
    return board or _read_strictly(text, fault)


def _in_lines(text: str) -> list[Marks]:
    lines = [line for line in text.split("\n") if line.strip()]
    if drawn := list(in_a_drawing(text)):
        return drawn
    if " " * 9 in text.split("\n") and re.fullmatch(r"[XxOo12\s]*", text):
        return []  # rows of padded cells, each as wide as a whole board
    if len(lines) == 1 or (len(lines) == 2 and lines[1].strip().lower() in PIECES):
        return list(with_side(in_a_line(lines[0]), lines[1:]))
    return list(as_words([text])) if len(lines) == len(text.split()) else []  # a cell a line


def _read_items(items: Items) -> Board:
    board, side = unwrapped(items)
    if isinstance(board, str):
        return _named_side(_read_text(board), side)
    read, fault = _agreed(in_a_list(board))
    if read is None:
        raise fault or InvalidPositionError.because("position.rows")
    return _named_side(read, side)


def _named_side(board: Board, side: list[str]) -> Board:
    cells, player = board
    if not side:
        return board
    if player not in (None, named := PIECES[side[0].strip().lower()]):
        raise InvalidPositionError.because("reading.two_sides")
    return cells, named


def _agreed(readings: Iterable[Marks]) -> tuple[Board | None, InvalidPositionError | None]:
    """The one board among them, and what was wrong with the first that is none."""
    boards: set[Board] = set()
    errors: list[InvalidPositionError] = []
    for marks in readings:
        try:
            boards.add(read_marks(marks))
        except InvalidPositionError as error:
            errors.append(error)
    if len(boards) > 1:
        raise InvalidPositionError.because("reading.ambiguous")
    return next(iter(boards), None), next(iter(errors), None)


def _read_strictly(text: str, fault: InvalidPositionError | None = None) -> Board:
    """The notation itself takes any mixture of separators, as long as every cell is written."""
    try:
        board = read_position(text)
    except InvalidPositionError as error:
        raise fault or _better_cause(text) or error from None
    if may_hide_a_blank(text):
        raise InvalidPositionError.because("reading.ambiguous")
    return board


def _better_cause(text: str) -> InvalidPositionError | None:
    """The notation would blame a digit or a rule, and count only the cells that show."""
    if stray := re.search(r"[^\s/|,;]", re.sub(_KNOWN, " ", text)):
        return InvalidPositionError.because("position.character", character=quoted(stray[0]))
    if "0" in text and re.search("[XxOo]", re.sub("(?i)none", "", text)):
        return InvalidPositionError.because("position.zero")
    if "\n" in text and any(map(is_rule, text.split("\n"))):
        return InvalidPositionError.because("position.rows")
    if re.search(r"[^-._XxOo/|,;\s]|([,;|\t]) *\1|  ", text.strip(" ")):
        return InvalidPositionError.because("reading.count")
    return None
