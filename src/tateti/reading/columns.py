"""Decides which columns of a table, or which keys of a JSON object, hold the board.

They are those that `--columns` gives, or those that their names place, or else the only column
that holds whole boards. Nothing else is tried: the file is refused, and `--columns` settles it.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from tateti.errors import InvalidPositionError, quoted
from tateti.parsing.marks import PIECES, Marks, is_number, plain_mark
from tateti.position import Position
from tateti.reading.found import Board, Found, Request, board_in, reading_of

Row = Sequence[Any]  # a field for each column: a text or, in JSON, also a list
Choice = tuple[int, ...]  # columns that could be the board, in reading order

SAMPLE = 100  # the rows from which a table's columns are judged
COLUMN_COUNTS = (1, 2, 3, 4, 9, 10)  # a board's 1, 3 or 9, and perhaps one for the side to move

_MOST_LISTED = 30  # columns, in an error

# These patterns are for names as `plain_name` spells them.
_ROLES = {
    "side": r"((side|player) )?to (move|play)|((next|current|whose) )?(side|player|turn)"
    r"|(quien )?(juega|mueve)|turno( de)?|le toca|jugador|lado|bando",
    "order": r"order|orden",
    "rules": r"rules|reglas",
    "ignored": r".*\b(winner|result|outcome|class|label|ganador|resultado|clase|etiqueta)\b.*"
    r"|(.* )?id|name|nombre|unnamed \d+",
}
_ABOUT_THE_SIDE = (
    r"\b(turn|side|player|mover|to move|to play|next|who|turno|jugador|quien|juega|mueve|toca)\b"
)
_WHOLE_BOARD = r"board|position|state|tablero|posicion|estado"
_MIDDLE = "middle|mid|centre|center|medio|centro|central|m|c"
_ROWS = ("top|upper|arriba|superior|t", _MIDDLE, "bottom|lower|abajo|inferior|b")
_COLUMNS = ("left|izquierd[ao]|l", _MIDDLE, "right|derech[ao]|r")


class Columns:
    """The columns of one table, which turn each of its rows into a board."""

    def __init__(self, names: Sequence[str], sample: Sequence[Row], request: Request) -> None:
        """Choose the columns from their names and the first rows. Raises InvalidPositionError."""
        self._names, self._marks = names, request.marks
        given = _given_columns(names, request.columns)
        side = [given.pop()] if len(given) in (2, 4, 10) else []
        self.board = tuple(given) or _board_columns(names, sample, request)

        roles = defaultdict(list)
        for column, name in enumerate(names):
            if column not in self.board:
                roles[_role_of(name)].append(column)
        self._sides = side or roles["side"]
        if given and not side:  # `turn` may be the move's number, and then this is the way out
            self._sides = [one for one in self._sides if self._holds_only_sides(one, sample)]
        self._unknown = [] if given else roles["unknown"]
        self._order, self._rules = roles["order"], roles["rules"]
        # A missing or extra field may have moved any column but the first.
        self.needs_every_field = any([*self.board, *self._sides, *self._order, *self._rules])

    def board_of(self, row: Row) -> Board | InvalidPositionError:
        """Return the row's board, or the reason why it has none."""
        board = _board_at(row, self.board, self._marks)
        if not isinstance(board, Board):
            return board
        try:
            if side := self._side_to_move(row):
                board = board._replace(cells=board.cells.with_side(side, self._marks))
        except InvalidPositionError as error:
            return error.with_traceback(None)
        for column in self._order:
            if cells := re.findall(r"\b[a-cA-C][1-3]\b", str(row[column])):
                board = board._replace(last_field=",".join(cells))
        for column in self._rules:
            board = board._replace(rules=plain_name(str(row[column])).replace(" ", "-"))
        return board

    def _side_to_move(self, row: Row) -> str:
        """Return the mark of the row's side to move, or "". Raises InvalidPositionError."""
        marks = {column: mark for column in self._sides if (mark := plain_mark(str(row[column])))}
        for column, mark in marks.items():
            if not self._marks.side(mark):
                raise self._wrong_field("reading.not_a_turn", row, column)
        if len({self._marks.side(mark) for mark in marks.values()}) > 1:
            raise InvalidPositionError.because(
                "reading.two_turns", names=_listed(self._names, marks)
            )
        if marks:
            return marks.popitem()[1]
        for column in self._unknown:
            mark = plain_mark(str(row[column]))
            is_a_letter = mark in PIECES or (self._marks.side(mark) and not is_number(mark))
            is_a_code = mark in ("true", "false", "0") or self._marks.side(mark)
            if is_a_letter or (is_a_code and _is_about_the_side(self._names[column])):
                raise self._wrong_field("reading.maybe_a_turn", row, column)
        return ""

    def _holds_only_sides(self, column: int, sample: Sequence[Row]) -> bool:
        marks = {plain_mark(str(row[column])) for row in sample}
        return all(self._marks.side(mark) for mark in marks - {""})

    def _wrong_field(self, key: str, row: Row, column: int) -> InvalidPositionError:
        name, value = quoted(self._names[column]), str(row[column]).strip()
        if key == "reading.not_a_turn" and is_number(plain_mark(value)):
            return NoSuchSideError.because(key, name=name, value=quoted(value))
        return InvalidPositionError.because(key, name=name, value=quoted(value))


class ColumnsError(InvalidPositionError):
    """It is not known which columns are the board."""


class NoSuchSideError(InvalidPositionError):
    """The column of the side to move has a number that is no side, so 1 and 2 may not be either."""


def _board_at(row: Row, choice: Choice, marks: Marks) -> Board | InvalidPositionError:
    fields = tuple([row[column] for column in choice])
    if all(isinstance(field, str) for field in fields):
        return board_in(fields, marks)
    return board_in(
        fields[0] if isinstance(fields[0], list) and len(fields) == 1 else list(fields), marks
    )


def _given_columns(names: Sequence[str], wanted: Sequence[str | int]) -> list[int]:
    """Return the columns that `--columns` gives. Raises InvalidPositionError if one is missing."""
    columns = []
    for one in wanted:
        found = _columns_called(names, one) if isinstance(one, str) else []
        if not found and str(one).isdecimal() and 1 <= int(one) <= len(names):
            found = [int(one) - 1]
        if len(found) != 1:
            details = {"name": quoted(str(one)), "names": _listed(names, range(len(names)))}
            raise ColumnsError.because("reading.no_such_column", **details)
        columns += found
    return columns


def _columns_called(names: Sequence[str], wanted: str) -> list[int]:
    """Return the columns of that name. Case and accents count only if they tell two apart."""
    exact = [column for column, name in enumerate(names) if name.strip() == wanted]
    alike = [column for column, name in enumerate(names) if plain_name(name) == plain_name(wanted)]
    return exact or alike


def _board_columns(names: Sequence[str], sample: Sequence[Row], request: Request) -> Choice:
    """Return the only columns that can be the board. Raises InvalidPositionError otherwise."""

    def holds_boards(choice: Choice) -> bool:
        return any(isinstance(_board_at(row, choice, request.marks), Board) for row in sample)

    choices = named_choices(names)
    if len(choices) != 1:
        single = [(column,) for column, name in enumerate(names) if _role_of(name) != "ignored"]
        choices = [choice for choice in choices or single if holds_boards(choice)]
    if len(choices) == 1:
        return choices[0]
    listed, example = _listed(names, range(len(names))), _example(choices, sample, request)
    raise ColumnsError.because("reading.which_columns", names=listed, example=example)


def _example(choices: Sequence[Choice], sample: Sequence[Row], request: Request) -> str:
    """Return a value for `--columns` to show: the adjacent columns with the most legal boards."""

    def legal_boards(choice: Choice) -> int:
        boards = [Found(1, _board_at(row, choice, request.marks)) for row in sample]
        return sum(isinstance(reading_of(one, request).position, Position) for one in boards)

    width = min(len(sample[0]), _MOST_LISTED) if sample else 0
    runs = [tuple(range(n, n + size)) for size in (9, 3, 1) for n in range(width - size + 1)]
    best = max(choices or runs, key=legal_boards, default=(0,))
    if len(best) > 1 and list(best) == list(range(best[0], best[-1] + 1)):
        return f"{best[0] + 1}-{best[-1] + 1}"
    return ",".join(f"{column + 1}" for column in best)


def _listed(names: Sequence[str], columns: Iterable[int]) -> str:
    shown = [quoted(names[column].strip()) for column in columns]
    return ", ".join(shown[:_MOST_LISTED]) + (", ..." if shown[_MOST_LISTED:] else "")


# ---- What the names say -------------------------------------------------------------------------


@lru_cache(1000)
def plain_name(name: str) -> str:
    """Return a name as lower-case words with no accents, so that "topLeft" is "top left"."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unaccented)
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def _role_of(name: str) -> str:
    """Return what a column beside the board is for, such as "side", or else "unknown"."""
    plain = plain_name(name)
    return next((role for role in _ROLES if re.fullmatch(_ROLES[role], plain)), "unknown")


def _is_about_the_side(name: str) -> bool:
    return bool(re.search(_ABOUT_THE_SIDE, plain_name(name)))


def is_named_header(names: Sequence[str], wanted: Sequence[str | int]) -> bool:
    """Say whether the names place a board, or include all those that `--columns` gives."""
    words = [one for one in wanted if isinstance(one, str) and not one.isdecimal()]
    if words:
        return all(_columns_called(names, word) for word in words)
    return len(names) > 1 and bool(named_choices(names))


def named_choices(names: Sequence[str]) -> list[Choice]:
    """Return each set of columns that its names place on the board."""
    plain = [plain_name(name) for name in names]
    places = [(row, column) for row in range(3) for column in range(3)]
    namings = [
        ["abc"[column] + "123"[row] for row, column in places],
        [f"x ?{column} ?y ?{row}" for row, column in places],
        [_place_pattern(row, column) for row, column in places],
    ]
    choices = [choice for naming in namings for choice in _matching(plain, naming)]
    choices += _runs(plain)
    if not choices:  # `top`, `center` and `bottom` are also three of the nine places
        choices += _matching(plain, [rf"(fila )?({row})( row)?" for row in _ROWS])
        for first in (0, 1):
            choices += _matching(plain, [rf"(row|fila) ?{first + row}" for row in range(3)])
    choices += _matching(plain, [_WHOLE_BOARD])
    return list(dict.fromkeys(choices))


def _place_pattern(row: int, column: int) -> str:
    """Return the pattern of a cell's names, such as "top middle square", "center top" or "top"."""
    forms = [rf"({_ROWS[row]}) ?({_COLUMNS[column]})", rf"({_COLUMNS[column]}) ({_ROWS[row]})"]
    if 1 in (row, column):
        forms.append(_ROWS[row] if column == 1 else _COLUMNS[column])
    return rf"({'|'.join(forms)})( square| cell)?"


def _runs(names: Sequence[str]) -> Iterator[Choice]:
    """Yield each nine columns whose names run on, like `V1` to `V9`, `0` to `8` or `A` to `I`."""
    families: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    for column, name in enumerate(names):
        if numbered := re.fullmatch(r"(\D*)(\d{1,4})(\D*)", name):
            families[numbered[1], numbered[3]].append((int(numbered[2]), column))
        elif re.fullmatch(r"(.* )?[a-z]", name):
            families[name[:-1], "letter"].append((ord(name[-1]), column))
    for stem, members in families.items():
        if stem == ("", "") and members != sorted(members):
            continue  # bare numbers out of order, as in `7,8,9,4,5,6,1,2,3`, may be a keypad's
        for columns in (dict(members), dict(reversed(members))):  # these differ if a name repeats
            for start in sorted(columns):
                if all(start + step in columns for step in range(9)):
                    yield tuple(columns[start + step] for step in range(9))


def _matching(names: Sequence[str], patterns: Sequence[str]) -> list[Choice]:
    """Return a column for each pattern, if each has one. A repeated name gives two choices."""
    found = []
    for pattern in patterns:
        found.append([column for column, name in enumerate(names) if re.fullmatch(pattern, name)])
        if not found[-1]:
            return []
    if len(found) == 1:
        return [(column,) for column in found[0]]
    return [tuple(columns[0] for columns in found), tuple(columns[-1] for columns in found)]
