"""What the computer plays."""

import random
from collections.abc import Mapping
from typing import NamedTuple

from tateti import _minimax
from tateti.analysis import WHOLE_GAME, check_unfinished
from tateti.errors import known_name
from tateti.players import _traps, budgets
from tateti.players.base import NEVER_STOP, Stop
from tateti.players.estimates import Outlook
from tateti.players.history import History
from tateti.position import Position, rules_of, state_of
from tateti.rules.notation import CELL_NUMBERS, CELLS
from tateti.rules.results import best_moves, within

HORIZONS = {"easy": 1, "medium": 2, "hard": 5, "perfect": None}  # how many plies each sees
LEVELS = tuple(HORIZONS)


class Weighing(NamedTuple):
    best: list[str]  # the moves that look best to the level
    candidates: list[str]  # those of them that it picks from, evenly
    outlooks: Mapping[str, Outlook] = {}  # in a game that is not solved: the moves that it rated


class Level(NamedTuple):
    """The computer, as a `Player`."""

    name: str

    @property
    def horizon(self) -> int | None:
        return HORIZONS[self.name]

    def choose(self, history: History, rng: random.Random, stop: Stop) -> str:
        return rng.choice(self.weigh(history, stop).candidates)

    def weigh(self, history: History, stop: Stop = NEVER_STOP) -> Weighing:
        """The same every time, so that a move can be explained afterwards."""
        if not rules_of(history.position).has_tree:
            return self.weigh_without_minimax(history, stop)
        scores = self._minimax_scores(history.position)
        return self._with_ties_broken(history, _highest(scores))

    def weigh_without_minimax(self, history: History, stop: Stop = NEVER_STOP) -> Weighing:
        """Where there is a tree too, this finds the same moves as minimax, and sooner."""
        if not rules_of(history.position).solved:
            return Weighing(*budgets.weigh(history.position, self.name, stop))
        seen = {move: within(self.horizon, value) for move, value in history.values().items()}
        return self._with_ties_broken(history, best_moves(seen))

    def _minimax_scores(self, position: Position) -> dict[str, int]:
        """From `ia_move` and plain `minimax`, as in the original."""
        cells, player, _ = state_of(position)
        misere = rules_of(position).line_loses
        scores = _minimax.score_moves(cells, player, misere, self.horizon or WHOLE_GAME)
        return {CELLS[cell]: score for cell, score in scores.items()}

    def _with_ties_broken(self, history: History, best: list[str]) -> Weighing:
        return Weighing(best, best if self.horizon else _highest(trap_appeal(history, best)))


def choose_move(
    position: Position, level: str = "perfect", rng: random.Random | None = None
) -> str:
    """The computer's move at "easy", "medium", "hard" or "perfect". `rng` makes it repeatable."""
    computer = Level(known_name("level", level, LEVELS))
    check_unfinished(position)
    if rng and not callable(getattr(rng, "choice", None)):
        raise TypeError(f"rng must be a random.Random, such as random.Random(1), not {rng!r}")
    return (rng or random).choice(computer.weigh_without_minimax(History.of(position)).candidates)


def trap_appeal(history: History, moves: list[str]) -> dict[str, int]:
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
