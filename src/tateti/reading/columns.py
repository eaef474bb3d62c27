"""Decides which columns of a table, or which keys of a JSON object, hold the board.

They are those that `--columns` gives, or those that their names place, or else the only column
that holds whole boards. Nothing else is tried: the file is refused, and `--columns` settles it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from tateti.errors import InvalidPositionError, quoted
from tateti.parsing.board import Board
from tateti.parsing.marks import PIECES, is_number, plain_mark, side_of
from tateti.reading.found import DoubtfulFileError, Request, board_in, is_board, is_legal
from tateti.reading.names import Choice, columns_called, named_choices, plain_name, role_of

Row = Sequence[Any]  # a field for each column: a text or, in JSON, also a list

SAMPLE = 100  # the rows from which a table's columns are judged
COLUMN_COUNTS = (1, 2, 3, 4, 9, 10)  # a board's 1, 3 or 9, and perhaps one for the side to move
_MOST_LISTED = 30  # columns, in an error


class ColumnsError(InvalidPositionError):
    """It is not known which columns are the board."""


class Columns:
    """The columns of one table, which turn each of its rows into a board."""

    def __init__(self, names: Sequence[str], sample: Sequence[Row], request: Request) -> None:
        """Choose the columns from their names and the first rows. Raises ColumnsError."""
        self._names, self._sample, self._marks = names, sample, request.marks
        given = [self._column_for(one) for one in request.columns]
        side = [given.pop()] if len(given) in (2, 4, 10) else []
        self.board = tuple(given) or self._only_choice()

        self._roles = defaultdict(list)
        for column, name in enumerate(names):
            if column not in self.board:
                self._roles[role_of(name)].append(column)
        if given:  # `turn` may be the move's number, and then `--columns` is the way out
            self._roles["side"] = side or list(filter(self._holds_only_sides, self._roles["side"]))
            self._roles["unknown"] = self._roles["about the side"] = []

    def board_of(self, row: Row) -> Board | InvalidPositionError:
        """Return the row's board, or the reason why it has none."""
        # A missing or extra field may have moved any column but the first.
        used = [*self.board, *self._roles["side"], *self._roles["order"], *self._roles["rules"]]
        if len(row) != len(self._names) and any(used):
            counts = {"count": len(row), "names": len(self._names)}
            return InvalidPositionError.because("reading.fields", **counts)
        row = [*row, *[""] * (len(self._names) - len(row))]
        board = board_in(_fields_at(row, self.board), self._marks)
        if not isinstance(board, Board):
            return board
        for column in self._roles["order"]:
            if cells := re.findall(r"\b[a-cA-C][1-3]\b", str(row[column])):
                board = board._replace(last_field=",".join(cells))
        for column in self._roles["rules"]:
            board = board._replace(rules=plain_name(str(row[column])).replace(" ", "-"))
        try:
            return board.with_side(self._side_to_move(row))
        except InvalidPositionError as error:
            return error.with_traceback(None)

    def _side_to_move(self, row: Row) -> str:
        """Return the row's side to move, or "" if it gives none. Raises InvalidPositionError."""
        sides = set()
        for column in self._roles["side"]:
            if mark := plain_mark(str(row[column])):
                sides.add(side_of(mark, self._marks))
            if "" in sides:  # if 3 is no side, then 1 and 2 may not be either
                kind = DoubtfulFileError if is_number(mark) else InvalidPositionError
                raise kind.because("reading.not_a_turn", **self._described(row, column))
        if len(sides) > 1:
            names = self._listed(self._roles["side"])
            raise InvalidPositionError.because("reading.two_turns", names=names)
        if sides:
            return sides.pop()
        letters = [*PIECES, *(mark for mark in self._marks[:2] if not is_number(mark))]
        codes = [*letters, *self._marks[:2], "true", "false", "-1", "0", "1", "2"]
        for role, suspects in (("unknown", letters), ("about the side", codes)):
            for column in self._roles[role]:
                if plain_mark(str(row[column])) in suspects:
                    details = self._described(row, column)
                    raise InvalidPositionError.because("reading.maybe_a_turn", **details)
        return ""

    def _holds_only_sides(self, column: int) -> bool:
        marks = {plain_mark(str(row[column])) for row in self._sample}
        return all(side_of(mark, self._marks) for mark in marks - {""})

    def _column_for(self, wanted: str | int) -> int:
        """Return the column that a name or a number of `--columns` means. Raises ColumnsError."""
        found = columns_called(self._names, wanted) if isinstance(wanted, str) else []
        if not found and str(wanted).isdecimal() and 1 <= int(wanted) <= len(self._names):
            return int(wanted) - 1
        if len(found) != 1:
            name, names = quoted(str(wanted)), self._listed(range(len(self._names)))
            raise ColumnsError.because("reading.no_such_column", name=name, names=names)
        return found[0]

    def _only_choice(self) -> Choice:
        """Return the only columns that can be the board. Raises ColumnsError otherwise."""
        choices, width = named_choices(self._names), len(self._names)
        if len(choices) != 1:
            single = [(n,) for n, name in enumerate(self._names) if role_of(name) != "ignored"]
            choices = list(filter(self._holds_boards, choices or single))
        if len(choices) == 1:
            return choices[0]
        # The error's example is the run of adjacent columns that has the most legal boards.
        starts = range(min(width, _MOST_LISTED))
        runs = [
            tuple(range(n, n + size)) for size in (9, 3, 1) for n in starts if n + size <= width
        ]
        best = [column + 1 for column in max(choices or runs, key=self._legal_boards)]
        is_range = len(best) > 1 and best == list(range(best[0], best[-1] + 1))
        example = f"{best[0]}-{best[-1]}" if is_range else ",".join(map(str, best))
        raise ColumnsError.because(
            "reading.which_columns", names=self._listed(range(width)), example=example
        )

    def _holds_boards(self, choice: Choice) -> bool:
        return any(is_board(_fields_at(row, choice), self._marks) for row in self._sample)

    def _legal_boards(self, choice: Choice) -> int:
        return sum(is_legal(board_in(_fields_at(row, choice), self._marks)) for row in self._sample)

    def _described(self, row: Row, column: int) -> dict[str, str]:
        return {"name": quoted(self._names[column]), "value": quoted(str(row[column]).strip())}

    def _listed(self, columns: Iterable[int]) -> str:
        shown = [quoted(self._names[column].strip()) for column in columns]
        return ", ".join(shown[:_MOST_LISTED]) + (", ..." if shown[_MOST_LISTED:] else "")


def _fields_at(row: Row, choice: Choice) -> list[Any]:
    """Return the chosen fields as a list to be read. In JSON, one field may itself be that list."""
    fields = [row[column] for column in choice]
    return fields[0] if len(fields) == 1 and isinstance(fields[0], list) else fields
