"""What the names in a header row say about their columns, in English or Spanish.

A table of boards, one a row, whose header names the columns beside the board.
"""

import csv
import io
import json
import re

from tateti.errors import InvalidPositionError, quoted
from tateti.reading.board import is_board
from tateti.reading.marks import is_piece

# ---- What the names in a header row say about their columns, in English or Spanish.


CELLS = tuple(column + row for row in "123" for column in "abc")
_ROLES = {
    "side": r"((side|player) )?to (move|play)|((next|current) )?(side|player|turn)|next|turno"
    r"|juega|mueve|jugador|lado|bando",
    "order": r"order|orden",
    "result": r".*\b(winner|won|result|outcome|class|label"
    r"|ganador|gana|resultado|clase|etiqueta)\b.*",
    "name": r"|#|n|no|nr|num|number|id|index|name|game|n[úu]mero|nombre|partida|.* id",
}
_WHOLE_BOARD = ("board", "position", "state", "tablero", "posición", "posicion")
_ROWS = ("top|upper|t|arriba", "middle|mid|centre|center|m|medio|centro", "bottom|lower|b|abajo")
_COLUMNS = ("left|l|izquierda", "middle|mid|centre|center|m|c|medio|centro", "right|r|derecha")
_PLACES = [rf"({row}) ?({column})( \w+)?" for row in _ROWS for column in _COLUMNS]


def role_of(name: str) -> str | None:
    """None for a column that may hold the board."""
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, _words(name))), None)


def board_columns(header: list[str]) -> list[int] | None:
    """In the board's order, wherever they stand, if their names tell which they are."""
    names = list(map(_words, header))
    for patterns in (CELLS, _PLACES, ["|".join(_WHOLE_BOARD)]):
        found = [[n for n, name in enumerate(names) if re.fullmatch(p, name)] for p in patterns]
        if all(found):
            return [columns[0] for columns in found]
    return _numbered(names, count=9) or _numbered(names, count=3)


def _numbered(names: list[str], count: int) -> list[int] | None:
    """`c1` to `c9`, `cell 0 0` to `cell 2 2`, `x0y0` to `x2y2`, or `row 1` to `row 3`."""
    shapes = [re.sub(r"\d", "0", name) for name in names]
    for shape in shapes:
        is_the_board = count == 9 or re.fullmatch("(r|row|f|fila) ?0", shape)
        if "0" in shape and shapes.count(shape) == count and is_the_board:
            columns = [column for column, other in enumerate(shapes) if other == shape]
            step = -1 if re.search(r"\b(x|c|col\w*) ?0 ?(y|r|row|f|fila) ?0", shape) else 1
            return sorted(columns, key=lambda column: re.findall(r"\d", names[column])[::step])
    return None


def family_of(name: str) -> str:
    """What the names of neighbouring cells share: c9 and c10, or low-left and low-right."""
    return re.sub(r"\d+", "0", _words(name).partition(" ")[0])


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", name.lower()))


# ---- A table of boards, one a row, whose header names the columns beside the board.


class Columns:
    def __init__(self, header: str) -> None:
        self._separator = max(",;\t|", key=header.count)
        if self._separator not in header and len(board_columns(header.split()) or ()) == 9:
            self._separator = " "
        self._names = [name.strip() for name in self._fields(header)]
        roles = list(map(role_of, self._names))
        self._side = [column for column, role in enumerate(roles) if role == "side"][:1]
        self._order = [column for column, role in enumerate(roles) if role == "order"][:1]
        self._others = [column for column, role in enumerate(roles) if not role]
        self._named_board = board_columns(self._names)
        self._unnamed = [column for column, name in enumerate(self._names) if not name]
        says_little = not (self._named_board or self._side or "result" in roles)
        self._may_be_a_title = says_little and len(self._others) < 9  # with a comma in it

    def __bool__(self) -> bool:
        """A title has one name, however many separators a spreadsheet adds to it."""
        return bool(self._others) and len(self._names) - len(self._unnamed) > 1

    def fit(self, row: str) -> bool:
        """Other lines may still be boards in some other form."""
        fields = self._fields(row)
        if self._may_be_a_title and is_board(row) and not is_board(fields[0]):
            return False
        return 1 < len(fields) <= len(self._names)

    def goes_on(self, row: str) -> bool:
        """Does it end inside a quoted field?"""
        return row.count('"') % 2 == 1 and self._fields(f"{row}\n")[-1].endswith("\n")

    def board(self, row: str) -> str:
        """The row's board, with the side to move and any last field, as text of its own."""
        fields = self._fields(row)
        columns = self._board_columns(fields)
        if max(columns) >= len(fields):
            raise InvalidPositionError.because("reading.count")
        fields += [""] * (len(self._names) - len(fields))
        board = _as_text([fields[column] for column in columns])
        side = self._side_to_move(fields, columns)
        order = [fields[column].strip() for column in self._order]
        text = f"{board}\n{side} to move" if side else board
        return " ".join([text, *filter(None, order)])

    def _board_columns(self, fields: list[str]) -> list[int]:
        """One column with the whole board, three with a row each, or nine with a cell each."""
        others = self._others
        if self._named_board:
            return self._named_board
        first = [fields[column] for column in others[:3] if column < len(fields)]
        if len(others) < 3 or (first and is_board(first[0])):
            return others[:1]
        if len(others) < 9 or is_board(_as_text(first)):
            return others[:3] if first and len(first[0].strip()) < 7 else others[:1]
        if (
            len(others) > 9
            and len({family_of(self._names[column]) for column in others[8:10]}) == 1
        ):
            raise InvalidPositionError.because("reading.columns")
        return others[:9]

    def _side_to_move(self, fields: list[str], board: list[int]) -> str:
        for column in self._side:
            value = fields[column].strip()
            side = {"1": "X", "2": "O", "-1": "O"}.get(value, value)
            if side and not is_piece(side):
                raise self._wrong("reading.not_a_turn", column, value)
            return side
        for column in self._others:
            if column not in board and is_piece(fields[column]):
                raise self._wrong("reading.column", column, fields[column])
        after = max(board) + 1
        return fields[after] if after in self._unnamed and is_piece(fields[after]) else ""

    def _wrong(self, key: str, column: int, value: str) -> InvalidPositionError:
        name = quoted(self._names[column])
        return InvalidPositionError.because(key, name=name, value=quoted(value.strip()))

    def _fields(self, line: str) -> list[str]:
        # A space before a quote would make it text.
        spaced = self._separator == " " or f'{self._separator} "' in line
        rows = csv.reader(io.StringIO(line), delimiter=self._separator, skipinitialspace=spaced)
        return next(rows, None) or [""]


def _as_text(fields: list[str]) -> str:
    return fields[0] if len(fields) == 1 else json.dumps(fields)
