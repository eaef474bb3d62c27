"""The SQLite file that keeps everything but pictures: its tables, and how it is opened and checked.

SQLite notices a damaged page, but not a changed byte inside a value. So every row ends with a
checksum, and is written only by `put`. The checksum also tells which table a loose row came from.
"""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

FORMAT = 2  # it is kept as SQLite's `user_version`, which is 0 in a new file
LOCK_PATIENCE = 3.0  # the seconds to wait while another window writes

Database = sqlite3.Connection
Row = tuple[Any, ...]

# Each table's columns, and its primary key. A `person` is a name in `people`, or "" for no name.
TABLES = {
    "settings": ("name TEXT, value TEXT", "name"),
    "people": ("key TEXT, name TEXT, symbol TEXT, level TEXT, recency INTEGER", "key"),
    "steps": ("person TEXT, rules TEXT, step INTEGER, games INTEGER", "person, rules"),
    "old_scores": ("pairing TEXT, result TEXT, games INTEGER", "pairing, result"),
    # `game` holds the whole game, as JSON. The columns from `id` on repeat what we search it for.
    "games": (
        """number INTEGER, game TEXT, last_played TEXT, counted TEXT, pairing TEXT, id TEXT,
        content TEXT, rules TEXT, x_person TEXT, o_person TEXT, step INTEGER, finished INTEGER""",
        "number AUTOINCREMENT",
    ),
    # The rest is the coach's. In these tables, `game` is the `number` of a row of `games`.
    "reviews": ("game INTEGER, review TEXT", "game"),
    "reviewed": ("game INTEGER", "game"),
    "mistakes": (
        "game INTEGER, ply INTEGER, person TEXT, rules TEXT, position TEXT, day TEXT, details TEXT",
        "game, ply",
    ),
    "solved": ("person TEXT, rules TEXT, position TEXT, day TEXT", "person, rules, position, day"),
    "puzzles": (
        "person TEXT, rules TEXT, passed INTEGER, solved INTEGER, daily TEXT",
        "person, rules",
    ),
    "lessons": ("person TEXT, lesson TEXT, done INTEGER", "person, lesson"),
}
REVIEW_TABLES = ("reviews", "reviewed", "mistakes")  # they can be worked out again from the games
_INDEXES = (
    "by_id ON games (id)",
    "by_content ON games (content)",
    "by_time ON games (last_played, number, rules, x_person, o_person, step)",
    "unfinished ON games (rules, last_played) WHERE NOT finished",
    "in_score ON games (pairing, counted) WHERE pairing IS NOT NULL",
    "by_position ON mistakes (person, rules, position, day)",
)
_SYSTEM_FAULTS = ("CANTOPEN", "FULL", "IOERR", "NOLFS", "PERM", "PROTOCOL", "READONLY")


class _InMemory(Database):
    def __del__(self) -> None:
        self.close()  # or Python would warn that it was left open


class DamagedError(Exception):
    """The file's bytes are not as any release wrote them."""


class NewerFormatError(Exception):
    """The file was written by a later release."""


@contextmanager
def connected(path: Path | str) -> Iterator[Database]:
    """Open a database. Raises DamagedError, TimeoutError if it stays locked, or OSError.

    Any other error of SQLite's is a mistake in a query, and says nothing about the file.
    """
    try:
        opened = sqlite3.connect(path, timeout=LOCK_PATIENCE, isolation_level=None)
        with closing(opened) as database:
            database.text_factory = lambda data: data.decode(errors="replace")
            database.execute("PRAGMA secure_delete = ON")  # or a rescue would find deleted rows
            yield database
    except sqlite3.Error as error:
        kind = getattr(error, "sqlite_errorname", "SQLITE_").split("_")[1]
        if kind in ("BUSY", "LOCKED"):
            raise TimeoutError from error
        if kind in ("CORRUPT", "NOTADB") or str(error) == "unsupported file format":
            raise DamagedError from error
        if kind in _SYSTEM_FAULTS:
            raise OSError(str(error)) from error
        raise


def in_memory() -> Database:
    """Return a new database with empty tables and no file. It need not be closed."""
    database = _InMemory(":memory:", isolation_level=None, check_same_thread=False)
    create_tables(database)
    return database


@contextmanager
def transaction(database: Database) -> Iterator[None]:
    """Keep other windows from writing. If the block raises, or is killed, none of it is written."""
    database.execute("PRAGMA cache_spill = OFF")  # so that others can read until the commit
    with database:
        database.execute("BEGIN IMMEDIATE")
        yield


def format_of(database: Database) -> int:
    """Return the file's format, or 0 if it is new. Raises NewerFormatError or DamagedError."""
    database.execute("SAVEPOINT reading")  # or another window could make the tables meanwhile
    (number,) = database.execute("PRAGMA user_version").fetchone()
    (seal,) = database.execute("PRAGMA application_id").fetchone()
    tables = _definitions(database)
    database.execute("RELEASE reading")
    if number > FORMAT:
        raise NewerFormatError
    if seal != (_seal(tables) if number == FORMAT else 0) or (tables and number < 1):
        raise DamagedError
    return int(number)


def _definitions(database: Database) -> list[str]:
    tables = database.execute("SELECT name, sql FROM sqlite_master ORDER BY name")
    return [sql for name, sql in tables if name in TABLES]


def _seal(definitions: list[str]) -> int:
    """Return the checksum of the tables' definitions, which is kept as the `application_id`."""
    return checksum("sqlite_master", definitions) >> 1


def create_tables(database: Database) -> None:
    for table, (columns, key) in TABLES.items():
        database.execute(f"CREATE TABLE {table} ({columns}, checksum INTEGER, PRIMARY KEY ({key}))")
    for index in _INDEXES:
        database.execute(f"CREATE INDEX {index}")
    database.execute(f"PRAGMA user_version = {FORMAT}")
    database.execute(f"PRAGMA application_id = {_seal(_definitions(database))}")


def checksum(table: str, values: Sequence[object]) -> int:
    return zlib.crc32("\t".join([table, *map(str, values)]).encode(errors="replace"))


def put(database: Database, table: str, *values: str | int | None) -> None:
    """Write a row with these values, in the place of any with the same primary key."""
    row = [int(value) if isinstance(value, bool) else value for value in values]
    query = f"REPLACE INTO {table} VALUES ({'?, ' * len(row)}?)"
    database.execute(query, [*row, checksum(table, row)])


def select(database: Database, table: str, condition: str = "true", *values: object) -> list[Row]:
    """Return a table's rows without their checksums. Raises DamagedError if one is wrong."""
    rows = database.execute(f"SELECT * FROM {table} WHERE {condition}", values).fetchall()
    if any(row[-1] != checksum(table, row[:-1]) for row in rows):
        raise DamagedError
    return [row[:-1] for row in rows]


def check(database: Database) -> None:
    """Read the whole file, and raise DamagedError if any of it is damaged."""
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise DamagedError
    for table in TABLES if format_of(database) == FORMAT else ():
        select(database, table)
