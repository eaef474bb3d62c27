"""A position, with as much of its game as can change its result.

What a player is, other than a person. A new kind is one class with this shape.
"""

from collections import Counter
from random import Random
from typing import NamedTuple, Protocol

from tateti.background import StopSignal
from tateti.position import Position, rules_of, state_of
from tateti.rules.results import Outcome, Value

# ---- A position, with as much of its game as can change its result.


REPETITIONS = 3  # a position that stands so many times is a draw


class History(NamedTuple):
    """It is never changed, so another thread may hold it."""

    position: Position
    times_seen: Counter[Position]  # the present one included

    @classmethod
    def of(cls, *positions: Position) -> "History":
        """From the positions of a game, in order."""
        return cls(positions[-1], Counter(positions))

    def after(self, move: str) -> "History":
        position, times_seen = self.position.play(move), self.times_seen.copy()
        times_seen[position] += 1
        return History(position, times_seen)

    @property
    def drawn_by_repetition(self) -> bool:
        return self.times_seen[self.position] >= REPETITIONS

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(None, ()) if self.drawn_by_repetition else self.position.outcome

    def values(self) -> dict[str, Value]:
        """Exact for this game: a forced win repeats nothing, so only the past can spoil it."""
        if self.drawn_by_repetition:
            return {}
        one_more_draws = frozenset(
            state_of(seen) for seen, times in self.times_seen.items() if times == REPETITIONS - 1
        )
        return rules_of(self.position).values(state_of(self.position), one_more_draws)


# ---- What a player is, other than a person. A new kind is one class with this shape.


class Player(Protocol):
    @property
    def name(self) -> str: ...

    def choose(self, history: History, rng: Random, stop: StopSignal) -> str:
        """A legal move. It may take long, but soon after `stop` is set it raises StoppedError.

        If it has no legal move to give, it raises ForfeitError.
        """
