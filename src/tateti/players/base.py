"""What a computer player is. A new kind of player is one class with the shape of `Player`."""

from random import Random
from typing import Protocol

from tateti.background import StopSignal
from tateti.line import Line


class Player(Protocol):
    """Whatever chooses moves and is not a person: a level, or a student's program."""

    @property
    def name(self) -> str: ...

    @property
    def allows_undo(self) -> bool:
        """Whether moves may be taken back. A program that follows a whole game cannot be told."""

    def choose(self, line: Line, rng: Random, stop: StopSignal) -> str:
        """Return a legal move at the end of the line, which it must not change.

        It may take long, but raises StoppedError soon after `stop` is set. Raises ForfeitError if
        the player has no legal move to give.
        """
