"""The "Why that move?" screens: the search behind a computer's move, and the reason for it."""

from functools import partial

from tateti.game.game import Game
from tateti.learn.exploration import Exploration
from tateti.learn.voice import Voice
from tateti.learn.why import MoveExplanation, chooser_name, explain_move, why_lines
from tateti.position import rules_of
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.screen import ScreenStack
from tateti.ui.screens.explorer.no_tree import NoTreeScreen
from tateti.ui.screens.explorer.screen import ExplorerScreen, SearchScreen


def make_why_screen(stack: ScreenStack, game: Game, number: int) -> SearchScreen:
    """Make the screen that explains the game's move with this number, counted from 1."""
    if rules_of(game.start).has_tree:
        return WhyScreen(stack, explain_move(game, number))
    return WhyNoTreeScreen(stack, game, number)


def _subtitle(screen: SearchScreen, why: MoveExplanation) -> str:
    """Return the line that says which side played the move, and at which level."""
    translate, player = screen.translate, screen.side_name(why.position.turn)
    return translate(
        "why.subtitle", player=player, move=why.move, name=chooser_name(translate, why)
    )


class WhyScreen(ExplorerScreen):
    """The explorer, opened at the end of the search that chose the move."""

    def __init__(self, stack: ScreenStack, why: MoveExplanation) -> None:
        search = Exploration(why.position, "minimax", why.horizon, finished=True, played=why.move)
        super().__init__(stack, search)
        self.why = why

    @property
    def headline(self) -> str:
        return self.translate("why.title")

    @property
    def subtitle(self) -> str:
        return _subtitle(self, self.why)

    def sentence(self) -> str:
        """Return the reason for the move at the search's end, or else the usual sentence.

        If the person has changed the method or the horizon, a line says that this is another
        search.
        """
        exploration = self.exploration
        if not exploration.finished or exploration.view.parent:
            return super().sentence()
        if exploration.is_first_search:
            return "\n".join(
                why_lines(
                    Voice.of(self.translate, self.controller.seats_for(self.shown_game)), self.why
                )
            )
        return f"{super().sentence()}\n{self.translate('why.other_search', move=self.why.move)}"


class WhyNoTreeScreen(NoTreeScreen):
    """Shows each move's value and the reason for the one played, where there is no tree."""

    default_focus = "back"

    def __init__(self, stack: ScreenStack, game: Game, number: int) -> None:
        self._explain = partial(explain_move, game.copy(), number)
        self.why: MoveExplanation | None = None
        super().__init__(stack, game.positions[number - 1])
        self.played = game.moves[number - 1]

    def _start_work(self) -> None:
        self.new_task().start(self._explain, self._show)

    def _show(self, why: MoveExplanation) -> None:
        self.why, self.ratings = why, why.ratings

    @property
    def headline(self) -> str:
        return self.translate("why.title")

    @property
    def subtitle(self) -> str:
        return _subtitle(self, self.why) if self.why else ""

    def text(self) -> tuple[str, list[str]]:
        if self.why is None:
            return "", [self.translate("why.searching")]
        return "", why_lines(
            Voice.of(self.translate, self.controller.seats_for(self.shown_game)), self.why
        )

    def snapshot(self) -> BoardSnapshot:
        """Return the board with the values, and with marks on what the text names."""
        snapshot = super().snapshot()
        reason = self.why.on_the_board if self.why else None
        return snapshot._replace(marks=reason.marks) if reason else snapshot
