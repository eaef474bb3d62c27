"""A course decides which exercise comes next, and remembers how each one went.

The simple one is here, and `practice.py` has the other.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.learn.exercise import Attempt, Exercise
from tateti.text.language import Translator


class Asked(NamedTuple):
    """An exercise as a course asks it."""

    attempt: Attempt
    title: str  # where it comes from, such as "Today's puzzle"
    is_an_ending: bool = False  # whether solving it leads on to playing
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
        self.attempt, self._title = Attempt(exercise), title

    def next_exercise(self, translate: Translator, stop: StopSignal) -> Asked:
        return Asked(self.attempt, self._title, is_an_ending=True, is_last=True)
