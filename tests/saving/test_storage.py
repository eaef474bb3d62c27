"""When things are written: never on the caller's thread, and in spite of failures and locks."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import platformdirs
import pytest
from filelock import FileLock

from support.games import X_WINS
from support.saved_window import SavedWindow, files
from tateti.saving import files as writing
from tateti.saving import storage
from tateti.saving.storage import Storage, home_folder


def wins(home):
    return Storage(home).load().scores["classic/two-players"]["X"]


def woken(window):
    event = threading.Event()
    window.storage.wake = event.set
    return event


@pytest.fixture
def lock(home):
    home.mkdir()
    with FileLock(home / "tateti.lock") as held:
        yield held


def test_a_change_is_written_unasked_and_by_another_thread(home, monkeypatch):
    writers, written = [], threading.Event()
    monkeypatch.setattr(
        os, "fsync", lambda _: (writers.append(threading.get_ident()), written.set())
    )
    with SavedWindow(home) as window:
        window.plays("a1")
        assert written.wait(20)
    assert threading.get_ident() not in writers


def test_while_writing_fails_the_old_file_stays_and_afterwards_nothing_is_lost(home, monkeypatch):
    def disk_full(_):
        raise OSError

    with SavedWindow(home) as window:
        window.plays(X_WINS)
    before = files(home)
    with monkeypatch.context() as failing, window:
        failing.setattr(os, "fsync", disk_full)
        told = woken(window)
        window.plays(X_WINS)
        assert told.wait(20)
    assert files(home) == before
    with window:
        window.plays(X_WINS)
    assert wins(home) == 3
    assert ["cannot write" in notice for notice in window.notices] == [True]


def test_an_unwritable_folder_is_mentioned_once(home):
    home.write_text("a file, where the folder should be")
    with SavedWindow(home / "inside") as window:
        window.plays(X_WINS)
    assert window.score == {"X": 1}
    assert ["cannot write" in notice for notice in window.notices] == [True]


def test_a_held_lock_delays_the_save_and_is_mentioned(home, lock, monkeypatch):
    monkeypatch.setattr(storage, "LOCK_PATIENCE", 0)
    with SavedWindow(home) as window:
        told = woken(window)
        window.plays(X_WINS)
        assert told.wait(20)
        assert files(home) == {}
        lock.release()
    assert wins(home) == 1
    assert ["Another Tateti" in notice for notice in window.notices] == [True]


def test_neither_the_start_nor_the_exit_waits_for_a_held_lock(home, lock, monkeypatch):
    (home / ".tateti.json.0123456789ab").write_bytes(b"the other window's")
    monkeypatch.setattr(storage, "LOCK_PATIENCE", 600)
    with monkeypatch.context() as hurried, SavedWindow(home) as window:
        hurried.setattr(storage, "EXIT_PATIENCE", 0)
        window.plays(X_WINS)
    assert list(files(home).values()) == [b"the other window's"]
    assert window.notices == []
    lock.release()
    window.storage.close()


HALF_WAY = """
import os, sys
from pathlib import Path
from tateti.game.changes import SettingsChanged
from tateti.saving.storage import Storage
os.fsync = lambda _: print(os.getpid(), flush=True) or sys.stdin.read()
Storage(Path(sys.argv[1])).save(SettingsChanged({"mute": True}))
sys.stdin.read()
"""


def test_a_process_killed_half_way_through_a_write_holds_nobody_up(home):
    with SavedWindow(home) as window:
        window.plays(X_WINS)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HALF_WAY, home], **pipes) as other:
        os.kill(int(other.stdout.readline()), 9)
    assert len(files(home)) == 2
    with SavedWindow(home) as window:
        window.plays(X_WINS)
    assert wins(home) == 2
    assert list(files(home)) == ["tateti.json"]
    assert window.notices == []


def test_a_file_that_is_briefly_open_elsewhere_is_replaced_at_a_later_try(tmp_path, monkeypatch):
    replace, refusals = os.replace, [PermissionError] * 2

    def as_on_windows(draft, path):
        if refusals:
            raise refusals.pop()
        replace(draft, path)

    monkeypatch.setattr(os, "replace", as_on_windows)
    monkeypatch.setattr(writing, "RETRY_PAUSES", (0, 0))
    writing.write_atomically(tmp_path / "a", b"new")
    assert files(tmp_path) == {"a": b"new"}


def test_the_folder_is_the_systems_unless_another_is_named(monkeypatch, home):
    assert home_folder() == home
    monkeypatch.setenv("TATETI_HOME", "")
    assert home_folder() == Path(platformdirs.user_data_dir("tateti", appauthor=False))
