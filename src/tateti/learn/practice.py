"""Practice: what one person is asked next in one rule set, and what is remembered of it.

It has three parts: the person's own mistakes, the puzzles, and the lessons. When the mistakes or
the lessons run out, the puzzles follow: today's, and then endless ones that grow longer.
"""

import datetime
from functools import partial

from tateti.background import StopSignal
from tateti.learn.exercise import Exercise, WinIn
from tateti.learn.lessons import lesson_steps
from tateti.learn.own_mistakes import Learner, exercise_for
from tateti.learn.puzzles import make_puzzle, puzzle_lengths, seed_of_day
from tateti.learn.voice import Phrase
from tateti.position import Position
from tateti.rules import RULE_SETS
from tateti.saving import practice as saved
from tateti.saving.practice import DueMistake, Progress

PARTS = (MISTAKES, PUZZLES, LESSONS) = ("mistakes", "puzzles", "lessons")

SOLVED_FOR_EACH_LENGTH = 3  # after so many endless puzzles are solved, they grow by a move


class Practice:
    """A run of exercises, from the start of one part. With no library, it still gives puzzles."""

    def __init__(self, learner: Learner, part: str = MISTAKES, repeats_daily: bool = False) -> None:
        """With `repeats_daily`, the puzzles begin with today's even if it has been done."""
        self.part = part  # the one that the latest exercise belongs to
        self.ends_a_lesson = False  # whether the latest exercise does
        self._learner, self._repeats_daily = learner, repeats_daily
        self._steps = list(lesson_steps(learner.rules))  # those that are still to come
        self._progress: Progress | None = None  # it is read for the first puzzle
        # What the latest exercise is: a mistake, or else the number of a puzzle. Today's is 0.
        self._due: DueMistake | None = None
        self._puzzle_number: int | None = None
        self._day = learner.today()  # on which it was asked
        # What was asked in this run is not asked again, so nobody is trapped by a hard one.
        self._asked: set[Position] = set()

    def next_exercise(self, stop: StopSignal) -> Exercise:
        """Go on to the next exercise, and return it. Raises StoppedError soon after `stop` is set.

        It searches and uses the disk, so the window calls it on another thread.
        """
        learner, self._day = self._learner, self._learner.today()
        if self.part == LESSONS and self._steps:
            person, rules = learner.person, learner.rules
            learner.storage.write(partial(saved.keep_lesson_begun, person=person, rules=rules))
            step = self._steps.pop(0)
            self.ends_a_lesson = step.number == step.total
            return step.exercise()
        self._due = self._next_mistake(stop) if self.part == MISTAKES else None
        if self._due:
            exercise = exercise_for(self._due.mistake)
            exercise.title = _game_title(self._due.mistake.day, self._day)
            return exercise
        self.part, self.ends_a_lesson = PUZZLES, False
        return self._next_puzzle(stop)

    def _next_mistake(self, stop: StopSignal) -> DueMistake | None:
        """Return the next mistake that is due and has not been asked, and note it as asked.

        A review of Ultimate takes seconds. So it waits for one at most, and only if it must.
        """
        learner = self._learner
        if RULE_SETS[learner.rules].solved or not learner.waiting(1, self._asked):
            learner.review_some(stop, self._asked)
        due = next(iter(learner.waiting(1, self._asked)), None)
        if due:
            self._asked.add(due.mistake.position)
        return due

    def _next_puzzle(self, stop: StopSignal) -> Exercise:
        """Return today's puzzle if it is the first and is still to do, and else an endless one."""
        storage, person, rules, _ = self._learner
        read = partial(saved.read_progress, person=person, rules=rules)
        self._progress = progress = self._progress or storage.ask(read, Progress())
        wants_daily = self._repeats_daily or progress.daily != self._day.isoformat()
        if wants_daily and self._puzzle_number is None:
            number, title = 0, "practice.daily"
            puzzle = make_puzzle(rules, seed_of_day(self._day), stop=stop)
        else:
            number, title, lengths = progress.passed + 1, "practice.endless", puzzle_lengths(rules)
            length = lengths[min(progress.solved // SOLVED_FOR_EACH_LENGTH, len(lengths) - 1)]
            puzzle = make_puzzle(rules, number, length, stop)
        exercise, self._puzzle_number = WinIn(puzzle.position, puzzle.moves), number
        exercise.title = Phrase(title, details={"number": number})
        return exercise

    def finish(self, exercise: Exercise) -> None:
        """Count the latest exercise, and have that saved. Counting it again changes nothing.

        Only what was solved with no wrong move and no help counts as solved.
        """
        storage, person, rules, _ = self._learner
        counts = exercise.is_solved_unaided
        if self._due and counts:
            storage.write(partial(saved.keep_solved, mistake=self._due.mistake, day=self._day))
        progress, number = self._progress, self._puzzle_number
        if progress is None or number is None:
            return
        if number == 0 and (exercise.is_solved or exercise.saw_answer):
            progress = progress._replace(daily=self._day.isoformat())
        elif number > progress.passed:
            progress = progress._replace(passed=number, solved=progress.solved + counts)
        self._progress = progress
        storage.write(partial(saved.keep_progress, person=person, rules=rules, progress=progress))

    def footnote(self, exercise: Exercise) -> Phrase | None:
        """Say what becomes of the latest exercise now that it is solved, if it was a mistake."""
        if not self._due:
            return None
        if not exercise.is_solved_unaided:
            return Phrase("practice.not_counted")
        is_learned = self._due.days_solved + 1 >= saved.DAYS_TO_LEARN
        return Phrase("practice.learned" if is_learned else "practice.comes_back")


def _game_title(day: datetime.date, today: datetime.date) -> Phrase:
    """Say which day's game a mistake comes from, such as "From your game of 3 May"."""
    key = "from_day" if day.year == today.year else "from_year"
    key = {0: "from_today", 1: "from_yesterday"}.get((today - day).days, key)
    date = {"day": day.day, "month": Phrase(f"practice_month.{day.month}"), "year": day.year}
    return Phrase(f"practice.{key}", details=date)
