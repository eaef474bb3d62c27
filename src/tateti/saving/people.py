"""People in the database: finding one by a typed name, their steps, and moving all they have."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from tateti.game.matched import Standing
from tateti.game.person import Person, name_key
from tateti.game.symbols import Symbol
from tateti.rules import RULES
from tateti.saving.database import Database, Row, put, select

# The tables whose rows begin with a person, and how many columns make each one's primary key.
PROGRESS_TABLES = {"steps": 2, "solved": 4, "puzzles": 2, "lessons": 2}


class Record(NamedTuple):
    """How a person has done, in all their games that counted."""

    name: str
    wins: int
    draws: int
    losses: int
    steps: dict[str, int]  # Matched's, by rule set


def records(database: Database) -> list[Record]:
    """Return everyone's record, the one who played last first."""
    tally: Counter[tuple[str, str]] = Counter()
    query = """SELECT x_person, o_person, counted, count(*) FROM games
        WHERE counted IS NOT NULL AND x_person IS NOT o_person GROUP BY 1, 2, 3"""
    for *names, result, games in database.execute(query):
        for side, name in zip("XO", names, strict=True):
            tally[name, {side: "wins", "draw": "draws"}.get(result, "losses")] += games
    found = []
    for name, *_ in everyone(database):
        rows = select(database, "steps", "person = ?", name)
        steps = {rules: step for _, rules, step, _ in rows if rules in RULES}
        found.append(
            Record(name, tally[name, "wins"], tally[name, "draws"], tally[name, "losses"], steps)
        )
    return found


def everyone(database: Database) -> list[Person]:
    """Return the people, the one who played last first. A picture comes without its `png`."""
    rows = select(database, "people", "true ORDER BY recency DESC, key")
    found = (row[1:4] for row in rows)
    return [Person(name, text and Symbol.from_text(text), level) for name, text, level in found]


def _row(database: Database, name: str) -> Row:
    """Return the row of the person with this name, in any case and accents, or a blank one."""
    rows = select(database, "people", "key = ?", name_key(name))
    return rows[0] if rows else (name_key(name), name, None, None, None)


def known_as(
    database: Database,
    name: str,
    symbol: str | None = None,
    level: str | None = None,
    recency: int = 0,
) -> str:
    """Return a name as its person spells it, after adding them if they are new.

    A known person gets the symbol and the level only if they have none. The name "" is nobody.
    """
    if not name:
        return name
    key, name, own_symbol, own_level, own_recency = kept = _row(database, name)
    row = key, name, own_symbol or symbol, own_level or level, max(recency or 0, own_recency or 0)
    if row != kept:
        put(database, "people", *row)
    return str(name)


def keep_person(database: Database, person: Person) -> None:
    """Put a person first in the list. If they come with no symbol or level, the kept one stays."""
    if not person.name:
        return
    key, name, symbol, level, _ = _row(database, person.name)
    (recency,) = database.execute("SELECT coalesce(max(recency), 0) + 1 FROM people").fetchone()
    symbol = person.symbol.text if person.symbol else symbol
    put(database, "people", key, name, symbol, person.level or level, recency)


def standing(database: Database, person: str, rules: str) -> Standing:
    rows = select(database, "steps", "person = ? AND rules = ?", person, rules)
    return Standing(*rows[0][2:]) if rows else Standing()


def join_progress(database: Database, table: str, row: Row) -> None:
    """Add a row of one of PROGRESS_TABLES. If it is there already, the further one stays."""
    key_length, person = PROGRESS_TABLES[table], known_as(database, row[0])
    row = (person, *row[1:])
    own = select(database, table, "person = ?", person) if table != "solved" else []
    for kept in (kept for kept in own if kept[:key_length] == row[:key_length]):
        if table == "steps":  # the step that more games have moved says more about the person
            row = max(kept, row, key=lambda either: (either[3], either[2]))
        else:
            row = tuple(map(max, kept, row))
    put(database, table, *row)


def add_progress(database: Database, rows: Mapping[str, list[Row]]) -> None:
    """Add the people, the steps and the Practice in another file's rows, which are by table."""
    for _, name, symbol, level, _ in rows.get("people", []):
        known_as(database, name, symbol, level)
    for table in PROGRESS_TABLES:
        for row in rows.get(table, []):
            join_progress(database, table, row)


def move_person(database: Database, old: str, new: str) -> str:
    """Give a person's row, steps and Practice to another name, and return that name as it is kept.

    If `new` is "", they are deleted.
    """
    key, _, *belongings = _row(database, old)
    database.execute("DELETE FROM people WHERE key = ?", (key,))
    new = known_as(database, new, *belongings)
    for table in (*PROGRESS_TABLES, "mistakes"):
        rows = select(database, table, "person = ?", old)
        database.execute(f"DELETE FROM {table} WHERE person = ?", (old,))
        for row in rows if new else []:
            if table == "mistakes":
                put(database, table, *row[:2], new, *row[3:])
            else:
                join_progress(database, table, (new, *row[1:]))
    return new
