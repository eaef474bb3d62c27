"""How the computer chooses a move, at each of the four named levels and each step of the ladder.

A level first makes a shortlist of moves, and then picks one of them at random. The shortlist is
the same every time, so "Why that move?" can make it again afterwards.
"""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tateti import _minimax
from tateti.analysis import WHOLE_GAME, check_unfinished
from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import check_choice
from tateti.line import Line
from tateti.players import _traps
from tateti.players.ladder import SOLVED_LADDER, TOP_STEP, ULTIMATE_LADDER, Sight, noticed_moves
from tateti.players.ratings import TOP_NODES, RatedMove, estimate_moves, look_ahead
from tateti.position import Position, pieces, rules_of, state_of
from tateti.rules.notation import CELL_NUMBERS, CELLS
from tateti.rules.results import Value, limit_to_horizon


class Budget(NamedTuple):
    """What a named level spends on a move in Ultimate."""

    nodes: int  # positions and not seconds, so that a seed gives the same moves on any computer
    slack: float  # how much of its chance it will give up, to pick a move at random


HORIZONS = {"easy": 1, "medium": 2, "hard": 5, "perfect": None}  # the plies seen in a solved game
BUDGETS = {
    "easy": Budget(1, 0.6),
    "medium": Budget(50, 0.2),
    "hard": Budget(2_000, 0.04),
    "perfect": Budget(TOP_NODES, 0),
}
LEVELS = tuple(HORIZONS)
STEPS = tuple(str(number) for number in range(1, TOP_STEP + 1))  # as levels: "1" to "20"
SEEDS = range(10**9)

OPENING_PIECES = 2  # until the board has so many, even the top level varies its moves
OPENING_SLACK = 0.01
BLIND_SPOT = 1 / 3  # in Ultimate, the share of its moves, from the top, that a low step may miss


class Shortlist(NamedTuple):
    """What a level saw on one turn."""

    best: list[str]  # the moves that look best to it
    candidates: list[str]  # the moves that it picks from, each with the same probability
    estimates: Mapping[str, RatedMove] = {}  # in a game that is not solved, the moves that it rated
    overlooked: Sequence[str] = ()  # the legal moves that it did not notice


class Level(NamedTuple):
    """The computer as a `Player`, at one of LEVELS or STEPS."""

    name: str
    seed: int = 0  # for a step, it decides what is overlooked on each turn of this game

    @property
    def allows_undo(self) -> bool:
        return True

    @property
    def horizon(self) -> int | None:
        """How many plies it sees in a solved game. None means that it sees to the end."""
        if self.name in LEVELS:
            return HORIZONS[self.name]
        return SOLVED_LADDER[int(self.name) - 1].reach

    def choose(self, line: Line, rng: random.Random, stop: StopSignal) -> str:
        return rng.choice(self.shortlist(line, stop).candidates)

    def shortlist(self, line: Line, stop: StopSignal = NEVER_STOP) -> Shortlist:
        """Return the moves that it picks from. In classic and misère, `minimax` scores them."""
        if rules_of(line.position).has_tree:
            return self._best_of(line, _minimax_scores(line.position, self.horizon))
        return self.shortlist_without_minimax(line, stop)

    def shortlist_without_minimax(self, line: Line, stop: StopSignal = NEVER_STOP) -> Shortlist:
        """Make the same shortlist as `shortlist`, but sooner, from the values of the positions."""
        if rules_of(line.position).solved:
            values = line.values()
            seen = {move: limit_to_horizon(self.horizon, value) for move, value in values.items()}
            return self._best_of(line, seen)
        if self.name in LEVELS:
            return _search_with_budget(line.position, BUDGETS[self.name], stop)
        return self._search_as_step(line, stop)

    def _best_of(self, line: Line, scores: Mapping[str, int] | Mapping[str, Value]) -> Shortlist:
        """Make the shortlist of a solved game, from the score that this level gives each move."""
        legal = list(scores)
        noticed = legal
        if self.name in STEPS:
            sight = SOLVED_LADDER[int(self.name) - 1]
            noticed = noticed_moves(sight, legal, _highest(scores, legal), self._luck(line))
        best = _highest(scores, noticed)
        # Only a level that sees to the end can tell which of its equal moves sets the most traps.
        candidates = best if self.horizon else _highest(trap_scores(line, best), best)
        overlooked = [move for move in legal if move not in noticed]
        return Shortlist(best, candidates, overlooked=overlooked)

    def _search_as_step(self, line: Line, stop: StopSignal) -> Shortlist:
        """Make the shortlist of a step in a game that is not solved."""
        if int(self.name) == TOP_STEP:
            return _search_with_budget(line.position, BUDGETS["perfect"], stop)
        sight, luck = ULTIMATE_LADDER[int(self.name) - 1], self._luck(line)
        if sight.notices < 1:
            return _glance(line.position, sight, luck, stop)
        # It looks a little further on some turns than on others, or its games would repeat.
        nodes = round((sight.reach or TOP_NODES) * (0.5 + luck.random()))
        return _search_with_budget(line.position, Budget(nodes, slack=0), stop)

    def _luck(self, line: Line) -> random.Random:
        """Return a random generator that is the same whenever we ask about this turn."""
        move_number = line.played + 1
        return random.Random(f"{self.seed} {move_number} {line.position}")


def choose_move(
    position: Position, level: str | int = "perfect", rng: random.Random | None = None
) -> str:
    """Return the computer's move at "easy", "medium", "hard" or "perfect", or at a step, 1 to 20.

    Give `rng`, such as `random.Random(1)`, to get the same move every time.
    """
    name = _level_name(level)
    check_unfinished(position)
    if rng and not callable(getattr(rng, "choice", None)):
        raise TypeError(f"rng must be a random.Random, such as random.Random(1), not {rng!r}")
    choice = (rng or random).choice
    computer = Level(name, choice(SEEDS) if needs_seed(name) else 0)
    return choice(computer.shortlist_without_minimax(Line(position)).candidates)


def needs_seed(level: str) -> bool:
    """Say whether a level needs a seed to decide what it overlooks, as steps 1 to 19 do."""
    return level in STEPS[:-1]


def trap_scores(line: Line, moves: list[str]) -> dict[str, int]:
    """Score equally good moves by how likely an opponent who can err is to lose after each."""
    rules, state = rules_of(line.position), state_of(line.position)
    if rules.has_tree and not rules.line_loses:
        chances = _traps.winning_chances(state.cells, state.player)
        return {move: chances[CELL_NUMBERS[move]] for move in moves}
    losing_replies = {}
    for move in moves:
        after = line.copy()
        after.play(move)
        replies = after.values().values()
        losing_replies[move] = sum(reply.result == "loss" for reply in replies)
    return losing_replies


def _level_name(level: str | int) -> str:
    """Return one of LEVELS or STEPS. Raises ValueError, with the choices, for anything else."""
    if isinstance(level, str) and level not in STEPS:
        return check_choice("level", level, LEVELS)
    if str(level) not in STEPS:
        choices = f"{', '.join(LEVELS)}, or a step from 1 to {TOP_STEP}"
        raise ValueError(f"unknown level {level!r}; choose from {choices}")
    return str(level)


def _minimax_scores(position: Position, horizon: int | None) -> dict[str, int]:
    """Score each move with `ia_move` and plain `minimax`, as the C original does."""
    cells, player, _ = state_of(position)
    misere = rules_of(position).line_loses
    scores = _minimax.score_moves(cells, player, misere, horizon or WHOLE_GAME)
    return {CELLS[cell]: score for cell, score in scores.items()}


def _highest(scores: Mapping[str, int] | Mapping[str, Value], moves: list[str]) -> list[str]:
    """Return those of `moves` that have the highest score among them."""
    highest = max(scores[move] for move in moves)
    return [move for move in moves if scores[move] == highest]


def _search_with_budget(position: Position, budget: Budget, stop: StopSignal) -> Shortlist:
    """Make a shortlist with the engine: the moves within `budget.slack` of the best."""
    nodes, slack = budget
    if sum(piece is not None for piece in pieces(position)) < OPENING_PIECES:
        slack = max(slack, OPENING_SLACK)
    if slack:
        estimates = estimate_moves(position, nodes, stop)
    else:  # one search sees further than a search for each move
        rating = look_ahead(position, nodes, stop)
        estimates = {rating.move: rating}

    top = next(iter(estimates.values()))
    best = [move for move, rating in estimates.items() if rating.rank == top.rank]
    if top.proven == "win":
        return Shortlist(best, best, estimates)
    near = [move for move, rating in estimates.items() if rating.chance >= top.chance - slack]
    return Shortlist(best, near, estimates)


def _glance(position: Position, sight: Sight, luck: random.Random, stop: StopSignal) -> Shortlist:
    """Make the shortlist of a low step in Ultimate: the best of the few moves that it notices."""
    ratings = estimate_moves(position, sight.reach or TOP_NODES, stop)
    best_first = list(ratings)
    blind_spot = best_first[: round(len(best_first) * BLIND_SPOT)]
    noticed = noticed_moves(sight, best_first, blind_spot, luck)
    best = [move for move in noticed if ratings[move].rank == ratings[noticed[0]].rank]
    overlooked = [move for move in position.legal_moves if move not in noticed]
    return Shortlist(best, best, {move: ratings[move] for move in noticed}, overlooked)
