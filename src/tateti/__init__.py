"""Three in a row, solved. The names in `__all__` are public; every submodule is internal."""

from tateti.analysis import Search, Value, analyse, best_move, search
from tateti.errors import IllegalMoveError, InvalidPositionError
from tateti.levels import choose_move
from tateti.position import Outcome, Position

__all__ = [
    "IllegalMoveError",
    "InvalidPositionError",
    "Outcome",
    "Position",
    "Search",
    "Value",
    "analyse",
    "best_move",
    "choose_move",
    "search",
]
