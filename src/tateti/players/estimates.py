"""How a position stands when the game is too large to solve: a search that stops in time."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from tateti.analysis import analyse, check_unfinished, positive_whole
from tateti.errors import StoppedError
from tateti.players.base import NEVER_STOP, Stop
from tateti.position import Position, rules_of, state_of
from tateti.rules.results import POINTS, best_moves

TOP_NODES = 2_500_000
QUICK_NODES = 250_000
_ENDLESS = 2**62

_OPPOSITES = {"win": "loss", "draw": "draw", "loss": "win", None: None}
_LEAST_DOUBT = 0.001  # only a proof gives a chance of 0 or 1


class Estimate(NamedTuple):
    """For the side to move: a move, and its expected score from 0 to 1.

    `proven` is "win", "draw" or "loss" only if the search has seen that nothing can change it.
    """

    move: str
    chance: float
    proven: str | None
    depth: int
    nodes: int


class Outlook(NamedTuple):
    """An estimate, with the line of play that the search expects, starting with its move."""

    move: str
    chance: float
    proven: str | None
    depth: int
    nodes: int
    line: tuple[str, ...]


def estimate(
    position: Position, *, nodes: int | None = None, seconds: float | None = None
) -> Estimate:
    """Search until either limit is reached; with none, as far as the top level does."""
    check_unfinished(position)
    limit = TOP_NODES if seconds is None else _ENDLESS
    if nodes is not None:
        limit = min(positive_whole("nodes", nodes), _ENDLESS)
    out_of_time = None if seconds is None else _timer(seconds)
    if rules_of(position).solved:
        return _exact(position)
    found = _search(position, limit, out_of_time)
    return Estimate(found.move, found.chance, found.proven, found.depth, found.nodes)


def look_ahead(position: Position, nodes: int, stop: Stop = NEVER_STOP) -> Outlook:
    found = None if stop.is_set() else _search(position, nodes, stop.is_set)
    if found is None or stop.is_set():
        raise StoppedError
    return found


def rate_moves(position: Position, nodes: int, stop: Stop = NEVER_STOP) -> dict[str, Outlook]:
    """Every legal move, the best first. Each gets an equal share of the nodes."""
    moves = position.legal_moves
    outlooks = [_rate(position, move, max(1, nodes // len(moves)), stop) for move in moves]
    return {outlook.move: outlook for outlook in sorted(outlooks, key=merit, reverse=True)}


def merit(outlook: Outlook) -> tuple[float, int]:
    """Higher is better: the chance, then a win that is seen sooner or a loss that is seen later."""
    urgency = {"win": -outlook.depth, "loss": outlook.depth}
    return outlook.chance, urgency.get(outlook.proven or "", 0)


def chance_of(score: int) -> float:
    """From a score of the engine's."""
    from tateti.players._engine import POINTS_PER_LOGIT, PROVEN_SCORE

    if abs(score) > PROVEN_SCORE:
        return float(score > 0)
    chance = round(1 / (1 + math.exp(-score / POINTS_PER_LOGIT)), 3)
    return min(max(chance, _LEAST_DOUBT), 1 - _LEAST_DOUBT)


def _rate(position: Position, move: str, nodes: int, stop: Stop) -> Outlook:
    after = position.play(move)
    if outcome := after.outcome:
        result = "win" if outcome.winner else "draw"
        return Outlook(move, POINTS[result], result, 1, 1, (move,))
    reply = look_ahead(after, nodes, stop)
    chance, proven = round(1 - reply.chance, 3), _OPPOSITES[reply.proven]
    return Outlook(move, chance, proven, reply.depth + 1, reply.nodes, (move, *reply.line))


def _search(position: Position, nodes: int, should_stop: Callable[[], bool] | None) -> Outlook:
    # Only those who play this game load its engine and weights.
    from tateti.players import _engine, weights

    cells, player, (target,) = state_of(position)
    network = weights.shipped_network()
    score, is_proven, depth, visited, numbers = _engine.search(
        network, cells, player, target, nodes, should_stop
    )
    line = tuple(rules_of(position).cells[number] for number in numbers)
    proven = ("win" if score > 0 else "loss" if score < 0 else "draw") if is_proven else None
    return Outlook(line[0], chance_of(score), proven, depth, visited, line)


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
