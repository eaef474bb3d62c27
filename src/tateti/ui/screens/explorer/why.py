"""The "Why that move?" screens: the search behind a computer's move, and the reason for it."""

from functools import partial

from tateti.learn.exploration import Exploration
from tateti.learn.why import Why, explain_move, why_lines
from tateti.learn.why_facts import chooser_name
from tateti.play.game import Game
from tateti.position import rules_of
from tateti.ui.screen import Stage
from tateti.ui.screens.explorer.no_tree import NoTreeScreen
from tateti.ui.screens.explorer.screen import ExplorerScreen
from tateti.ui.screens.explorer.search_screen import SearchScreen


def open_why(stage: Stage, game: Game, number: int) -> None:
    if rules_of(game.start).has_tree:
        stage.open(WhyScreen(stage, explain_move(game, number)))
    else:
        stage.open(WhyNoTreeScreen(stage, game, number))


def _subtitle(screen: SearchScreen, why: Why) -> str:
    words, player = screen.words, screen.side_name(why.position.turn)
    return words("why.subtitle", player=player, move=why.move, name=chooser_name(words, why))


class WhyScreen(ExplorerScreen):
    def __init__(self, stage: Stage, why: Why) -> None:
        search = Exploration(why.position, "minimax", why.horizon, finished=True, played=why.move)
        super().__init__(stage, search)
        self.why = why

    @property
    def headline(self) -> str:
        return self.words("why.title")

    @property
    def subtitle(self) -> str:
        return _subtitle(self, self.why)

    def sentence(self) -> str:
        exploration = self.exploration
        if not exploration.finished or exploration.view.parent:
            return super().sentence()
        if exploration.is_first_search:
            return "\n".join(why_lines(self.words, self.why))
        return f"{super().sentence()}\n{self.words('why.other_search', move=self.why.move)}"


class WhyNoTreeScreen(NoTreeScreen):
    default_focus = "back"

    def __init__(self, stage: Stage, game: Game, number: int) -> None:
        self._explain = partial(explain_move, game.copy(), number)
        self.why: Why | None = None
        super().__init__(stage, game.positions[number - 1])
        self.played = game.moves[number - 1]

    def _start_work(self) -> None:
        self.new_task().start(self._explain, self._show)

    def _show(self, why: Why) -> None:
        own_outlooks = why.weighing.outlooks if why.weighing else why.outlooks
        self.why, self.ratings = why, why.values or own_outlooks
        self.named = why.runners_up

    @property
    def headline(self) -> str:
        return self.words("why.title")

    @property
    def subtitle(self) -> str:
        return _subtitle(self, self.why) if self.why else ""

    def text(self) -> tuple[str, list[str]]:
        if self.why is None:
            return "", [self.words("why.searching")]
        return "", why_lines(self.words, self.why)
