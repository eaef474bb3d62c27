"""One turn of the computer's, which may be thought out on another thread."""

from copy import copy
from random import Random

from tateti.background import StopSignal
from tateti.errors import ForfeitError
from tateti.game.game import Game


class ComputerTurn:
    """Holds a copy of all that the player needs to think.

    It has its own copy of the random generator, so a turn that is dropped leaves no trace.
    """

    def __init__(self, game: Game, rng: Random) -> None:
        """Raises LookupError if it is not the computer's turn."""
        player = game.seats[game.position.turn].player
        if player is None or game.outcome:
            raise LookupError("it is not the computer's turn")
        self.rng = copy(rng)
        self._game, self._player = game, player
        self._moves, self._history = game.standing_moves, game.history

    def think(self, stop: StopSignal) -> str | ForfeitError:
        """Return the move, or the reason why the player has none."""
        try:
            return self._player.choose(self._history, self.rng, stop)
        except ForfeitError as error:
            return error

    def belongs_to(self, game: Game | None) -> bool:
        """Say whether `game` is still the game, and at the move, that this turn was made for."""
        return game is self._game and game.computer_to_move and game.standing_moves == self._moves
