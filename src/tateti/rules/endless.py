"""What three-pieces and vanishing share: a position can come back, so a game need never end.

Minimax would never finish on such a game. Its values come from backward induction instead, which
`_induction.pyx` explains.
"""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property, lru_cache

from tateti.rules._induction import Graph
from tateti.rules.base import State
from tateti.rules.results import DRAW, Value
from tateti.rules.small_board import SmallBoard


class Endless(SmallBoard):
    """A rule set that can go on for ever. A subclass numbers its states and builds their graph."""

    @abstractmethod
    def build_graph(self) -> Graph:
        """Return a new graph of every state of the game and every move."""

    @abstractmethod
    def number(self, state: State) -> int:
        """Return the number that the graph gives to `state`."""

    @cached_property
    def graph(self) -> Graph:
        """The game's graph, which is built when it is first needed."""
        return self.build_graph()

    def values(self, state: State, drawn: frozenset[State]) -> dict[str, Value]:
        values = {}
        for move in self.moves(state):
            number = self.number(self.after(state, move))
            values[move] = _value_of_reaching(_plies_to_the_end(self, drawn)[number])
        return values


@lru_cache(maxsize=8)
def _plies_to_the_end(rules: Endless, drawn: frozenset[State]) -> Sequence[int]:
    """Solve the whole game, and return the plies that are left in each state, by its number."""
    return rules.graph.solve(map(rules.number, drawn))


def _value_of_reaching(plies_left: int) -> Value:
    """Return the value of a move after which so many plies are left. A draw has fewer than 0."""
    if plies_left < 0:
        return DRAW
    opponent_moves_last = plies_left % 2 == 1
    return Value("loss" if opponent_moves_last else "win", plies_left + 1)
