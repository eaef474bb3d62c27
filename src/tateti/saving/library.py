"""The library: every game that a person has moved in, in one SQLite file that all windows share.

A row is one line of play. A game usually has one row, which is written over at each move. It gets
another when writing over would lose something: when two windows go on from the same game, or when
someone undoes the end of a finished game and plays on differently.
"""

import datetime
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tateti.game.changes import Change, GameChanged, GameDeleted
from tateti.game.game import TWO_PLAYERS, WATCH, Game, SavedGame, new_game_id
from tateti.game.pgn import straightened
from tateti.saving.database import FILE_NAME, reading, writing
from tateti.saving.save_format import decode_game, encode_game

LIBRARY_CHANGES = (GameChanged, GameDeleted)

_NEWEST_FIRST = "ORDER BY last_played DESC, number DESC"
_FILTER = """(:rules IS NULL OR rules = :rules)
    AND (:person IS NULL OR :person IN (x_person, o_person))"""


class KeptGame(NamedTuple):
    """One row of the library."""

    number: int  # the row's, which is never used again
    game: Game
    last_played: datetime.datetime


class Library:
    """The games in a saved folder. Any thread may use it.

    Every method can raise DamagedError, NewerFormatError, TimeoutError if another window keeps the
    file locked, or OSError. Reading never makes the file. A row that makes no sense is passed over.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME

    # ---- Reading --------------------------------------------------------------------------------

    def count(self, rules: str | None = None, person: str | None = None) -> int:
        """Return how many games there are. None stands for any rule set, or for anyone."""
        query = f"SELECT count(*) FROM games WHERE {_FILTER}"
        with reading(self.path) as database:
            return int(database.execute(query, {"rules": rules, "person": person}).fetchone()[0])

    def newest(
        self, rules: str | None = None, person: str | None = None, *, limit: int, skip: int = 0
    ) -> list[KeptGame]:
        """Return up to `limit` games, the last played first. The person "" is one with no name."""
        values = {"rules": rules, "person": person, "limit": limit, "skip": skip}
        with reading(self.path) as database:
            condition = f"{_FILTER} {_NEWEST_FIRST} LIMIT :limit OFFSET :skip"
            return list(_select(database, condition, values))

    def oldest_first(self, rules: str | None = None) -> Iterator[KeptGame | None]:
        """Give every game, or None for a row that makes no sense."""
        with reading(self.path) as database:
            query = f"""SELECT number, game, last_played FROM games WHERE {_FILTER}
                ORDER BY last_played, number"""
            rows = database.execute(query, {"rules": rules, "person": None}).fetchall()
        return map(_kept_game, rows)

    def unreviewed(self, rules: str, person: str, limit: int) -> dict[int, KeptGame | None]:
        """Return a person's finished games that Practice has not reviewed, the last played first.

        They are given by their numbers, and a row that makes no sense is None.
        """
        query = f"""SELECT number, game, last_played FROM games
            WHERE {_FILTER} AND number NOT IN reviewed AND finished {_NEWEST_FIRST} LIMIT :limit"""
        with reading(self.path) as database:
            rows = database.execute(query, {"rules": rules, "person": person, "limit": limit})
            return {row[0]: _kept_game(row) for row in rows.fetchall()}

    def people(self) -> list[str]:
        """Return the names of those who have played, the latest first. "" is one with no name."""
        query = """
            SELECT name FROM (
                SELECT x_person AS name, last_played FROM games
                UNION ALL SELECT o_person, last_played FROM games
            ) WHERE name IS NOT NULL GROUP BY name ORDER BY max(last_played) DESC, name"""
        with reading(self.path) as database:
            return [name for (name,) in database.execute(query)]

    def steps(self, rules: str, person: str, limit: int) -> list[int]:
        """Return the steps of a person's latest finished games against Matched, oldest first."""
        query = f"""SELECT step FROM games WHERE step AND {_FILTER} AND finished
            {_NEWEST_FIRST} LIMIT :limit"""
        with reading(self.path) as database:
            rows = database.execute(query, {"rules": rules, "person": person, "limit": limit})
            return [step for (step,) in rows][::-1]

    def latest_unfinished(self, rules: str, person: str, other_than: str = "") -> SavedGame | None:
        """Return the game that Continue offers: the latest that is not plainly someone else's.

        `other_than` is the id of a game to pass over, because the caller has a newer copy.
        """
        condition = f"""NOT finished AND rules = :rules AND id != :id AND (
            :person = '' OR :person IN (x_person, o_person)
            OR coalesce(x_person, '') || coalesce(o_person, '') = ''
        ) {_NEWEST_FIRST} LIMIT 1"""
        values = {"rules": rules, "person": person, "id": other_than}
        with reading(self.path) as database:
            kept = next(_select(database, condition, values), None)
        return kept.game.as_saved if kept else None

    def earlier_copy(self, game: SavedGame) -> SavedGame | None:
        """Return the kept game that `game` is or continues. Of several, it is the longest."""
        with reading(self.path) as database:
            copies = _equal_games(database, game) or _earlier_games(database, game)
        return copies[0].game.as_saved if copies else None

    # ---- Writing --------------------------------------------------------------------------------

    def update(self, changes: Sequence[Change]) -> None:
        """Apply the changes that concern the library: all of them, or if this raises, none."""
        with writing(self.path) as database:
            for change in changes:
                if isinstance(change, GameChanged):
                    _keep(database, change)
                elif isinstance(change, GameDeleted):
                    _delete(database, change.game)

    def add(self, games: Iterable[SavedGame]) -> int:
        """Add games that come from a file, and return how many were new or had new moves.

        Each row can stand for only one of the games, since two of a day's games may well have the
        very same moves. So both are added, and adding the file again still adds nothing.
        """
        taken: set[int] = set()  # the numbers of the rows that stand for one of the games

        def take_one(copies: list[KeptGame]) -> KeptGame | None:
            free = next((kept for kept in copies if kept.number not in taken), None)
            taken.update([free.number] if free else [])
            return free

        added = 0
        with writing(self.path) as database:
            # First the games that are there already, so that no other game takes their rows.
            others = [game for game in games if not take_one(_equal_games(database, game))]
            for game in others:
                if earlier := take_one(_earlier_games(database, game)):
                    longer = earlier.game.as_saved.updated_by(game)
                    _write_row(database, longer, _now(), earlier.number)
                    added += 1
                elif not take_one(_later_games(database, game)):
                    new = game._replace(id=new_game_id())
                    taken.add(_write_row(database, new, _time_of_adding(game)))
                    added += 1
        return added


# ---- Rows ---------------------------------------------------------------------------------------


def _select(
    database: sqlite3.Connection, condition: str, values: Mapping[str, object]
) -> Iterator[KeptGame]:
    query = f"SELECT number, game, last_played FROM games WHERE {condition}"
    return filter(None, map(_kept_game, database.execute(query, values).fetchall()))


def _kept_game(row: tuple[int, str, str]) -> KeptGame | None:
    number, text, last_played = row
    try:
        game = decode_game(json.loads(text))
        return KeptGame(number, game, datetime.datetime.fromisoformat(last_played))
    except (TypeError, ValueError):
        return None


def _write_row(
    database: sqlite3.Connection, saved: SavedGame, last_played: str, number: int | None = None
) -> int:
    """Write a game over the row with this number, or in a new row. Return the row's number."""
    game = Game(saved)
    x_person, o_person = (
        name if game.is_person(side) else None for side, name in zip("XO", game.names, strict=True)
    )
    step = 0 if game.mode == TWO_PLAYERS else game.step
    searched = (game.id, game.start.rules, x_person, o_person, step, _moves_text(saved))
    row = (number, *searched, bool(game.outcome), last_played, json.dumps(encode_game(saved)))
    cursor = database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    return cursor.lastrowid or 0


def _moves_text(game: SavedGame) -> str:
    """Return the moves that stand, each followed by a space, so that text can be compared."""
    return "".join(f"{move} " for move in game.standing_moves)


def _now() -> str:
    return datetime.datetime.now().isoformat(timespec="microseconds")


def _time_of_adding(game: SavedGame) -> str:
    """Return when an added game was last played, as far as we know: on its date, or else now."""
    return min(f"{game.date}T00:00:00.000000", _now()) if game.date else _now()


# ---- Keeping the game that is being played ------------------------------------------------------


def _keep(database: sqlite3.Connection, change: GameChanged) -> None:
    """Write the game after a change, without losing any move that another window has made."""
    before, after = change.before, change.after
    rows = list(_select(database, "id = :id", {"id": after.id}))
    if after.mode == WATCH or not (rows or change.by_person):
        return  # no person has moved in it
    unfinished = {row.number: row.game.as_saved for row in rows if not row.game.outcome}

    # 1. The usual case: a row has the game as it was just before, or some moves earlier.
    for number, kept in unfinished.items():
        if kept.moves == before.moves or after.continues(kept):
            if kept != after:
                _write_row(database, after, _now(), number)
            return
    # 2. Some row has all these moves already. It is finished, or another window went further.
    for row in rows:
        kept = row.game.as_saved
        is_same_ending = (kept.moves, kept.resigned) == (after.moves, after.resigned)
        if is_same_ending or (kept.continues(after) and not after.resigned):
            return
    # 3. It is a new game, or a new line of an old one.
    _write_row(database, after, _now())


def _delete(database: sqlite3.Connection, game: SavedGame) -> None:
    """Delete the row of this line of play. It stays if another window has since played on in it."""
    for row in _select(database, "id = :id", {"id": game.id}):
        if (tuple(row.game.moves), row.game.resigned) == (game.moves, game.resigned):
            database.execute("DELETE FROM games WHERE number = ?", (row.number,))


# ---- Recognising a game that comes from outside -------------------------------------------------
#
# A game's text has no id. So it is known by its moves, and by having nothing else that differs.


def _equal_games(database: sqlite3.Connection, game: SavedGame) -> list[KeptGame]:
    """Return the kept games that have the same moves and the same ending as `game`."""
    copies = _copies(database, game, f"moves = :moves {_NEWEST_FIRST}")
    return [kept for kept in copies if kept.game.resigned == game.resigned]


def _earlier_games(database: sqlite3.Connection, game: SavedGame) -> list[KeptGame]:
    """Return the unfinished games that `game` continues, the longest first."""
    condition = """NOT finished AND moves = substr(:moves, 1, length(moves))
        AND moves != '' ORDER BY length(moves) DESC, last_played DESC"""
    return _copies(database, game, condition)


def _later_games(database: sqlite3.Connection, game: SavedGame) -> list[KeptGame]:
    """Return the kept games that continue `game`."""
    if Game(game).outcome:
        return []
    return _copies(database, game, "moves BETWEEN :moves AND :moves || '~'")


def _copies(database: sqlite3.Connection, game: SavedGame, condition: str) -> list[KeptGame]:
    values = {"moves": _moves_text(game), "rules": game.start.rules}
    candidates = _select(database, f"rules = :rules AND {condition}", values)
    return [kept for kept in candidates if _could_be_same(kept.game.as_saved, game)]


def _could_be_same(kept: SavedGame, other: SavedGame) -> bool:
    """Say whether the two agree in all but their moves. A missing name or date agrees with any."""
    if (kept.start, kept.mode) != (other.start, other.mode):
        return False
    computers = [(game.level, game.step, game.person_side) for game in (kept, other)]
    if kept.mode != TWO_PLAYERS and computers[0] != computers[1]:
        return False
    if kept.date and other.date and kept.date != other.date:
        return False
    return all(
        not (ours and theirs) or straightened(ours) == straightened(theirs)
        for ours, theirs in zip(kept.names, other.names, strict=True)
    )
