"""The explorer for rule sets whose search has no tree to draw.

It shows the value of each move, and says where those values come from. `RatedBoardScreen` is what
it shares with "Why that move?".
"""

from functools import partial

from tateti.game.phrases import turn_text
from tateti.learn.exploration import TEACHING_POSITION
from tateti.line import Line
from tateti.players.ratings import rate_moves
from tateti.position import Position
from tateti.ui.boards.marks import tags_of
from tateti.ui.boards.named import NamedBoard
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.screens.side_names import side_names
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Control

_BUTTON_HEIGHT = 36


class RatedBoardScreen(Screen):
    """A board to look at, beside a card of text and a button for each of two commands."""

    is_about_position = True
    default_focus = "main"

    def __init__(self, stack: ScreenStack, position: Position) -> None:
        super().__init__(stack)
        self.board = NamedBoard(self, Line(position), None)
        self.task = self.new_task()  # it works out what the board shows

    @property
    def position(self) -> Position:
        return self.board.position

    def controls(self) -> list[Control]:
        panel, (lesser, main) = self.layout.panel, self.commands()
        if self.layout.tall:
            rects = panel.bottom_part(_BUTTON_HEIGHT).weighted_columns([2, 3], GAP)
        else:
            rects = panel.bottom_part(2 * _BUTTON_HEIGHT + GAP).rows(2, GAP)
        return [lesser.button(rects[0], size=14), main.button(rects[1], strong=True, size=14)]

    def draw_board_and_card(self, painter: Painter, snapshot: BoardSnapshot) -> Rect:
        """Draw the board and an empty card, and return the room on the card for text."""
        self.board.draw(painter, snapshot)
        self.board.view.draw_marks(painter, snapshot)
        card = self.layout.panel.above(self.controls()[0].rect, GAP)
        painter.card(card)
        return card.inset(10, 6)


class NoTreeScreen(RatedBoardScreen):
    """Shows the value of each move, and says why there is no tree."""

    headline_key = "explorer.title"

    def __init__(self, stack: ScreenStack, position: Position) -> None:
        super().__init__(stack, position)
        # If this is the current game's position, that game is used, so that its repetitions count.
        line: Line | None = self.controller.current
        if line is None or line.outcome or line.position != position:
            line = Line(position)
        self.task.start(partial(rate_moves, line.copy()))

    def commands(self) -> list[Command]:
        edit = partial(self.stack.open, "editor", self.position)
        example = partial(self.stack.replace, "explorer", Position(TEACHING_POSITION))
        return [
            Command("edit", self.translate("editor.title"), edit, "b"),
            Command("main", self.translate("no_tree.example"), example),
        ]

    @property
    def subtitle(self) -> str:
        translate, side = self.translate, self.position.turn
        turn = turn_text(translate, side, side_names(self)[side])
        return f"{translate(f'rules.{self.position.rules}')} · {turn}"

    def draw(self, painter: Painter) -> None:
        translate, key = self.translate, f"no_tree.{self.position.rules}"
        tags = tags_of(translate, self.task.result or {})
        room = self.draw_board_and_card(painter, self.board.snapshot.with_tags(tags))
        painter.label(translate(f"{key}_title"), room.top_part(26), 18, bold=True)
        size = 17 if min(room.w, room.h) > 250 else 15
        painter.paragraph(translate(key), room.without_top(32), size, top=True)
