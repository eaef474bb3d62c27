"""A computer's turn, cut loose from the game so that another thread can think about it."""

from random import Random

from tateti.errors import ForfeitError
from tateti.play.game import Game
from tateti.players.base import Player, Stop


class Turn:
    """It draws on a copy of the random generator, so a turn that is dropped leaves no trace."""

    def __init__(self, game: Game, player: Player, rng: Random) -> None:
        self.rng = Random()
        self.rng.setstate(rng.getstate())
        self._game = game
        self._record = game.record
        self._history = game.history
        self._player = player

    def think(self, stop: Stop) -> str | ForfeitError:
        try:
            return self._player.choose(self._history, self.rng, stop)
        except ForfeitError as error:
            return error

    def belongs_to(self, game: Game | None) -> bool:
        """Is that still the game, and the moment, that it was asked about?"""
        now = self._game.record._replace(counted=self._record.counted)
        return game is self._game and now == self._record
