"""A board whose cells are named, for a screen that has sentences about them beside it."""

from tateti.ui.boards.board import InteractiveBoard
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.views import MARGIN, draw_names
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import Painter


class NamedBoard(InteractiveBoard):
    """Names each cell in its corner or, on a large board, each row and column in the margin."""

    @property
    def area(self) -> Rect:
        margin = MARGIN if self.is_large else 0
        return super().area.without_left(margin).without_top(margin)

    @property
    def snapshot(self) -> BoardSnapshot:
        snapshot = super().snapshot
        if not self.is_large:
            return snapshot._replace(captions=dict(enumerate(self._cells)))
        if self._screen.focus in self._cells or self.typed or self.refusal:
            return snapshot
        return snapshot._replace(captions={}, numbers_boards=False)  # the keys are busy elsewhere

    def draw(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """Draw the margin's names, and the board without what is written over it."""
        if self.is_large:
            draw_names(painter, self.view)
        self.view.draw(painter, snapshot)
