"""Boards as people write them."""

from tateti.rules.base import Written
from tateti.rules.notation import read_position


def read_board(board: Written) -> tuple[bytes, int | None]:
    """The nine cells, and the side to move if the board names one."""
    if not isinstance(board, str):
        raise TypeError(f"a position is written as a str, not {type(board).__name__}")
    return read_position(board)
