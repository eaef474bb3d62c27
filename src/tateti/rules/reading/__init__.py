"""Boards as people write them: read as the position that was meant, or refused with the cause.

Nothing is guessed. Every layout that fits a text gives a reading, and they must all agree.
Whether a reading is a possible position never decides between two, since a writer can be wrong.
"""

import re

from tateti.rules.base import Written
from tateti.rules.notation import read_position


def read_board(board: Written) -> tuple[bytes, int | None]:
    """The nine cells, and the side to move if the board names one."""
    if isinstance(board, str) and re.fullmatch(r"([.XO]{3}/){2}[.XO]{3}( [XO])?", board):
        return read_position(board)
    from tateti.rules.reading.forms import read_any  # late, since no save or move needs it

    return read_any(board)
