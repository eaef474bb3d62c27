"""The review: stepping through a finished game, with its mistakes marked.

A move on its board opens a side line, and leaves the game as it was.
"""

from functools import partial

from tateti.game.game import Game
from tateti.learn.review import Review, lost_text, mistake_text, summary_text
from tateti.position import Position
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.screen import HelpPage, Screen, ScreenStack
from tateti.ui.screens.review.board import VALUES_WIDTH, AnalysisBoard
from tateti.ui.screens.review.panel import Graph, MoveList, review_help, review_places
from tateti.ui.toolkit.commands import STEP_KEYS, Command, step_commands
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.overlays import paint_progress
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.theme import mix
from tateti.ui.toolkit.widgets import Action, Control, button


class ReviewScreen(Screen):
    """Reviews a game, whose moves are judged in the background."""

    default_focus = "back"

    def __init__(self, stack: ScreenStack, game: Game) -> None:
        super().__init__(stack)
        self._game = game
        self.review = Review(game)
        self._analysis = AnalysisBoard(self, self.review.game, self._try_move)
        self._judging = self.new_task()
        self._judging.start(self.review.judge, self._show_first_mistake)

    def _show_first_mistake(self, review: Review) -> None:
        """Go to the first mistake, unless the person has already stepped to another move."""
        if review.game.played == review.total:
            self._go_to(review.opening_move)
        if review.mistakes and self.focus == self.default_focus:
            self.focus = "mistake"

    def _go_to(self, number: int) -> None:
        if number != self.review.game.played:
            self.review.go_to(number)
            self._analysis.refresh()

    def _try_move(self, move: str) -> None:
        """Open a side line that begins with this move. Raises IllegalMoveError."""
        self.position.play(move)
        self._open_side_line(move)

    def _open_side_line(self, move: str | None = None) -> None:
        self.stack.open("side_line", self.review, move, self._analysis.shows_values)

    def _retry(self) -> None:
        self.stack.open("retry", self.review)

    @property
    def wake_at(self) -> float:
        return self._analysis.board.wake_at

    # Keys, the menu and the buttons

    @property
    def _next_stop(self) -> Action | None:
        """The action that goes to the next mistake, or after the last to the first, if any."""
        stops, played = self.review.turning_points, self.review.game.played
        later = [number for number in stops if number > played]
        return partial(self._go_to, min(later or stops)) if stops else None

    def commands(self) -> list[Command]:
        review, game, translate = self.review, self.review.game, self.translate
        line = None if game.outcome else self._open_side_line
        why = None
        if game.played and not game.is_person(game.positions[game.played - 1].turn):
            why = partial(self.stack.open, "why", self._game, game.played)
        return [
            *self._analysis.commands(),
            *step_commands(translate, game.played, review.total, self._go_to),
            Command("next", translate("review.next_mistake"), self._next_stop, "down", True),
            Command("line", translate("review.show_line_tip"), line, "l"),
            Command("why", translate("game.why"), why, "w"),
        ]

    def help(self) -> HelpPage:
        return review_help(self.translate)

    @property
    def slot_width(self) -> float:
        return 2 * VALUES_WIDTH + GAP

    def controls(self) -> list[Control]:
        review, game, places = self.review, self.review.game, review_places(self.layout)
        if review.is_exact:
            numbers = range(1, review.total + 1)
            moves = MoveList(game, numbers, self._go_to, review.mistakes).controls(places.moves)
        else:
            moves = Graph(review, places.moves, self._go_to).controls()
        steps = zip(STEP_KEYS, places.steps.columns(4, 4), strict=True)
        line, values = self.slot.columns(2, GAP)
        return [
            *self._analysis.controls(),
            *moves,
            *self._actions(places.actions),
            *(self.command(key).button(rect, "", icon=key) for key, rect in steps),
            self.command("line").button(
                line, self.translate("review.show_line"), icon="play", size=14
            ),
            self.command("values").button(values, icon="eye", size=14),
        ]

    def _actions(self, row: Rect) -> list[Control]:
        """Return the buttons for the move shown: Try again or Next mistake, and Why?"""
        review, game, translate = self.review, self.review.game, self.translate
        controls = []
        if game.played and not game.is_person(game.positions[game.played - 1].turn):
            row, rect = row.weighted_columns([3, 2], 4) if review.mistakes else (row, row)
            label = translate("game.why_short" if review.mistakes else "game.why")
            controls.append(self.command("why").button(rect, label))
        if review.mistake:
            retry = button("mistake", row, translate("retry.title"), self._retry, strong=True)
            return [retry, *controls]
        if review.mistakes:
            return [self.command("next").button(row)._replace(name="mistake"), *controls]
        return controls

    # What is shown

    @property
    def shown_game(self) -> Game:
        return self._game

    @property
    def position(self) -> Position:
        return self.review.game.position

    @property
    def headline(self) -> str:
        return self.translate("review.title")

    @property
    def subtitle(self) -> str:
        played, translate = self.review.game.played, self.translate
        if not played:
            return translate("review.start")
        return translate("review.move", number=played, total=self.review.total)

    def _comment(self) -> str:
        """Return the text on the card, which is the most pressing thing to say about this move."""
        review, translate, settings = self.review, self.translate, self.settings
        played, board = review.game.played, self._analysis.board
        if board.input.refusal or board.input.selected is not None:
            return board.advice or ""
        if self._judging.running:
            return translate("review.judging", number=review.judged, total=review.total)
        if review.mistake:
            return mistake_text(translate, settings, review.game, review.mistake)
        if played in (0, review.total):
            return summary_text(translate, settings, review)
        if played == review.lost_after:
            return lost_text(translate, settings, review) or ""
        return translate("review.try_any")

    @property
    def _snapshot(self) -> BoardSnapshot:
        """The board as it should be drawn, with what the card says about a mistake marked."""
        snapshot, mistake = self._analysis.snapshot, self.review.mistake
        if mistake is None:
            return snapshot
        # In a solved game the card does not name the better move, so Try again can still ask.
        named = () if self.review.is_exact else (mistake.could_have.move,)
        marked = snapshot._replace(badges={mistake.move: "?"}, named_cells=named)
        return marked.with_reason(mistake.reasons)

    def draw(self, painter: Painter) -> None:
        review, theme = self.review, painter.theme
        card = review_places(self.layout).comment
        painter.card(card, mix(theme.card, theme.highlight, 0.5) if review.mistake else None)
        painter.paragraph(self._comment(), card.inset(10, 5), 15)
        if self._judging.running:
            paint_progress(painter, card.inset(10).bottom_part(8), review.progress)
        self._analysis.draw(painter, self._snapshot)

    def draw_over(self, painter: Painter) -> None:
        self._analysis.board.view.draw_marks(painter, self._snapshot)
