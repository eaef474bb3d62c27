"""Two general popups: a question to confirm, and a long text to read."""

from functools import partial

from tateti.ui.screen import Popup, ScreenStack
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Action, Control, button


class Question(Popup):
    """Asks before something is lost, and calls `yes` only if the person agrees."""

    default_focus = "no"  # so that a second Enter does no harm

    def __init__(
        self,
        stack: ScreenStack,
        text: str,
        yes_label: str,
        yes: Action,
        no: tuple[str, Action] | None = None,
    ) -> None:
        """`no` is the label and the action of a second answer, in the place of Cancel."""
        super().__init__(stack)
        self._text, self._yes = text, (yes_label, yes)
        self._no = no or (self.translate("question.cancel"), lambda: None)

    @property
    def area(self) -> Rect:
        return rect_around(self.layout.page.centre, 360, 170)

    def _answer(self, action: Action) -> None:
        self.stack.close_popup()
        action()

    def controls(self) -> list[Control]:
        left, right = self.area.inset(18).bottom_part(BUTTON_HEIGHT).columns(2, GAP)
        (no_label, no), (yes_label, yes) = self._no, self._yes
        return [
            button("no", left, no_label, partial(self._answer, no)),
            button("yes", right, yes_label, partial(self._answer, yes), strong=True),
        ]

    def draw(self, painter: Painter) -> None:
        room = self.area.inset(18).without_bottom(BUTTON_HEIGHT + GAP)
        painter.paragraph(self._text, room, 17, align=CENTRE)


class Report(Popup):
    """Shows a text that was too long for its place on the screen."""

    default_focus = "close"

    def __init__(self, stack: ScreenStack, text: str) -> None:
        super().__init__(stack)
        self._text = text

    @property
    def area(self) -> Rect:
        page = self.layout.page
        height = 200 if len(self._text) < 250 else 360
        return rect_around(page.centre, min(page.w - 32, 520), height)

    def controls(self) -> list[Control]:
        rect = self.area.inset(18).bottom_part(BUTTON_HEIGHT)
        return [button("close", rect, self.translate("end.close"), self.go_back, strong=True)]

    def draw(self, painter: Painter) -> None:
        painter.paragraph(self._text, self.area.inset(18).without_bottom(BUTTON_HEIGHT + GAP))
