"""A course decides which exercise comes next, and remembers how each one went.

Here are the two simple ones: a single exercise, and a rule set's lessons. `practice.py` has the
third.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.learn.exercise import Attempt, Exercise
from tateti.learn.lessons import Step, lesson_steps
from tateti.text.language import Translator


class Asked(NamedTuple):
    """An exercise as a course asks it."""

    attempt: Attempt
    title: str  # where it comes from, such as "Today's puzzle"
    is_an_ending: bool = False  # whether this is a natural place to leave the course
    is_last: bool = False


class Course(ABC):
    """A run of exercises."""

    @abstractmethod
    def next_exercise(self, translate: Translator, stop: StopSignal) -> Asked:
        """Return the next exercise. It may take long, and raises StoppedError if `stop` is set."""

    def finish(self, attempt: Attempt) -> None:
        """Remember how the latest exercise went, once it is solved or skipped."""
        return

    def footnote(self, translate: Translator, attempt: Attempt) -> str:
        """Return what becomes of the latest exercise now that it is solved, or else ""."""
        return ""


class Single(Course):
    """Just one exercise, as in the review's Try again."""

    def __init__(self, exercise: Exercise, title: str) -> None:
        self._exercise, self._title = exercise, title

    def next_exercise(self, translate: Translator, stop: StopSignal) -> Asked:
        return Asked(Attempt(self._exercise), self._title, is_an_ending=True, is_last=True)


class Lessons(Course):
    """A rule set's lessons, step by step."""

    def __init__(self, rules: str) -> None:
        self._rules = rules
        self.coming = 0  # the index of the next step to ask

    @property
    def steps(self) -> tuple[Step, ...]:
        """The steps. They are read when first asked for, since the set-up screen needs none."""
        return lesson_steps(self._rules)

    def next_exercise(self, translate: Translator, stop: StopSignal) -> Asked:
        step = self.steps[self.coming]
        self.coming += 1
        lesson = translate(f"lesson.{step.lesson}")
        title = translate("exercise.step", lesson=lesson, number=step.number, total=step.total)
        is_last = self.coming == len(self.steps)
        return Asked(Attempt(step.exercise), title, step.number == step.total, is_last)
