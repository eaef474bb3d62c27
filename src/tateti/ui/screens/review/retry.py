"""The "Try again" screen, where a person looks for a better move than a mistake in the review."""

from tateti.learn.phrases import sentence_about
from tateti.learn.review import Retry, Review
from tateti.position import Position
from tateti.ui.boards.board import BoardInput, InteractiveBoard
from tateti.ui.boards.marks import TICK, draw_badge
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.views import draw_names, inside_names
from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.events import Event
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control


class RetryScreen(Screen):
    """Takes guesses. A wrong one stays on the board, with its reply, until the next begins."""

    default_focus = "back"
    board: InteractiveBoard

    def __init__(self, stack: ScreenStack, review: Review) -> None:
        super().__init__(stack)
        self.retry = Retry(review)
        self._set_board()
        self.focus = self.board.first_focus

    def _set_board(self, after: InteractiveBoard | None = None) -> None:
        """Make the board for the next guess. `after` is the last one, to animate the move."""
        retry = self.retry
        board_input = BoardInput(retry.puzzle, None if retry.solved else self._guess)
        self.board = InteractiveBoard(self, self._board_area, retry.game, board_input, after=after)

    def _board_area(self) -> Rect:
        return inside_names(self.retry.puzzle, self.layout.board)

    @property
    def position(self) -> Position:
        return self.retry.game.position

    @property
    def headline(self) -> str:
        return self.translate("retry.title")

    @property
    def subtitle(self) -> str:
        retry, translate, settings = self.retry, self.translate, self.settings
        side = retry.puzzle.turn
        return sentence_about(
            translate, settings, retry.game, "retry.whose", side, number=retry.number
        )

    @property
    def wake_at(self) -> float:
        return self.board.wake_at

    def _guess(self, move: str) -> None:
        self.retry.guess(move)
        self._set_board(after=self.board)
        self.focus = "next"
        self.stack.play_sound("win" if self.retry.solved else "move")

    def _take_back(self) -> None:
        self.retry.take_back()
        self._set_board()
        self.focus = self.board.first_focus

    def _reveal(self) -> None:
        self.retry.reveal()
        self._take_back()
        self.focus = self.retry.mistake.better_moves[0][:2]  # of a slide, the piece

    def intercept(self, event: Event) -> bool:
        """Take back a wrong guess as soon as a new move is begun. The event goes on as usual."""
        if self.board.begins_a_move(event) and not self.retry.solved:
            self.retry.take_back()
        return False

    def commands(self) -> list[Command]:
        retry, translate = self.retry, self.translate
        reveal = None if retry.solved or retry.revealed else self._reveal
        answer = Command("answer", translate("retry.show"), reveal, "h")
        if retry.solved:
            return [answer, Command("next", translate("retry.done"), self.go_back)]
        again = self._take_back if retry.guessed else None
        another = Command("next", translate("retry.another"), again, "u")
        return [*self.board.commands(), answer, another]

    @property
    def _buttons(self) -> list[Rect]:
        panel = self.layout.panel
        if self.layout.tall:
            return panel.bottom_part(BUTTON_HEIGHT).columns(2, GAP)
        return panel.bottom_part(2 * BUTTON_HEIGHT + GAP).rows(2, GAP)

    def controls(self) -> list[Control]:
        first, second = self._buttons
        return [
            *([] if self.retry.solved else self.board.controls()),
            self.command("answer").button(first),
            self.command("next").button(second, strong=True),
        ]

    @property
    def _snapshot(self) -> BoardSnapshot:
        """The board as it should be drawn, with the guess or the answer marked.

        The right move is drawn as a tick and not as a piece, because an X would look like "wrong".
        """
        retry, snapshot = self.retry, self.board.snapshot
        if not retry.guessed:
            return snapshot._replace(suggested=retry.mistake.better_moves if retry.revealed else ())
        if retry.solved:
            return BoardSnapshot(retry.puzzle, suggested=[retry.guessed])
        badges = {retry.guessed: "?"} | ({retry.reply: "!"} if retry.reply else {})
        return snapshot._replace(
            captions=dict(enumerate(self.board.view.rules.cells)), badges=badges
        )

    def draw(self, painter: Painter) -> None:
        retry, panel = self.retry, self.layout.panel
        card = panel.top_part(self._buttons[0].y - GAP - panel.y)
        painter.card(card, painter.theme.highlight if retry.solved else None, radius=14)
        room = rect_around(card.centre, card.w - 24, min(card.h - 16, 180))
        draw_badge(
            painter, TICK if retry.solved else "?", rect_around(room.top_part(60).centre, 48)
        )
        text = retry.comment(self.translate)
        advice = self.board.advice
        if advice and not retry.guessed:
            text = advice if self.board.input.refusal else f"{text} {advice}"
        painter.paragraph(text, room.without_top(68), 16, align=CENTRE, top=True)
        draw_names(painter, self.board.view, self.layout.board)
        self.board.view.draw(painter, self._snapshot)

    def draw_over(self, painter: Painter) -> None:
        self.board.view.draw_marks(painter, self._snapshot)
