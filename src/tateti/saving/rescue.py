"""Reads all that can be read of a library's file, of any format, and keeps the backup."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tateti.saving.database import (
    FORMAT,
    REVIEW_TABLES,
    TABLES,
    DamagedError,
    Database,
    Row,
    check,
    checksum,
    connected,
    format_of,
    put,
    select,
)
from tateti.saving.pages import loose_rows

# Format 1 had no checksums, so its loose rows are told apart by the types of their columns.
_OLD_TABLES: dict[str, list[type]] = {
    "games": [int, str, str, object, object, int, str, int, str, str],
    "solved": [str, str, str, str],
    "puzzles": [str, str, int, int, str],
}


class Contents(NamedTuple):
    """The rows that were read from a file, by table."""

    format: int  # 0 if it has none
    rows: dict[str, list[Row]]
    sizes: dict[str, int]  # how many rows each table should have, where the file still tells


def read_whole(database: Database) -> Contents:
    """Return all that a sound file holds. Raises DamagedError or NewerFormatError."""
    check(database)
    number = format_of(database)
    if number == FORMAT:
        rows = {table: select(database, table) for table in TABLES}
    else:
        tables = (*_OLD_TABLES, "reviewed", "mistakes") if number else ()
        if set(tables) - {name for (name,) in database.execute("SELECT name FROM sqlite_master")}:
            raise DamagedError
        rows = {table: database.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
    return Contents(number, rows, {table: len(found) for table, found in rows.items()})


def read_file(path: Path) -> Contents:
    """Return what can be read of a file that may be damaged. Raises NewerFormatError or OSError."""
    if not path.exists():
        return Contents(0, {}, {})
    with suppress(DamagedError), connected(path) as database:
        database.execute("BEGIN")
        return read_whole(database)
    loose = list(dict.fromkeys(loose_rows(path.read_bytes())))
    rows = {
        table: [row[:-1] for row in loose if row[-1] == checksum(table, row[:-1])]
        for table in TABLES
    }
    sizes = _sizes(path)
    if any(rows.values()):
        if ("games", len(rows["games"])) in loose:  # SQLite's count of the numbers it has given out
            sizes["games"] = len(rows["games"])
        return Contents(FORMAT, rows, sizes)
    rows = {
        table: [row for row in loose if len(row) == len(types) and all(map(isinstance, row, types))]
        for table, types in _OLD_TABLES.items()
    }
    return Contents(int(any(rows.values())), rows, sizes)


def _sizes(path: Path) -> dict[str, int]:
    """Count each table's rows in the table and in its indexes, since one of them is often whole."""
    sizes: dict[str, int] = {}
    with suppress(DamagedError, sqlite3.Error), connected(path) as database:
        database.execute("PRAGMA writable_schema = ON")  # or a file that is cut short is refused
        query = """SELECT tbl_name, type, name FROM sqlite_master
            WHERE coalesce(sql, '') NOT LIKE '%WHERE%'"""  # a partial index lacks some rows
        for table, kind, name in database.execute(query).fetchall():
            way = f"INDEXED BY {name}" if kind == "index" else "NOT INDEXED"
            with suppress(sqlite3.DatabaseError):
                counting = f"SELECT count(DISTINCT +rowid) FROM {table} {way}"
                sizes[table] = max(database.execute(counting).fetchone()[0], sizes.get(table, 0))
    return {table: sizes[table] for table in TABLES if table in sizes}


def restore(database: Database, damaged: Contents, backup: Contents) -> None:
    """Fill a new database with a damaged file's rows, and with the backup's for those it lacks."""
    for table in TABLES:
        found = damaged.rows.get(table, []) if damaged.format == FORMAT else []
        is_whole = len(found) == damaged.sizes.get(table)
        # The file's own rows come last, because they are newer and so must replace the backup's.
        for row in [*([] if is_whole else backup.rows.get(table, [])), *found]:
            put(database, table, *row)
    database.execute("DELETE FROM reviewed")  # so that Practice finds any lost mistakes again
    for table in REVIEW_TABLES:
        database.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT number FROM games)")


def back_up(database: Database, path: Path) -> None:
    """Copy the database to `path`. If it is damaged, raise DamagedError and leave the old copy."""
    with connected(":memory:") as copy:
        database.backup(copy)
        database.rollback()  # other windows need not wait while the copy is checked
        check(copy)
        try:
            with connected(path) as backup:
                copy.backup(backup)
        except DamagedError:  # it is the old backup that is damaged
            path.unlink()
            with connected(path) as backup:
                copy.backup(backup)
