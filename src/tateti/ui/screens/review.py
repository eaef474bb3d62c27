"""Stepping through a finished game, with the mistakes marked."""

from functools import partial

from tateti.learn.review import Review
from tateti.play.game import WATCH
from tateti.position import Position
from tateti.ui.boards.board import Board
from tateti.ui.screen import Screen, Stage
from tateti.ui.screens.retry import RetryScreen
from tateti.ui.toolkit.geometry import SUBHEADING, Rect, around, side_panel
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.widgets import Control, button, paint_tile, step_buttons

_SLOTS = [slot for row in side_panel(76, 156).rows(5, 4) for slot in row.columns(2, 4)]
_COMMENT = side_panel(240, 102)


class ReviewScreen(Screen):
    arrows_move_focus = False
    default_focus = "back"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.review = Review(self.match.game)
        if self.review.mistakes:
            self.focus = "mistake"

    @property
    def position(self) -> Position:
        return self.review.game.position

    def controls(self) -> list[Control]:
        game = self.review.game
        first = max(0, game.played - 1) // len(_SLOTS) * len(_SLOTS) + 1  # long games have pages
        moves = [
            Control(
                f"move:{number}",
                slot,
                partial(self._paint_move, number, slot),
                partial(self.review.go_to, number),
            )
            for number, slot in zip(range(first, len(game.moves) + 1), _SLOTS, strict=False)
        ]
        return [
            *moves,
            *self._mistake_button(),
            *step_buttons(
                self.words, side_panel(390), game.played, len(game.moves), self.review.go_to
            ),
            self.back_button(side_panel(430)),
        ]

    def _mistake_button(self) -> list[Control]:
        review, rect = self.review, side_panel(350)
        if review.mistake:
            return [button("mistake", rect, self.words("button.retry"), self._retry, strong=True)]
        if not review.mistakes:
            return []
        later = (number for number in review.mistakes if number > review.game.played)
        go = partial(review.go_to, next(later, min(review.mistakes)))
        return [button("mistake", rect, self.words("button.next_mistake"), go)]

    def _retry(self) -> None:
        self.stage.open(RetryScreen(self.stage, self.review))

    def _paint_move(self, number: int, slot: Rect, painter: Painter, hovered: bool) -> None:
        game = self.review.game
        edge = painter.theme.ink if number == game.played else None
        paint_tile(painter, slot, hovered, edge)
        if number in self.review.mistakes:
            if not hovered:
                painter.card(slot, painter.theme.highlight, edge)
            painter.label("?", slot.inset(7, 0), 16, bold=True, align=RIGHT)
        painter.note(str(number), Rect(slot.x + 3, slot.y, 17, slot.h), 12, RIGHT)
        painter.piece(game.positions[number - 1].turn, around((slot.x + 32, slot.centre[1]), 14))
        painter.label(game.moves[number - 1], Rect(slot.x + 43, slot.y, 33, slot.h), 14)

    def comment(self) -> str:
        review, words = self.review, self.words
        if mistake := review.mistake:
            return words(
                f"review.{mistake.could_have}_to_{mistake.got}", move=review.game.last_move
            )
        if review.game.mode == WATCH:
            return words("review.watched")
        if not review.mistakes:
            return words("review.flawless")
        return words.counted("review.mistakes", len(review.mistakes))

    def draw(self, painter: Painter) -> None:
        game, words = self.review.game, self.words
        painter.heading(words("review.title"))
        where = words("review.move", number=game.played, total=len(game.moves))
        painter.note(where if game.played else words("review.start"), SUBHEADING, 14)
        painter.card(_COMMENT)
        painter.paragraph(self.comment(), _COMMENT.inset(12, 6), 14)
        board = Board(self.stage, game, None)
        board.names_cells = True
        board.draw_board(painter)
        board.draw_pieces(painter)
