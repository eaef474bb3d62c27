"""Reads JSON: a board, an object whose keys are like a table's columns, or a list of either.

What has brackets and is not JSON may be a list in Python or C, and goes to the board's parser.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from tateti.errors import InvalidPositionError
from tateti.parsing.board import Board
from tateti.reading.columns import SAMPLE, Columns, ColumnsError
from tateti.reading.found import Found, Request, board_in
from tateti.reading.lines import Line, Lines
from tateti.text_files import MAX_BYTES

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')


class _Object:
    """A JSON object as the row of a table. Unlike a dict, it keeps a key that stands twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        self.names = tuple(name for name, _ in pairs)
        self.row = ["" if value is None else value for _, value in pairs]

    def __str__(self) -> str:
        return "{...}"


def until_brackets_close(first: Line, lines: Lines) -> Line:
    """Return the line joined with those under it, which it takes, until its brackets close."""
    if not first.text.rstrip().endswith(tuple("[{(,]}")):  # it is whole, or it was cut short
        return first
    texts, size, depth = [first.text], 0, _brackets_opened(first.text)
    while depth > 0 and size < MAX_BYTES and (line := next(lines, None)):
        texts.append(line.text)
        size += len(line.text) + 1
        depth += _brackets_opened(line.text)
    return Line(first.number, "\n".join(texts))


def _brackets_opened(text: str) -> int:
    outside_strings = _STRING.sub("", text)
    return sum(map(outside_strings.count, "[{(")) - sum(map(outside_strings.count, "]})"))


class JsonReader:
    """Reads the JSON documents of one file, and remembers the columns that their keys give."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._columns: dict[tuple[str, ...], Columns] = {}

    def boards_in(self, document: Line) -> Iterator[Found]:
        """Yield the board of a document, or of each item if it is a list of boards."""
        number, text = document.number, document.text.lstrip("\ufeff")
        try:
            value = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_Object)
        except RecursionError:
            yield document.refused("reading.json", column=1)
        except json.JSONDecodeError as error:
            if re.search(r'"\s*:', text):  # only JSON has keys
                yield Line(number + error.lineno - 1, "").refused(
                    "reading.json", column=error.colno
                )
            else:
                yield Found(number, board_in(text, self._request.marks))
        else:
            items = value if isinstance(value, list) else []
            sample = items[:SAMPLE]
            if any(isinstance(self._board_of(item, sample), Board) for item in sample):
                for count, item in enumerate(items, start=1):
                    yield Found(number, self._board_of(item, sample), count)
            else:  # a list of objects gets one error for them all
                is_objects = items and isinstance(items[0], _Object)
                yield Found(number, self._board_of(items[0] if is_objects else value, sample))

    def _board_of(self, value: object, sample: list[Any]) -> Board | InvalidPositionError:
        """Return a value's board. The columns of an object are judged from those in `sample`."""
        if not isinstance(value, _Object):
            return board_in(value if isinstance(value, list) else [str(value)], self._request.marks)
        if value.names not in self._columns:
            alike = [one for one in sample if isinstance(one, _Object) and one.names == value.names]
            try:
                rows = [one.row for one in alike or [value]]
                self._columns[value.names] = Columns(value.names, rows, self._request)
            except ColumnsError as error:
                return error.with_traceback(None)
        return self._columns[value.names].board_of(value.row)
