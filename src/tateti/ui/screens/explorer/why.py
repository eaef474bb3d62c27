"""The "Why that move?" screen: the reason on the board, and on request how the move was chosen."""

from functools import partial

from tateti.game.game import Game
from tateti.learn.voice import Voice
from tateti.learn.why import Why, explain_move, why_lines
from tateti.line import Line
from tateti.position import rules_of
from tateti.ui.boards.marks import TICK, tags_of
from tateti.ui.boards.named import NamedBoard
from tateti.ui.screen import ScreenStack
from tateti.ui.screens.explorer.no_tree import RatedBoardScreen
from tateti.ui.screens.side_names import side_names
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.painter import Painter


class WhyScreen(RatedBoardScreen):
    """Gives the reason for a computer's move in one sentence, and marks it on the board.

    A button adds how it was chosen and each move's value, and then leads on to the search's tree.
    """

    headline_key = "why.title"
    why: Why | None = None  # the explanation, once it has been worked out

    def __init__(self, stack: ScreenStack, game: Game, number: int) -> None:
        """Explain the game's move with this number, counted from 1."""
        super().__init__(stack, game.positions[number - 1])
        self._move = game.moves[number - 1]
        self._after = NamedBoard(self, Line(self.position, [self._move]), None)
        self._has_details = False
        self.task.start(partial(explain_move, game.copy(), number), self._show)

    def _show(self, why: Why) -> None:
        self.why = why

    def _toggle_details(self) -> None:
        self._has_details = not self._has_details

    def commands(self) -> list[Command]:
        why, label, action = self.why, "why.choice", self._toggle_details
        if why and why.shortlist and self._has_details and rules_of(why.position).has_tree:
            search = why.position, "minimax", why.horizon
            label = "why.search"
            action = partial(self.stack.open, "explorer", *search, finished=True)
        return [
            Command("choice", self.translate(label), action, "e", icon="magnifier"),
            Command("main", self.translate("why.done"), self.go_back),
        ]

    @property
    def subtitle(self) -> str:
        player = side_names(self)[self.position.turn]
        return self.translate("why.subtitle", player=player, move=self._move)

    def draw(self, painter: Painter) -> None:
        why, voice = self.why, Voice.of(self.translate, self.seats)
        snapshot, text = self._after.snapshot, self.translate("why.searching")
        if why:
            badges = {why.move: "?" if why.reason.is_against else TICK}
            if self._has_details:  # the values are those of the choice, before the move
                tags = tags_of(self.translate, why.ratings)
                snapshot = self.board.snapshot._replace(tags=tags, badges=badges)
                text = "\n\n".join(why_lines(voice, why))
            else:
                snapshot = snapshot._replace(marks=why.reason.marks, badges=badges)
                text = why.reason.describe(voice)
        room = self.draw_board_and_card(painter, snapshot)
        painter.paragraph(text, room, 16 if self._has_details else 19)
