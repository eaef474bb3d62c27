"""A seat: who plays one side of a game, with their name and their symbol."""

from collections.abc import Mapping
from typing import NamedTuple

from tateti.game.symbols import DEFAULT_PAIR, Symbol
from tateti.players.base import Player
from tateti.players.levels import Level
from tateti.position import Position


class Seat(NamedTuple):
    """A person, a level of the computer, or a student's program."""

    name: str  # the person's; it is "" if they have typed none, and for any other player
    symbol: Symbol
    player: Player | None = None  # what chooses the moves, unless a person does
    is_remote: bool = False  # whether the person sends their moves from another computer

    @property
    def is_person(self) -> bool:
        return self.player is None

    @property
    def program(self) -> str:
        """The name of the student's program that sits here, or "" if none does."""
        return "" if self.player is None or isinstance(self.player, Level) else self.player.name


Seats = Mapping[str, Seat]  # X's and O's

PLAIN_SEATS: Seats = {"X": Seat("", DEFAULT_PAIR[0]), "O": Seat("", DEFAULT_PAIR[1])}


def lone_person(seats: Seats) -> str | None:
    """Return the side of the only person at this computer, or None if there are two, or none."""
    sides = [side for side, seat in seats.items() if seat.is_person and not seat.is_remote]
    return sides[0] if len(sides) == 1 else None


def as_shown(position: Position, seats: Seats) -> Position:
    """Swap X and O if the side that the rules call X is drawn as an O, or the other as an X."""
    if seats["X"].symbol != DEFAULT_PAIR[1] and seats["O"].symbol != DEFAULT_PAIR[0]:
        return position
    return Position(str(position).translate(str.maketrans("XO", "OX")), rules=position.rules)
