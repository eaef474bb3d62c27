"""A text too long for its place, on a card of its own."""

from tateti.ui.screen import Popup, Stage
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Control, button


class Report(Popup):
    default_focus = "close"

    def __init__(self, stage: Stage, text: str) -> None:
        super().__init__(stage)
        self._text = text

    @property
    def area(self) -> Rect:
        page = self.layout.page
        return around(page.centre, min(page.w - 32, 520), 200 if len(self._text) < 250 else 360)

    def controls(self) -> list[Control]:
        rect = self.area.inset(18).bottom_part(BUTTON_HEIGHT)
        return [button("close", rect, self.words("end.close"), self.go_back, strong=True)]

    def draw(self, painter: Painter) -> None:
        painter.paragraph(self._text, self.area.inset(18).above(BUTTON_HEIGHT + GAP))
