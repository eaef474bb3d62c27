"""Reads JSON: a board, an object whose keys are like a table's columns, or a list of either."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tateti.errors import InvalidPositionError
from tateti.parsing.marks import plain_mark
from tateti.reading.columns import SAMPLE, Columns
from tateti.reading.found import BadFileError, Board, Found, Request, board_in
from tateti.reading.lines import LONGEST_LINE, Line, Lines, starts_json
from tateti.text_files import MAX_BYTES


class _Object:
    """A JSON object as the row of a table. Unlike a dict, it keeps a key that stands twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        self.names = tuple(name for name, _ in pairs)
        self.row = [_as_field(value) for _, value in pairs]

    def __str__(self) -> str:
        return "{...}"


def _as_field(value: object) -> object:
    if value is None:
        return ""
    return value if isinstance(value, list) else str(value)


def _parsed(text: str) -> Any:
    """Return a document's value, with each number as its text. Raises ValueError."""
    try:
        return json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_Object)
    except RecursionError:
        raise json.JSONDecodeError("too deep", text, 0) from None


def boards_in_whole_json(text: str, request: Request) -> list[Found]:
    """Return the boards of a file that is one JSON document, or else none."""
    try:
        value = _parsed(text) if starts_json(text.lstrip()) else None
    except ValueError:
        return []
    return [] if value is None else list(JsonReader(request).boards_in_value(value, line=1))


class JsonReader:
    """Reads the JSON documents of one file, and remembers the columns that their keys give."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._columns: dict[tuple[str, ...], Columns | InvalidPositionError] = {}

    def boards_from(self, first: Line, lines: Lines) -> list[Found] | None:
        """Return the boards of the document that begins at `first`, taking its other lines.

        Return None, and take no line, if it may instead be a list in Python or C.
        """
        taken = list(_rest_of_the_document(first, lines))
        text = "\n".join(line.text for line in [first, *taken]).lstrip("\ufeff")
        try:
            value = _parsed(text)
        except json.JSONDecodeError as error:
            if len(text) <= LONGEST_LINE and not re.search(r'"\s*:', text):
                lines.put_back(*taken)
                return None
            fault = InvalidPositionError.because("reading.json", column=error.colno)
            return [Found(first.number + error.lineno - 1, fault)]
        if not taken and self._is_one_row(value):
            return None
        return list(self.boards_in_value(value, first.number))

    def _is_one_row(self, value: object) -> bool:
        """Say whether the value is only a row of a drawing, such as `[1, 2, 0]`."""
        marks = [plain_mark(str(item)) for item in value] if isinstance(value, list) else []
        return len(marks) == 3 and all(map(self._request.marks.is_cell, marks))

    def boards_in_value(self, value: object, line: int) -> Iterator[Found]:
        """Yield the boards of a document, which is one board or a list of them."""
        items = value if isinstance(value, list) else []
        sample = items[:SAMPLE]
        if any(isinstance(self._board_of(item, sample), Board) for item in sample):
            for number, item in enumerate(items, start=1):
                yield Found(line, self._board_of(item, sample), number)
        elif items and isinstance(items[0], _Object):  # one error serves them all
            yield Found(line, self._board_of(items[0], sample))
        else:
            yield Found(line, self._board_of(value, sample))

    def _board_of(self, value: object, sample: list[Any]) -> Board | InvalidPositionError:
        if not isinstance(value, _Object):
            in_quotes = value if isinstance(value, list) else (str(value),)
            return board_in(in_quotes, self._request.marks)
        if value.names not in self._columns:
            alike = [one for one in sample if isinstance(one, _Object) and one.names == value.names]
            rows = [one.row for one in alike or [value]]
            try:
                self._columns[value.names] = Columns(value.names, rows, self._request)
            except InvalidPositionError as error:
                self._columns[value.names] = error.with_traceback(None)
        columns = self._columns[value.names]
        return columns.board_of(value.row) if isinstance(columns, Columns) else columns


def _rest_of_the_document(first: Line, lines: Lines) -> Iterator[Line]:
    """Yield the other lines of an indented document. Its last bracket is not indented."""
    if not re.fullmatch(r"\s*(\[|\{|\[\s*\{.*[^\]\s])\s*", first.text.lstrip("\ufeff")):
        return
    size = 0
    for line in lines:
        yield line
        size += len(line.text) + 1
        if line.text.startswith(("]", "}")) and not line.text.rstrip().endswith(","):
            return
        if size > MAX_BYTES:
            raise BadFileError(first.number, InvalidPositionError.because("reading.json_size"))
