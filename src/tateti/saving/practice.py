"""What Practice keeps in the library: people's mistakes, when they solved them, and their puzzles.

Each function takes the database first, so that it can be given to `Storage.ask` or, if it writes,
to `Storage.write`. `database.py` has the tables.
"""

import datetime
import json
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from tateti.game.game import SavedGame
from tateti.players.ratings import RatedMove
from tateti.position import Position
from tateti.saving.database import Database, put, select
from tateti.saving.library import games_where, row_of
from tateti.saving.people import join_progress

DAYS_TO_LEARN = 2  # a mistake comes back until it has been solved on so many different days
LONGEST_PLAYED_OUT = 4  # of a missed win that takes more moves, only the first is asked for


class OwnMistake(NamedTuple):
    """A move that a person made and the review marked, with all that is needed to ask it again."""

    person: str
    day: datetime.date  # of the game
    ply: int  # the move's number in the game, from 1
    position: Position  # before the move
    played: str
    better: tuple[str, ...]  # the moves that are accepted in its place, the best first
    ratings: Mapping[str, RatedMove]  # of every legal move
    win_in: int  # the moves of a forced win that is short enough to play out, or else 0


class DueMistake(NamedTuple):
    """A mistake that is to be asked today."""

    mistake: OwnMistake
    days_solved: int
    last_played: datetime.datetime  # of its game


class Progress(NamedTuple):
    """How far one person has come with the puzzles of one rule set."""

    passed: int = 0  # the endless puzzles that are behind them, whether solved or not
    solved: int = 0  # those that they solved with no help
    daily: str = ""  # the last day whose own puzzle they did, as "2026-01-31"


# ---- Reviews ------------------------------------------------------------------------------------


def read_review(database: Database, game: SavedGame) -> str | None:
    """Return the text that `keep_review` kept for a game, or None if there is none."""
    row = row_of(database, game)
    reviews = select(database, "reviews", "game = ?", row.number) if row else []
    return str(reviews[0][1]) if reviews else None


def keep_review(database: Database, game: SavedGame, review: str) -> None:
    """Keep a finished game's review, until the game is deleted or changed."""
    if row := row_of(database, game):
        put(database, "reviews", row.number, review)


# ---- Mistakes -----------------------------------------------------------------------------------


def keep_reviews(database: Database, found: Mapping[int, Sequence[OwnMistake]]) -> bool:
    """Note that the games with these numbers are reviewed, keep their mistakes, and return True.

    A game that has meanwhile been deleted, or reviewed by another window, is passed over.
    """
    condition = "number = ? AND finished AND number NOT IN (SELECT game FROM reviewed)"
    for number, mistakes in found.items():
        for row in games_where(database, condition, number):
            put(database, "reviewed", number)
            for mistake in mistakes:
                side = mistake.position.turn
                if side not in row.saved.removed:  # or they would go to whoever has no name
                    person = row.saved.people[side]  # who may have been renamed meanwhile
                    put(database, "mistakes", number, *_mistake_row(mistake, person))
    return True


def due_mistakes(
    database: Database,
    person: str,
    rules: str,
    today: datetime.date,
    other_than: Collection[Position] = (),
    limit: int = 1,
) -> list[DueMistake]:
    """Return a person's mistakes that are due today: the newest game's first, a position once.

    If the person has made a mistake again, the days on which they solved it before do not count.
    """
    # With max(), SQLite takes the other columns from the row that has the maximum.
    query = """
        WITH latest AS (
            SELECT position, ply, day, details, last_played, max(day || last_played)
            FROM mistakes JOIN games ON number = mistakes.game
            WHERE person = :person AND mistakes.rules = :rules GROUP BY position
        )
        SELECT latest.position, ply, latest.day, details, last_played,
            count(CASE WHEN solved.day >= latest.day THEN 1 END) AS days_solved
        FROM latest LEFT JOIN solved
            ON (person, rules, solved.position) = (:person, :rules, latest.position)
        GROUP BY latest.position
        HAVING days_solved < :enough AND count(CASE WHEN solved.day = :today THEN 1 END) = 0
        ORDER BY last_played DESC, ply"""
    values = {"person": person, "rules": rules, "today": today.isoformat(), "enough": DAYS_TO_LEARN}
    rows = database.execute(query, values).fetchall()
    passed_over = {str(position) for position in other_than}
    due = (_due_mistake(person, rules, row) for row in rows if row[0] not in passed_over)
    return list(islice(filter(None, due), limit))


def keep_solved(database: Database, mistake: OwnMistake, day: datetime.date) -> None:
    """Note that the person solved their mistake on that day."""
    row = (mistake.person, mistake.position.rules, str(mistake.position), day.isoformat())
    join_progress(database, "solved", row)


def _mistake_row(mistake: OwnMistake, person: str) -> tuple[str | int, ...]:
    details = {
        "played": mistake.played,
        "better": mistake.better,
        "win_in": mistake.win_in,
        "ratings": [rating._asdict() for rating in mistake.ratings.values()],
    }
    position, day = mistake.position, mistake.day.isoformat()
    return mistake.ply, person, position.rules, str(position), day, json.dumps(details)


def _due_mistake(
    person: str, rules: str, row: tuple[str, int, str, str, str, int]
) -> DueMistake | None:
    """Return the mistake in a row, or None if the row makes no sense."""
    text, ply, day, details_text, last_played, days_solved = row
    try:
        position, details = Position(text, rules=rules), json.loads(details_text)
        ratings = {
            fields["move"]: RatedMove(**fields | {"line": tuple(fields["line"])})
            for fields in details["ratings"]
        }
        played, better = details["played"], tuple(details["better"])
        date, win_in = datetime.date.fromisoformat(day), details["win_in"]
        mistake = OwnMistake(person, date, ply, position, played, better, ratings, win_in)
        due = DueMistake(mistake, days_solved, datetime.datetime.fromisoformat(last_played))
        are_legal = {played, *better} <= set(ratings) == set(position.legal_moves)
    except (KeyError, TypeError, ValueError):
        return None
    return due if better and are_legal else None


# ---- Puzzles ------------------------------------------------------------------------------------


def read_progress(database: Database, person: str, rules: str) -> Progress:
    """Return how far the person has come with that rule set's puzzles."""
    rows = select(database, "puzzles", "person = ? AND rules = ?", person, rules)
    return Progress(*rows[0][2:]) if rows else Progress()


def keep_progress(database: Database, person: str, rules: str, progress: Progress) -> None:
    """Write the progress. It never goes back, in whatever order two windows or threads write."""
    join_progress(database, "puzzles", (person, rules, *progress))


# ---- Lessons ------------------------------------------------------------------------------------


def is_new_to(database: Database, person: str, rules: str) -> bool:
    """Say whether a person has neither finished a game of a rule set nor begun its lessons."""
    query = """SELECT 1 FROM lessons WHERE person = :person AND lesson = :rules UNION ALL
        SELECT 1 FROM games WHERE rules = :rules AND finished AND :person IN (x_person, o_person)"""
    return database.execute(query, {"person": person, "rules": rules}).fetchone() is None


def keep_lesson_begun(database: Database, person: str, rules: str) -> None:
    """Note that a person has begun a rule set's lessons."""
    join_progress(database, "lessons", (person, rules, 0))
