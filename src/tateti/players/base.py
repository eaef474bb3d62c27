"""What a computer player is, and what it is told about the game.

A new kind of player is one class with the shape of `Player`.
"""

from collections import Counter
from random import Random
from typing import NamedTuple, Protocol

from tateti.background import StopSignal
from tateti.position import Position, rules_of, state_of
from tateti.rules.results import Outcome, Value

REPETITIONS = 3  # a position that comes up so many times is a draw


class History(NamedTuple):
    """A position, and how often each position of its game has come up, since that can draw it.

    A history is never changed, so another thread may hold it.
    """

    position: Position
    times_seen: Counter[Position]  # it counts the present position too

    @classmethod
    def of(cls, *positions: Position) -> "History":
        """Make the history of a game from its positions, in order."""
        return cls(positions[-1], Counter(positions))

    def after(self, move: str) -> "History":
        """Return the history that follows when `move` is played."""
        position, times_seen = self.position.play(move), self.times_seen.copy()
        times_seen[position] += 1
        return History(position, times_seen)

    @property
    def drawn_by_repetition(self) -> bool:
        return self.times_seen[self.position] >= REPETITIONS

    @property
    def outcome(self) -> Outcome | None:
        """How the game has ended, counting a draw by repetition, or None while it goes on."""
        return Outcome(None, ()) if self.drawn_by_repetition else self.position.outcome

    def values(self) -> dict[str, Value]:
        """Return the exact value of each move in this game, where a third repetition is a draw.

        A forced win never repeats a position, so only positions from the past can spoil one.
        """
        if self.drawn_by_repetition:
            return {}
        one_more_draws = frozenset(
            state_of(seen) for seen, times in self.times_seen.items() if times == REPETITIONS - 1
        )
        return rules_of(self.position).values(state_of(self.position), one_more_draws)


class Player(Protocol):
    """Whatever chooses moves and is not a person: a level, or a student's program."""

    @property
    def name(self) -> str: ...

    @property
    def allows_undo(self) -> bool:
        """Whether moves may be taken back. A program that follows a whole game cannot be told."""

    def choose(self, history: History, rng: Random, stop: StopSignal) -> str:
        """Return a legal move. It may take long, but raises StoppedError soon after `stop` is set.

        Raises ForfeitError if the player has no legal move to give.
        """
