"""Saves each change from a thread. Whatever goes wrong, nothing is lost and the game goes on."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tateti.errors import quoted
from tateti.game.changes import Change, SavedData
from tateti.saving.folder import Folder, UnreadableError
from tateti.saving.save_format import DamagedError, NewerFormatError
from tateti.text.language import Sentence

# In seconds.
LOCK_PATIENCE = 3.0  # before the player is told
RETRY_PAUSE = 2.0
EXIT_PATIENCE = 2.0


def home_folder() -> Path:
    if home := os.environ.get("TATETI_HOME"):
        return Path(os.path.expanduser(home))  # Path's raises on an unknown user
    home = os.environ.get("HOME", "")
    if sys.platform == "linux" and os.path.isabs(home) and "XDG_DATA_HOME" not in os.environ:
        return Path(home, ".local/share/tateti")  # as platformdirs says, which is slow to load
    import platformdirs

    return platformdirs.user_data_path("tateti", appauthor=False)


class Storage:
    def __init__(self, folder: Path) -> None:
        self.problems: list[Sentence] = []  # for the player; whoever shows one removes it
        self.wake: Callable[[], None] = lambda: None  # called, on any thread, for each problem
        self.failure: Sentence | None = None  # why the last write failed; None if it succeeded
        self._folder = Folder(folder, self._report)
        self._folder_name = quoted(str(folder), limit=100)
        self._told: list[Sentence] = []
        self._loaded_well = False
        self._turn = threading.Condition()  # guards the next three
        self._pending: list[Change] = []
        self._writer: threading.Thread | None = None
        self._closing = False

    def load(self) -> SavedData:
        """Only reads. `guard` deals with a bad file later, when the player can be told."""
        with suppress(DamagedError, NewerFormatError, UnreadableError):
            saved, self._loaded_well = self._folder.read(), True
            return saved
        return SavedData()

    def guard(self) -> None:
        """At the start: set a damaged file aside, and clear up after a kill. It never waits."""
        if not self._writer and (not self._loaded_well or self._folder.leftovers()):
            failure = self._attempt([], patience=0)
            if failure and failure != "busy":  # then another window is seeing to it
                self._report(failure)

    def save(self, change: Change) -> None:
        """Returns at once. The change is kept until it has been written."""
        with self._turn:
            self._pending.append(change)
            if not self._writer:
                self._closing = False
                self._writer = threading.Thread(target=self._write, name="saving", daemon=True)
                self._writer.start()

    def close(self) -> None:
        """Waits for what is pending, but not for long."""
        self.wake = lambda: None  # the window has gone
        with self._turn:
            self._closing, writer = True, self._writer
            self._turn.notify()
        if writer:
            writer.join(EXIT_PATIENCE)

    def _write(self) -> None:
        while True:
            with self._turn:
                changes, last_try = self._pending[:], self._closing
            if failure := self._attempt(changes, LOCK_PATIENCE):
                self._report(failure)
            self._note_failure(failure)
            with self._turn:
                if failure in (None, "newer"):
                    del self._pending[: len(changes)]
                elif not last_try:
                    self._turn.wait_for(lambda: self._closing, RETRY_PAUSE)
                    continue
                if failure == "newer":
                    self._pending.clear()
                if failure or not self._pending:
                    self._writer = None
                    return

    def _attempt(self, changes: list[Change], patience: float) -> str | None:
        """The reason, if it fails."""
        try:
            with suppress(DamagedError):
                self._folder.read()  # a folder that is not ours to change gets no lock file either
            with self._folder.lock(patience):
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

    def _note_failure(self, reason: str | None) -> None:
        """Set `failure` after a write, and wake the window if that has changed it."""
        failure = Sentence(f"not_saved.{reason}", {"folder": self._folder_name}) if reason else None
        if failure != self.failure:
            self.failure = failure
            self.wake()

    def _report(self, reason: str, **details: str) -> None:
        problem = Sentence(f"storage.{reason}", {"folder": self._folder_name, **details})
        if problem not in self._told:
            self._told.append(problem)
            self.problems.append(problem)
            self.wake()
