"""Practice: what one person is asked next in one rule set, and what is remembered of it.

First come the person's own mistakes, then today's puzzle, then endless puzzles that grow longer as
they are solved. The methods that take a `stop` search or use the disk, so the window calls them on
other threads.
"""

import datetime
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.errors import StoppedError
from tateti.learn.own_mistakes import attempt_at, find_own_mistakes
from tateti.learn.puzzle_attempt import Attempt
from tateti.learn.puzzles import make_puzzle, puzzle_lengths, seed_of_day
from tateti.position import Position
from tateti.rules import RULE_SETS
from tateti.saving import practice as saved
from tateti.saving.library import KeptGame, Library
from tateti.saving.practice import DueMistake, OwnMistake, Progress
from tateti.saving.storage import Storage

MISTAKE, DAILY, ENDLESS = "mistake", "daily", "endless"

SOLVED_FOR_EACH_LENGTH = 3  # after so many endless puzzles are solved, they grow by a move
# Games are reviewed only until so many mistakes are waiting, so that a long library does not keep
# the processor busy for an hour.
MISTAKES_IN_HAND = 5
_EXACT_REVIEWS_AT_ONCE = 25  # they are so quick that writing each by itself would take longer

Write = Callable[[StopSignal], object]


class Exercise(NamedTuple):
    """One thing that Practice asks."""

    kind: str  # MISTAKE, DAILY or ENDLESS
    attempt: Attempt
    day: datetime.date  # on which it is asked
    number: int = 0  # of an endless puzzle, from 1
    due: DueMistake | None = None


class Practice:
    """One visit to Practice. If the library cannot be used, it still gives puzzles."""

    def __init__(
        self, storage: Storage, person: str, rules: str, today: Callable[[], datetime.date]
    ) -> None:
        self.person = person
        self.rules = rules
        self.progress = Progress()
        self.wants_mistakes = True  # the person may choose to go straight to the puzzles
        self._ask = storage.ask_library
        self._today = today
        self._is_exact = RULE_SETS[rules].solved
        self._has_begun = False
        # What was asked in this visit is not asked again, so nobody is trapped by a hard one.
        self._asked_mistakes: frozenset[Position] = frozenset()
        self._asked_daily: datetime.date | None = None
        self._nobody_waits = threading.Event()
        self._nobody_waits.set()

    # ---- What comes next ------------------------------------------------------------------------

    def next_exercise(self, stop: StopSignal) -> Exercise:
        """Return the next exercise. Raises StoppedError soon after `stop` is set.

        A review of Ultimate takes seconds. So it waits for one at most, and only to open the visit
        with a mistake. Those of other games come once they are known, between puzzles if need be.
        """
        with self.before_the_review():
            today = self._today()
            read = partial(saved.read_progress, person=self.person, rules=self.rules)
            self.progress = _furthest(self.progress, self._ask(read, Progress()))
            if self.wants_mistakes:
                if self._is_exact or not (self._has_begun or self._due(limit=1)):
                    self._review_some(stop)
                self._has_begun = True
                if due := self._due(limit=1):
                    self._asked_mistakes |= {due[0].mistake.position}
                    return Exercise(MISTAKE, attempt_at(due[0].mistake), today, due=due[0])
            if today != self._asked_daily and today.isoformat() != self.progress.daily:
                puzzle = make_puzzle(self.rules, seed_of_day(today), stop=stop)
                self._asked_daily = today
                return Exercise(DAILY, Attempt(puzzle), today)
            number = self.progress.passed + 1
            puzzle = make_puzzle(self.rules, number, self._length, stop)
            return Exercise(ENDLESS, Attempt(puzzle), today, number)

    @property
    def _length(self) -> int:
        lengths = puzzle_lengths(self.rules)
        return lengths[min(self.progress.solved // SOLVED_FOR_EACH_LENGTH, len(lengths) - 1)]

    def _due(self, limit: int) -> list[DueMistake]:
        def question(library: Library) -> list[DueMistake]:
            today, asked = self._today(), self._asked_mistakes
            return saved.due_mistakes(library, self.person, self.rules, today, asked, limit)

        return self._ask(question, [])

    # ---- What is remembered ---------------------------------------------------------------------

    def finish(self, exercise: Exercise) -> Write:
        """Count an exercise that is solved or left, and return the work of saving that.

        Only what was solved with no wrong move and no help counts as solved. Counting the same
        exercise again changes nothing.
        """
        attempt, progress = exercise.attempt, self.progress
        if exercise.due:
            if not attempt.is_solved_unaided:
                return lambda stop: None
            keep = partial(saved.keep_solved, mistake=exercise.due.mistake, day=exercise.day)
            return lambda stop: self._ask(keep, None)

        if exercise.kind == DAILY and (attempt.is_solved or attempt.saw_answer):
            progress = progress._replace(daily=exercise.day.isoformat())
        elif exercise.kind == ENDLESS and exercise.number > progress.passed:
            solved = progress.solved + attempt.is_solved_unaided
            progress = progress._replace(passed=exercise.number, solved=solved)
        self.progress = progress
        write = partial(
            saved.keep_progress, person=self.person, rules=self.rules, progress=progress
        )
        return lambda stop: self._ask(write, None)

    # ---- Reviewing the person's games -----------------------------------------------------------

    def review_games(self, stop: StopSignal) -> None:
        """Review games, the newest first, until enough mistakes are waiting or no game is left."""
        giving_way = _GivingWay(stop, self._nobody_waits)
        while self.wants_mistakes and self._review_some(giving_way):
            if giving_way.is_set():
                raise StoppedError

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
        rows: dict[int, KeptGame | None] = self._ask(
            lambda library: library.unreviewed(self.rules, self.person, limit), {}
        )
        if not rows:
            return False
        if newest := next(iter(rows.values())):
            waiting = self._due(MISTAKES_IN_HAND)
            if sum(due.last_played >= newest.last_played for due in waiting) == MISTAKES_IN_HAND:
                return False
        found = {number: self._mistakes_in(kept, stop) for number, kept in rows.items()}
        return self._ask(partial(saved.keep_reviews, found=found), False)

    def _mistakes_in(self, kept: KeptGame | None, stop: StopSignal) -> list[OwnMistake]:
        if kept is None:
            return []
        day = kept.game.date or kept.last_played.date()
        return find_own_mistakes(kept.game, min(day, self._today()), stop)


def _furthest(one: Progress, other: Progress) -> Progress:
    """Join what this visit has counted with what the library has, since either may be ahead."""
    passed, solved = max(one.passed, other.passed), max(one.solved, other.solved)
    return Progress(passed, solved, max(one.daily, other.daily))


class _GivingWay:
    """A stop signal that does not answer while `may_go_on` is clear.

    A search asks its signal many times a second, so this pauses it without losing its work.
    """

    def __init__(self, stop: StopSignal, may_go_on: threading.Event) -> None:
        self._stop = stop
        self._may_go_on = may_go_on

    def is_set(self) -> bool:
        self._may_go_on.wait()
        return self._stop.is_set()
