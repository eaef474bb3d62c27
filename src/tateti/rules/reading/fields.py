"""Cells between separators, as spreadsheets write them and as boards are drawn."""

from collections.abc import Iterator, Sequence

from tateti.errors import InvalidPositionError
from tateti.rules.reading.cells import Marks, has_written_blank, is_cell, is_piece


def between_separators(rows: Sequence[str], separator: str) -> Iterator[Marks]:
    """A field with nothing in it is a blank, or a border or a margin beside the board."""
    width, table = 9 // len(rows), [row.split(separator) for row in rows]
    if min(map(len, table)) < width or len(table[0]) != len(table[len(table) // 2]):
        return
    table = [*table[:-1], _with_side_apart(table, separator)]
    for start in _first_columns(table, separator, width):
        cells = [cell for row in table for cell in row[start : start + width]]
        beside = [row[:start] + row[start + width :] for row in table[:-1]] + [table[-1][:start]]
        after = [field for field in table[-1][start + width :] if field.strip()]
        fits = len(cells) == 9 and len(after) < 2 and len(table[-1]) <= len(table[0]) + len(after)
        if fits and not any(field.strip() for fields in beside for field in fields):
            yield from _unless_a_slip(cells + after)


def _with_side_apart(table: list[list[str]], separator: str) -> list[str]:
    """The last row. A side to move may share its last field, after a space."""
    *fields, last = table[-1]
    if len(words := last.split()) == 2 and is_piece(words[1]):
        return [*fields, *words]
    earlier = [field for row in [*table[:-1], fields] for field in row[1:]]
    may_be_a_cell = len(table[-1]) == len(table[0]) and len(table[0]) - 9 // len(table) < 2
    if not (may_be_a_cell and is_piece(last)) or has_written_blank(fields + earlier):
        return table[-1]
    extra_spaces = _padding(last) - _usual_padding(earlier)
    may_be_untidy = extra_spaces == 1 and separator == "|" and _padding(last) < 2
    if may_be_untidy and "" not in earlier:
        raise InvalidPositionError.because("reading.ambiguous")
    return [*fields, "", last] if extra_spaces > 0 else table[-1]


def _padding(field: str) -> int:
    return len(field) - len(field.lstrip())


def _usual_padding(fields: list[str]) -> int:
    """The spaces before a piece. Where there are only blanks, they tell as much as they can."""
    of_blanks = (max(map(len, fields)) + 1) // 2 if fields else 0
    return max((_padding(field) for field in fields if field.strip()), default=of_blanks)


def _first_columns(table: list[list[str]], separator: str, width: int) -> Sequence[int]:
    spare = len(table[0]) - width
    if separator == "|" and spare >= 2 and not table[0][0].strip():
        return [1]  # a border on each side
    if len(table) == 1 and spare == 1 and is_piece(table[0][-1]):
        return [0]  # the tenth field is the side to move
    return range(spare + 1)


def _unless_a_slip(marks: Marks) -> Iterator[Marks]:
    """Among written blanks, one empty field and a side may be a separator too many, and nine cells.

    At the very start, that is an indented line.
    """
    empty = [cell for cell, mark in enumerate(marks) if not mark.strip()]
    if not (len(marks) == 10 and len(empty) == 1 and has_written_blank(marks[:9])):
        yield marks
    elif not is_piece(marks[9]) or not all(map(is_cell, marks)):
        yield marks  # to be refused for what it holds
    elif empty != [0]:
        raise InvalidPositionError.because("reading.doubled")
