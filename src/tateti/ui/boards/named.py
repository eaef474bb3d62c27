"""A board whose cells are named, for a screen that has sentences about them beside it."""

from tateti.ui.boards.board import InteractiveBoard
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import CENTRE, Painter

_NAME = 15  # the room for a column's letter or a row's number
_MARGIN = _NAME + 5  # and for a dashed frame between those and the board


class NamedBoard(InteractiveBoard):
    """Names each cell in its corner or, on a large board, each row and column in the margin."""

    @property
    def area(self) -> Rect:
        margin = _MARGIN if self.is_large else 0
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
        view = self.view
        if self.is_large:
            edge = view.area.inset(-_MARGIN - 2)
            for cell in range(0, 81, 10):  # the diagonal has a cell in each row and column
                name, place = self._cells[cell], view.rects[cell]
                painter.note(name[0], place._replace(y=edge.y, h=_NAME), 12, CENTRE)
                painter.note(name[1], place._replace(x=edge.x, w=_NAME), 12, CENTRE)
        view.draw(painter, snapshot)
