"""The library: every game that a person has moved in. A row is one line of play.

A game usually has one row, which is written over at each move. It gets another, with the same id,
when writing over would lose moves: when two windows go on from the same game, when someone undoes
the end of a finished game and plays on differently, or when a message changes earlier moves.
"""

import datetime
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from tateti.errors import IllegalMoveError
from tateti.game.changes import GameChanged
from tateti.game.game import TWO_PLAYERS, Game, SavedGame, Series, new_game_id
from tateti.game.messages import Arrival, News, compare, with_notes
from tateti.game.person import name_key
from tateti.game.scanning import straightened
from tateti.game.scores import pairing_of, swapped
from tateti.position import Position
from tateti.rules import RULES
from tateti.saving import people
from tateti.saving.database import REVIEW_TABLES, Database, Row, put, select

_NEWEST_FIRST = "ORDER BY last_played DESC, number DESC"
_FILTER = "(?1 IS NULL OR rules = ?1) AND (?2 IS NULL OR ?2 IN (x_person, o_person))"


@dataclass(frozen=True)
class KeptGame:
    """One row of the library."""

    number: int  # the row's, which is never used again
    saved: SavedGame
    last_played: datetime.datetime
    counted: str | None = None  # the result that counts for the game; only one of its rows has it
    in_score: bool = False  # whether that result is in a score, and not from before a reset

    @cached_property
    def game(self) -> Game:
        return Game(self.saved)


# ---- Rows ---------------------------------------------------------------------------------------


def games_where(database: Database, condition: str, *values: object) -> list[KeptGame]:
    return list(kept_games(select(database, "games", condition, *values)))


def kept_games(rows: Iterable[Row]) -> Iterator[KeptGame]:
    """Give the games in rows of `games`, but for those of a rule set that has been taken out."""
    return (_kept_game(row) for row in rows if row[7] in RULES)


def playable(rows: Iterable[KeptGame]) -> Iterator[KeptGame]:
    """Give the games that can be replayed. Some cannot, while a student is changing the rules."""
    for row in rows:
        with suppress(IllegalMoveError):
            if row.game:
                yield row


def _kept_game(row: Row) -> KeptGame:
    number, text, last_played, counted, pairing, *_ = row
    fields = json.loads(text)
    first_to, wins, *streaks = fields["series"]
    fields |= {
        "start": _position(*fields["start"]),
        "moves": tuple(fields["moves"].split()),
        "names": tuple(fields["names"]),
        "date": fields["date"] and datetime.date.fromisoformat(fields["date"]),
        "series": Series(first_to, tuple(wins), *streaks),
    }
    time = datetime.datetime.fromisoformat(last_played)
    return KeptGame(number, SavedGame(**fields), time, counted, pairing is not None)


@lru_cache
def _position(text: str, rules: str) -> Position:
    return Position(text, rules=rules)


def write(database: Database, kept: KeptGame) -> KeptGame:
    """Write a row, with a new number if its number is 0, and return it. New names become people."""
    if not kept.number:
        query = "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'games'"
        kept = replace(kept, number=database.execute(query).fetchone()[0])
    x_name, o_name = (people.known_as(database, name) for name in kept.saved.names)
    game = kept.saved._replace(names=(x_name, o_name))
    fields = game._asdict() | {
        "start": [str(game.start), game.start.rules],
        "moves": " ".join(game.moves),
        "date": game.date and game.date.isoformat(),
    }
    put(
        database, "games", kept.number, json.dumps(fields, separators=(",", ":")),
        kept.last_played.isoformat(timespec="microseconds"),
        kept.counted, pairing_of(game) if kept.in_score else None,
        game.id, _content(game), game.start.rules, game.people.get("X"), game.people.get("O"),
        0 if game.mode == TWO_PLAYERS else game.step, bool(game.result),
    )  # fmt: skip
    return replace(kept, saved=game)


def _content(game: SavedGame) -> str:
    """Return a digest of all that a text with no id says, by which that very game is known."""
    import hashlib  # slow to load, and the first screen does not need it

    computer = None if game.mode == TWO_PLAYERS else (game.level, game.step, game.person_side)
    names = [name_key(straightened(name)) for name in game.names]
    content = f"{game.start!r} {game.standing_moves} {game.resigned} {game.date} {computer} {names}"
    return hashlib.sha256(content.encode()).hexdigest()[:20]


# ---- Questions. A rule set or a person of None stands for any, and the person "" has no name. ----


def count(database: Database, rules: str | None = None, person: str | None = None) -> int:
    query = f"SELECT count(*) FROM games WHERE {_FILTER}"
    return int(database.execute(query, (rules, person)).fetchone()[0])


def newest(
    database: Database,
    rules: str | None = None,
    person: str | None = None,
    limit: int = -1,
    skip: int = 0,
) -> list[KeptGame]:
    """Return up to `limit` games, or all of them, the last played first."""
    condition = f"{_FILTER} {_NEWEST_FIRST} LIMIT ?3 OFFSET ?4"
    return games_where(database, condition, rules, person, limit, skip)


def unreviewed(database: Database, rules: str, person: str, limit: int) -> list[KeptGame]:
    """Return a person's finished games that Practice has not reviewed, the last played first."""
    condition = f"{_FILTER} AND number NOT IN (SELECT game FROM reviewed) AND finished"
    condition += f" {_NEWEST_FIRST} LIMIT ?3"
    return list(playable(games_where(database, condition, rules, person, limit)))


def steps(database: Database, rules: str, person: str, limit: int) -> list[int]:
    """Return the steps of a person's latest finished games against Matched, oldest first."""
    query = f"SELECT step FROM games WHERE step AND {_FILTER} AND finished {_NEWEST_FIRST} LIMIT ?3"
    return [step for (step,) in database.execute(query, (rules, person, limit))][::-1]


def latest_unfinished(
    database: Database, rules: str, person: str, other_than: str = ""
) -> SavedGame | None:
    """Return the game that Continue offers: the latest that is not plainly someone else's.

    `other_than` is the id of a game to pass over, because the caller has a newer copy.
    """
    condition = f"""NOT finished AND rules = ?1 AND id != ?3 AND (
        ?2 = '' OR ?2 IN (x_person, o_person)
        OR coalesce(x_person, '') || coalesce(o_person, '') = ''
    ) {_NEWEST_FIRST} LIMIT 1"""
    found = playable(games_where(database, condition, rules, person, other_than))
    return next((row.saved for row in found), None)


def row_of(database: Database, game: SavedGame) -> KeptGame | None:
    """Return the row that has this game's id and all its moves, and no more."""
    copies = games_where(database, "id = ?", game.id)
    rows = [row for row in copies if row.saved.moves == game.moves]
    return max(rows, key=lambda row: row.saved.resigned == game.resigned, default=None)


def look_up(database: Database, game: SavedGame) -> Arrival:
    """Compare a game that was read from text with the library's copies of it."""
    if game.id:
        copies = games_where(database, "id = ?", game.id)
    else:
        copies = games_where(database, "content = ? LIMIT 1", _content(game))
    return compare(game, [copy.saved for copy in copies])


# ---- Changes ------------------------------------------------------------------------------------


def keep(database: Database, change: GameChanged) -> KeptGame:
    """Write a game after a change, without losing any other window's moves. Return its row."""
    rows = games_where(database, "id = ?", change.after.id)
    before, after = change.before, change.after
    if rows:  # a person may have been renamed since this window opened the game
        names = zip(rows[0].saved.names, before.names, after.names, strict=True)
        x_name, o_name = (kept if old == new else new for kept, old, new in names)
        after = after._replace(names=(x_name, o_name))
    same_start = [row for row in rows if row.saved.start == after.start]
    row = _row_after(database, same_start, before, after)
    result = change.counted_result
    if not (result or change.takes_result_back):
        return row
    if result and not any(other.counted for other in rows):
        person, rules = row.saved.people[after.person_side], after.start.rules
        standing = people.standing(database, person, rules)
        if (moved := change.standing_after(standing)) != standing:
            put(database, "steps", person, rules, *moved)
    # A game counts once, with its last result.
    for other in games_where(database, "id = ? AND counted IS NOT NULL", after.id):
        write(database, replace(other, counted=None, in_score=False))
    return write(database, replace(row, counted=result, in_score=bool(result)))


def _row_after(
    database: Database, rows: list[KeptGame], before: SavedGame, after: SavedGame
) -> KeptGame:
    """Find or write the row that holds all the moves of `after`."""
    time = datetime.datetime.now()
    # 1. The usual case: a row has the game as it was just before, or some moves earlier.
    for row in sorted(rows, key=lambda row: row.saved.moves != before.moves):
        kept = row.saved
        is_open = not kept.result or (kept.resigned and kept.resigned == before.resigned)
        if is_open and (kept.moves == before.moves or after.continues(kept)):
            if kept.result != after.result:
                _forget_review(database, row)
            after = after._replace(notes=kept.notes) if after.notes == before.notes else after
            if kept == after:
                return row
            if after.result and (twin := _twin_of(after, row, rows)):  # it ends as it once did
                database.execute("DELETE FROM games WHERE number = ?", (row.number,))
                row, after = twin, with_notes(after, twin.saved)
            return write(database, replace(row, saved=after, last_played=time))
    # 2. Some row has all these moves already. It is finished, or another window went further.
    for row in sorted(rows, key=lambda row: row.saved.moves != after.moves):
        kept = row.saved
        if (kept.moves, kept.resigned) == (after.moves, after.resigned) or (
            kept.continues(after) and not after.resigned
        ):
            if after.notes != before.notes:
                return write(database, replace(row, saved=kept._replace(notes=after.notes)))
            return row
    # 3. It is a new game, or a new line of an old one.
    return write(database, KeptGame(0, after, time))


def _twin_of(game: SavedGame, own: KeptGame, rows: list[KeptGame]) -> KeptGame | None:
    """Return a row besides its own in which a game has these very moves and this ending."""
    ending = game.moves, game.resigned, game.result
    twins = (
        row for row in rows if (row.saved.moves, row.saved.resigned, row.saved.result) == ending
    )
    return next((row for row in twins if row is not own), None)


def _forget_review(database: Database, row: KeptGame) -> None:
    """Delete a finished game's review and mistakes, and the days on which those were solved."""
    if not row.saved.result:
        return
    mistakes = "SELECT person, rules, position FROM mistakes WHERE game"
    only_its_own = f"{mistakes} = ?1 EXCEPT {mistakes} != ?1"
    query = f"DELETE FROM solved WHERE (person, rules, position) IN ({only_its_own})"
    database.execute(query, (row.number,))
    for table in REVIEW_TABLES:
        database.execute(f"DELETE FROM {table} WHERE game = ?", (row.number,))


def annotate(database: Database, game: SavedGame) -> None:
    """Write a game's side lines and comments. That does not count as playing it."""
    if row := row_of(database, game):
        write(database, replace(row, saved=row.saved._replace(notes=game.notes)))


def delete(database: Database, game: SavedGame) -> None:
    """Delete the row of this line of play. It stays if another window has since played on in it."""
    if row := row_of(database, game):
        _forget_review(database, row)
        database.execute("DELETE FROM games WHERE number = ?", (row.number,))


def reset_score(database: Database, pairing: str) -> None:
    both = pairing, swapped(pairing)
    database.execute("DELETE FROM old_scores WHERE pairing IN (?, ?)", both)
    for row in games_where(database, "pairing IN (?, ?)", *both):
        write(database, replace(row, in_score=False))


def rename(database: Database, old: str, new: str) -> None:
    """Give a person's games, steps and Practice to another name, or with "", remove the person."""
    rows = newest(database, person=old)
    new = people.move_person(database, old, new)
    for row in rows:
        # Someone who is removed must not leave their wins to whoever plays with no name.
        in_score = row.in_score and bool(new)
        write(database, replace(row, saved=row.saved.renamed(old, new), in_score=in_score))
        if not new and row.saved.result and row.saved.mode != TWO_PLAYERS:
            put(database, "reviewed", row.number)  # nor their mistakes


def _start_of(day: datetime.date, now: datetime.datetime) -> datetime.datetime:
    return min(datetime.datetime.combine(day, datetime.time()), now)


def add(database: Database, games: Iterable[SavedGame]) -> Counter[News]:
    """Add games that come from a file, in their order, and count what each turned out to be."""
    tally: Counter[News] = Counter()
    unclaimed: dict[str, int] = {}  # by content: the kept games that no game with no id stands for
    games, now = list(games), datetime.datetime.now()
    days = [_start_of(game.date, now) if game.date else None for game in games]
    time = next(filter(None, days), now)
    for game, day in zip(games, days, strict=True):
        time = max(time, day or time)  # it never goes back, so that the list keeps the file's order
        if game.id:
            arrival = look_up(database, game)
        else:
            # Two of a day's games may well have the very same moves, so a row stands for only one.
            content = _content(game)
            if content not in unclaimed:
                query = "SELECT count(*) FROM games WHERE content = ?"
                (unclaimed[content],) = database.execute(query, (content,)).fetchone()
            unclaimed[content] -= 1
            news = News.NEW_GAME if unclaimed[content] < 0 else News.NOTHING
            arrival = Arrival(news, game._replace(id=new_game_id()))
        if arrival.news in (News.NEW_GAME, News.OTHER_MOVES):
            write(database, KeptGame(0, arrival.game, time))
        elif arrival.kept and arrival.kept != arrival.game:
            keep(database, arrival.change)
        tally[arrival.news] += 1
    return tally
