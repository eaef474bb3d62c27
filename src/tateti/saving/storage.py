"""Saves each change from a thread, so that play never waits for the disk.

Whatever goes wrong, the game goes on: the player is told, and the change is kept in memory and
tried again. The settings and the library of games are two files, and each has its own queue, so
that trouble with one does not hold up the other.
"""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import platformdirs

from tateti.errors import quoted
from tateti.game.changes import Change, GameChanged, SavedData
from tateti.game.game import SavedGame
from tateti.saving import files
from tateti.saving.folder import Folder, UnreadableError
from tateti.saving.library import LIBRARY_CHANGES, Library
from tateti.saving.save_format import DamagedError, NewerFormatError
from tateti.text.language import Sentence

T = TypeVar("T")

# In seconds.
LOCK_PATIENCE = 3.0  # how long to wait for another window, before the player is told
RETRY_PAUSE = 2.0
EXIT_PATIENCE = 2.0

_NEWER = ("newer", "games_newer")  # the failures that no later try can mend


def home_folder() -> Path:
    """Return the folder of saved things: the one that TATETI_HOME names, or the system's."""
    if home := os.environ.get("TATETI_HOME"):
        return Path(os.path.expanduser(home))  # Path.expanduser would raise for an unknown user
    return platformdirs.user_data_path("tateti", appauthor=False)


class WriteQueue:
    """The changes that wait to be written to one file, and the thread that writes them."""

    def __init__(
        self, write: Callable[[list[Change]], str | None], report: Callable[[str | None], None]
    ) -> None:
        """`write` returns None, or the reason why it failed. `report` is told each such answer."""
        self.failure: str | None = None  # why the last write failed, if it did
        self._write = write
        self._report = report
        self._turn = threading.Condition()  # it guards the next three
        self._pending: list[Change] = []
        self._thread: threading.Thread | None = None
        self._closing = False

    @property
    def is_idle(self) -> bool:
        return self._thread is None

    def put(self, change: Change) -> None:
        """Return at once. The change is kept until it has been written."""
        with self._turn:
            self._pending.append(change)
            if not self._thread:
                self._closing = False
                self._thread = threading.Thread(target=self._run, name="saving", daemon=True)
                self._thread.start()

    def wait(self) -> None:
        """Wait until all has been written or a write has failed, but not for long."""
        with self._turn:
            self._turn.wait_for(lambda: self.is_idle or self.failure, EXIT_PATIENCE)

    def close(self) -> None:
        """Have one last try at whatever is pending, and wait for it, but not for long."""
        with self._turn:
            self._closing = True
            self._turn.notify_all()
            self._turn.wait_for(lambda: self.is_idle, EXIT_PATIENCE)

    def _run(self) -> None:
        while True:
            with self._turn:
                changes, is_last_try = self._pending[:], self._closing
            self.failure = self._write(changes)
            self._report(self.failure)
            with self._turn:
                self._turn.notify_all()
                if self.failure is None:
                    del self._pending[: len(changes)]
                elif self.failure in _NEWER:
                    self._pending.clear()
                elif not is_last_try:
                    self._turn.wait_for(lambda: self._closing, RETRY_PAUSE)
                    continue
                if self.failure or not self._pending:
                    self._thread = None
                    return


class Storage:
    """The saved folder as one run of Tateti uses it. None of its methods raises an error."""

    def __init__(self, folder: Path) -> None:
        self.problems: list[Sentence] = []  # for the player; whoever shows one removes it
        self.wake: Callable[[], None] = lambda: None  # called, on any thread, when there is news
        self._folder = Folder(folder, self._report)
        self._library = Library(folder)
        self._folder_name = quoted(str(folder), limit=100)
        self._settings_queue = WriteQueue(self._write_settings, self._after_writing)
        self._library_queue = WriteQueue(self._write_library, self._after_writing)
        self._told: list[Sentence] = []
        self._was_failing = False
        self._loaded_well = False
        self._last_game: SavedGame | None = None

    def load(self) -> SavedData:
        """Read the settings, and change nothing. `guard` deals with a bad file later."""
        with suppress(DamagedError, NewerFormatError, UnreadableError):
            saved = self._folder.read()
            self._loaded_well, self._last_game = True, saved.game
            return saved
        return SavedData()

    def guard(self) -> None:
        """Put the folder in order at the start, once the player can be told. It never waits.

        A damaged file is set aside, and the drafts that a killed run left are removed.
        """
        if self._settings_queue.is_idle and (not self._loaded_well or self._folder.leftovers()):
            failure = self._write_settings([], patience=0)
            if failure and failure != "busy":  # if it is busy, another window is seeing to it
                self._report(failure)
        # The library lacks the last game if an earlier release saved it, or if a kill came between
        # the writes of the two files.
        if game := self._last_game:
            self._library_queue.put(GameChanged(game, game, by_person=True))

    def save(self, change: Change) -> None:
        """Have a change written. This returns at once."""
        self._settings_queue.put(change)
        if isinstance(change, LIBRARY_CHANGES):
            self._library_queue.put(change)

    def ask_library(self, question: Callable[[Library], T], otherwise: T, wait: bool = True) -> T:
        """Return `question(library)`. If the library cannot be read, say why and give `otherwise`.

        It first waits for this run's own writes, so on the drawing thread, give `wait=False`.
        """
        if wait:
            self._library_queue.wait()
        try:
            return self._with_library(question)
        except NewerFormatError:
            self._report("games_newer")
        except (DamagedError, OSError):
            self._report("games_unreadable")
        return otherwise

    @property
    def failure(self) -> Sentence | None:
        """Why changes are not being saved at the moment, or None while all is well."""
        reason = self._settings_queue.failure or self._library_queue.failure
        if reason is None:
            return None
        return Sentence(f"not_saved.{reason.removeprefix('games_')}", {"folder": self._folder_name})

    def close(self) -> None:
        """Wait for whatever is pending, but not for long."""
        self.wake = lambda: None  # the window has gone
        self._library_queue.close()
        self._settings_queue.close()

    def _write_settings(self, changes: list[Change], patience: float | None = None) -> str | None:
        """Apply the changes to `tateti.json`. If that fails, return the reason."""
        try:
            with suppress(DamagedError):
                self._folder.read()  # a folder that is not ours to change gets no lock file either
            with self._folder.lock(LOCK_PATIENCE if patience is None else patience):
                self._folder.update(changes)
        except NewerFormatError:
            return "newer"
        except UnreadableError:
            return "unreadable"
        except TimeoutError:
            return "busy"
        except OSError:
            return "unwritable"
        return None

    def _write_library(self, changes: list[Change]) -> str | None:
        """Apply the changes to the library. If that fails, return the reason."""
        try:
            self._with_library(lambda library: library.update(changes))
        except NewerFormatError:
            return "games_newer"
        except TimeoutError:
            return "busy"
        except (DamagedError, OSError):
            return "unwritable"
        return None

    def _with_library(self, use: Callable[[Library], T]) -> T:
        """Return `use(library)`. If the file is damaged, set it aside and use a new one."""
        path = self._library.path
        file_before = files.identity(path)
        try:
            return use(self._library)
        except DamagedError:
            with self._folder.lock(LOCK_PATIENCE):
                if files.identity(path) == file_before:  # or another window has just replaced it
                    self._report("games_damaged", file=files.set_aside(path).name)
            return use(self._library)

    def _after_writing(self, failure: str | None) -> None:
        if failure:
            self._report(failure)
        if self._was_failing != bool(self.failure):
            self._was_failing = bool(self.failure)
            self.wake()

    def _report(self, reason: str, **details: str) -> None:
        """Tell the player of a problem, unless they have been told already."""
        problem = Sentence(f"storage.{reason}", {"folder": self._folder_name, **details})
        if problem not in self._told:
            self._told.append(problem)
            self.problems.append(problem)
            self.wake()
