"""The scores as this run knows them: one for each rule set and level."""

from collections import Counter

from tateti.play.changes import GameChanged, Listener, Saved, ScoreReset
from tateti.play.game import Game
from tateti.play.merging import applied

RESULTS = ("X", "O", "draw")


class Scores:
    def __init__(self, saved: Saved, listener: Listener) -> None:
        self._known = Saved(scores=saved.scores)
        self._listener = listener

    def of(self, game: Game) -> Counter[str]:
        """The score that `game` belongs to."""
        return self._known.scores.get(game.score_key, Counter())

    def change(self, change: GameChanged | ScoreReset) -> None:
        self._known = applied(self._known, change)
        self._listener(change)
