"""The "Why that move?" screen: the reason on the board, and on request how the move was chosen."""

from functools import partial

from tateti.game.game import Game
from tateti.learn.voice import Voice
from tateti.learn.why import Why, explain_move, why_lines
from tateti.position import rules_of
from tateti.ui.boards.marks import tags_of
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.views import draw_rated_board
from tateti.ui.screen import ScreenStack
from tateti.ui.screens.explorer.no_tree import RatedBoardScreen
from tateti.ui.screens.side_names import side_names
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.painter import Painter


class WhyScreen(RatedBoardScreen):
    """Gives the reason for a computer's move in one sentence, and marks it on the board.

    A button adds how it was chosen and each move's value, and then leads on to the search's tree.
    """

    def __init__(self, stack: ScreenStack, game: Game, number: int) -> None:
        """Explain the game's move with this number, counted from 1."""
        super().__init__(stack, game.positions[number - 1])
        self._move = game.moves[number - 1]
        self._has_details = False
        self.task.start(partial(explain_move, game.copy(), number))

    @property
    def why(self) -> Why | None:
        """The explanation, once it has been worked out."""
        why: Why | None = self.task.result
        return why

    def _toggle_details(self) -> None:
        self._has_details = not self._has_details

    def _open_search(self, why: Why) -> None:
        self.stack.open("explorer", why.position, "minimax", why.horizon, finished=True)

    def commands(self) -> list[Command]:
        why, label, action = self.why, "why.choice", self._toggle_details
        if why and why.shortlist and self._has_details and rules_of(why.position).has_tree:
            label, action = "why.search", partial(self._open_search, why)
        return [
            Command("choice", self.translate(label), action, "e", icon="magnifier"),
            Command("main", self.translate("why.done"), self.go_back),
        ]

    @property
    def headline(self) -> str:
        return self.translate("why.title")

    @property
    def subtitle(self) -> str:
        player = side_names(self)[self.position.turn]
        played = self.translate("why.subtitle", player=player, move=self._move)
        return f"{played} · {self.why.player_name(self.translate)}" if self.why else played

    def draw(self, painter: Painter) -> None:
        snapshot, paragraphs = BoardSnapshot(self.position), [self.translate("why.searching")]
        if why := self.why:
            tags = tags_of(self.translate, why.ratings if self._has_details else {})
            snapshot = snapshot._replace(marks=why.reason.marks, tags=tags)
            paragraphs = why_lines(Voice.of(self.translate, self.seats), why)
        draw_rated_board(painter, self.layout.board, snapshot, self._move)
        text = "\n\n".join(paragraphs) if self._has_details else paragraphs[0]
        painter.paragraph(text, self.draw_card(painter), 16 if self._has_details else 19)
