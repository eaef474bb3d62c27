"""A board whose cells are named, for a screen that has sentences about them beside it."""

from tateti.game.line import Line
from tateti.ui.boards.board import BoardInput, InteractiveBoard
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.views import draw_names, inside_names
from tateti.ui.screen import Screen
from tateti.ui.toolkit.painter import Painter


class NamedBoard(InteractiveBoard):
    """Names each cell in its corner or, on a large board, each row and column in the margin."""

    def __init__(
        self,
        screen: Screen,
        line: Line,
        board_input: BoardInput,
        after: InteractiveBoard | None = None,
    ) -> None:
        super().__init__(
            screen,
            lambda: inside_names(line.start, screen.layout.board),
            line,
            board_input,
            after=after,
        )

    @property
    def snapshot(self) -> BoardSnapshot:
        snapshot = super().snapshot
        cells = self.view.rules.cells
        if not self.is_large:
            return snapshot._replace(captions=dict(enumerate(cells)))
        if self._screen.focus in cells or self.input.typed or self.input.refusal:
            return snapshot
        return snapshot._replace(captions={}, numbers_boards=False)  # the keys are busy elsewhere

    def draw(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """Draw the margin's names, and the board without what is written over it."""
        draw_names(painter, self.view, self._screen.layout.board)
        self.view.draw(painter, snapshot)
