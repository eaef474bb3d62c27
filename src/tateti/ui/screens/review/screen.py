"""Stepping through a finished game, with the mistakes marked."""

from functools import partial
from typing import NamedTuple

from tateti.learn.review import Review
from tateti.learn.review_text import mistake_text, summary_text
from tateti.position import Position
from tateti.ui.boards.rated_board import draw_names, inside_names
from tateti.ui.boards.scene import Scene
from tateti.ui.boards.views import view_of
from tateti.ui.screen import Entry, Screen, Stage
from tateti.ui.screens.explorer.why import open_why
from tateti.ui.screens.review.moves import Graph, move_list
from tateti.ui.screens.review.retry import RetryScreen
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP, Layout
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.progress import paint_progress
from tateti.ui.toolkit.steppers import step_buttons
from tateti.ui.toolkit.theme import mix
from tateti.ui.toolkit.widgets import Action, Control, button

_BUTTON = 38


class _Places(NamedTuple):
    moves: Rect
    comment: Rect
    actions: Rect
    steps: Rect


def _places(layout: Layout) -> _Places:
    panel = layout.panel
    if layout.tall:
        steps, actions = panel.bottom_part(_BUTTON).columns(2, GAP)
    else:
        actions, steps = panel.bottom_part(2 * _BUTTON + GAP).rows(2, GAP)
    rest = panel.top(actions.y - GAP - panel.y)
    comment = rest.bottom_part(min(80 if layout.tall else 150, rest.h * 0.44))
    moves = rest.above(comment.h + GAP)
    return _Places(moves, comment, actions, steps)


class ReviewScreen(Screen):
    arrows_move_focus = False
    default_focus = "back"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.review = Review(self.match.game)
        self._judging = self.new_task()
        self._judging.start(self.review.judge, self._judged)

    def _judged(self, review: Review) -> None:
        """It goes to the first mistake, unless the player has begun to look around."""
        if review.game.played == review.total:
            review.go_to(review.opening_move)
        if review.mistakes and self.focus == self.default_focus:
            self.focus = "mistake"

    @property
    def position(self) -> Position:
        return self.review.game.position

    @property
    def headline(self) -> str:
        return self.words("review.title")

    @property
    def subtitle(self) -> str:
        played, words = self.review.game.played, self.words
        where = words("review.move", number=played, total=self.review.total)
        where = where if played else words("review.start")
        return where if self.review.is_exact else f"{where} · {words('review.estimated')}"

    @property
    def _next_mistake(self) -> Action | None:
        """After the last comes the first again."""
        review = self.review
        later = [number for number in review.mistakes if number > review.game.played]
        return partial(review.go_to, min(later or review.mistakes)) if review.mistakes else None

    def menu(self) -> list[Entry]:
        return [Entry("next", self.words("review.next_mistake"), self._next_mistake, "down")]

    def controls(self) -> list[Control]:
        review, at = self.review, _places(self.layout)
        return [
            *(
                move_list(review, at.moves)
                if review.is_exact
                else Graph(review, at.moves).controls()
            ),
            *self._actions(at.actions),
            *step_buttons(self.words, at.steps, review.game.played, review.total, review.go_to),
        ]

    def _actions(self, row: Rect) -> list[Control]:
        review, game, words = self.review, self.review.game, self.words
        controls = []
        if game.played and not game.is_person(game.positions[game.played - 1].turn):
            row, rect = row.shares([3, 2], 4) if review.mistakes else (row, row)
            label = words("game.why_short" if review.mistakes else "game.why")
            why = partial(open_why, self.stage, game.copy(), game.played)
            controls.append(button("why", rect, label, why, key="w", tip=words("game.why")))
        if review.mistake:
            return [
                button("mistake", row, words("retry.title"), self._retry, strong=True),
                *controls,
            ]
        if review.mistakes:
            label = words("review.next_mistake")
            return [button("mistake", row, label, self._next_mistake, key="down"), *controls]
        return controls

    def _retry(self) -> None:
        self.stage.open(RetryScreen(self.stage, self.review))

    def _comment(self) -> str:
        review, words, settings = self.review, self.words, self.match.settings
        if self._judging.running:
            return words("review.judging", number=review.judged, total=review.total)
        if review.mistake:
            return mistake_text(words, settings, review.game, review.mistake)
        return summary_text(words, settings, review)

    def draw(self, painter: Painter) -> None:
        review, game, theme = self.review, self.review.game, painter.theme
        card = _places(self.layout).comment
        painter.card(card, mix(theme.card, theme.highlight, 0.5) if review.mistake else None)
        painter.paragraph(self._comment(), card.inset(10, 5), 15)
        if self._judging.running:
            paint_progress(painter, card.inset(10).bottom_part(8), review.judged / review.total)
        view = view_of(game.start.rules, inside_names(game.start, self.layout.board))
        draw_names(painter, view, self.layout.board)
        scene = Scene(
            game.position,
            game.last_move,
            captions=dict(enumerate(view.rules.cells)),
            badges={review.mistake.move: "?"} if review.mistake else {},
        )
        view.draw(painter, scene)
        view.draw_marks(painter, scene)
