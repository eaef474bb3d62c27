"""The saved folder as one run uses it: each change is one transaction, on a thread of its own.

Whatever goes wrong, the game goes on: the player is told, and the change waits and is tried again.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TypeVar

import platformdirs

from tateti.errors import printable, quoted
from tateti.saving.database import DamagedError, Database, NewerFormatError
from tateti.saving.rescue import back_up
from tateti.saving.saved_file import BACKUP, SavedFile
from tateti.saving.state import Change, SavedData, read_saved
from tateti.saving.symbol_files import with_pictures, write_with_pictures
from tateti.text.language import Sentence

T = TypeVar("T")

RETRY_PAUSE = 2.0  # in seconds
BACKUP_PAUSE = 600.0  # the seconds for which changes may go on without a backup
_PASSING = ("busy", "unwritable")  # the failures after which a change is tried again


def home_folder() -> Path:
    """Return the folder of saved things: the one that TATETI_HOME names, or the system's."""
    if home := os.environ.get("TATETI_HOME"):
        return Path(os.path.expanduser(home))  # Path.expanduser would raise for an unknown user
    return platformdirs.user_data_path("tateti", appauthor=False)


class Storage:
    """Writes changes and answers questions. Trouble with the file only becomes a notice."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file = SavedFile(folder, self._report)
        self.problems: list[Sentence] = []  # for the player; whoever shows one removes it
        self.wake: Callable[[], None] = lambda: None  # called, on any thread, when there is news
        self._told: list[Sentence] = []
        self._turn = threading.Condition()  # it guards the rest
        self._pending: deque[Callable[[], object]] = deque()  # a thread writes while there are any
        self._failure: str | None = None  # why the last try at a write failed, if it did
        self._changed_at: float | None = None  # the time of the first change that the backup lacks
        self._promised = 0  # how much other work must end before the run does
        self._has_given_up = False

    # ---- Reading --------------------------------------------------------------------------------

    def load(self) -> SavedData:
        """Return what a run starts with. An earlier format is imported, and damage is mended."""
        saved = self.ask(read_saved, SavedData())
        loaded = with_pictures(self.folder, saved)
        if loaded.settings.symbols != saved.settings.symbols:
            self._report("symbol_lost")
        return loaded

    def reload(self, game_ids: Sequence[str]) -> SavedData | None:
        """Return what is saved now, or None if that lacks some of this run's changes."""
        if not self._catch_up():
            return None
        saved = self.ask(partial(read_saved, game_ids=game_ids), None)
        return saved and with_pictures(self.folder, saved)

    def ask(self, question: Callable[[Database], T], otherwise: T) -> T:
        """Return `question(database)`. If the file cannot be read, say why and give `otherwise`.

        It first waits for this run's own writes, so call it off the drawing thread.
        """
        self._catch_up()
        try:
            return self.file.use(question)
        except NewerFormatError:
            self._report("newer")
        except (DamagedError, OSError):
            self._report("unreadable")
        return otherwise

    def _catch_up(self) -> bool:
        """Wait until the pending changes are written or held up, and say if all are written."""
        with self._turn:
            self._turn.wait_for(lambda: not self._pending or self._failure in _PASSING)
            return not self._pending

    def guard(self) -> None:
        """Check the whole file, and then either mend it or back it up. This takes a moment."""
        if self.file.exists:
            with suppress(NewerFormatError, DamagedError, OSError):  # `ask` and `write` tell these
                self.file.use(partial(back_up, path=self.folder / BACKUP))

    def guard_in_background(self) -> None:
        """Have `guard` done on another thread. The run does not end before it has been."""
        self._changed_at = None
        threading.Thread(target=self.promised(self.guard), name="backup", daemon=True).start()

    # ---- Writing --------------------------------------------------------------------------------

    def save(self, change: Change) -> None:
        """Have a change written, with its pictures. This returns at once."""
        self.write(partial(write_with_pictures, self.folder, change))

    def write(self, work: Callable[[Database], object]) -> None:
        """Have `work(database)` done as one transaction. This returns at once."""
        self._queue(partial(self.file.use, work, writes=True))

    def write_and_wait(self, work: Callable[[Database], T]) -> T | None:
        """Do as `write` does, and return the work's result, or None if it cannot be written now."""
        results: list[T] = []

        def write() -> None:
            results.append(self.file.use(work, writes=True))

        self._queue(write)
        with self._turn:
            self._turn.wait_for(lambda: write not in self._pending or self._is_stuck)
        return results[0] if results else None

    def _queue(self, write: Callable[[], object]) -> None:
        with self._turn:
            self._pending.append(write)
            if len(self._pending) == 1:
                threading.Thread(target=self._write_all, name="saving", daemon=True).start()

    def _write_all(self) -> None:
        """Write the pending changes in order. One that the system refuses is tried again."""
        while not self._has_given_up:
            failure = self._try(self._pending[0])
            with self._turn:
                is_news, self._failure = failure != self._failure, failure
                if is_news:
                    self.wake()
                self._turn.notify_all()
                if failure in _PASSING:
                    self._turn.wait(RETRY_PAUSE if failure == "unwritable" else 0)
                    continue
                self._pending.popleft()
                self._changed_at = self._changed_at or monotonic()
                if monotonic() > self._changed_at + BACKUP_PAUSE:
                    self.guard_in_background()
                if not self._pending:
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
    def _is_stuck(self) -> bool:
        """Whether the pending changes may never be written. Waiting for a lock does not count."""
        return self._failure == "unwritable" or self._has_given_up

    @property
    def failure(self) -> Sentence | None:
        """Why changes are not being saved at the moment, or None while all is well."""
        reason = self._failure
        return self._sentence(f"not_saved.{reason}") if reason else None

    # ---- Ending the run -------------------------------------------------------------------------

    def promised(self, work: Callable[[], T]) -> Callable[[], T]:
        """Wrap `work` so that `finish` and `close` wait until some thread has called it once."""

        def keep_promise() -> T:
            try:
                return work()
            finally:
                with self._turn:
                    self._promised -= 1
                    self._turn.notify_all()

        with self._turn:
            self._promised += 1
        return keep_promise

    def _is_idle(self) -> bool:
        return self._has_given_up or not (self._pending or self._promised)

    def finish(self, seconds: float | None = None) -> bool:
        """Wait about so long for all to be written and backed up, and say whether it has been."""
        with self._turn:
            is_idle = self._turn.wait_for(self._is_idle, seconds)
            if not (is_idle and self._changed_at) or self._has_given_up:
                return is_idle
            self.guard_in_background()
            return self._turn.wait_for(self._is_idle, seconds)

    def give_up(self) -> None:
        """Leave the pending changes unwritten, and wait for nothing from now on."""
        with self._turn:
            self._has_given_up = True
            self._turn.notify_all()

    def close(self) -> None:
        """Wait for all to be written and backed up, unless the folder cannot be written."""
        with self._turn:
            self._turn.wait_for(lambda: self._is_idle() or self._is_stuck)
            if self._is_stuck:
                self.give_up()
        self.finish()

    # ---- Telling the player ---------------------------------------------------------------------

    def _sentence(self, key: str, **details: object) -> Sentence:
        return Sentence(key, {"folder": quoted(str(self.folder), limit=100), **details})

    def _report(self, reason: str, **details: object) -> str:
        """Tell the player of a problem, unless they have been told already. Return the reason."""
        problem = self._sentence(f"storage.{reason}", **details)
        if problem not in self._told:
            self._told.append(problem)
            self.problems.append(problem)
            self.wake()
        return reason
