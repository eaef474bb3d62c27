"""The game screen's searches: the computer's move, the hint and the values.

They all run in the background, so that the window keeps answering while they do.
"""

from collections.abc import Callable, Mapping
from functools import partial

from tateti.game.game import WATCH
from tateti.learn.hints import find_hint
from tateti.learn.reasons import Reason
from tateti.players.ratings import RatedMove, rate_moves
from tateti.ui.screen import Screen
from tateti.ui.toolkit.tasks import NEVER

# The least time that a move takes, in seconds, so that a person can see it arrive.
PAUSE = 0.4
WATCH_PAUSE = 0.9


class ComputerMover:
    """Finds the computer's move, and plays it once a short pause has passed."""

    def __init__(self, screen: Screen, moved: Callable[[], None]) -> None:
        """`moved` is called after each move that the computer makes."""
        self.paused = False
        self._stack = screen.stack
        self._thinking = screen.new_task()
        self._moved = moved
        self._due = NEVER

    def begin_turn(self) -> None:
        """Cancel any search, and start a new one if it is the computer's turn."""
        controller = self._stack.controller
        self._thinking.cancel()
        if controller.game.computer_to_move and not self.paused:
            self._due = self._stack.now + (WATCH_PAUSE if controller.game.mode == WATCH else PAUSE)
            self._turn = controller.computer_turn()
            self._thinking.start(self._turn.think)

    @property
    def wake_at(self) -> float:
        """The time at which `tick` will have a move to play."""
        return NEVER if self._thinking.result is None else max(self._due, self._stack.now)

    def tick(self) -> None:
        """Play the move, if it has been found and the pause is over."""
        if self._stack.now >= self.wake_at:
            self._stack.controller.finish_turn(self._turn, self._thinking.result)
            self._moved()


class HintsAndValues:
    """Holds the hint and the value of each move, for the present turn."""

    def __init__(self, screen: Screen) -> None:
        self.shows_values = False
        self._screen, self._controller = screen, screen.controller
        self._hinting, self._rating = screen.new_task(), screen.new_task()

    @property
    def hint(self) -> Reason | None:
        found: Reason | None = self._hinting.result
        return found

    @property
    def ratings(self) -> Mapping[str, RatedMove]:
        return self._rating.result or {}

    def begin_turn(self) -> None:
        """Drop the last turn's hint, and rate the new moves if values are showing."""
        self._hinting.cancel()
        self._rate()

    @property
    def is_hinting(self) -> bool:
        """Whether a hint is showing or being searched for."""
        return self.hint is not None or self._hinting.running

    def toggle_hint(self) -> None:
        """Search for a hint, or drop the one that was asked for."""
        if self.is_hinting:
            self._hinting.cancel()
        else:
            self._hinting.start(partial(find_hint, self._controller.game.copy()), self._show_hint)

    def _show_hint(self, hint: Reason) -> None:
        self._controller.note_help()
        self._screen.focus = hint.move[:2]  # the cell to play or, for a slide, the piece

    def toggle_values(self) -> None:
        """Show or hide the value of each move, in this turn and the following ones."""
        self.shows_values = not self.shows_values
        self._rate()

    def _rate(self) -> None:
        game = self._controller.game
        self._rating.cancel()
        # The computer's own turn is not rated: its wins would flash up as if they were yours.
        if self.shows_values and not game.outcome and (game.person_to_move or game.mode == WATCH):
            rate = partial(rate_moves, game.copy())
            self._rating.start(rate, lambda _: self._controller.note_help())
