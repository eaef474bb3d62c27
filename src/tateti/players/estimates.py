"""How a position stands when the game is too large to solve: a search that stops in time."""

import time
from collections.abc import Callable
from typing import NamedTuple

from tateti.analysis import analyse, check_positive_int, check_unfinished
from tateti.players.ratings import TOP_NODES, run_engine
from tateti.position import Position, rules_of
from tateti.rules.results import POINTS, best_moves

_ENDLESS = 2**62


class Estimate(NamedTuple):
    """For the side to move: a move, and its expected score from 0 to 1.

    `proven` is "win", "draw" or "loss" only if the search has seen that nothing can change it.
    """

    move: str
    chance: float
    proven: str | None
    depth: int
    nodes: int


def estimate(
    position: Position, *, nodes: int | None = None, seconds: float | None = None
) -> Estimate:
    """Search until either limit is reached; with none, as far as the top level does."""
    check_unfinished(position)
    limit = TOP_NODES if seconds is None else _ENDLESS
    if nodes is not None:
        limit = min(check_positive_int("nodes", nodes), _ENDLESS)
    out_of_time = None if seconds is None else _timer(seconds)
    if rules_of(position).solved:
        return _exact(position)
    found = run_engine(position, limit, out_of_time)
    return Estimate(found.move, found.chance, found.proven, found.depth, found.nodes)


def _exact(position: Position) -> Estimate:
    """The depth is the plies to a win or a loss. The nodes are the moves looked up."""
    values = analyse(position)
    move = best_moves(values)[0]
    result, plies = values[move]
    return Estimate(move, POINTS[result], result, plies or 0, len(values))


def _timer(seconds: float) -> Callable[[], bool]:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float):
        raise TypeError(f"seconds must be a number, not {type(seconds).__name__}")
    if not seconds > 0:
        raise ValueError(f"seconds must be more than 0, not {seconds}")
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() >= deadline
