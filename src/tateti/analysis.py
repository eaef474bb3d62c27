"""The public functions that give exact answers: `analyse`, `best_move` and `search`."""

import operator
from typing import NamedTuple

from tateti import _minimax
from tateti.errors import IllegalMoveError, check_choice
from tateti.position import Position, check_is_position, rules_of, state_of
from tateti.rules.notation import CELLS
from tateti.rules.results import Value, best_moves, value_of_score

METHODS = ("minimax", "alpha-beta", "cached")
WHOLE_GAME = 9  # as a horizon: no game with a tree lasts more plies


class Search(NamedTuple):
    """The result of a search: a best move, its value, and how many positions were visited."""

    move: str
    value: Value
    nodes: int


def search(position: Position, method: str = "minimax", horizon: int | None = None) -> Search:
    """Run one tree search from nothing: "minimax", "alpha-beta" or "cached".

    With a `horizon` of so many plies, an unfinished board at that depth scores 0.
    """
    cell, score, nodes = _minimax.solve(*search_arguments(position, method, horizon))
    return Search(CELLS[cell], value_of_score(score), nodes)


def analyse(position: Position) -> dict[str, Value]:
    """Return the exact value of every legal move, for the player who makes it.

    Raises ValueError under a rule set that is too large to solve.
    """
    _check_solved(position)
    return rules_of(position).values(state_of(position), frozenset())


def best_move(position: Position) -> str:
    """Return the fastest win, else a draw, else the slowest loss; among equals, the first.

    Raises IllegalMoveError if the game is over.
    """
    values = analyse(position)
    check_unfinished(position)
    return best_moves(values)[0]


def check_unfinished(position: Position) -> None:
    """Raise IllegalMoveError if the game is over, or TypeError if this is not a position."""
    check_is_position(position)
    if position.outcome:
        raise IllegalMoveError.because("move.over")


def check_positive_int(name: str, number: int) -> int:
    """Return `number` as an int. Raises an error that names the argument unless it is 1 or more."""
    if isinstance(number, bool) or not hasattr(number, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(number).__name__}")
    if number < 1:
        raise ValueError(f"{name} must be at least 1, not {number}")
    return operator.index(number)


def search_arguments(
    position: Position, method: str, horizon: int | None = None
) -> tuple[bytes, int, bool, str, int]:
    """Return the arguments for `_minimax.solve`. Raises ValueError if the game has no tree."""
    _check_solved(position)
    method = check_choice("method", method, METHODS)
    rules, state = rules_of(position), state_of(position)
    if not rules.has_tree:
        raise ValueError(f"{rules.name} has no finite tree to search, because positions can repeat")
    check_unfinished(position)
    plies = (
        WHOLE_GAME if horizon is None else min(check_positive_int("horizon", horizon), WHOLE_GAME)
    )
    return state.cells, state.player, rules.line_loses, method, plies


def _check_solved(position: Position) -> None:
    check_is_position(position)
    if not rules_of(position).solved:
        raise ValueError(f"{position.rules} is too large to solve; use estimate(position)")
