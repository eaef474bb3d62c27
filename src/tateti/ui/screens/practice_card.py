"""What the set-up screen shows of Practice: the mistakes that are waiting, and the ways in."""

from functools import partial

from tateti.learn.lessons import lesson_steps
from tateti.learn.practice import LESSONS, MISTAKES_IN_HAND, PUZZLES, Practice
from tateti.ui.screen import Screen
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control, button

_PADDING = 11
_BADGE = 20


class PracticeCard:
    """Counts the waiting mistakes of the person on the first card, in the chosen rule set."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._counting = screen.new_task()
        self._counted_for: tuple[object, ...] | None = None  # a name, a rule set and the people
        self._waiting = 0

    def tick(self) -> None:
        """Count again for another person or rule set, or after a join. That reviews new games."""
        controller = self._screen.controller
        choice = controller.settings.names[0], controller.settings.rules
        wanted = (*choice, set(controller.preferences.people))
        if wanted != self._counted_for:
            self._counted_for, self._waiting = wanted, 0
            practice = Practice(self._screen.stack.storage, *choice, controller.today)
            self._counting.start(practice.count_waiting, partial(setattr, self, "_waiting"))

    def stop(self) -> None:
        """Stop counting until the next `tick`, which begins afresh."""
        self._counting.cancel()
        self._counted_for = None

    @property
    def _count(self) -> str:
        return f"{MISTAKES_IN_HAND}+" if self._waiting > MISTAKES_IN_HAND else str(self._waiting)

    def controls(self, card: Rect) -> list[Control]:
        """Return the buttons that lead straight to today's puzzle, and to the lessons."""
        screen, translate = self._screen, self._screen.translate
        labels = {PUZZLES: translate("practice.daily_short")}
        if lesson_steps(screen.controller.settings.rules):
            labels[LESSONS] = translate("practice.lessons")
        rects = _row(card).weighted_columns([len(label) + 4 for label in labels.values()], 6)

        def open_practice(part: str) -> None:
            self.stop()
            screen.stack.open("practice", part)

        return [
            button(part, rect, label, partial(open_practice, part), size=14)
            for (part, label), rect in zip(labels.items(), rects, strict=True)
        ]

    def draw(self, painter: Painter, card: Rect) -> None:
        """Draw what lies on the card above its buttons."""
        translate, theme = self._screen.translate, painter.theme
        upper = card.inset(_PADDING).without_bottom(_row(card).h + _PADDING)
        tile, beside = upper.left_part(upper.h), upper.without_left(upper.h + 14)
        painter.card(tile, theme.tint("O"))
        painter.icon("target", tile.inset(tile.w * 0.2), theme.second)
        words = rect_around(beside.centre, beside.w, min(58, beside.h + 8))
        painter.label(translate("practice.title"), words.top_part(24), 17, bold=True)
        line = translate("practice.card")
        if self._waiting:
            form = "one" if self._waiting == 1 else "many"
            line = translate(f"practice.waiting_{form}", count=self._count)
        painter.paragraph(line, words.without_top(24), 13, colour=theme.muted, top=True)

    def draw_count(self, painter: Painter, tile: Rect) -> None:
        """Draw the number of waiting mistakes, if there are any, on a corner of Practice's tile."""
        if self._waiting:
            badge = rect_around((tile.right - 8, tile.y + 3), _BADGE + 4, _BADGE)
            painter.card(badge, painter.theme.highlight, painter.theme.ink, _BADGE / 2)
            painter.label(self._count, badge, 13, bold=True, align=CENTRE)


def _row(card: Rect) -> Rect:
    inside = card.inset(_PADDING)
    return inside.bottom_part(min(42, max(37, inside.h * 0.34)))
