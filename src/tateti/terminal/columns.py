"""A table of boards, one a row, whose header names the columns beside the board."""

import csv
import json
import re

from tateti.errors import InvalidPositionError, quoted
from tateti.rules.notation import CELLS
from tateti.rules.reading_cells import is_piece
from tateti.terminal.line_kinds import is_board

_ROLES = {
    "side": r"((side|player) )?to (move|play)|((next|current) )?(side|player|turn)|next|turno"
    r"|juega|mueve|jugador|lado",
    "order": r"order|orden",
    "result": r".*\b(winner|won|result|outcome|class|label|ganador|gana|resultado|clase)\b.*",
    "name": r"|#|n|no|nr|num|number|id|index|name|game|n[úu]mero|nombre|partida|.* id",
}


class Columns:
    def __init__(self, header: str) -> None:
        self._separator = max(",;\t|", key=header.count)
        self._names = [name.strip() for name in self._fields(header)]
        roles = list(map(_role, self._names))
        self._side = [column for column, role in enumerate(roles) if role == "side"][:1]
        self._order = [column for column, role in enumerate(roles) if role == "order"][:1]
        self._others = [column for column, role in enumerate(roles) if not role]
        self._unnamed = [column for column, name in enumerate(self._names) if not name]

    def __bool__(self) -> bool:
        """A title has one name, however many separators a spreadsheet adds to it."""
        return bool(self._others) and len(self._names) - len(self._unnamed) > 1

    def fit(self, row: str) -> bool:
        """Other lines may still be boards in some other form."""
        fields = self._fields(row)
        return len(fields) > 1 and len(fields) <= len(self._names)

    def board(self, row: str) -> str:
        """The row's board, with the side to move and any last field, as text of its own."""
        fields = self._fields(row)
        columns = self._board_columns(fields)
        if max(columns) >= len(fields):
            raise InvalidPositionError.because("reading.count")
        fields += [""] * (len(self._names) - len(fields))
        board = _as_text([fields[column] for column in columns])
        side = self._side_to_move(fields, after=max(columns) + 1)
        order = [fields[column].strip() for column in self._order]
        text = json.dumps([board, side]) if side else board
        return " ".join([text, *filter(None, order)])

    def _board_columns(self, fields: list[str]) -> list[int]:
        """One column with the whole board, three with a row each, or nine with a cell each."""
        others, names = self._others, [self._names[column].lower() for column in self._others]
        if set(CELLS) <= set(names):
            return [others[names.index(cell)] for cell in CELLS]
        first = [fields[column] for column in others[:3] if column < len(fields)]
        if len(others) < 3 or (first and is_board(first[0])):
            return others[:1]
        if len(others) < 9 or is_board(_as_text(first)):
            return others[:3] if first and len(first[0].strip()) < 7 else others[:1]
        if len(names) > 9 and _family(names[9]) == _family(names[8]):
            raise InvalidPositionError.because("reading.columns")
        return others[:9]

    def _side_to_move(self, fields: list[str], after: int) -> str:
        for column in self._side:
            value = fields[column].strip()
            side = {"1": "X", "2": "O", "-1": "O"}.get(value, value)
            if side and not is_piece(side):
                raise self._wrong("reading.not_a_turn", column, value)
            return side
        for column in self._others:
            if column >= after and is_piece(fields[column]):
                raise self._wrong("reading.column", column, fields[column])
        return fields[after] if after in self._unnamed and is_piece(fields[after]) else ""

    def _wrong(self, key: str, column: int, value: str) -> InvalidPositionError:
        name = quoted(self._names[column])
        return InvalidPositionError.because(key, name=name, value=quoted(value.strip()))

    def _fields(self, line: str) -> list[str]:
        spaced = f'{self._separator} "' in line  # or the quote would be taken for text
        return next(csv.reader([line], delimiter=self._separator, skipinitialspace=spaced))


def _as_text(fields: list[str]) -> str:
    return fields[0] if len(fields) == 1 else json.dumps(fields)


def _role(name: str) -> str | None:
    words = " ".join(re.findall(r"[^\W_]+|#", name.lower()))
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, words)), None)


def _family(name: str) -> str:
    """What the names of neighbouring cells share: c8 and c9, or bottom-middle and bottom-right."""
    return re.sub(r"\d+", "0", re.split(r"[-_ ]", name)[0])
