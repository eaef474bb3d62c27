"""Three in a row, solved. The names in `__all__` are public; every submodule is internal."""

from tateti.analysis import Search, analyse, best_move, search
from tateti.errors import IllegalMoveError, InvalidPositionError
from tateti.players.estimates import Estimate, estimate
from tateti.players.levels import choose_move
from tateti.position import Position
from tateti.rules.results import Outcome, Value

__all__ = [
    "Estimate",
    "IllegalMoveError",
    "InvalidPositionError",
    "Outcome",
    "Position",
    "Search",
    "Value",
    "analyse",
    "best_move",
    "choose_move",
    "estimate",
    "search",
]
