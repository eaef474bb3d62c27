"""Positions and moves as text. Inside, a board is nine bytes in reading order: 0, 1 or 2."""

from collections.abc import Sequence

from tateti.rules.base import MARKS
from tateti.text.characters import centred, width_of

CELLS = tuple(column + row for row in "123" for column in "abc")
CELL_NUMBERS = {name: number for number, name in enumerate(CELLS)}


def write_position(cells: bytes, player: int) -> str:
    marks = "".join([MARKS[piece] for piece in cells])
    return f"{marks[:3]}/{marks[3:6]}/{marks[6:]} {MARKS[player]}"


def write_move(source: int | None, target: int) -> str:
    return CELLS[target] if source is None else CELLS[source] + CELLS[target]


def read_move(move: str) -> tuple[int | None, int]:
    """(source, target); a placed piece has no source. Raises KeyError if it is not a move."""
    if len(move) == 4:
        return CELL_NUMBERS[move[:2]], CELL_NUMBERS[move[2:]]
    return None, CELL_NUMBERS[move]


def grid(labels: Sequence[str]) -> str:
    """Nine labels as a board, with the columns' letters and the rows' numbers."""
    width = max(map(width_of, labels))
    rows = [(" ", "abc"), *((str(row + 1), labels[3 * row : 3 * row + 3]) for row in range(3))]
    return "\n".join(
        "  ".join([name, *(centred(label, width) for label in row)]).rstrip() for name, row in rows
    )
