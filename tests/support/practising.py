"""Libraries with mistakes in them, and a person who goes through Practice."""

import datetime

from tateti.background import NEVER_STOP
from tateti.game.game import Game, SavedGame
from tateti.learn.own_mistakes import Learner
from tateti.learn.practice import Practice
from tateti.learn.voice import Voice
from tateti.position import Position
from tateti.saving import library
from tateti.saving.storage import Storage
from tateti.text.language import load_language

TODAY = datetime.date(2026, 3, 10)

# X's only mistake is the fifth move, where a3 holds the draw.
MISSED_BLOCK = "a1 b2 b1 c1 a2 a3"
# O's b1 loses. Then X's c3, the third move, lets a win in three go.
MISSED_WIN = "a1 b1 c3 b2 b3 a3 c1 c2 a2"


def day(later):
    return TODAY + datetime.timedelta(days=later)


def keep(home, moves, later=-1, rules="classic", mode="two-players", **fields):
    """Add a game to the library. It is Ana's against Beto, unless `fields` say otherwise."""
    moves = tuple(moves.split() if isinstance(moves, str) else moves)
    fields = {"level": "easy", "names": ("Ana", "Beto"), "date": day(later), **fields}
    start = Position(rules=rules)
    game = Game(SavedGame(mode, start=start, moves=moves, played=len(moves), **fields))
    Storage(home).write_and_wait(lambda database: library.add(database, [game.as_saved]))


def learner(home, later=0, person="Ana", rules="classic"):
    storage = Storage(home)
    storage.write = storage.write_and_wait  # so that the next visit finds what this one wrote
    return Learner(storage, person, rules, lambda: day(later))


def visit(home, later=0, **who):
    return Practice(learner(home, later, **who))


def ask(practice):
    return practice.next_exercise(NEVER_STOP)


def title(exercise):
    return Voice(load_language("en")).tell(exercise.title)


def play(exercise, move):
    return exercise.record(exercise.judge(move))


def solve(practice, exercise):
    """Play the right moves without being shown them, and have that counted."""
    while not exercise.is_solved:
        exercise.record(exercise.find_answer())
    practice.finish(exercise)
    return exercise
