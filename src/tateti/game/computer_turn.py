"""Holds one turn of the computer, so that its move can be chosen on another thread."""

from copy import copy
from random import Random

from tateti.background import StopSignal
from tateti.errors import ForfeitError
from tateti.game.game import Game


class ComputerTurn:
    """A snapshot of what the computer player needs to choose a move.

    It copies the random generator, so a cancelled turn does not advance the original.
    """

    def __init__(self, game: Game, rng: Random) -> None:
        """Record the game's state. Raises LookupError if it is not the computer's turn."""
        player = game.seats[game.position.turn].player
        if player is None or game.outcome:
            raise LookupError("it is not the computer's turn")
        self.rng = copy(rng)
        self._game, self._line, self._player = game, game.copy(), player

    def think(self, stop: StopSignal) -> str | ForfeitError:
        """Return the player's move, unplayed, or its ForfeitError. This may advance `self.rng`."""
        try:
            return self._player.choose(self._line, self.rng, stop)
        except ForfeitError as error:
            return error

    def belongs_to(self, game: Game | None) -> bool:
        """Say whether `game` is this turn's game and is still waiting for this same move."""
        moves = self._line.standing_moves
        return game is self._game and game.computer_to_move and game.standing_moves == moves
