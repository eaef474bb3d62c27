"""The saved folder as one run uses it: each change is one transaction, on a thread of its own.

Whatever goes wrong, the game goes on: the player is told, and the change is kept in memory and
tried again. The file is opened anew each time, so that any thread may use it, and so that nothing
holds it open while it is set aside.
"""

import os
import shutil
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import ParamSpec, TypeVar

import platformdirs

from tateti.errors import printable, quoted
from tateti.game.changes import Change, GameDeleted, PersonRenamed, SavedData
from tateti.saving import importing, rescue, state
from tateti.saving.database import (
    FILE_NAME,
    FORMAT,
    DamagedError,
    Database,
    NewerFormatError,
    connected,
    create_tables,
    format_of,
    transaction,
)
from tateti.text.language import Sentence

P = ParamSpec("P")
T = TypeVar("T")

RETRY_PAUSE = 2.0  # in seconds
BACKUP_PAUSE = 600.0  # the seconds between backups, while there are changes


def home_folder() -> Path:
    """Return the folder of saved things: the one that TATETI_HOME names, or the system's."""
    if home := os.environ.get("TATETI_HOME"):
        return Path(os.path.expanduser(home))  # Path.expanduser would raise for an unknown user
    return platformdirs.user_data_path("tateti", appauthor=False)


class Storage:
    """Writes changes and answers questions. Trouble with the file only becomes a notice."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: list[Sentence] = []  # for the player; whoever shows one removes it
        self.wake: Callable[[], None] = lambda: None  # called, on any thread, when there is news
        self.lost_games = False  # whether this run has found that games may have been lost
        self._path = folder / FILE_NAME
        self._told: list[Sentence] = []
        self._backup_due = monotonic() + BACKUP_PAUSE
        self._turn = threading.Condition()  # it guards the rest
        self._pending: deque[Callable[[], object]] = deque()
        self._failure: str | None = None  # why the first of them could not be written, if so
        self._dropped: str | None = None  # why a change was given up, if one was
        self._is_writing = self._needs_backup = self._gives_up = False
        self._waits = True
        self._promised = 0  # how much work on other threads must end before the run does

    # ---- Reading --------------------------------------------------------------------------------

    def load(self) -> SavedData:
        """Return what a run starts with. An earlier format is imported, and damage is mended."""
        saved = self.ask(state.read_saved, SavedData())
        loaded = state.with_pictures(saved, self.folder)
        kept = [symbol.name for symbol in loaded.settings.symbols]
        if any(symbol.name not in kept for symbol in saved.settings.symbols):
            self._report("symbol_lost")
        return loaded

    @property
    def has_file(self) -> bool:
        """Whether anything has been saved yet."""
        return os.path.isfile(self._path)

    def reload(self, game_ids: tuple[str, ...] = ()) -> SavedData | None:
        """Return what is saved now, or None if that lacks some of this run's changes."""
        saved = self.ask(state.read_saved, None)
        return None if self.failure or not saved else state.with_pictures(saved, self.folder)

    def ask(self, question: Callable[[Database], T], otherwise: T) -> T:
        """Return `question(database)`. If the file cannot be read, say why and give `otherwise`.

        It first waits for this run's own writes, so call it off the drawing thread.
        """
        with self._turn:
            self._turn.wait_for(lambda: not self._pending or self._failure)
        try:
            return self._use(question, writes=False)
        except NewerFormatError:
            self._report("newer")
        except (DamagedError, OSError):
            self._report("unreadable")
        return otherwise

    def guard(self) -> None:
        """Check the whole file, and then either mend it or back it up. This takes a moment."""
        if importing.has_saved_data(self._path):
            with suppress(NewerFormatError, DamagedError, OSError):  # `ask` and `write` tell these
                self._use(partial(rescue.back_up, path=self.folder / importing.BACKUP), False)

    def guard_in_background(self) -> None:
        self._backup_due, self._needs_backup = monotonic() + BACKUP_PAUSE, False
        threading.Thread(target=self.promised(self.guard), name="backup", daemon=True).start()

    # ---- Writing --------------------------------------------------------------------------------

    def save(self, change: Change) -> None:
        """Have a change written. This returns at once."""
        with self._turn:
            self.write(partial(state.apply_change, change=change, folder=self.folder))
            if isinstance(change, GameDeleted | PersonRenamed):
                self._backup_due = 0  # or a rescue could bring back what was deleted

    def write(self, work: Callable[[Database], object]) -> None:
        """Have `work(database)` done as one transaction. This returns at once."""
        self._queue(partial(self._use, work, writes=True))

    def write_and_wait(self, work: Callable[[Database], T]) -> T | None:
        """Do as `write` does, and return the work's result, or None if it cannot be written now."""
        results: list[T] = []

        def write() -> None:
            results.append(self._use(work, writes=True))

        self._queue(write)
        with self._turn:
            self._turn.wait_for(lambda: write not in self._pending or self._failure == "unwritable")
        return results[0] if results else None

    def _queue(self, write: Callable[[], object]) -> None:
        with self._turn:
            self._pending.append(write)
            self._needs_backup = True
            if not self._is_writing:
                self._is_writing = True
                threading.Thread(target=self._write_all, name="saving", daemon=True).start()

    def _write_all(self) -> None:
        """Write the pending changes in order. One that the system refuses is tried again."""
        while True:
            is_last_try, was_failing = self._gives_up, self.failure
            reason = self._try(self._pending[0])
            with self._turn:
                self._failure = reason if reason in ("busy", "unwritable") else None
                if not self._failure:
                    self._pending.popleft()
                    self._dropped = reason or self._dropped
                self._turn.notify_all()
                if self.failure != was_failing:
                    self.wake()
                if reason == "unwritable" and not is_last_try:
                    self._turn.wait_for(lambda: self._gives_up, RETRY_PAUSE)
                elif reason == "unwritable" or not self._pending:
                    if not reason and monotonic() >= self._backup_due:
                        self.guard_in_background()
                    self._is_writing = False
                    return

    def _try(self, write: Callable[[], object]) -> str | None:
        """Do one write. If it fails, tell the player, and return the reason."""
        try:
            write()
        except NewerFormatError:
            return self._report("newer")
        except TimeoutError:
            return self._report("busy")
        except (DamagedError, OSError):
            return self._report("unwritable")
        except Exception as error:  # a mistake in the code, which must not stop later changes
            return self._report("error", error=printable(f"{type(error).__name__}: {error}"))
        return None

    @property
    def failure(self) -> Sentence | None:
        """Why changes are not being saved at the moment, or None while all is well."""
        reason = self._failure or self._dropped
        return Sentence(f"not_saved.{reason}", self._where) if reason else None

    # ---- Ending the run -------------------------------------------------------------------------

    def promised(self, work: Callable[P, T]) -> Callable[P, T]:
        """Return `work` for another thread to call once. The run does not end before it has."""

        def keep_promise(*arguments: P.args, **options: P.kwargs) -> T:
            try:
                return work(*arguments, **options)
            finally:
                with self._turn:
                    self._promised -= 1
                    self._turn.notify_all()

        with self._turn:
            self._promised += 1
        return keep_promise

    def finish(self, seconds: float | None = None) -> bool:
        """Wait up to so long for all to be written and backed up, and say whether it has been."""
        with self._turn:
            is_idle = self._turn.wait_for(lambda: not (self._promised or self._is_writing), seconds)
            if not (is_idle and self._needs_backup) or self._pending:
                return is_idle
            self.guard_in_background()
        return self.finish(seconds)

    def close(self, waits: bool = True) -> None:
        """Wait for all to be written, but give up if the folder refuses one more try.

        If `waits` is false, the player has chosen to lose what is pending, so nothing waits again.
        """
        self.wake = lambda: None  # the window has gone
        with self._turn:
            self._gives_up, self._waits = True, self._waits and waits
            self._turn.notify_all()
        if self._waits:
            self.finish()

    # ---- The file -------------------------------------------------------------------------------

    def _use(self, work: Callable[[Database], T], writes: bool) -> T:
        """Return `work(database)`. If the file is damaged, rescue it and use the new one."""
        file, rescuing = Path(os.path.realpath(self._path)), self.folder / importing.RESCUING
        identity = file.stat().st_ino if os.path.isfile(file) else None
        try:
            return self._open_for(work, writes)
        except DamagedError:
            with suppress(FileNotFoundError):  # another window may be rescuing it, or have done so
                if not rescuing.exists() and file.stat().st_ino == identity:
                    move = shutil.move if self._path.is_symlink() else os.rename  # to another disk
                    move(file, rescuing)
            return self._open_for(work, writes)

    def _open_for(self, work: Callable[[Database], T], writes: bool) -> T:
        if not (writes or importing.has_saved_data(self._path)):
            with connected(":memory:") as empty:  # reading never makes the file
                create_tables(empty)
                return work(empty)
        self.folder.mkdir(parents=True, exist_ok=True)
        is_rescuing = (self.folder / importing.RESCUING).exists()
        with connected(self._path) as database:
            if is_rescuing or format_of(database) != FORMAT:
                notices, is_whole = importing.bring_up_to_date(database, self._path)
                self.lost_games |= not is_whole
                for key, details in notices:
                    self._report(key.removeprefix("storage."), **details)
            if writes:
                with transaction(database):
                    return work(database)
            database.execute("BEGIN")  # so that all its queries see the same moment
            format_of(database)
            return work(database)

    @property
    def _where(self) -> dict[str, object]:
        return {"folder": quoted(str(self.folder), limit=100)}

    def _report(self, reason: str, **details: object) -> str:
        """Tell the player of a problem, unless they have been told already. Return the reason."""
        problem = Sentence(f"storage.{reason}", self._where | details)
        if problem not in self._told:
            self._told.append(problem)
            self.problems.append(problem)
            self.wake()
        return reason
