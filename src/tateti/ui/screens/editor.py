"""The "Edit the board" screen: set up any position, to explore it or to play from it."""

from collections.abc import Callable
from functools import partial

from tateti.errors import InvalidPositionError
from tateti.game.phrases import side_label
from tateti.game.seat import lone_person
from tateti.position import Position
from tateti.ui.boards.view import BoardView
from tateti.ui.boards.views import view_of
from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.screens.draft import ANY_BOARD, BoardDraft
from tateti.ui.screens.side_names import side_names
from tateti.ui.toolkit.choosers import segments, stepper
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control, paint_tile

_BOARDS = ANY_BOARD + "123456789"  # the choices for Ultimate's board to play in


class EditorScreen(Screen):
    """Edits a draft of a position. Pressing a cell changes what stands on it."""

    headline_key = "editor.title"
    is_about_position = True
    default_focus = "b2"

    def __init__(self, stack: ScreenStack, position: Position, *search: object) -> None:
        """`search` may give the method and the horizon with which to explore the position."""
        super().__init__(stack)
        self.draft, self._search = BoardDraft(position), search

    @property
    def position(self) -> Position | None:
        """The position on the board, or None while the draft is not a legal one."""
        try:
            return self.draft.position()
        except InvalidPositionError:
            return None

    def paste(self, text: str) -> None:
        try:
            self.draft = BoardDraft(Position(text, rules=self.draft.rules.name))
        except InvalidPositionError as error:
            self.stack.show_error(error)

    def _play(self, position: Position) -> None:
        self.controller.play_from(position)
        self.stack.show_game()

    def _explore(self, position: Position) -> None:
        """Open the explorer, in the place of this screen and of the explorer that it came from."""
        self.stack.remove("explorer")
        self.stack.replace("explorer", position, *self._search)

    def _choose_board(self, index: int) -> None:
        self.draft.board = _BOARDS[index]

    @property
    def subtitle(self) -> str:
        return self.translate(f"rules.{self.draft.rules.name}")

    def _rows(self) -> tuple[Rect, Rect, Rect, list[Rect]]:
        """Return the places of the side to move, the board to play in, the message and buttons."""
        panel, step = self.layout.panel, 36 + GAP
        if self.layout.tall:
            buttons = panel.bottom_part(BUTTON_HEIGHT).weighted_columns([2, 3, 3], GAP)
        else:
            buttons = panel.bottom_part(3 * 38 + 2 * GAP).rows(3, GAP)
        message = panel.above(buttons[0], GAP).without_top(
            2 * step if self.draft.has_boards else step
        )
        message = message.top_part(min(message.h, 76 if self.layout.tall else 140))
        return panel.top_part(36), panel.without_top(step).top_part(36), message, buttons

    def commands(self) -> list[Command]:
        draft, translate, position = self.draft, self.translate, self.position

        def if_playable(action: Callable[[Position], None]) -> Callable[[], None] | None:
            return partial(action, position) if position and not position.outcome else None

        cells = () if draft.has_boards else draft.rules.cells
        return [
            *(
                Command(cell, translate("editor.cycle"), partial(self._cycle, cell), str(digit))
                for digit, cell in enumerate(cells, 1)
            ),
            Command("clear", translate("editor.clear"), draft.clear, "delete"),
            Command("play", translate("editor.play"), if_playable(self._play), "p"),
            Command("explore", translate("editor.explore"), if_playable(self._explore), "e"),
        ]

    def _cycle(self, cell: str) -> None:
        """Change what a cell holds, and move the focus there, so that the arrows carry on."""
        self.focus = cell
        self.draft.cycle(cell)

    def controls(self) -> list[Control]:
        draft = self.draft
        turn_row, board_row, _, (clear, play, explore) = self._rows()
        turns = {side: self._turn_label(side) for side in "XO"}
        return [
            *map(self._cell, draft.rules.cells, self._view.rects),
            *segments("turn", turn_row, turns, draft.turn, draft.choose_turn),
            *(self._board_stepper(board_row) if draft.has_boards else []),
            self.command("clear").button(clear),
            self.command("play").button(play),
            self.command("explore").button(explore, strong=True),
        ]

    def _turn_label(self, side: str) -> str:
        """Return the short label for a side on the switch, such as "X moves"."""
        translate, seats = self.translate, self.seats
        if not seats[side].symbol.png:
            return translate("editor.turn", player=side_names(self)[side])
        if side == lone_person(seats) and not seats[side].name:
            return translate("game.your_turn")
        return side_label(translate, seats, side)

    def _board_stepper(self, row: Rect) -> list[Control]:
        """Return the controls that choose Ultimate's small board to play in."""
        board, tip = self.draft.board, self.translate("editor.board_tip")
        key = "editor.any_board" if board == ANY_BOARD else "editor.board"
        label = self.translate(key, board=board)
        index, span = _BOARDS.index(board), range(len(_BOARDS))
        return stepper("board", row, label, (tip, tip), index, span, self._choose_board)

    @property
    def _view(self) -> BoardView:
        """The game's own view of the board, of which the editor uses only the cells' places."""
        return view_of(self.draft.rules.name, self.layout.board)

    def _cell(self, name: str, rect: Rect) -> Control:
        """Make one cell's control. In vanishing, a number in its corner gives the piece's order."""
        draft, radius, side = self.draft, rect.w / 9, self.draft.pieces.get(name)
        rect = rect.inset(1) if draft.has_boards else rect  # a small board's cells touch

        def paint(painter: Painter, hovered: bool) -> None:
            paint_tile(painter, rect, hovered, radius=radius)
            if side:
                painter.piece(side, painter.piece_rect(side, rect))
            if side and draft.has_ages:
                corner = rect.inset(5).top_part(22).left_part(22)
                painter.card(corner, radius=11)
                painter.note(str(draft.cells_of(side).index(name) + 1), corner, 13, CENTRE)

        is_stop, cycle = name == "a1" or not draft.has_boards, partial(self._cycle, name)
        return Control(name, rect, paint, cycle, radius=radius, ring_gap=0, tab_stop=is_stop)

    def draw(self, painter: Painter) -> None:
        draft, translate, theme = self.draft, self.translate, painter.theme
        message = self._rows()[2]
        if draft.has_boards:
            for board, square in zip(_BOARDS[1:], self._view.blocks, strict=True):
                if board == draft.board:
                    painter.card(square.inset(-1), theme.highlight, theme.ink, radius=8)
        if problem := self._problem():
            painter.card(message, theme.highlight)
            painter.paragraph(problem, message.inset(10, 4), 14)
        else:
            advice = translate("editor.advice_ages" if draft.has_ages else "editor.advice")
            painter.remark(advice, message.inset(4))

    def _problem(self) -> str | None:
        """Return why the draft cannot be played or explored, or None if it can."""
        try:
            return self.translate("editor.over") if self.draft.position().outcome else None
        except InvalidPositionError as error:
            return error.explain(self.translate)
