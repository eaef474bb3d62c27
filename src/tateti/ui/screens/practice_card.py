"""What the set-up screen shows of Practice: the waiting mistakes, its card, and a lesson's offer.

The coach takes a while to load, so it is imported only in the background, after the first frame.
"""

from functools import partial

from tateti.background import StopSignal
from tateti.rules import DEFAULT_RULES, RULES_WITH_TILES
from tateti.saving.practice import is_new_to
from tateti.ui.screen import Screen
from tateti.ui.screens.player_cards import card_parts, draw_words
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control, button, paint_caption


class PracticeCard:
    """Shows what Practice has for the person on the first card, in the chosen rule set."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._counting, self._asking = screen.new_task(), screen.new_task()
        # The last answer stays while the next is sought, or the offer would blink at each letter.
        self._new_to = ""  # the rule set, if the person has neither played nor learned it

    def tick(self) -> None:
        """Ask the library again for another person or rule set, or after a join."""
        settings, storage = self._screen.controller.settings, self._screen.stack.storage
        person, rules = settings.names[0], settings.rules
        key = person, rules, set(self._screen.controller.preferences.people)
        question = partial(is_new_to, person=person, rules=rules)

        def note(is_new: bool) -> None:
            self._new_to = rules if is_new and rules != DEFAULT_RULES else ""

        self._asking.start_once(key, lambda stop: storage.ask(question, False), note)
        self._counting.start_once(key, partial(self._count_waiting, person, rules))

    def _count_waiting(self, person: str, rules: str, stop: StopSignal) -> str:
        """Review the person's new games, and return how many mistakes wait: "", "2" or "5+"."""
        from tateti.learn.own_mistakes import MISTAKES_IN_HAND, Learner

        storage, today = self._screen.stack.storage, self._screen.controller.today
        count = Learner(storage, person, rules, today).count_waiting(stop)
        return f"{MISTAKES_IN_HAND}+" if count > MISTAKES_IN_HAND else str(count or "")

    def offer(self, line: Rect) -> Control | None:
        """Return the button that offers a lesson to a newcomer, at the right end of `line`."""
        rules = self._screen.controller.settings.rules
        if rules != self._new_to or rules not in RULES_WITH_TILES:  # only those have lessons
            return None
        label = self._screen.translate("lesson.offer")
        room = line.right_part(min(168, line.w * 0.38))
        rect = rect_around(room.centre, room.w, min(36, line.h - 4))

        def paint(painter: Painter, hovered: bool) -> None:
            theme = painter.theme
            painter.card(rect, theme.hover if hovered else theme.highlight, theme.ink)
            paint_caption(painter, rect.inset(6, 0), "bulb", label, 14, True, theme.ink)

        open_lessons = partial(self._screen.stack.open, "practice", "lessons")
        return Control("learn", rect, paint, open_lessons)

    def controls(self, card: Rect) -> list[Control]:
        """Return the buttons that lead straight to today's puzzle, and to the lessons."""
        translate, practise = self._screen.translate, partial(self._screen.stack.open, "practice")
        labels = {"puzzles": translate("practice.daily_short")}
        if self._screen.controller.settings.rules in RULES_WITH_TILES:
            labels["lessons"] = translate("practice.lessons")
        widths = [len(text) + 4 for text in labels.values()]
        rects = card_parts(card).row.weighted_columns(widths, 6)
        return [
            button(part, rect, label, partial(practise, part), size=14)
            for (part, label), rect in zip(labels.items(), rects, strict=True)
        ]

    def draw(self, painter: Painter, card: Rect) -> None:
        """Draw what lies on the card above its buttons."""
        translate, count = self._screen.translate, self._counting.result
        tile, beside, _ = card_parts(card)
        painter.card(tile, painter.theme.tint("O"))
        painter.icon("target", tile.inset(tile.w * 0.2), painter.theme.second)
        line = translate("practice.card")
        if count:
            line = translate(f"practice.waiting_{'one' if count == '1' else 'many'}", count=count)
        draw_words(painter, beside, translate("practice.title"), line)

    def draw_count(self, painter: Painter, tile: Rect) -> None:
        """Draw the number of waiting mistakes, if there are any, on a corner of Practice's tile."""
        if count := self._counting.result:
            badge = rect_around((tile.right - 8, tile.y + 3), 24, 20)
            painter.card(badge, painter.theme.highlight, painter.theme.ink, badge.h / 2)
            painter.label(count, badge, 13, bold=True, align=CENTRE)
