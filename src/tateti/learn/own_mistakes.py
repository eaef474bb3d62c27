"""A person's own mistakes: finding them in their games, and turning them into exercises.

A missed win of a few moves is played to the end, like a puzzle. For any other mistake the person is
asked for one move, and the review's ratings judge it.
"""

import datetime
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.game.game import Game
from tateti.learn.exercise import Exercise, WinIn, better_move
from tateti.learn.mistakes import SLIGHT, Judgement, judge_game
from tateti.learn.puzzles import shortest_win
from tateti.learn.stored_reviews import judgement_of
from tateti.learn.tactics import exact_ratings
from tateti.players.ratings import best_rated
from tateti.position import Position, rules_of
from tateti.rules import RULE_SETS
from tateti.saving import library
from tateti.saving import practice as saved
from tateti.saving.library import KeptGame
from tateti.saving.practice import DueMistake, OwnMistake
from tateti.saving.storage import Storage

# Games are reviewed only until so many mistakes are waiting, so that a long library does not keep
# the processor busy for an hour.
MISTAKES_IN_HAND = 5
_EXACT_REVIEWS_AT_ONCE = 25  # they are so quick that writing each by itself would take longer


class Learner(NamedTuple):
    """One person in one rule set. The methods use the disk, so the window calls them on threads."""

    storage: Storage
    person: str
    rules: str
    today: Callable[[], datetime.date]

    def waiting(self, limit: int, other_than: Collection[Position] = ()) -> list[DueMistake]:
        """Return the first few of the mistakes that are due today, the newest game's first."""
        whose = self.person, self.rules, self.today()
        return self.storage.ask(lambda db: saved.due_mistakes(db, *whose, other_than, limit), [])

    def count_waiting(self, stop: StopSignal) -> int:
        """Review games until enough mistakes are waiting or no game is left, and count those.

        The count stops at one more than MISTAKES_IN_HAND, which also stands for "perhaps more".
        """
        while self.review_some(stop):
            pass
        count = len(self.waiting(MISTAKES_IN_HAND + 1))
        return count + 1 if count == MISTAKES_IN_HAND and self._unreviewed(1) else count

    def review_some(self, stop: StopSignal, other_than: Collection[Position] = ()) -> bool:
        """Review the newest games not yet reviewed, save their mistakes, and return True.

        Return False and do nothing if none is left, or if enough mistakes of newer games are
        waiting. The positions in `other_than` do not count as waiting.
        """
        is_solved = RULE_SETS[self.rules].solved
        rows = self._unreviewed(_EXACT_REVIEWS_AT_ONCE if is_solved else 1)
        waiting = self.waiting(MISTAKES_IN_HAND, other_than)
        has_enough = len(waiting) == MISTAKES_IN_HAND
        if not rows or (has_enough and waiting[-1].last_played >= rows[0].last_played):
            return False
        found = {}
        for row in rows:
            game = row.game
            # A solved game is judged sooner than its judgement could be written.
            judged = judge_game(game, stop) if is_solved else judgement_of(game, self.storage, stop)
            day = min(game.date or row.last_played.date(), self.today())
            found[row.number] = find_own_mistakes(game, judged, day)
        return bool(self.storage.write_and_wait(partial(saved.keep_reviews, found=found)))

    def _unreviewed(self, limit: int) -> list[KeptGame]:
        """Return the newest few of the person's finished games that have not been reviewed."""
        rules, person = self.rules, self.person
        return self.storage.ask(lambda db: library.unreviewed(db, rules, person, limit), [])


def find_own_mistakes(game: Game, judgement: Judgement, day: datetime.date) -> list[OwnMistake]:
    """Return the mistakes that people made in a game that was played on `day`."""
    people = {side: seat.name for side, seat in game.seats.items() if seat.is_person}
    if len(people) == 2 and people["X"] == people["O"] and "X" not in game.as_saved.removed:
        del people["O"]  # two people with no names: the one who practises is on the first card

    found = []
    for mistake in (one for one in judgement.mistakes.values() if one.player in people):
        position, played, win_in = mistake.position, mistake.move, 0
        if mistake.got.is_exact:  # it is asked without its game, in which repetition may count
            ratings = exact_ratings(position)
            mistake = replace(mistake, better=best_rated(ratings.values()).move, ratings=ratings)
        elif mistake.could_have.chance < SLIGHT:
            continue  # even the best move left almost no chance
        if mistake.could_have.proven == "win":
            win_in = shortest_win(position, saved.LONGEST_PLAYED_OUT) or 0
        better = tuple(WinIn(position, win_in).right_moves()) if win_in else mistake.better_moves
        if played not in better:
            person, ply, ratings = people[mistake.player], mistake.ply, mistake.ratings
            found.append(OwnMistake(person, day, ply, position, played, better, ratings, win_in))
    return found


def exercise_for(mistake: OwnMistake) -> Exercise:
    """Return the exercise of doing better than the mistake."""
    position = mistake.position
    if mistake.win_in:
        return WinIn(position, mistake.win_in, mistake.played)
    # Exact ratings are made again, since those of an earlier format were kept without their lines.
    ratings = exact_ratings(position) if rules_of(position).solved else mistake.ratings
    return better_move(position, ratings, mistake.better, mistake.played)
