"""The popup that shows a text over its buttons: a question to confirm, or a report to read."""

from tateti.ui.screen import Popup, ScreenStack
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP
from tateti.ui.toolkit.painter import CENTRE, LEFT, Painter
from tateti.ui.toolkit.widgets import Action, Control, button

Answer = tuple[str, Action]  # a button's label, and what it does


def ask(
    stack: ScreenStack, question: str, yes_label: str, yes: Action, no: Answer | None = None
) -> None:
    """Ask in a popup, and do `yes` only if the person agrees. `no` takes the place of Cancel."""
    cancel = stack.controller.translate("question.cancel"), stack.close_popup
    stack.pop_up(Question(stack, question, {"no": no or cancel, "yes": (yes_label, yes)}))


def show_report(stack: ScreenStack, text: str) -> None:
    """Show, in a large popup, a text that was too long for its place on the screen."""
    close = stack.controller.translate("end.close"), stack.close_popup
    popup = Question(stack, text, {"close": close})
    popup.size, popup.align = (520, 200 if len(text) < 250 else 360), LEFT
    stack.pop_up(popup)


class Question(Popup):
    """A text over a row of buttons. Each closes the popup, and then does its action."""

    align = CENTRE

    def __init__(self, stack: ScreenStack, text: str, answers: dict[str, Answer]) -> None:
        self.default_focus = next(iter(answers))  # the first must be one that does no harm
        super().__init__(stack)
        self._text, self._answers = text, answers

    def controls(self) -> list[Control]:
        rects = self.area.inset(18).bottom_part(BUTTON_HEIGHT).columns(len(self._answers), GAP)
        return [
            button(name, rect, label, self.closing(action), strong=name != "no")
            for (name, (label, action)), rect in zip(self._answers.items(), rects, strict=True)
        ]

    def draw(self, painter: Painter) -> None:
        room = self.area.inset(18).without_bottom(BUTTON_HEIGHT + GAP)
        painter.paragraph(self._text, room, 17, align=self.align)
