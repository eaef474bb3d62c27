"""The "Why that move?" screens: the reason on the board, and on request how the move was chosen."""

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
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.widgets import Control


def _subtitle(screen: SearchScreen, why: MoveExplanation) -> str:
    """Return the line that says which side played the move, and at which level."""
    translate, player = screen.translate, screen.side_name(why.position.turn)
    return translate(
        "why.subtitle", player=player, move=why.move, name=chooser_name(translate, why)
    )


def _paragraphs(screen: SearchScreen, why: MoveExplanation) -> list[str]:
    """Return the reason for the move, and then the paragraphs on how it was chosen."""
    return why_lines(Voice.of(screen.translate, screen.seats), why)


class WhyScreen(NoTreeScreen):
    """Gives the reason for a computer's move in one sentence, and marks it on the board.

    A button leads on to the search that chose it or, if that has no tree, to each move's value.
    """

    default_focus = "done"

    def __init__(self, stack: ScreenStack, game: Game, number: int) -> None:
        """Explain the game's move with this number, counted from 1."""
        self._explain = partial(explain_move, game.copy(), number)
        self.why: MoveExplanation | None = None
        self._has_details = False
        super().__init__(stack, game.positions[number - 1])
        self.played = game.moves[number - 1]

    def _start_work(self) -> None:
        self.new_task().start(self._explain, partial(setattr, self, "why"))

    def _show_choice(self, why: MoveExplanation) -> None:
        if rules_of(why.position).has_tree:
            self.stack.open("why_search", why)
        else:
            self._has_details = not self._has_details
            self.ratings = why.ratings if self._has_details else {}

    def commands(self) -> list[Command]:
        translate = self.translate
        show = partial(self._show_choice, self.why) if self.why else None
        return [
            Command("choice", translate("why.choice"), show, "e", checked=self._has_details),
            Command("done", translate("why.done"), self.go_back),
            *super().commands(),
        ]

    def controls(self) -> list[Control]:
        choice, done = self._places()[1]
        return [
            self.command("choice").button(choice, icon="magnifier"),
            self.command("done").button(done, strong=not self._has_details),
        ]

    @property
    def headline(self) -> str:
        return self.translate("why.title")

    @property
    def subtitle(self) -> str:
        return _subtitle(self, self.why) if self.why else ""

    def text(self) -> tuple[str, list[str]]:
        if self.why is None:
            return "", [self.translate("why.searching")]
        paragraphs = _paragraphs(self, self.why)
        return "", paragraphs if self._has_details else paragraphs[:1]

    def snapshot(self) -> BoardSnapshot:
        """Return the board with marks on what the reason names, and any values that are shown."""
        snapshot = super().snapshot()
        reason = self.why.on_the_board if self.why else None
        return snapshot._replace(marks=reason.marks) if reason else snapshot


class WhySearchScreen(ExplorerScreen):
    """The explorer, opened at the end of the search that chose the move."""

    def __init__(self, stack: ScreenStack, why: MoveExplanation) -> None:
        search = Exploration(why.position, "minimax", why.horizon, finished=True, played=why.move)
        super().__init__(stack, search)
        self.why = why

    @property
    def headline(self) -> str:
        return self.translate("why.choice")

    @property
    def subtitle(self) -> str:
        return _subtitle(self, self.why)

    def sentence(self) -> str:
        """Return how the move was chosen at the search's end, or else the usual sentence.

        If the person has changed the method or the horizon, it adds that this is another search.
        """
        exploration = self.exploration
        if not exploration.finished or exploration.view.parent:
            return super().sentence()
        if exploration.is_first_search:
            return " ".join(_paragraphs(self, self.why)[1:]) or super().sentence()
        return f"{super().sentence()} {self.translate('why.other_search', move=self.why.move)}"
