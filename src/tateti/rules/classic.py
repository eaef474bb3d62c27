"""Three in a row wins."""

from tateti import _minimax
from tateti.rules.base import MARKS, State
from tateti.rules.results import DRAW, Value, value_of_score
from tateti.rules.small_board import SmallBoard


class Classic(SmallBoard):
    name = "classic"
    has_tree = True

    def values(self, state: State, drawn: frozenset[State]) -> dict[str, Value]:
        return {
            move: self._value_of_reaching(self.after(state, move)) for move in self.moves(state)
        }

    def _value_of_reaching(self, state: State) -> Value:
        outcome = self.outcome(state)
        if outcome is None:
            _, score, _ = _minimax.solve(state.cells, state.player, self.line_loses, "cached")
            return value_of_score(-score, plies_before=1)
        if outcome.winner is None:
            return DRAW
        return Value("loss" if outcome.winner == MARKS[state.player] else "win", 1)
