"""What a move is really worth, whatever a student has made of the scoring in `_minimax.pyx`.

A score is put into words, such as "win in 2", only where it agrees with this.
"""

from functools import cache

from tateti.position import Position, rules_of, state_of
from tateti.rules.base import MARKS, Rules, State
from tateti.rules.results import DRAW, Value, value_of_score, within


def true_values(position: Position) -> dict[str, Value]:
    """For a rule set with a tree."""
    return _values(rules_of(position), state_of(position))


def stands_for(score: int, value: Value, horizon: int | None) -> bool:
    return value_of_score(score) == within(horizon, value)


def _values(rules: Rules, state: State) -> dict[str, Value]:
    return {move: _of_reaching(rules, rules.after(state, move)) for move in rules.moves(state)}


@cache
def _of_reaching(rules: Rules, state: State) -> Value:
    if replies := _values(rules, state):
        result, plies = max(set(replies.values()))
        return Value("loss" if result == "win" else "win", plies + 1) if plies else DRAW
    outcome = rules.outcome(state)
    if outcome and outcome.winner:
        return Value("loss" if outcome.winner == MARKS[state.player] else "win", 1)
    return DRAW
