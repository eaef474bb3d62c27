"""What the terminal front ends print in common."""

import sys
from collections.abc import Sequence

from tateti.errors import printable


def grid(labels: Sequence[str]) -> str:
    """Nine labels as a board, with the columns' letters and the rows' numbers."""
    width = max(map(len, labels))
    rows = [(" ", "abc"), *((str(row + 1), labels[3 * row : 3 * row + 3]) for row in range(3))]
    return "\n".join(
        "  ".join([name, *(label.center(width) for label in row)]).rstrip() for name, row in rows
    )


def print_error(message: str) -> None:
    """Always one line, whatever the user's text in it holds."""
    if sys.stderr:
        print(f"tateti: {printable(message)}", file=sys.stderr)
