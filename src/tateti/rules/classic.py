"""Three in a row wins."""

from functools import cache

from tateti import _minimax
from tateti.rules.base import MARKS, Rules, State, other
from tateti.rules.results import Value, value_of_ending, value_of_score
from tateti.rules.small_board import SmallBoard


class Classic(SmallBoard):
    name = "classic"
    has_tree = True

    def values(self, state: State, drawn: frozenset[State]) -> dict[str, Value]:
        return {move: _of_reaching(self, self.after(state, move)) for move in self.moves(state)}


@cache  # the states are few, and a file of boards meets each again and again
def _of_reaching(rules: Rules, state: State) -> Value:
    if outcome := rules.outcome(state):
        return value_of_ending(outcome, MARKS[other(state.player)])
    _, score, _ = _minimax.solve(state.cells, state.player, rules.line_loses, "cached")
    return value_of_score(-score, plies_before=1)
