"""What the rule sets that can go on for ever share: their values come from backward induction."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from tateti.rules.base import State
from tateti.rules.results import DRAW, Value
from tateti.rules.small_board import SmallBoard

if TYPE_CHECKING:
    from tateti.rules._induction import Graph


class Endless(SmallBoard):
    @abstractmethod
    def build_graph(self) -> "Graph": ...

    @abstractmethod
    def number(self, state: State) -> int:
        """Its number in the graph."""

    @cached_property
    def graph(self) -> "Graph":
        return self.build_graph()

    def values(self, state: State, drawn: frozenset[State]) -> dict[str, Value]:
        return {
            move: _value_of_reaching(_solution(self, drawn)[self.number(self.after(state, move))])
            for move in self.moves(state)
        }


@lru_cache(maxsize=8)
def _solution(rules: Endless, drawn: frozenset[State]) -> Sequence[int]:
    return rules.graph.solve(map(rules.number, drawn))


def _value_of_reaching(plies_left: int) -> Value:
    if plies_left < 0:
        return DRAW
    replier_wins = plies_left % 2 == 1
    return Value("loss" if replier_wins else "win", plies_left + 1)
