"""The classic game: three in a row wins. Its values come from the search in `_minimax.pyx`."""

from functools import cache

from tateti import _minimax
from tateti.rules.base import MARKS, Rules, State, other
from tateti.rules.results import Value, value_before, value_of_ending, value_of_score
from tateti.rules.small_board import SmallBoard


class Classic(SmallBoard):
    """Three in a row wins. For other `lines` than the usual eight, subclass `SmallBoard`."""

    name = "classic"
    has_tree = True

    def values(self, state: State, drawn: frozenset[State]) -> dict[str, Value]:
        moves = self.moves(state)
        return {move: _value_of_reaching(self, self.after(state, move)) for move in moves}


@cache  # the states are few, and a file of boards meets each again and again
def _value_of_reaching(rules: Rules, state: State) -> Value:
    """Return the value of the move that led to `state`, for the player who made it."""
    if outcome := rules.outcome(state):
        return value_of_ending(outcome, MARKS[other(state.player)])
    _, reply_score, _ = _minimax.solve(state.cells, state.player, rules.line_loses, "cached")
    return value_before(value_of_score(reply_score))
