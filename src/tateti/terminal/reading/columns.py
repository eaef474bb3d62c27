"""A table of boards, one a row, whose header names the columns beside the board."""

import csv
import io
import json

from tateti.errors import InvalidPositionError, quoted
from tateti.rules.reading.cells import is_piece
from tateti.terminal.reading.column_names import board_columns, family_of, role_of
from tateti.terminal.reading.line_kinds import is_board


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
