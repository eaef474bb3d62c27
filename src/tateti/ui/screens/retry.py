"""Trying a mistaken move again."""

from tateti.learn.review import Retry, Review
from tateti.position import Position
from tateti.rules.notation import read_move
from tateti.ui.boards.board import Board
from tateti.ui.screen import Screen, Stage
from tateti.ui.toolkit.geometry import SUBHEADING, around, side_panel
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Control, button

_COMMENT = side_panel(76, 170)


class RetryScreen(Screen):
    default_focus = "back"

    def __init__(self, stage: Stage, review: Review) -> None:
        super().__init__(stage)
        self.retry = Retry(review)
        self._player = self.retry.game.position.turn
        self.board = Board(stage, self.retry.game, self._guess)
        self.focus = self.board.first_focus

    @property
    def position(self) -> Position:
        return self.retry.game.position

    @property
    def wake_at(self) -> float:
        return self.board.wake_at

    def _guess(self, move: str) -> None:
        self.retry.guess(move)
        if self.retry.solved:
            self.board = Board(self.stage, self.retry.game, None, after=self.board)
        else:
            self.board.rejected = read_move(move)[1]

    def _reveal(self) -> None:
        self.retry.reveal()
        self.board.suggested = self.retry.mistake.better_moves
        self.board.rejected = None

    def controls(self) -> list[Control]:
        reveal = None if self.retry.solved or self.retry.revealed else self._reveal
        return [
            *self.board.controls(),
            button("answer", side_panel(390), self.words("button.answer"), reveal, key="h"),
            self.back_button(side_panel(430)),
        ]

    def comment(self) -> str:
        retry, words = self.retry, self.words
        goal = retry.mistake.could_have
        if retry.solved:
            return words(f"retry.keeps_{goal}")
        if retry.wrong_result:
            return words(f"retry.only_{retry.wrong_result}")
        if retry.revealed:
            return words.counted("retry.answer", len(retry.mistake.better_moves))
        return words(f"retry.find_{goal}")

    def draw(self, painter: Painter) -> None:
        painter.heading(self.words("button.retry"))
        if advice := self.board.advice:
            painter.label(advice, SUBHEADING, 15)
        painter.card(_COMMENT, painter.theme.highlight if self.retry.solved else None)
        painter.piece(self._player, around((_COMMENT.x + 30, _COMMENT.y + 30), 32))
        painter.paragraph(self.comment(), side_panel(132, 108).inset(14, 0), 16, top=True)
        self.board.draw_board(painter)

    def draw_over(self, painter: Painter) -> None:
        self.board.draw_pieces(painter)
