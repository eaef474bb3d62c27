"""The levels of a game that is not solved. They count nodes, so a seed repeats them anywhere.

What the computer plays.
"""

import random
from collections.abc import Mapping
from typing import NamedTuple

from tateti import _minimax
from tateti.analysis import WHOLE_GAME, check_unfinished
from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import check_choice
from tateti.players import _traps
from tateti.players.base import History
from tateti.players.ratings import TOP_NODES, RatedMove, estimate_moves, look_ahead
from tateti.position import Position, rules_of, state_of
from tateti.rules.notation import CELL_NUMBERS, CELLS
from tateti.rules.results import best_moves, limit_to_horizon

# ---- The levels of a game that is not solved. They count nodes, so a seed repeats them any


class Budget(NamedTuple):
    nodes: int
    slack: float  # how much of its chance it will give up, to pick a move at random


BUDGETS = {
    "easy": Budget(1, 0.6),
    "medium": Budget(50, 0.2),
    "hard": Budget(2_000, 0.04),
    "perfect": Budget(TOP_NODES, 0),
}
OPENING_PIECES = 2  # until there are so many, even the top level varies
OPENING_SLACK = 0.01


def _shortlist_by_budget(
    position: Position, level: str, stop: StopSignal
) -> tuple[list[str], list[str], dict[str, RatedMove]]:
    """The moves that look best, those that the level picks from, and all those that it rated."""
    nodes, slack = BUDGETS[level]
    if sum(map(bool, state_of(position).cells)) < OPENING_PIECES:
        slack = max(slack, OPENING_SLACK)
    if slack:
        estimates = estimate_moves(position, nodes, stop)
    else:  # one search sees further than one for each move
        rating = look_ahead(position, nodes, stop)
        estimates = {rating.move: rating}

    top = next(iter(estimates.values()))
    best = [move for move, rating in estimates.items() if rating.rank == top.rank]
    if top.proven == "win":
        return best, best, estimates
    near = [move for move, rating in estimates.items() if rating.chance >= top.chance - slack]
    return best, near, estimates


# ---- What the computer plays.


HORIZONS = {"easy": 1, "medium": 2, "hard": 5, "perfect": None}  # how many plies each sees
LEVELS = tuple(HORIZONS)


class Shortlist(NamedTuple):
    best: list[str]  # the moves that look best to the level
    candidates: list[str]  # those of them that it picks from, evenly
    estimates: Mapping[str, RatedMove] = {}  # in a game that is not solved: the moves that it rated


class Level(NamedTuple):
    """The computer, as a `Player`."""

    name: str

    @property
    def horizon(self) -> int | None:
        return HORIZONS[self.name]

    def choose(self, history: History, rng: random.Random, stop: StopSignal) -> str:
        return rng.choice(self.shortlist(history, stop).candidates)

    def shortlist(self, history: History, stop: StopSignal = NEVER_STOP) -> Shortlist:
        """The same every time, so that a move can be explained afterwards."""
        if not rules_of(history.position).has_tree:
            return self.shortlist_without_minimax(history, stop)
        scores = self._minimax_scores(history.position)
        return self._with_ties_broken(history, _highest(scores))

    def shortlist_without_minimax(
        self, history: History, stop: StopSignal = NEVER_STOP
    ) -> Shortlist:
        """Where there is a tree too, this finds the same moves as minimax, and sooner."""
        if not rules_of(history.position).solved:
            return Shortlist(*_shortlist_by_budget(history.position, self.name, stop))
        seen = {
            move: limit_to_horizon(self.horizon, value) for move, value in history.values().items()
        }
        return self._with_ties_broken(history, best_moves(seen))

    def _minimax_scores(self, position: Position) -> dict[str, int]:
        """From `ia_move` and plain `minimax`, as in the original."""
        cells, player, _ = state_of(position)
        misere = rules_of(position).line_loses
        scores = _minimax.score_moves(cells, player, misere, self.horizon or WHOLE_GAME)
        return {CELLS[cell]: score for cell, score in scores.items()}

    def _with_ties_broken(self, history: History, best: list[str]) -> Shortlist:
        return Shortlist(best, best if self.horizon else _highest(trap_scores(history, best)))


def choose_move(
    position: Position, level: str = "perfect", rng: random.Random | None = None
) -> str:
    """The computer's move at "easy", "medium", "hard" or "perfect". `rng` makes it repeatable."""
    computer = Level(check_choice("level", level, LEVELS))
    check_unfinished(position)
    if rng and not callable(getattr(rng, "choice", None)):
        raise TypeError(f"rng must be a random.Random, such as random.Random(1), not {rng!r}")
    return (rng or random).choice(
        computer.shortlist_without_minimax(History.of(position)).candidates
    )


def trap_scores(history: History, moves: list[str]) -> dict[str, int]:
    """Among equal moves, higher for those that a fallible opponent is likelier to lose against."""
    rules, state = rules_of(history.position), state_of(history.position)
    if rules.has_tree and not rules.line_loses:
        chances = _traps.winning_chances(state.cells, state.player)
        return {move: chances[CELL_NUMBERS[move]] for move in moves}
    return {
        move: sum(reply.result == "loss" for reply in history.after(move).values().values())
        for move in moves
    }


def _highest(scores: dict[str, int]) -> list[str]:
    highest = max(scores.values())
    return [move for move, score in scores.items() if score == highest]
