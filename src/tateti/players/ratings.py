"""What a move is worth: exactly in a solved game, or by the engine's estimate in Ultimate.

`rate_moves` is the one place that chooses between the two. Whoever shows or compares moves gets a
`RatedMove` either way.
"""

import math
import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import StoppedError
from tateti.line import Line
from tateti.position import Position, rules_of, state_of
from tateti.rules.results import POINTS, Value, value_of_ending
from tateti.text.language import Translator

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

TOP_NODES = 2_500_000  # the positions that the top level visits for one move
QUICK_NODES = 250_000  # enough for a review, which rates every position of a game

_MOST_THREADS = 8  # each search has a table of some megabytes
_OPPOSITE_RESULTS = {"win": "loss", "draw": "draw", "loss": "win", None: None}
_LEAST_DOUBT = 0.001  # only a proof gives a chance of 0 or 1


class RatedMove(NamedTuple):
    """A move, and what it is worth to the side that makes it."""

    move: str
    chance: float  # the points to expect, from 0 to 1; a draw is half a point
    proven: str | None  # "win", "draw" or "loss", if the result is certain
    depth: int  # how many plies were searched; if it is exact, the plies to a win or a loss
    nodes: int  # how many positions were visited
    line: tuple[str, ...]  # the moves that the search expects, starting with this one
    is_exact: bool = False  # True in a solved game, where even the number of plies is certain

    @classmethod
    def exact(cls, move: str, value: Value) -> "RatedMove":
        """Make the rating of a move whose value is known."""
        plies = value.plies or 0
        return cls(move, POINTS[value.result], value.result, plies, 1, (move,), is_exact=True)

    @property
    def rank(self) -> tuple[float, int]:
        """A key that is higher for a better move: its chance, then a sooner win or a later loss."""
        speed = {"win": -self.depth, "loss": self.depth}
        return self.chance, speed.get(self.proven or "", 0)

    @property
    def percent(self) -> int:
        """The chance from 1 to 99. It is never 0 or 100, which would read as certain."""
        return max(1, min(99, round(100 * self.chance)))

    @property
    def moves_to_end(self) -> int:
        """The plies to an exact win or loss, counted as people do: in one side's moves."""
        return (self.depth + 1) // 2

    def describe(self, translate: Translator) -> str:
        """Return the rating in a few words, such as "Win in 2" or "About 60%"."""
        if self.is_exact:
            return translate(f"value.{self.proven}", moves=self.moves_to_end)
        return translate(f"outlook.{self.proven or 'chance'}", percent=self.percent)


def best_rated(ratings: Iterable[RatedMove]) -> RatedMove:
    """Return the best of the moves. Among equals, return the first."""
    return max(ratings, key=lambda rating: rating.rank)


def rate_moves(
    line: Line, stop: StopSignal = NEVER_STOP, quickly: bool = False
) -> dict[str, RatedMove]:
    """Rate every legal move. Exact ratings come in reading order, and estimates best first.

    A finished line has none. Raises StoppedError soon after `stop` is set.
    """
    if line.outcome:
        return {}
    if rules_of(line.position).solved:
        return {move: RatedMove.exact(move, value) for move, value in line.values().items()}
    if quickly:
        return estimate_moves(line.position, QUICK_NODES, stop)
    with search_threads() as threads:
        return estimate_moves(line.position, TOP_NODES, stop, threads)


def search_threads() -> "ThreadPoolExecutor":
    """Return a thread for each core. The engine searches without holding Python's lock."""
    from concurrent.futures import ThreadPoolExecutor  # slow to load, and the launch needs none

    return ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))


def estimate_moves(
    position: Position,
    nodes: int,
    stop: StopSignal = NEVER_STOP,
    threads: "ThreadPoolExecutor | None" = None,
) -> dict[str, RatedMove]:
    """Rate every legal move with the engine, best first. Each gets an equal share of `nodes`.

    Each search has a table of its own, so `threads` makes it sooner and changes no result.
    """
    moves = position.legal_moves
    rate = partial(estimate_move, position, nodes=max(1, nodes // len(moves)), stop=stop)
    ratings = list(threads.map(rate, moves) if threads else map(rate, moves))
    ratings.sort(key=lambda rating: rating.rank, reverse=True)
    return {rating.move: rating for rating in ratings}


def estimate_move(position: Position, move: str, nodes: int, stop: StopSignal) -> RatedMove:
    """Rate a move by its best reply: what is good for one side is as bad for the other."""
    after = position.play(move)
    if outcome := after.outcome:
        result = value_of_ending(outcome, position.turn).result
        return RatedMove(move, POINTS[result], result, depth=1, nodes=1, line=(move,))
    reply = look_ahead(after, nodes, stop)
    return RatedMove(
        move,
        chance=round(1 - reply.chance, 3),
        proven=_OPPOSITE_RESULTS[reply.proven],
        depth=reply.depth + 1,
        nodes=reply.nodes,
        line=(move, *reply.line),
    )


def look_ahead(position: Position, nodes: int, stop: StopSignal = NEVER_STOP) -> RatedMove:
    """Return the move that looks best to the engine. Raises StoppedError if `stop` is set."""
    found = None if stop.is_set() else run_engine(position, nodes, stop.is_set)
    if found is None or stop.is_set():
        raise StoppedError
    return found


def run_engine(
    position: Position,
    nodes: int,
    should_stop: Callable[[], bool] | None,
    expected_nodes: int | None = None,
) -> RatedMove:
    """Search an Ultimate position, and return the best move found by the time that it stops.

    If `should_stop` watches a deadline, `expected_nodes` says about how many will fit before it.
    """
    # The import is late so that only those who play Ultimate load its engine and its weights.
    from tateti.players.engine import _engine, weights

    rules, (cells, player, (target,)) = rules_of(position), state_of(position)
    network = weights.shipped_network(rules.name)
    score, is_proven, depth, visited, cell_numbers = _engine.search(
        network, cells, player, target, rules.by_majority, nodes, should_stop, expected_nodes
    )
    line = tuple(rules.cells[number] for number in cell_numbers)
    result = "win" if score > 0 else "loss" if score < 0 else "draw"
    return RatedMove(line[0], chance_of(score), result if is_proven else None, depth, visited, line)


def chance_of(score: int) -> float:
    """Turn a score of the engine's into the points to expect, from 0 to 1."""
    from tateti.players.engine._engine import POINTS_PER_LOGIT, PROVEN_SCORE

    if abs(score) > PROVEN_SCORE:
        return float(score > 0)
    chance = round(1 / (1 + math.exp(-score / POINTS_PER_LOGIT)), 3)
    return min(max(chance, _LEAST_DOUBT), 1 - _LEAST_DOUBT)
