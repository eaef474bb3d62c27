"""The library's SQLite file: its tables, its format number, and opening it to read or to write.

The file is opened anew for each question and each write. So any thread may use it, and nothing
holds it open while it is set aside, copied or deleted.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tateti.saving.save_format import DamagedError, NewerFormatError

FILE_NAME = "games.sqlite"
FORMAT = 1  # it is kept as SQLite's `user_version`, which is 0 in a new file
LOCK_PATIENCE = 3.0  # the seconds to wait while another window writes

_SCHEMA = (
    # `game` holds the whole game, as JSON. The other columns repeat what we search for or sort by.
    """CREATE TABLE games (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL,
        rules TEXT NOT NULL,
        x_person TEXT,
        o_person TEXT,
        step INTEGER NOT NULL,
        moves TEXT NOT NULL,
        finished INTEGER NOT NULL,
        last_played TEXT NOT NULL,
        game TEXT NOT NULL
    )""",
    "CREATE INDEX by_id ON games (id)",
    "CREATE INDEX by_moves ON games (moves)",
    "CREATE INDEX by_time ON games (last_played, number, rules, x_person, o_person, step)",
    "CREATE INDEX unfinished ON games (rules, last_played) WHERE NOT finished",
    # The rest is for Practice. In these tables, `game` is the `number` of a row of `games`.
    "CREATE TABLE reviewed (game INTEGER PRIMARY KEY)",
    """CREATE TABLE mistakes (
        game INTEGER NOT NULL,
        ply INTEGER NOT NULL,
        person TEXT NOT NULL,
        rules TEXT NOT NULL,
        position TEXT NOT NULL,
        day TEXT NOT NULL,
        details TEXT NOT NULL,
        PRIMARY KEY (game, ply)
    )""",
    "CREATE INDEX by_position ON mistakes (person, rules, position, day)",
    """CREATE TABLE solved (
        person TEXT NOT NULL,
        rules TEXT NOT NULL,
        position TEXT NOT NULL,
        day TEXT NOT NULL,
        PRIMARY KEY (person, rules, position, day)
    )""",
    """CREATE TABLE puzzles (
        person TEXT NOT NULL,
        rules TEXT NOT NULL,
        passed INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        daily TEXT NOT NULL,
        PRIMARY KEY (person, rules)
    )""",
    """CREATE TRIGGER forget_mistakes AFTER DELETE ON games BEGIN
        DELETE FROM reviewed WHERE game = old.number;
        DELETE FROM mistakes WHERE game = old.number;
        DELETE FROM solved
            WHERE (person, rules, position) NOT IN (SELECT person, rules, position FROM mistakes);
    END""",
)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the file, or if nothing has been kept yet, an empty library in memory.

    Raises DamagedError, NewerFormatError, TimeoutError if it stays locked, or OSError.
    """
    if path.is_file():
        with _connected(path) as database:
            if _format_of(database):
                yield database
                return
    with _connected(":memory:") as database:
        _create_tables(database)
        yield database


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """Open or make the file for one transaction, during which no other window can write.

    If the program is killed, or the `with` block raises, none of it is written. This raises the
    same errors as `reading`.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with _connected(path) as database, database:
        database.execute("BEGIN IMMEDIATE")
        if not _format_of(database):
            _create_tables(database)
        yield database


@contextmanager
def _connected(path: Path | str) -> Iterator[sqlite3.Connection]:
    """Open a database, and turn SQLite's errors into the ones that the settings' file raises."""
    try:
        with closing(sqlite3.connect(path, LOCK_PATIENCE, isolation_level=None)) as database:
            yield database
    except sqlite3.DatabaseError as error:
        kind = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if kind in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise TimeoutError from error
        if kind in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise DamagedError from error  # the last of those is for a table that is not ours
        raise OSError(str(error)) from error


def _format_of(database: sqlite3.Connection) -> int:
    (number,) = database.execute("PRAGMA user_version").fetchone()
    if number > FORMAT:
        raise NewerFormatError
    return int(number)


def _create_tables(database: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        database.execute(statement)
    database.execute(f"PRAGMA user_version = {FORMAT}")
