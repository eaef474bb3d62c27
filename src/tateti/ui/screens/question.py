"""A question that must be answered before something is lost."""

from tateti.ui.screen import Popup, Stage
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Action, Control, button


class Question(Popup):
    default_focus = "no"  # so that a second Enter does no harm

    def __init__(self, stage: Stage, text: str, yes_label: str, yes: Action) -> None:
        super().__init__(stage)
        self._text, self._yes_label, self._yes = text, yes_label, yes

    @property
    def area(self) -> Rect:
        return around(self.layout.page.centre, 360, 170)

    def _agree(self) -> None:
        self.stage.close_popup()
        self._yes()

    def controls(self) -> list[Control]:
        no, yes = self.area.inset(18).bottom_part(BUTTON_HEIGHT).columns(2, GAP)
        return [
            button("no", no, self.words("question.cancel"), self.go_back, key="esc"),
            button("yes", yes, self._yes_label, self._agree, strong=True),
        ]

    def draw(self, painter: Painter) -> None:
        room = self.area.inset(18).above(BUTTON_HEIGHT + GAP)
        painter.paragraph(self._text, room, 17, align=CENTRE)
