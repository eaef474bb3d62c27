"""The computer's turn in the window: it thinks in the background, and moves after a pause."""

from collections.abc import Callable
from functools import partial

from tateti.errors import ForfeitError
from tateti.play.game import WATCH
from tateti.play.turn import Turn
from tateti.ui.screen import NEVER, Screen

PAUSE = 0.4  # the least time for a move, so that it can be seen to arrive
WATCH_PAUSE = 0.9


class Computer:
    def __init__(self, screen: Screen, moved: Callable[[], None]) -> None:
        self.paused = False
        self._stage = screen.stage
        self._thinking = screen.new_task()
        self._moved = moved
        self._answer: tuple[Turn, str | ForfeitError] | None = None
        self._due = NEVER

    def begin_turn(self) -> None:
        """Drops whatever it was thinking about."""
        match = self._stage.match
        self._thinking.cancel()
        self._answer = None
        if match.game.computer_to_move and not self.paused:
            self._due = self._stage.now + (WATCH_PAUSE if match.game.mode == WATCH else PAUSE)
            turn = match.computer_turn()
            self._thinking.start(turn.think, partial(self._hold, turn))

    def _hold(self, turn: Turn, answer: str | ForfeitError) -> None:
        self._answer = turn, answer

    @property
    def wake_at(self) -> float:
        return max(self._due, self._stage.now) if self._answer else NEVER

    def tick(self) -> None:
        if self._answer and self._stage.now >= self._due:
            self._stage.match.finish(*self._answer)
            self._moved()
