"""What the explorer shows where there is no tree to draw: each move's worth, and its source."""

from collections.abc import Mapping
from functools import partial

from tateti.learn.exploration import TEACHING_POSITION
from tateti.learn.ratings import Rating, rate
from tateti.play.game import TWO_PLAYERS, Game, Record
from tateti.position import Position, rules_of
from tateti.ui.boards.rated_board import MARGIN, draw_rated_board
from tateti.ui.screen import Stage
from tateti.ui.screens.explorer.search_screen import SearchScreen
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Control, button


class NoTreeScreen(SearchScreen):
    default_focus = "example"

    def __init__(
        self, stage: Stage, position: Position, method: str = "minimax", horizon: int | None = None
    ) -> None:
        super().__init__(stage)
        self._position = position
        self._search = (method, horizon)
        self.ratings: Mapping[str, Rating] = {}
        self.played: str | None = None
        self.named: list[str] = []  # other moves that the text speaks of
        self._start_work()

    def _start_work(self) -> None:
        game = self.match.current  # whose repetitions count, if this is its position
        if game is None or game.outcome or game.position != self._position:
            game = Game(Record(TWO_PLAYERS, self.match.settings.level, self._position))
        self.new_task().start(partial(rate, game.copy()), partial(setattr, self, "ratings"))

    @property
    def position(self) -> Position:
        return self._position

    @property
    def search(self) -> tuple[str, int | None]:
        return self._search

    @property
    def area(self) -> Rect:
        content = self.layout.content
        return around(content.centre, min(content.w, 1.62 * content.h), content.h)

    @property
    def headline(self) -> str:
        return self.words("explorer.title")

    @property
    def subtitle(self) -> str:
        words = self.words
        turn = words("state.to_move", player=self.side_name(self._position.turn))
        return f"{words(f'rules.{self._position.rules}')} · {turn}"

    def _places(self) -> tuple[Rect, Rect, Rect]:
        """The board, the text and the buttons."""
        area = self.area
        buttons, room = area.bottom_part(BUTTON_HEIGHT), area.above(BUTTON_HEIGHT + GAP)
        if self.layout.tall:
            side = min(room.w, room.h - 200)
            return around(room.top(side).centre, side), room.below(side + 12), buttons
        if area.w > 850:  # the buttons fit beside the board
            return (
                area.left(area.h),
                room.after(area.h + 12).below(MARGIN),
                buttons.after(area.h + 12),
            )
        side = min(room.h, 0.57 * room.w)
        return room.left(side).top(side), room.after(side + 12).top(side).below(MARGIN), buttons

    def controls(self) -> list[Control]:
        edit, example = self._places()[2].shares([2, 3], GAP)
        label = self.words("no_tree.example")

        def show_example() -> None:
            self.explore_instead(Position(TEACHING_POSITION))

        return [
            self.edit_button(edit),
            button("example", example, label, show_example, strong=not self.played),
        ]

    def text(self) -> tuple[str, list[str]]:
        """A title and paragraphs."""
        words, kind = self.words, "solved" if rules_of(self._position).solved else "unsolved"
        lines = [words(f"no_tree.{self._position.rules}"), words(f"no_tree.{kind}")]
        return words(f"no_tree.{kind}_title"), lines

    def draw(self, painter: Painter) -> None:
        board, card, _ = self._places()
        draw_rated_board(
            painter, self.words, board, self._position, self.ratings, self.played, self.named
        )
        painter.card(card)
        (title, lines), room = self.text(), card.inset(14, 10)
        painter.label(title, room.top(26), 18, bold=True)
        size = 17 if min(room.w, room.h) > 250 else 15
        painter.paragraph("\n\n".join(lines), room.below(32 if title else 2), size, top=True)
