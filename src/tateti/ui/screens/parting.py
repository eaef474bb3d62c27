"""The popup that shows where a friend's message parts from the game that is kept here."""

from tateti.game.game import Game
from tateti.game.messages import Arrival, News
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.views import view_of
from tateti.ui.screen import Popup, ScreenStack
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Action, Control, button

_TEXT_HEIGHT = 46
_CAPTION_HEIGHT = 22


class PartingPopup(Popup):
    """Shows both games at the move in question, and calls `accept` if the person agrees."""

    default_focus = "no"  # so that a second Enter does no harm

    def __init__(self, stack: ScreenStack, arrival: Arrival, accept: Action) -> None:
        super().__init__(stack)
        self._shared, self._accept = arrival.doubt or 0, self.closing(accept)
        self._changes_moves = arrival.news == News.OTHER_MOVES
        copies = arrival.kept or arrival.game, arrival.game
        self._games = [Game(copy) for copy in copies]

    @property
    def area(self) -> Rect:
        page = self.layout.page
        width = min(page.w - 24, 560)
        return rect_around(page.centre, width, min(page.h - 16, width / 2 + 126))

    def controls(self) -> list[Control]:
        no, yes = self.area.inset(14).bottom_part(BUTTON_HEIGHT).columns(2, GAP)
        label = self.translate("parting.keep_both" if self._changes_moves else "parting.accept")
        return [
            button("no", no, self.translate("parting.keep_mine"), self.go_back, strong=True),
            button("yes", yes, label, self._accept),
        ]

    def draw(self, painter: Painter) -> None:
        translate, room = self.translate, self.area.inset(14).without_bottom(BUTTON_HEIGHT + GAP)
        key = "parting.changed" if self._changes_moves else "parting.made_for_you"
        text = translate(key, number=self._shared + 1)
        painter.paragraph(text, room.top_part(_TEXT_HEIGHT), 16, bold=True, align=CENTRE)
        symbols = self.controller.preferences.symbols_for(self._games[0].as_saved)
        painter = Painter(painter.canvas, painter.theme, symbols)
        halves = room.without_top(_TEXT_HEIGHT).columns(2, 5 * GAP)
        for whose, game, half in zip(("mine", "theirs"), self._games, halves, strict=True):
            move = game.moves[self._shared] if game.played > self._shared else None
            what = move or translate("parting.resigned" if game.resigned else "parting.no_move")
            caption = translate(f"parting.{whose}", move=what)
            painter.label(caption, half.top_part(_CAPTION_HEIGHT), 14, align=CENTRE)
            below = half.without_top(_CAPTION_HEIGHT)
            square = rect_around(below.centre, min(below.w, below.h))
            shown = BoardSnapshot(game.positions[min(self._shared + 1, game.played)], move)
            view_of(game.start.rules, square).draw(painter, shown)
