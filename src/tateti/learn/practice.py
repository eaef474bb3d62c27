"""Practice: what one person is asked next in one rule set, and what is remembered of it.

First come the person's own mistakes, then today's puzzle, then endless puzzles that grow longer as
they are solved. The lessons are there whenever they are asked for. The methods that take a `stop`
search or use the disk, so the window calls them on other threads.
"""

import datetime
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from tateti.background import StopSignal
from tateti.errors import StoppedError
from tateti.learn.courses import Asked, Course
from tateti.learn.exercise import Attempt, WinIn
from tateti.learn.lessons import lesson_steps
from tateti.learn.mistakes import judge_game
from tateti.learn.own_mistakes import exercise_for, find_own_mistakes
from tateti.learn.puzzles import make_puzzle, puzzle_lengths, seed_of_day
from tateti.learn.stored_reviews import judgement_of
from tateti.position import Position
from tateti.rules import RULE_SETS
from tateti.saving import library
from tateti.saving import practice as saved
from tateti.saving.database import Database
from tateti.saving.library import KeptGame
from tateti.saving.practice import DueMistake, OwnMistake, Progress
from tateti.saving.storage import Storage
from tateti.text.language import Translator

PARTS = (MISTAKES, PUZZLES, LESSONS) = ("mistakes", "puzzles", "lessons")

SOLVED_FOR_EACH_LENGTH = 3  # after so many endless puzzles are solved, they grow by a move
# Games are reviewed only until so many mistakes are waiting, so that a long library does not keep
# the processor busy for an hour.
MISTAKES_IN_HAND = 5
_EXACT_REVIEWS_AT_ONCE = 25  # they are so quick that writing each by itself would take longer


class Practice(Course):
    """One visit to Practice. If the library cannot be used, it still gives puzzles."""

    def __init__(
        self, storage: Storage, person: str, rules: str, today: Callable[[], datetime.date]
    ) -> None:
        self.person = person
        self.rules = rules
        self.progress = Progress()
        self.wanted = MISTAKES  # the part that the person chose; when it runs out, puzzles follow
        self.part = MISTAKES  # the part that the latest exercise belongs to
        self.repeats_daily = False  # whether to ask today's puzzle even if it has been done
        self._storage = storage
        self._ask = storage.ask
        self._write = storage.write
        self._today = today
        self._is_exact = RULE_SETS[rules].solved
        self._has_begun = False
        self._steps_asked = 0  # of the lessons
        # What the latest exercise is: a mistake, or else the number of a puzzle. Today's is 0.
        self._due: DueMistake | None = None
        self._puzzle_number = 0
        self._day = today()  # on which it was asked
        # What was asked in this visit is not asked again, so nobody is trapped by a hard one.
        self._asked_mistakes: frozenset[Position] = frozenset()
        self._asked_daily: datetime.date | None = None
        self._nobody_waits = threading.Event()
        self._nobody_waits.set()

    # ---- What comes next ------------------------------------------------------------------------

    def choose(self, part: str) -> None:
        """Take the next exercises from this part, starting at its beginning."""
        self.wanted = part
        self._steps_asked, self._asked_mistakes, self._asked_daily = 0, frozenset(), None

    def next_exercise(self, translate: Translator, stop: StopSignal) -> Asked:
        """Return the next exercise. Raises StoppedError soon after `stop` is set.

        A review of Ultimate takes seconds. So it waits for one at most, and only to open the visit
        with a mistake. Those of other games come once they are known, between puzzles if need be.
        """
        if self.wanted == LESSONS and self._steps_asked < len(lesson_steps(self.rules)):
            self.part, self._due = LESSONS, None
            return self._next_step(translate)
        self._day = self._today()
        due = self._next_mistake(stop) if self.wanted == MISTAKES else None
        if due:
            title = _game_title(translate, due.mistake.day, self._day)
            asked = Asked(Attempt(exercise_for(due.mistake)), title)
        else:
            asked = self._next_puzzle(translate, stop)
        self.part, self._due = MISTAKES if due else PUZZLES, due
        return asked

    def _next_step(self, translate: Translator) -> Asked:
        step = lesson_steps(self.rules)[self._steps_asked]
        self._steps_asked += 1
        lesson = translate(f"lesson.{step.lesson}")
        title = translate("exercise.step", lesson=lesson, number=step.number, total=step.total)
        return Asked(Attempt(step.exercise), title, is_an_ending=step.number == step.total)

    def _next_mistake(self, stop: StopSignal) -> DueMistake | None:
        if self._is_exact or not (self._has_begun or self._waiting(limit=1)):
            self._review_some(stop)
        self._has_begun = True
        due = next(iter(self._waiting(limit=1)), None)
        if due:
            self._asked_mistakes |= {due.mistake.position}
        return due

    def _next_puzzle(self, translate: Translator, stop: StopSignal) -> Asked:
        read = partial(saved.read_progress, person=self.person, rules=self.rules)
        self.progress, today = _furthest(self.progress, self._ask(read, Progress())), self._day
        is_done = today.isoformat() == self.progress.daily and not self.repeats_daily
        if today != self._asked_daily and not is_done:
            puzzle = make_puzzle(self.rules, seed_of_day(today), stop=stop)
            self._asked_daily, self._puzzle_number = today, 0
            title = translate("practice.daily")
        else:
            number = self.progress.passed + 1
            puzzle = make_puzzle(self.rules, number, self._length, stop)
            self._puzzle_number = number
            title = translate("practice.endless", number=translate.number(number))
        return Asked(Attempt(WinIn(puzzle.position, puzzle.moves)), title)

    @property
    def _length(self) -> int:
        lengths = puzzle_lengths(self.rules)
        return lengths[min(self.progress.solved // SOLVED_FOR_EACH_LENGTH, len(lengths) - 1)]

    def _waiting(self, limit: int) -> list[DueMistake]:
        def question(database: Database) -> list[DueMistake]:
            today, asked = self._today(), self._asked_mistakes
            return saved.due_mistakes(database, self.person, self.rules, today, asked, limit)

        return self._ask(question, [])

    # ---- What is remembered ---------------------------------------------------------------------

    def finish(self, attempt: Attempt) -> None:
        """Count the latest exercise, and have that saved. Counting it again changes nothing.

        Only what was solved with no wrong move and no help counts as solved.
        """
        if self._due and attempt.is_solved_unaided:
            self._write(partial(saved.keep_solved, mistake=self._due.mistake, day=self._day))
        if self.part != PUZZLES:
            return
        progress, number = self.progress, self._puzzle_number
        if number == 0 and (attempt.is_solved or attempt.saw_answer):
            progress = progress._replace(daily=self._day.isoformat())
        elif number > progress.passed:
            solved = progress.solved + attempt.is_solved_unaided
            progress = progress._replace(passed=number, solved=solved)
        self.progress = progress
        self._write(lambda db: saved.keep_progress(db, self.person, self.rules, progress))

    def footnote(self, translate: Translator, attempt: Attempt) -> str:
        if not self._due:
            return ""
        if not attempt.is_solved_unaided:
            return translate("practice.not_counted")
        is_learned = self._due.days_solved + 1 >= saved.DAYS_TO_LEARN
        return translate("practice.learned" if is_learned else "practice.comes_back")

    # ---- Reviewing the person's games -----------------------------------------------------------

    def review_games(self, stop: StopSignal) -> None:
        """Review games, the newest first, until enough mistakes are waiting or no game is left."""
        giving_way = _GivingWay(stop, self._nobody_waits)
        while self._review_some(giving_way):
            if giving_way.is_set():
                raise StoppedError

    def count_waiting(self, stop: StopSignal) -> int:
        """Review games as `review_games` does, and count the mistakes that are waiting.

        The count stops at one more than MISTAKES_IN_HAND, which also stands for "perhaps more".
        """
        self.review_games(stop)
        count = len(self._waiting(MISTAKES_IN_HAND + 1))
        return count + 1 if count == MISTAKES_IN_HAND and self._unreviewed(1) else count

    @contextmanager
    def before_the_review(self) -> Iterator[None]:
        """Hold `review_games` still during a `with` block, whose work the person is waiting for."""
        self._nobody_waits.clear()
        try:
            yield
        finally:
            self._nobody_waits.set()

    def _review_some(self, stop: StopSignal) -> bool:
        """Review the next few games if their mistakes are needed, and say whether that was done."""
        limit = _EXACT_REVIEWS_AT_ONCE if self._is_exact else 1
        rows = self._unreviewed(limit)
        if not rows:
            return False
        waiting = self._waiting(MISTAKES_IN_HAND)
        if sum(due.last_played >= rows[0].last_played for due in waiting) == MISTAKES_IN_HAND:
            return False
        found = {kept.number: self._mistakes_in(kept, stop) for kept in rows}
        return bool(self._storage.write_and_wait(partial(saved.keep_reviews, found=found)))

    def _unreviewed(self, limit: int) -> list[KeptGame]:
        return self._ask(lambda db: library.unreviewed(db, self.rules, self.person, limit), [])

    def _mistakes_in(self, kept: KeptGame, stop: StopSignal) -> list[OwnMistake]:
        day = kept.game.date or kept.last_played.date()
        game = kept.game
        # A solved game is judged sooner than its judgement could be written.
        judgement = (
            judge_game(game, stop) if self._is_exact else judgement_of(game, self._storage, stop)
        )
        return find_own_mistakes(game, judgement, min(day, self._today()))


def _game_title(translate: Translator, day: datetime.date, today: datetime.date) -> str:
    """Say which day's game a mistake comes from, such as "From your game of 3 May"."""
    if day == today:
        return translate("practice.from_today")
    if day == today - datetime.timedelta(days=1):
        return translate("practice.from_yesterday")
    key = "practice.from_day" if day.year == today.year else "practice.from_year"
    month = translate(f"practice_month.{day.month}")
    return translate(key, day=day.day, month=month, year=day.year)


def _furthest(one: Progress, other: Progress) -> Progress:
    """Join what this visit has counted with what the library has, since either may be ahead."""
    passed, solved = max(one.passed, other.passed), max(one.solved, other.solved)
    return Progress(passed, solved, max(one.daily, other.daily))


class _GivingWay:
    """A stop signal that pauses the search until `may_go_on` is set.

    A search asks its signal many times a second, so it pauses at once, and loses no work.
    """

    def __init__(self, stop: StopSignal, may_go_on: threading.Event) -> None:
        self._stop = stop
        self._may_go_on = may_go_on

    def is_set(self) -> bool:
        self._may_go_on.wait()
        return self._stop.is_set()
