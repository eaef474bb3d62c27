"""Damage to the file costs no more than what it destroyed, and the player is told how much."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support.games import DRAWN, X_WINS, game
from support.saved_window import SavedWindow, asked, lines
from tateti.saving import library, rescue
from tateti.saving.database import TABLES, select
from tateti.saving.pages import PAGE_SIZE, loose_rows
from tateti.saving.saved_file import BACKUP
from tateti.saving.storage import Storage

SAMPLES = Path(__file__).parents[1] / "samples"
GAMES = 500


def everything(database):
    """Return every row, but for the marks that a rescue takes off so that Practice looks again."""
    return {table: set(select(database, table)) for table in TABLES if table != "reviewed"}


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A folder with 500 games, one of which fills several pages, and a row in every table."""
    folder = shutil.copytree(SAMPLES / "library-2", tmp_path_factory.mktemp("sound") / "home")
    count = GAMES - asked(folder, library.count)
    games = [game(DRAWN[: 3 * (1 + n % 9)], id=f"{n:016x}").as_saved for n in range(count)]
    games[7] = games[7]._replace(notes="{" + "long " * 3000 + "}")
    with closing(Storage(folder)) as storage:
        storage.write(lambda database: library.add(database, games))
    return folder, asked(folder, everything)


def damaged_copy(folder, target, at, new_bytes, with_backup):
    shutil.copytree(folder, target)
    if not with_backup:
        (target / BACKUP).unlink()
    with (target / "games.sqlite").open("r+b") as file:
        file.seek(at)
        file.write(new_bytes)
    storage = Storage(target)
    storage.guard()
    return storage


def told(storage, key):
    return next((dict(notice.details) for notice in storage.problems if notice.key == key), {})


@pytest.mark.parametrize("with_backup", [False, True])
def test_each_page_is_zeroed_in_turn(sound, tmp_path, sweep, with_backup):
    folder, before = sound
    data = (folder / "games.sqlite").read_bytes()
    with closing(sqlite3.connect(folder / "games.sqlite")) as database:
        roots = dict(database.execute("SELECT name, rootpage - 1 FROM sqlite_master"))
    chosen = {0, roots["games"], roots["people"], *sweep(range(len(data) // PAGE_SIZE), 1)}
    for page in chosen:
        at, target = page * PAGE_SIZE, tmp_path / str(page)
        storage = damaged_copy(folder, target, at, bytes(PAGE_SIZE), with_backup)
        after = storage.ask(everything, None)
        lost = before["games"] - after["games"]
        destroyed = data[at : at + PAGE_SIZE]
        assert after["games"] <= before["games"]
        assert all(row[5].encode() in destroyed or b"long long" in destroyed for row in lost)
        if any(destroyed):
            assert told(storage, "storage.rescued")["lost"] == len(lost)
            assert storage.file.lost_games == bool(lost)
            assert (target / "games-damaged-1.sqlite").read_bytes()[at:][:PAGE_SIZE] == bytes(
                PAGE_SIZE
            )
        if with_backup:
            assert after == before
        elif page == roots["people"]:
            assert told(storage, "storage.others_lost")["lost"] == len(before["people"])


def test_a_changed_byte_costs_no_more_than_its_page_and_never_changes_a_game(
    sound, tmp_path, sweep
):
    folder, before = sound
    data = (folder / "games.sqlite").read_bytes()
    rng = random.Random(0)
    in_a_move = data.index(b"a1 b2 c3 b1") + 1
    in_a_columns_name = data.index(b"x_person TEXT")
    headers = [page + rng.randrange(12) for page in range(PAGE_SIZE, len(data), PAGE_SIZE)]
    anywhere = [rng.randrange(100, len(data)) for _ in range(300)]
    for at in {in_a_move, in_a_columns_name, 16, *sweep(headers + anywhere, 1)}:
        storage = damaged_copy(folder, tmp_path / str(at), at, bytes([data[at] ^ 3]), False)
        after = storage.ask(everything, None)
        lost = len(before["games"] - after["games"])
        assert all(after[table] <= before[table] for table in before)
        assert lost <= (1 if at % PAGE_SIZE > 40 else 12)
        assert told(storage, "storage.rescued").get("lost", 0) == lost
        assert lost == 1 or at != in_a_move


def test_the_pages_give_every_row_that_sqlite_does(sound):
    folder, before = sound
    loose = {row[:-1] for row in loose_rows((folder / "games.sqlite").read_bytes())}
    assert all(rows and rows <= loose for rows in before.values())


def test_the_command_prints_what_is_left_and_does_not_succeed(sound, tateti, home):
    data = (sound[0] / "games.sqlite").read_bytes()
    home.mkdir()
    (home / "games.sqlite").write_bytes(data.replace(b"a1 b2 c3 b1", b"a1 b2 c3 b3", 1))
    result = tateti("games", "--json")
    assert (result.status, result.out.count("\n")) == (1, GAMES - 1)
    assert "Games kept: 499. Games lost: 1." in result.err
    again = tateti("games", "--add", home / "games-damaged-1.sqlite")
    assert again.status == 1
    assert "499 were there already" in again.out


@pytest.mark.parametrize("keeps", [0, 100, 5000, 60_000])
def test_a_file_that_is_cut_short_is_filled_in_from_the_backup(sound, home, keeps):
    shutil.copytree(sound[0], home)
    with (home / "games.sqlite").open("r+b") as file:
        file.truncate(keeps)
    assert SavedWindow(home).notices
    assert asked(home, everything) == sound[1]


def test_damage_during_a_run_loses_no_later_move_and_brings_back_no_deleted_game(home):
    with SavedWindow(home) as window:
        window.delete(window.plays("c3").game.as_saved)
        window.plays(X_WINS)
    (home / "games.sqlite").write_bytes(b"not a database" * 100)
    with window:
        window.plays("b2")
    assert "It no longer tells whether there were more" in window.notices[0]
    assert lines(home) == [X_WINS, "b2"]


def test_a_damaged_backup_is_made_again(home):
    with SavedWindow(home) as window:
        window.plays("b2")
    (home / BACKUP).write_bytes(b"not a database" * 100)
    Storage(home).guard()
    assert len(rescue.read_file(home / BACKUP).rows["games"]) == 1


def test_a_mistyped_query_is_an_error_and_leaves_the_library_as_it_was(home):
    with SavedWindow(home) as window:
        window.plays(X_WINS)
    before = (home / "games.sqlite").read_bytes()

    def mistyped(database):
        database.execute("DELETE FROM games")
        database.execute("SELECT numbre FROM games")

    with pytest.raises(sqlite3.OperationalError, match="numbre"):
        window.storage.ask(mistyped, None)
    with window:
        window.storage.write(mistyped)
    assert "no such column: numbre" in window.notices[0]
    assert window.storage.failure
    assert (home / "games.sqlite").read_bytes() == before
    assert not list(home.glob("*damaged*"))
    with window:
        window.plays("b2")
    assert lines(home) == [X_WINS, "b2"]
