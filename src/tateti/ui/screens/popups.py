"""Two general popups: a question to confirm, and a long text to read."""

from tateti.ui.screen import Popup, ScreenStack
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Action, Control, button

Answer = tuple[str, Action]  # a button's label, and what it does


def ask(
    stack: ScreenStack, question: str, yes_label: str, yes: Action, no: Answer | None = None
) -> None:
    """Ask in a popup, and do `yes` only if the person agrees. `no` takes the place of Cancel."""
    cancel = stack.controller.translate("question.cancel"), stack.close_popup
    stack.pop_up(Question(stack, question, (yes_label, yes), no or cancel))


class Question(Popup):
    """A text over two buttons. Either closes the popup, and then does its action."""

    default_focus = "no"  # so that a second Enter does no harm

    def __init__(self, stack: ScreenStack, text: str, yes: Answer, no: Answer) -> None:
        super().__init__(stack)
        self._text, self._yes, self._no = text, yes, no

    def controls(self) -> list[Control]:
        left, right = self.area.inset(18).bottom_part(BUTTON_HEIGHT).columns(2, GAP)
        (no_label, no), (yes_label, yes) = self._no, self._yes
        return [
            button("no", left, no_label, self.closing(no)),
            button("yes", right, yes_label, self.closing(yes), strong=True),
        ]

    def draw(self, painter: Painter) -> None:
        room = self.area.inset(18).without_bottom(BUTTON_HEIGHT + GAP)
        painter.paragraph(self._text, room, 17, align=CENTRE)


class Report(Popup):
    """Shows a text that was too long for its place on the screen."""

    default_focus = "close"

    def __init__(self, stack: ScreenStack, text: str) -> None:
        super().__init__(stack)
        self._text, self.size = text, (520, 200 if len(text) < 250 else 360)

    def controls(self) -> list[Control]:
        rect = self.area.inset(18).bottom_part(BUTTON_HEIGHT)
        return [button("close", rect, self.translate("end.close"), self.go_back, strong=True)]

    def draw(self, painter: Painter) -> None:
        painter.paragraph(self._text, self.area.inset(18).without_bottom(BUTTON_HEIGHT + GAP))
