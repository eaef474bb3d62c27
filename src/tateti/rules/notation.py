"""How the cells and moves of a 3×3 board are written.

A cell's name is its column, a to c, and its row, 1 to 3 from the top. Its number runs from 0 to 8
in reading order, so "b1" is cell 1.
"""

from collections.abc import Sequence

from tateti.text.characters import centred, width_of

CELLS = tuple(column + row for row in "123" for column in "abc")
CELL_NUMBERS = {name: number for number, name in enumerate(CELLS)}


def read_move(move: str) -> tuple[int | None, int]:
    """Return the numbers of a move's source and target. A piece that is placed has no source.

    Raises KeyError if the text is not a move.
    """
    if len(move) == 4:
        return CELL_NUMBERS[move[:2]], CELL_NUMBERS[move[2:]]
    return None, CELL_NUMBERS[move]


def grid(labels: Sequence[str]) -> str:
    """Lay out nine labels as a board, with the columns' letters and the rows' numbers."""
    width = max(map(width_of, labels))
    rows = {" ": "abc", "1": labels[0:3], "2": labels[3:6], "3": labels[6:9]}
    lines = []
    for name, row in rows.items():
        columns = [centred(label, width) for label in row]
        lines.append("  ".join([name, *columns]).rstrip())
    return "\n".join(lines)
