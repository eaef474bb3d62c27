"""Reads boards from JSON, indented or not, and from JSON Lines.

A JSON value is a board, an object whose keys are read like a table's column names, or a list of
either. Python, C and NumPy write boards in brackets too, and those are left to the other readers.
"""

import json
import re

from tateti.errors import InvalidPositionError, quoted
from tateti.reading.board import is_board
from tateti.reading.columns import Columns, Row, choose_columns, is_position, no_board_among
from tateti.reading.drawings import Found
from tateti.reading.lines import MAX_TEXT, Line, Lines
from tateti.reading.tables import SAMPLE_LINES

MAX_DEPTH = 20  # brackets inside one another

_STRING = r'"(?:[^"\\]|\\.)*+"'
_KEY = re.compile(rf"(?:\A|[{{,])\s*+{_STRING}\s*:")
_ONLY_JSON_TOKENS = re.compile(rf"(?:{_STRING}|[-+.0-9eE\s\[\]{{}},:]|null|true|false)*+")
_STRING_OR_BRACKET = re.compile(rf"{_STRING}|\".*|[\[\]{{}}]")


class JsonReader:
    """Reads the JSON values among a file's lines. `wanted` are the names given with `--columns`."""

    def __init__(self, lines: Lines, at_once: bool, wanted: Row | None) -> None:
        self._lines = lines
        self._at_once = at_once
        self._wanted = wanted
        self._columns: Columns | None = None  # of the last object, since the next is usually alike

    def read_value(self, first: Line) -> list[Found] | None:
        """Return the boards of the JSON value that begins at `first`, or None if none begins there.

        A line that is one board, or one row of a board, also gives None: it needs no JSON.
        """
        if not first.text.lstrip().startswith(("[", "{")):
            return None
        held = [first]
        try:
            self._take_whole_value(held)
            text = "\n".join(line.text for line in held).rstrip().removesuffix(",")
            # Numbers stay as they were written, like the fields of a table.
            value = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_object)
        except InvalidPositionError as error:
            return [self._refuse(held, first.number, error)]
        except json.JSONDecodeError as error:
            was_cut_short = error.pos == len(text) and first.text.strip() in ("[", "{")
            if not (was_cut_short or any(_KEY.search(line.text) for line in held)):
                self._lines.put_back(held[1:])
                return None
            key = "reading.json_document" if held[1:] else "reading.json_line"
            fault = InvalidPositionError.because(key, column=error.colno)
            return [self._refuse(held, first.number + error.lineno - 1, fault)]

        if isinstance(value, dict):
            return [self._read_item(first.number, value, [value])]
        if _is_list_of_boards(value):
            return self._read_list(first.number, value)
        return [Found(first.number, json.dumps(value))] if held[1:] else None

    def _take_whole_value(self, held: list[Line]) -> None:
        """Add lines to `held` until its brackets close, or until it turns out not to be JSON.

        Raises InvalidPositionError as soon as the value is too large or too deep.
        """
        size, depth, has_keys = 0, 0, False
        while True:
            text = held[-1].text
            size += len(text) + (len(held) > 1)
            if size > MAX_TEXT:
                raise InvalidPositionError.because("reading.json_size", millions=MAX_TEXT // 10**6)
            for token in _STRING_OR_BRACKET.finditer(text):
                depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
                if depth > MAX_DEPTH:
                    raise InvalidPositionError.because("reading.json_depth", limit=MAX_DEPTH)
            has_keys = has_keys or bool(_KEY.search(text))
            if depth <= 0 or not (has_keys or _ONLY_JSON_TOKENS.fullmatch(text)):
                return
            if len(held) == 1 and not self._goes_on(text, has_keys):
                return
            if not (line := next(self._lines, None)):
                return
            held.append(line)

    def _goes_on(self, first_line: str, has_keys: bool) -> bool:
        """Say whether a line with an open bracket begins a longer value, or is a faulty line."""
        ending = first_line.rstrip()[-1]
        if ending in "[{":
            return True
        if self._at_once:  # the writer may be waiting for this line's answer
            return has_keys and ending == ","
        following = self._lines.peek(1)
        is_json_lines = following and following[0].text.startswith("{") and ending != ","
        return not is_json_lines

    def _refuse(self, held: list[Line], number: int, error: InvalidPositionError) -> Found:
        if len(held) > 1:
            self._lines.stop()  # what follows may be the middle of the faulty value
        return Found(number, error)

    def _read_list(self, number: int, items: list[object]) -> list[Found]:
        first_items = items[:SAMPLE_LINES]
        found = [self._read_item(number, item, first_items) for item in items]
        are_all_faulty = all(isinstance(one.board, InvalidPositionError) for one in found)
        if are_all_faulty and len({str(one.board) for one in found}) == 1:
            return found[:1]  # the fault is in the list's shape, so it is told once
        return [one._replace(item=item) for item, one in enumerate(found, start=1)]

    def _read_item(self, number: int, item: object, first_items: list[object]) -> Found:
        if not isinstance(item, dict):
            return Found(number, _as_field(item))
        try:
            columns = self._columns_for(item, first_items)
            row = _as_row(item)
            return Found(number, columns.position(row), rules=columns.rules(row))
        except InvalidPositionError as error:
            return Found(number, error)

    def _columns_for(self, item: dict[str, object], first_items: list[object]) -> Columns:
        """Choose among an object's keys, judging also by the first objects with the same keys."""
        names = list(item)
        if not self._columns or self._columns.names != names:
            alike = [one for one in first_items if isinstance(one, dict) and list(one) == names]
            self._columns = choose_columns(names, list(map(_as_row, [item, *alike])), self._wanted)
        if not self._columns:
            raise no_board_among(names)
        return self._columns


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Make a JSON object. `json` alone would keep the last of two equal keys, and say nothing."""
    values: dict[str, object] = {}
    for key, value in pairs:
        if values.setdefault(key, value) != value:
            raise InvalidPositionError.because("reading.json_key", name=quoted(key))
    return values


def _is_list_of_boards(items: list[object]) -> bool:
    """Say whether the list holds boards, and is not itself one board or something else."""
    if any(isinstance(item, dict) for item in items):
        return True
    if len(items) <= 10 and is_board(json.dumps(items)):
        return False
    return any(is_position(_as_field(item)) for item in items[:SAMPLE_LINES])


def _as_row(item: dict[str, object]) -> Row:
    return [_as_field(value) for value in item.values()]


def _as_field(value: object) -> str:
    """Return a JSON value as the text that a table would have in its place."""
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value)
