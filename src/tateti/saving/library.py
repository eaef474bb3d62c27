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
from functools import lru_cache, partial
from typing import NamedTuple

from tateti.errors import IllegalMoveError
from tateti.game.game import COMPUTER, TWO_PLAYERS, Game, SavedGame, Series, new_game_id
from tateti.game.matched import MATCHED
from tateti.game.messages import Arrival, News, compare, with_notes
from tateti.game.person import name_key
from tateti.game.scanning import straightened
from tateti.position import Position
from tateti.rules import RULES
from tateti.saving import people
from tateti.saving.database import REVIEW_TABLES, Database, Row, put, select
from tateti.saving.scores import pairing_of, swapped

NEWEST_FIRST = "ORDER BY last_played DESC, number DESC"
_FILTER = "(?1 IS NULL OR rules = ?1) AND (?2 IS NULL OR ?2 IN (x_person, o_person))"


class KeptGame(NamedTuple):
    """One row of the library."""

    number: int  # the row's, which is never used again
    saved: SavedGame
    last_played: datetime.datetime
    counted: str | None = None  # the result that counts for the game; only one of its rows has it
    in_score: bool = False  # whether that result is in a score, and not from before a reset

    @property
    def game(self) -> Game:
        """The game, replayed anew. Raises IllegalMoveError if the rules have been changed."""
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
        kept = kept._replace(number=database.execute(query).fetchone()[0])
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
    return kept._replace(saved=game)


def _content(game: SavedGame) -> str:
    """Return a digest of the moves, players and date, which identifies a game with no id."""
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
    condition = f"{_FILTER} {NEWEST_FIRST} LIMIT ?3 OFFSET ?4"
    return games_where(database, condition, rules, person, limit, skip)


def unreviewed(database: Database, rules: str, person: str, limit: int) -> list[KeptGame]:
    """Return a person's finished games that Practice has not reviewed, the last played first."""
    condition = f"{_FILTER} AND number NOT IN (SELECT game FROM reviewed) AND finished"
    condition += f" {NEWEST_FIRST} LIMIT ?3"
    return list(playable(games_where(database, condition, rules, person, limit)))


def steps(database: Database, rules: str, person: str, limit: int) -> list[int]:
    """Return the steps of a person's latest finished games against Matched, oldest first."""
    query = f"SELECT step FROM games WHERE step AND {_FILTER} AND finished {NEWEST_FIRST} LIMIT ?3"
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
    ) {NEWEST_FIRST} LIMIT 1"""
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


def keep(database: Database, before: SavedGame, after: SavedGame) -> KeptGame:
    """Write a game after a change, with its result and Matched's step, and return its row."""
    rows = games_where(database, "id = ?", after.id)
    if rows:  # a person may have been renamed or removed since this window opened the game
        lines = [row.saved for row in rows]  # a friend's name may be in only one of them
        own = max(lines, key=lambda line: (line.names == before.names, line.continues(before)))
        names = zip(own.names, before.names, after.names, strict=True)
        x_name, o_name = (kept if old == new else new for kept, old, new in names)
        after = after._replace(names=(x_name, o_name), removed=own.removed)
    same_start = [row for row in rows if row.saved.start == after.start]
    row = _keep_line(database, same_start, before, after)
    result = after.result if after.ends_for_the_score(before) else None
    if result and not before.has_ended and not any(other.counted for other in rows):
        _move_step(database, row.saved.people[after.person_side], after)
    if result or (before.resigned and not after.result):
        # A game counts once, with its last result. A resignation that is undone leaves none.
        for other in games_where(database, "id = ? AND counted IS NOT NULL", after.id):
            write(database, other._replace(counted=None, in_score=False))
        row = write(database, row._replace(counted=result, in_score=bool(result)))
    return row


def _move_step(database: Database, person: str, game: SavedGame) -> None:
    """If a game that has just ended was against Matched, move its person up or down."""
    if (game.mode, game.level) == (COMPUTER, MATCHED) and game.result != "draw":
        standing = people.standing(database, person, game.start.rules)
        theirs = "win" if game.result == game.person_side else "loss"
        if (moved := standing.after(theirs, game.helped)) != standing:
            put(database, "steps", person, game.start.rules, *moved)


def _keep_line(
    database: Database, rows: list[KeptGame], before: SavedGame, after: SavedGame
) -> KeptGame:
    """Return the row that holds the moves of `after`. It is written with no other's moves lost."""
    rows = sorted(rows, key=lambda row: row.saved.moves not in (before.moves, after.moves))
    earlier = next((row for row in rows if _leads_to(row.saved, before, after)), None)
    whole = next((row for row in rows if row is not earlier and _holds(row.saved, after)), None)
    if earlier and earlier.saved.result != after.result:
        _forget_review(database, earlier)
    if earlier and whole and after.result:  # it ends as it once did
        database.execute("DELETE FROM games WHERE number = ?", (earlier.number,))
        earlier = whole
    row = earlier or whole or KeptGame(0, after, datetime.datetime.now())
    if earlier and (game := with_notes(after, row.saved)) != row.saved:
        return write(database, row._replace(saved=game, last_played=datetime.datetime.now()))
    game = with_notes(row.saved, after)
    return row if row.number and game == row.saved else write(database, row._replace(saved=game))


def _leads_to(kept: SavedGame, before: SavedGame, after: SavedGame) -> bool:
    """Say whether `after` may replace a kept line: one still open, that it grew or came from."""
    is_open = not kept.result or (kept.resigned and kept.resigned == before.resigned)
    return bool(is_open and (kept.moves == before.moves or after.continues(kept)))


def _holds(kept: SavedGame, game: SavedGame) -> bool:
    """Say whether a kept line has all of a game: it ends alike, or goes on from it."""
    ends_alike = (kept.moves, kept.resigned) == (game.moves, game.resigned)
    return ends_alike or (kept.continues(game) and not game.resigned)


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
        write(database, row._replace(saved=row.saved._replace(notes=game.notes)))


def delete(database: Database, game: SavedGame) -> None:
    """Delete the row of this line of play. It stays if another window has since played on in it."""
    if row := row_of(database, game):
        _forget_review(database, row)
        database.execute("DELETE FROM games WHERE number = ?", (row.number,))


def reset_score(database: Database, game: SavedGame) -> None:
    """Set the score of the two who play this game back to zero."""
    both = pairing_of(game), swapped(pairing_of(game))
    database.execute("DELETE FROM old_scores WHERE pairing IN (?, ?)", both)
    for row in games_where(database, "pairing IN (?, ?)", *both):
        write(database, row._replace(in_score=False))


def rename(database: Database, old: str, new: str) -> str:
    """Give all that is a person's to another name, and return that name as it is kept.

    If someone has it, the two become one. The empty name removes the person.
    """
    new = people.move_person(database, old, new)
    for row in newest(database, person=old):
        # Someone who is removed must not leave their wins to whoever plays with no name.
        in_score = row.in_score and bool(new)
        write(database, row._replace(saved=row.saved.renamed(old, new), in_score=in_score))
    return new


def add(database: Database, games: Iterable[SavedGame]) -> Counter[News]:
    """Add games that come from a file, in their order, and count what each turned out to be."""
    tally: Counter[News] = Counter()
    unclaimed: dict[str, int] = {}  # by content: the kept games that no game with no id stands for
    games, now = list(games), datetime.datetime.now()
    midnight = partial(datetime.datetime.combine, time=datetime.time.min)
    days = [min(midnight(game.date), now) if game.date else None for game in games]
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
            keep(database, arrival.before, arrival.game)
        tally[arrival.news] += 1
    return tally
