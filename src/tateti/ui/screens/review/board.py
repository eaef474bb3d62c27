"""The board of a review or a side line: any legal move can be tried on it, and values shown."""

from collections.abc import Callable, Mapping
from functools import partial

from tateti.game.game import Game
from tateti.players.ratings import RatedMove
from tateti.ui.boards.board import BoardInput, InteractiveBoard
from tateti.ui.boards.marks import tags_of
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.views import draw_names, inside_names
from tateti.ui.screen import Screen
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Control

VALUES_WIDTH = 104  # of the button in the heading


class AnalysisBoard:
    """Shows a game's position with its cells named. Call `refresh` after each step in the game."""

    board: InteractiveBoard

    def __init__(
        self, screen: Screen, game: Game, play: Callable[[str], None], shows_values: bool = False
    ) -> None:
        self.shows_values = shows_values
        self._screen, self._game, self._play = screen, game, play
        self._ratings: Mapping[str, RatedMove] = {}
        self._rating = screen.new_task()
        self.refresh()

    def refresh(self, animated: bool = False) -> None:
        """Get ready for a move in the present position, and rate it if values are showing."""
        game = self._game
        board_input = BoardInput(game.position, None if game.outcome else self._play)
        before = self.board if animated else None
        self.board = InteractiveBoard(self._screen, self._area, game, board_input, after=before)
        self._rate()

    def _area(self) -> Rect:
        return inside_names(self._game.start, self._screen.layout.board)

    def _rate(self) -> None:
        self._ratings = {}
        self._rating.cancel()
        if self.shows_values:
            self._rating.start(self._game.copy().rate_moves, partial(setattr, self, "_ratings"))

    def _toggle_values(self) -> None:
        self.shows_values = not self.shows_values
        self._rate()

    def commands(self) -> list[Command]:
        """Return the board's commands, and the one that shows or hides the value of each move."""
        label = self._screen.translate("review.values")
        values = Command("values", label, self._toggle_values, "v", checked=self.shows_values)
        return [*self.board.commands(), values]

    def controls(self) -> list[Control]:
        """Return a control for each cell, or none if the game is over."""
        return [] if self._game.outcome else self.board.controls()

    @property
    def snapshot(self) -> BoardSnapshot:
        """The board as it should be drawn, with the cells' names and the values added."""
        snapshot = self.board.snapshot
        snapshot = snapshot.with_tags(tags_of(self._screen.translate, self._ratings))
        if self.board.is_large:
            return snapshot  # its names are in the margin
        return snapshot._replace(captions=dict(enumerate(self.board.view.rules.cells)))

    def draw(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """Draw the names of the columns and rows, and the board without its marks."""
        draw_names(painter, self.board.view, self._screen.layout.board)
        self.board.view.draw(painter, snapshot)
