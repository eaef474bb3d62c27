"""The screen of a side line: moves that were not played, and what the engine expects after them."""

from functools import partial

from tateti.learn.review import Review
from tateti.learn.side_line import Forecast, SideLine, find_forecast
from tateti.position import Position
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.screen import HelpPage, Screen, ScreenStack
from tateti.ui.screens.review.board import VALUES_WIDTH, AnalysisBoard
from tateti.ui.screens.review.panel import MoveList, review_help, review_places
from tateti.ui.toolkit.commands import STEP_KEYS, Command, step_commands
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Control


class SideLineScreen(Screen):
    """Lies over the review, so that Esc returns to the game just where the person left it."""

    default_focus = "return"

    def __init__(
        self, stack: ScreenStack, review: Review, move: str | None, shows_values: bool
    ) -> None:
        """Begin with `move` or, if that is None, with the move that the engine expects."""
        super().__init__(stack)
        self.line = line = SideLine(review)
        self._forecasting = self.new_task()
        self._analysis = AnalysisBoard(self, line.game, self._play, shows_values)
        self._owes_first_step = move is None
        if move:
            self._play(move)
        else:
            self._look_at_position()

    def _play(self, move: str) -> None:
        self.line.play(move)
        self._after_step(animated=True)
        self.stack.play_sound("move")

    def _go_to(self, played: int) -> None:
        is_one_move_on = played == self.line.game.played + 1
        self.line.go_to(played)
        self._after_step(animated=is_one_move_on)

    def _after_step(self, animated: bool) -> None:
        self._owes_first_step = False
        self._analysis.refresh(animated)
        self._look_at_position()

    def _look_at_position(self) -> None:
        line = self.line
        self._forecasting.cancel()
        if not line.game.outcome:
            work = partial(find_forecast, line.game.copy(), line.shows_a_tried_move)
            self._forecasting.start(work, self._show_forecast)

    def _show_forecast(self, forecast: Forecast) -> None:
        self.line.note(forecast)
        if self._owes_first_step:
            self._go_to(self.line.start + 1)

    @property
    def wake_at(self) -> float:
        return self._analysis.board.wake_at

    @property
    def position(self) -> Position:
        return self.line.game.position

    @property
    def headline(self) -> str:
        return self.translate("side_line.title")

    @property
    def subtitle(self) -> str:
        return self.translate("side_line.subtitle", number=self.line.start + 1)

    @property
    def slot_width(self) -> float:
        return VALUES_WIDTH

    def help(self) -> HelpPage:
        return review_help(self.translate)

    def commands(self) -> list[Command]:
        line, game = self.line, self.line.game
        number, last = game.played - line.start, len(game.moves) - line.start
        return [
            *self._analysis.commands(),
            *step_commands(self.translate, number, last, lambda n: self._go_to(line.start + n)),
            Command("return", self.translate("side_line.return"), self.go_back, "esc"),
        ]

    def controls(self) -> list[Control]:
        line, game, places = self.line, self.line.game, review_places(self.layout)
        numbers = range(line.start + 1, len(game.moves) + 1)
        moves = MoveList(game, numbers, self._go_to, expected_from=line.tried + 1)
        steps = zip(STEP_KEYS, places.steps.columns(4, 4), strict=True)
        return [
            *self._analysis.controls(),
            *moves.controls(places.moves),
            self.command("return").button(places.actions, strong=True),
            *(self.command(key).button(rect, "", icon=key) for key, rect in steps),
            self.command("values").button(self.slot, icon="eye", size=14),
        ]

    def _comment(self) -> str:
        """Return the text on the card: why a try was no move, or else how the game stands."""
        board, line = self._analysis.board, self.line
        if board.input.refusal or board.input.selected is not None:
            return board.advice or ""
        comment = line.comment(self.translate, self.settings)
        has_no_reason = line.forecast is not None and not line.forecast.reasons
        if has_no_reason and line.tried < len(line.game.moves):
            return f"{comment} {self.translate('side_line.dashed')}"
        return comment

    @property
    def _snapshot(self) -> BoardSnapshot:
        snapshot, forecast = self._analysis.snapshot, self.line.forecast
        return snapshot.with_reason(forecast.reasons) if forecast else snapshot

    def draw(self, painter: Painter) -> None:
        card = review_places(self.layout).comment
        painter.card(card)
        painter.paragraph(self._comment(), card.inset(10, 5), 15)
        self._analysis.draw(painter, self._snapshot)

    def draw_over(self, painter: Painter) -> None:
        self._analysis.board.view.draw_marks(painter, self._snapshot)
