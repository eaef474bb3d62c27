"""The set-up screen's offer of a lesson, to a person who is new to the chosen rule set."""

from functools import partial

from tateti.learn.lessons import lesson_steps
from tateti.learn.practice import LESSONS
from tateti.rules import DEFAULT_RULES
from tateti.saving.practice import is_new_to
from tateti.ui.screen import Screen
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import RADIUS, Painter
from tateti.ui.toolkit.widgets import Control, paint_caption

_WIDTH, _HEIGHT = 168, 36  # of the button, where there is room


class LessonOffer:
    """A button beside the sentence on the rules. It stays until a lesson or a finished game."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._asking = screen.new_task()
        self._asked_for: tuple[str, str] | None = None  # a name and a rule set
        self._is_offered = False

    def tick(self) -> None:
        """Ask the library whether to offer it, once for each choice of person and rules."""
        settings, storage = self._screen.controller.settings, self._screen.stack.storage
        person, rules = choice = settings.names[0], settings.rules
        if choice == self._asked_for:
            return
        self._asking.cancel()
        # While a name is being typed the button stays, or it would blink at every letter.
        self._is_offered &= self._asked_for is not None and self._asked_for[1] == rules
        self._asked_for = choice
        if rules != DEFAULT_RULES and lesson_steps(rules):
            question = partial(is_new_to, person=person, rules=rules)
            show = partial(setattr, self, "_is_offered")
            self._asking.start(lambda stop: storage.ask(question, False), show)

    def forget(self) -> None:
        """Have the next `tick` ask the library again, since another screen may have changed it."""
        self._asked_for = None

    def beside(self, line: Rect) -> Rect:
        """Return the part of the line under the tiles that is left for the sentence."""
        return line.without_right(self._rect(line).w + GAP) if self._is_offered else line

    def _rect(self, line: Rect) -> Rect:
        room = line.right_part(min(_WIDTH, line.w * 0.38))
        return rect_around(room.centre, room.w, min(_HEIGHT, line.h - 4))

    def controls(self, line: Rect) -> list[Control]:
        """Return the button, in a list that is empty if there is no offer."""
        rect, label = self._rect(line), self._screen.translate("lesson.offer")

        def paint(painter: Painter, hovered: bool) -> None:
            theme = painter.theme
            painter.card(rect, theme.hover if hovered else theme.highlight, theme.ink, RADIUS)
            paint_caption(painter, rect.inset(6, 0), "bulb", label, 14, True, theme.ink)

        accept = partial(self._screen.stack.open, "practice", LESSONS)
        return [Control("learn", rect, paint, accept)] if self._is_offered else []
