"""Estimates who is winning, with a search that stops at a limit of positions or of time."""

import time
from collections.abc import Callable
from typing import NamedTuple

from tateti.analysis import analyse, check_positive_int, check_unfinished
from tateti.players.ratings import TOP_NODES, run_engine
from tateti.position import Position, rules_of
from tateti.rules.results import POINTS, best_moves

_NO_LIMIT = 2**62
_USUAL_SPEED = 5_000_000  # positions a second
_IMPOSSIBLE_SPEED = 100_000_000


class Estimate(NamedTuple):
    """The best move found for the side to move, and the points that it can expect, from 0 to 1.

    `proven` is "win", "draw" or "loss" only if the search has seen that nothing can change the
    result. `depth` is how many plies it searched, and `nodes` how many positions it visited.
    """

    move: str
    chance: float
    proven: str | None
    depth: int
    nodes: int


def estimate(
    position: Position, *, nodes: int | None = None, seconds: float | None = None
) -> Estimate:
    """Search until either limit is reached. With neither, search as far as the top level does.

    Under a solved rule set the answer is exact. Raises IllegalMoveError if the game is over.
    """
    check_unfinished(position)
    limit = TOP_NODES if seconds is None else _NO_LIMIT
    if nodes is not None:
        limit = min(check_positive_int("nodes", nodes), _NO_LIMIT)
    out_of_time = None if seconds is None else _timer(seconds)
    if rules_of(position).solved:
        return _exact(position)
    expected_nodes = None if seconds is None else _expected_nodes(limit, seconds)
    found = run_engine(position, limit, out_of_time, expected_nodes)
    return Estimate(found.move, found.chance, found.proven, found.depth, found.nodes)


def _exact(position: Position) -> Estimate:
    """Look the answer up. The depth is the plies to a win or a loss, and each move is a node."""
    values = analyse(position)
    move = best_moves(values)[0]
    result, plies = values[move]
    return Estimate(move, POINTS[result], result, plies or 0, len(values))


def _expected_nodes(limit: int, seconds: float) -> int:
    """Return the number of positions to size the engine's table for."""
    # The table's size can change the answer. So if the search might reach its limit of nodes in
    # time, it gets the same table as it would with no deadline.
    if limit <= seconds * _IMPOSSIBLE_SPEED:
        return limit
    return int(seconds * _USUAL_SPEED)


def _timer(seconds: float) -> Callable[[], bool]:
    """Return a function that says whether `seconds` have passed since now."""
    if isinstance(seconds, bool) or not isinstance(seconds, int | float):
        raise TypeError(f"seconds must be a number, not {type(seconds).__name__}")
    if not seconds > 0:
        raise ValueError(f"seconds must be more than 0, not {seconds}")
    # On Windows before Python 3.13, `time.monotonic` moves in steps of 16 ms.
    deadline = time.perf_counter() + seconds
    return lambda: time.perf_counter() >= deadline
