"""Opens the database of a folder, and first fills it from an earlier format or a damaged file.

Filling happens in the transaction that makes the tables, so after a kill it simply begins again. A
damaged file waits under the name RESCUING until it has been carried over.
"""

import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from tateti.errors import printable
from tateti.saving import importing, rescue
from tateti.saving.database import (
    FORMAT,
    REVIEW_TABLES,
    TABLES,
    DamagedError,
    Database,
    connected,
    create_tables,
    format_of,
    in_memory,
    select,
    transaction,
)
from tateti.saving.symbol_files import write_to_disk

T = TypeVar("T")

LIBRARY = "games.sqlite"
BACKUP = "games-backup.sqlite"
RESCUING = "games-rescuing.sqlite"
OLD_LIBRARY = "games-format-1.sqlite"
OLD_SAVE = "tateti.json"

_Notices = dict[str, Mapping[str, object]]  # the details of each, by its key under [storage]


class SavedFile:
    """A folder's database. Each use opens it anew, so any thread may use it or set it aside."""

    def __init__(self, folder: Path, report: Callable[..., object]) -> None:
        """`report(key, **details)` tells the player what an import or a rescue has found."""
        self.lost_games = False  # whether one of those found that games may have been lost
        self._folder, self._report = folder, report
        self._path, self._rescuing = folder / LIBRARY, folder / RESCUING

    @property
    def exists(self) -> bool:
        """Whether there is a database, or anything to make one from."""
        names = LIBRARY, OLD_SAVE, BACKUP, RESCUING
        return any(os.path.isfile(self._folder / name) for name in names)

    def use(self, work: Callable[[Database], T], writes: bool = False) -> T:
        """Return `work(database)`. If the file is damaged, rescue it and use the new one."""
        if not (writes or self.exists):
            return work(in_memory())  # reading never makes the file
        file = Path(os.path.realpath(self._path))
        identity = file.stat().st_ino if os.path.isfile(file) else None
        try:
            return self._open_for(work, writes)
        except DamagedError:
            with suppress(FileNotFoundError):  # another window may be rescuing it, or have done so
                if not self._rescuing.exists() and file.stat().st_ino == identity:
                    move = shutil.move if self._path.is_symlink() else os.rename  # to another disk
                    move(file, self._rescuing)
            return self._open_for(work, writes)

    def _open_for(self, work: Callable[[Database], T], writes: bool) -> T:
        self._folder.mkdir(parents=True, exist_ok=True)
        with connected(self._path) as database:
            if self._rescuing.exists() or format_of(database) != FORMAT:
                self._bring_up_to_date(database)
            if writes:
                with transaction(database):
                    return work(database)
            database.execute("BEGIN")  # so that all its queries see the same moment
            format_of(database)
            return work(database)

    def _bring_up_to_date(self, database: Database) -> None:
        """Give the database the present format, unless another window just has."""
        names = (self._folder / f"games-damaged-{number}.sqlite" for number in count(1))
        aside = next(name for name in names if not name.exists())
        # Closing a file frees its locks, so it must be read before the transaction begins.
        old_bytes = self._path.read_bytes() if format_of(database) == 1 else b""
        with transaction(database):
            if format_of(database) == FORMAT:
                notices: _Notices = {}
            elif old_bytes:
                notices = self._migrate(database, old_bytes)
            else:
                create_tables(database)
                has_had_one = self._rescuing.exists() or (self._folder / BACKUP).exists()
                notices = self._rescue(database, aside) if has_had_one else self._import(database)
        with suppress(OSError):  # there is none, or on Windows another window has it open for now
            self._rescuing.rename(aside)
        for key, details in notices.items():
            self._report(key, **details)

    def _migrate(self, database: Database, old_bytes: bytes) -> _Notices:
        """Turn a library of format 1 into the present one, after keeping a copy of it as it was."""
        old = rescue.read_whole(database)
        write_to_disk(self._folder / OLD_LIBRARY, old_bytes)
        for table in old.rows:
            database.execute(f"DROP TABLE {table}")
        create_tables(database)
        lost = old.sizes["games"] - importing.import_library(database, old.rows)
        notices = self._import(database)
        if lost:
            self.lost_games, notices["not_imported"] = True, {"lost": lost, "file": OLD_LIBRARY}
        return notices

    def _import(self, database: Database) -> _Notices:
        """Import any `tateti.json`, which is left as it is."""
        file = self._folder / OLD_SAVE
        try:
            bad = importing.OldSave(database, file.read_bytes()).write() if file.is_file() else []
        except DamagedError:
            return {"old_unreadable": {"file": OLD_SAVE}}
        names = ", ".join(printable(name[:40]) for name in bad[:3]) + ("…" if bad[3:] else "")
        return {"bad_fields": {"fields": names}} if bad else {}

    def _rescue(self, database: Database, aside: Path) -> _Notices:
        """Carry over the damaged file, which will be kept as `aside`, and then the backup."""
        damaged, backup = map(rescue.read_file, (self._rescuing, self._folder / BACKUP))
        notices: _Notices = {}
        if FORMAT in (damaged.format, backup.format):
            rescue.restore(database, damaged, backup)
        else:
            importing.import_library(database, damaged.rows)
            notices = self._import(database)
        kept = {table: len(select(database, table)) for table in TABLES}
        lost = {table: max(size - kept[table], 0) for table, size in damaged.sizes.items()}
        self.lost_games |= lost.get("games") != 0
        if not self._rescuing.exists():
            return notices | {"restored": {"games": kept["games"]}}
        details = {"games": kept["games"], "lost": lost.get("games"), "file": aside.name}
        notices["rescued" if "games" in lost else "rescued_some"] = details
        if backup.format and (more := kept["games"] - len(damaged.rows.get("games", []))) > 0:
            notices["from_backup"] = {"games": more}
        if others := sum(lost[table] for table in lost.keys() - {"games", *REVIEW_TABLES}):
            notices["others_lost"] = {"lost": others}
        return notices
