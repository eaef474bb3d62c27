"""The hint and the values of the game screen, worked out in the background."""

from collections.abc import Mapping
from functools import partial

from tateti.learn.hints import Hint, find_hint
from tateti.learn.ratings import Rating, rate
from tateti.play.game import WATCH
from tateti.ui.screen import Screen


class Coach:
    def __init__(self, screen: Screen) -> None:
        self.hint: Hint | None = None
        self.ratings: Mapping[str, Rating] = {}
        self.shows_values = False
        self._screen, self._match = screen, screen.match
        self._hinting, self._rating = screen.new_task(), screen.new_task()

    def begin_turn(self) -> None:
        self._drop_hint()
        self._rate()

    @property
    def is_hinting(self) -> bool:
        return self.hint is not None or self._hinting.running

    def toggle_hint(self) -> None:
        if self.is_hinting:
            self._drop_hint()
        else:
            self._hinting.start(partial(find_hint, self._match.game.copy()), self._show_hint)

    def _show_hint(self, hint: Hint) -> None:
        self.hint = hint
        self._screen.focus = hint.move[:2]  # of a slide, the piece

    def _drop_hint(self) -> None:
        self._hinting.cancel()
        self.hint = None

    def toggle_values(self) -> None:
        self.shows_values = not self.shows_values
        self._rate()

    def _rate(self) -> None:
        game, self.ratings = self._match.game, {}
        self._rating.cancel()
        # Against the computer, its values would flash up with the opposite meaning.
        if self.shows_values and not game.outcome and (game.person_to_move or game.mode == WATCH):
            self._rating.start(partial(rate, game.copy()), self._show_ratings)

    def _show_ratings(self, ratings: Mapping[str, Rating]) -> None:
        self.ratings = ratings
