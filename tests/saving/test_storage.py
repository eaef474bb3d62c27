"""When things are written: never on the caller's thread, and in spite of failures and locks."""

import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import platformdirs
import pytest

from support.games import X_WINS
from support.saved_window import SavedWindow, lines, score_of
from tateti.saving import database, storage
from tateti.saving.storage import Storage, home_folder


def fails(window, moves):
    """Play, and return once the storage has found that it cannot write."""
    window.plays(moves).storage.reload([])
    return window.storage.failure


def test_a_change_is_written_by_another_thread(home):
    assert Storage(home).write_and_wait(lambda _: threading.get_ident()) != threading.get_ident()


def test_while_writing_fails_that_is_said_once_and_afterwards_nothing_is_lost(home, monkeypatch):
    monkeypatch.setattr(storage, "RETRY_PAUSE", 0.01)
    home.write_text("a file, where the folder should be")
    with SavedWindow(home) as window:
        assert fails(window, X_WINS)
        assert fails(window, X_WINS)
        assert window.score == {"X": 2}
        assert window.storage.reload([]) is None
        home.unlink()
        window.storage.finish()
    assert not window.storage.failure
    assert score_of(home) == {"X": 2}
    assert ["cannot write" in notice for notice in window.notices] == [True]


def test_closing_does_not_wait_for_a_folder_that_cannot_be_written(home):
    home.write_text("a file, where the folder should be")
    with SavedWindow(home) as window:
        window.plays(X_WINS)
    assert window.storage.failure


def test_closing_waits_for_as_long_as_another_process_writes(home, monkeypatch):
    with SavedWindow(home) as window:
        window.plays("b2")
    monkeypatch.setattr(database, "LOCK_PATIENCE", 0.01)
    closer = threading.Thread(target=window.storage.close)
    with database.connected(home / "games.sqlite") as other, database.transaction(other):
        assert fails(window, X_WINS)
        closer.start()
        assert not window.storage.finish(0.05)
        assert closer.is_alive()
        monkeypatch.setattr(database, "LOCK_PATIENCE", 60)
    closer.join()
    assert lines(home) == ["b2", X_WINS]
    assert ["Another Tateti" in notice for notice in window.notices] == [True]


def test_what_a_run_starts_with_does_not_grow_with_the_library(home):
    def size_after(games):
        with SavedWindow(home) as window:
            for _ in range(games):
                window.plays(X_WINS)
        return sum(map(len, Storage(home).load().rows.values()))

    assert size_after(2) == size_after(2)
    assert score_of(home) == {"X": 4}


def test_a_newer_file_is_left_alone(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "games.sqlite")) as newer:
        newer.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    content = (home / "games.sqlite").read_bytes()
    with SavedWindow(home) as window:
        assert window.plays("b2").kept == []
    assert ["newer" in notice for notice in window.notices] == [True]
    assert {path.name: path.read_bytes() for path in home.iterdir()} == {"games.sqlite": content}


HALF_WAY = """
import os, sys
from tateti.saving.database import connected
with connected(sys.argv[1]) as database:
    database.execute("PRAGMA cache_size = 1")
    database.execute("BEGIN")
    database.execute("UPDATE games SET game = zeroblob(100000)")
    print(os.getpid(), flush=True)
    sys.stdin.read()
"""


def test_a_kill_in_the_middle_of_a_write_leaves_the_games_as_they_were(home):
    with SavedWindow(home) as window:
        window.plays(X_WINS)
    command = [sys.executable, "-c", HALF_WAY, home / "games.sqlite"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        os.kill(int(other.stdout.readline()), 9)
    assert (home / "games.sqlite-journal").exists()
    assert SavedWindow(home).notices == []
    assert lines(home) == [X_WINS]


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_a_link_stays_a_link(home, tmp_path, content):
    home.mkdir()
    (tmp_path / "games.sqlite").write_bytes(content)
    try:
        (home / "games.sqlite").symlink_to(tmp_path / "games.sqlite")
        (home / "games.sqlite").readlink()
    except OSError:
        pytest.skip("this user may not make links")
    with SavedWindow(home) as window:
        window.plays("b2")
    assert (home / "games.sqlite").is_symlink()
    assert lines(tmp_path) == ["b2"]


def test_the_folder_is_the_systems_unless_another_is_named(monkeypatch, home):
    assert home_folder() == home
    monkeypatch.setenv("TATETI_HOME", "")
    assert home_folder() == Path(platformdirs.user_data_dir("tateti", appauthor=False))
