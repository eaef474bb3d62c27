"""What a player is, other than a person. A new kind is one class with this shape."""

from random import Random
from typing import Protocol

from tateti.players.history import History


class Stop(Protocol):
    """Says whether the answer is no longer wanted. A `threading.Event` will do."""

    def is_set(self) -> bool: ...


class Player(Protocol):
    @property
    def name(self) -> str: ...

    def choose(self, history: History, rng: Random, stop: Stop) -> str:
        """A legal move. It may take long, but soon after `stop` is set it raises StoppedError.

        If it has no legal move to give, it raises ForfeitError.
        """


class _Never:
    def is_set(self) -> bool:
        return False


NEVER_STOP: Stop = _Never()
