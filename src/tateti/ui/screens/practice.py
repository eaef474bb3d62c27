"""Practice: one exercise after another, from the mistakes, the puzzles or the lessons."""

from functools import partial

from tateti.learn.exercise import Exercise, Turn
from tateti.learn.lessons import lesson_steps
from tateti.learn.own_mistakes import Learner
from tateti.learn.practice import LESSONS, MISTAKES, PARTS, PUZZLES, Practice
from tateti.ui.screen import ScreenStack
from tateti.ui.screens.exercise import ExerciseScreen
from tateti.ui.toolkit.choosers import segments
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.widgets import Control

_KEYS = {MISTAKES: "e", PUZZLES: "p", LESSONS: "l"}
_TABS = 32  # their height


class PracticeScreen(ExerciseScreen):
    """Asks the exercises of the person on the first card, in the chosen rule set."""

    headline_key = "practice.title"
    help_topics = ("practice_help.mistakes", "practice_help.puzzles", "review_help.marks")

    def __init__(self, stack: ScreenStack, part: str = MISTAKES) -> None:
        """Begin with this part. The puzzles then begin with today's, even if it has been done."""
        settings = stack.controller.settings
        super().__init__(stack, None, settings.rules)
        self._learner = Learner(stack.storage, settings.names[0], self.rules, self.controller.today)
        self.practice = Practice(self._learner, part, repeats_daily=part == PUZZLES)
        self.task.start(self.practice.next_exercise, self.begin)

    def _choose(self, part: str) -> None:
        """Go to the start of a part, even during a wait, and say so if it has no mistakes."""

        def begin(exercise: Exercise) -> None:
            self.begin(exercise)
            if self.practice.part != part:
                self.stack.show_notice(self.translate("practice.none_waiting"))

        self.practice = Practice(self._learner, part)
        self.task.start(self.practice.next_exercise, begin)

    def _go_on(self) -> None:
        """Count the present exercise, solved or not, and ask for the next."""
        if self.exercise:
            self.practice.finish(self.exercise)
        self.task.start(self.practice.next_exercise, self.begin)

    def record(self, exercise: Exercise, moved_at: float, turn: Turn) -> None:
        """Also count a solution at once, since the person may leave before its verdict shows."""
        super().record(exercise, moved_at, turn)
        if exercise.is_solved:
            self.practice.finish(exercise)
            self.footnote = self.practice.footnote(exercise)

    def _start_game(self) -> None:
        self.controller.start_game()
        self.stack.show_game()

    def ways_on(self) -> list[Command]:
        label = self.translate("exercise.next" if self.is_solved else "exercise.skip")
        go_on = Command("next", label, self.when_ready(self._go_on), "n", icon="right")
        play = Command("done", self.translate("lesson.play"), self._start_game, icon="play")
        return [go_on, play] if self.is_solved and self.practice.ends_a_lesson else [go_on]

    @property
    def _parts(self) -> dict[str, str]:
        """The label of each part that this rule set has."""
        parts = [part for part in PARTS if part != LESSONS or lesson_steps(self.rules)]
        return {part: self.translate(f"practice.{part}") for part in parts}

    def commands(self) -> list[Command]:
        parts = self._parts.items()
        tabs = [Command(one, label, partial(self._choose, one), _KEYS[one]) for one, label in parts]
        return [*super().commands(), *tabs]

    @property
    def panel(self) -> Rect:
        return self.layout.panel.without_top(_TABS + GAP)

    def controls(self) -> list[Control]:
        rect = self.layout.panel.top_part(_TABS)
        tabs = segments("part", rect, self._parts, self.practice.part, self._choose, size=13)
        return [*super().controls(), *tabs]

    @property
    def subtitle(self) -> str:
        return " · ".join(filter(None, [self._learner.person, super().subtitle]))
