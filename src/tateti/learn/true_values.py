"""What a move is really worth, even after a student has changed the scoring in `_minimax.pyx`.

The explorer puts a score into words, such as "win in 2", only where it agrees with these values.
"""

from tateti.position import Position, rules_of, state_of
from tateti.rules.base import values_by_search
from tateti.rules.results import Value, limit_to_horizon, value_of_score


def true_values(position: Position) -> dict[str, Value]:
    """Return each move's value without asking minimax. The rule set must have a tree."""
    return values_by_search(rules_of(position), state_of(position))


def score_matches_value(score: int, value: Value, horizon: int | None) -> bool:
    """Say whether `score` is what the unchanged search gives a move of this value."""
    return value_of_score(score) == limit_to_horizon(horizon, value)
