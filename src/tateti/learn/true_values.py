"""What a move is really worth, whatever a student has made of the scoring in `_minimax.pyx`.

A score is put into words, such as "win in 2", only where it agrees with this.
"""

from functools import cache

from tateti.position import Position, rules_of, state_of
from tateti.rules.base import MARKS, Rules, State, other
from tateti.rules.results import DRAW, Value, limit_to_horizon, value_of_ending, value_of_score


def true_values(position: Position) -> dict[str, Value]:
    """For a rule set with a tree."""
    return _values(rules_of(position), state_of(position))


def score_matches_value(score: int, value: Value, horizon: int | None) -> bool:
    return value_of_score(score) == limit_to_horizon(horizon, value)


def _values(rules: Rules, state: State) -> dict[str, Value]:
    return {move: _of_reaching(rules, rules.after(state, move)) for move in rules.moves(state)}


@cache
def _of_reaching(rules: Rules, state: State) -> Value:
    if outcome := rules.outcome(state):
        return value_of_ending(outcome, MARKS[other(state.player)])
    result, plies = max(set(_values(rules, state).values()))
    return Value("loss" if result == "win" else "win", plies + 1) if plies else DRAW
