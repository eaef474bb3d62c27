"""The explorer for rule sets whose search has no tree to draw.

It shows the value of each move, and says where those values come from.
"""

from collections.abc import Mapping
from functools import partial

from tateti.game.line import Line
from tateti.game.phrases import turn_text
from tateti.learn.exploration import TEACHING_POSITION
from tateti.players.ratings import RatedMove
from tateti.position import Position
from tateti.ui.boards.marks import tags_of
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.views import draw_rated_board
from tateti.ui.screen import ScreenStack
from tateti.ui.screens.explorer.screen import SearchScreen
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Control, button

_BUTTON_HEIGHT = 36


class NoTreeScreen(SearchScreen):
    """Shows a board with a value on each move, beside a card of text."""

    default_focus = "example"

    def __init__(
        self,
        stack: ScreenStack,
        position: Position,
        method: str = "minimax",
        horizon: int | None = None,
    ) -> None:
        super().__init__(stack)
        self._position = position
        self._search = (method, horizon)
        self.ratings: Mapping[str, RatedMove] = {}
        self.played: str | None = None  # the move to mark as played
        self._start_work()

    def _start_work(self) -> None:
        """Start to rate the moves, in the background."""
        # If this is the current game's position, that game is used, so that its repetitions count.
        line: Line | None = self.controller.current
        if line is None or line.outcome or line.position != self._position:
            line = Line(self._position)
        self.new_task().start(line.copy().rate_moves, partial(setattr, self, "ratings"))

    @property
    def position(self) -> Position:
        return self._position

    @property
    def search(self) -> tuple[str, int | None]:
        return self._search

    @property
    def headline(self) -> str:
        return self.translate("explorer.title")

    @property
    def subtitle(self) -> str:
        translate = self.translate
        turn = turn_text(translate, self._position.turn, self.side_name(self._position.turn))
        return f"{translate(f'rules.{self._position.rules}')} · {turn}"

    def _places(self) -> tuple[Rect, list[Rect]]:
        """Divide the panel into the card of text, and the places of two buttons under it."""
        panel = self.layout.panel
        if self.layout.tall:
            buttons = panel.bottom_part(_BUTTON_HEIGHT).weighted_columns([2, 3], GAP)
        else:
            buttons = panel.bottom_part(2 * _BUTTON_HEIGHT + GAP).rows(2, GAP)
        return panel.top_part(buttons[0].y - GAP - panel.y), buttons

    def controls(self) -> list[Control]:
        edit, example = self._places()[1]
        label = self.translate("no_tree.example")

        def show_example() -> None:
            self.explore_instead(Position(TEACHING_POSITION))

        return [
            self.command("edit").button(edit, size=14),
            button("example", example, label, show_example, strong=True, size=14),
        ]

    def text(self) -> tuple[str, list[str]]:
        """Return the card's title and its paragraphs."""
        key = f"no_tree.{self._position.rules}"
        return self.translate(f"{key}_title"), [self.translate(key)]

    def snapshot(self) -> BoardSnapshot:
        """Return the board as it should be drawn, with a value on each move."""
        return BoardSnapshot(self._position, tags=tags_of(self.translate, self.ratings))

    def draw(self, painter: Painter) -> None:
        card = self._places()[0]
        draw_rated_board(painter, self.layout.board, self.snapshot(), self.played)
        painter.card(card)
        (title, lines), room = self.text(), card.inset(10, 6)
        painter.label(title, room.top_part(26), 18, bold=True)
        text, is_short = "\n\n".join(lines), len(lines) == 1 and not title
        size = 19 if is_short else 17 if min(room.w, room.h) > 250 else 15
        painter.paragraph(text, room.without_top(32 if title else 2), size, top=not is_short)
