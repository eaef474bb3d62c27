"""Practice: the exercise screen, with a choice between the mistakes, the puzzles and the lessons.

While it is open, the person's games are reviewed in the background.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tateti.background import Job, StopSignal
from tateti.learn.courses import Asked
from tateti.learn.lessons import lesson_steps
from tateti.learn.practice import LESSONS, MISTAKES, PARTS, PUZZLES, Practice
from tateti.saving.practice import keep_lesson_begun
from tateti.ui.screen import ScreenStack
from tateti.ui.screens.exercise import ExerciseScreen, WayOut
from tateti.ui.toolkit.choosers import segments
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.widgets import Control

T = TypeVar("T")

_KEYS = {MISTAKES: "e", PUZZLES: "p", LESSONS: "l"}
_TABS = 32  # their height


class PracticeScreen(ExerciseScreen):
    """Asks the exercises of the person on the first card, in the chosen rule set."""

    help_topics = ("practice_help.mistakes", "practice_help.puzzles", "review_help.marks")

    def __init__(self, stack: ScreenStack, part: str = MISTAKES) -> None:
        """Begin with this part. The puzzles then begin with today's, even if it has been done."""
        settings, today = stack.controller.settings, stack.controller.today
        self.practice = practice = Practice(stack.storage, settings.names[0], settings.rules, today)
        practice.choose(part)
        practice.repeats_daily = part == PUZZLES
        self._review: Job[None] | None = None  # no task, since nobody waits for it
        self._looks_for_mistakes = False  # whether the person has just asked for them
        translate = stack.controller.translate
        play = WayOut(translate("lesson.play"), self._start_game)
        super().__init__(stack, practice, practice.rules, translate("practice.title"), play)

    def _start_game(self) -> None:
        self.controller.start_game()
        self.stack.show_game()

    def _choose(self, part: str) -> None:
        self.practice.choose(part)
        self._looks_for_mistakes = part == MISTAKES
        self.think(partial(self.practice.next_exercise, self.translate), self.begin)

    def begin(self, asked: Asked) -> None:
        super().begin(asked)
        if self._looks_for_mistakes and self.practice.part != MISTAKES:
            self.stack.show_notice(self.translate("practice.none_waiting"))
        self._looks_for_mistakes = False
        if self.practice.part == LESSONS:
            person, rules = self.practice.person, self.practice.rules
            self.stack.storage.write(partial(keep_lesson_begun, person=person, rules=rules))
        if self.practice.wanted != MISTAKES:
            self._stop_reviewing()
        elif self._review is None:
            self._review = self.stack.background.start(self.practice.review_games)

    def think(self, work: Callable[[StopSignal], T], then: Callable[[T], None]) -> None:
        def ahead_of_the_review(stop: StopSignal) -> T:
            with self.practice.before_the_review():
                return work(stop)

        super().think(ahead_of_the_review, then)

    def _stop_reviewing(self) -> None:
        if self._review:
            self._review.cancel()
        self._review = None

    def tick(self) -> None:
        super().tick()
        if self._review and self._review.done:
            review, self._review = self._review, None
            review.result()  # it raises any error that the review met

    def leave(self) -> None:
        super().leave()
        self._stop_reviewing()

    @property
    def _parts(self) -> dict[str, str]:
        """The label of each part that this rule set has."""
        parts = [part for part in PARTS if part != LESSONS or lesson_steps(self.practice.rules)]
        return {part: self.translate(f"practice.{part}") for part in parts}

    def commands(self) -> list[Command]:
        parts = [
            Command(part, label, self.when_ready(partial(self._choose, part)), _KEYS[part])
            for part, label in self._parts.items()
        ]
        return [*super().commands(), *parts]

    @property
    def panel(self) -> Rect:
        return self.layout.panel.without_top(_TABS + GAP)

    def controls(self) -> list[Control]:
        def choose(part: str) -> None:
            self.when_ready(partial(self._choose, part))()

        rect = self.layout.panel.top_part(_TABS)
        tabs = segments("part", rect, self._parts, self.practice.part, choose, size=13)
        return [*super().controls(), *tabs]

    @property
    def subtitle(self) -> str:
        parts = [self.practice.person, super().subtitle]
        if self._review and self.practice.part != MISTAKES:
            parts.append(self.translate("practice.reviewing"))
        return " · ".join(filter(None, parts))
