"""Whatever a release saved comes over whole, once, and whenever the import is interrupted."""

import json
import random
import re
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import date
from itertools import product
from pathlib import Path

import pytest

from support.saved_window import SavedWindow, asked, kept, lines, score_of
from tateti.game.game import Game, Series
from tateti.game.pgn import write_game
from tateti.game.settings import Settings, WindowState
from tateti.game.symbols import Symbol, picture_symbol
from tateti.playing.controller import GameController
from tateti.saving import people
from tateti.saving.database import TABLES, DamagedError, in_memory, select
from tateti.saving.importing import OldSave
from tateti.saving.practice import read_progress, read_review
from tateti.saving.state import read_saved

SAMPLES = Path(__file__).parents[1] / "samples"
THIRD = (SAMPLES / "format-3/tateti.json").read_bytes()


def opened(sample, home):
    window = SavedWindow(shutil.copytree(SAMPLES / sample, home))
    assert window.notices == []
    return window


def edited(*path, to):
    document = holder = json.loads(THIRD)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = to
    return json.dumps(document).encode()


def test_format_1(home):
    with opened("format-1", home) as window:
        photo, game = picture_symbol(next(home.glob("*.png")).read_bytes()), window.game
        chosen = "two-players", "hard", "three-pieces", "1", "dark", "es", True
        assert window.settings == Settings(*chosen, (Symbol("ñ"), photo), pictures=(photo,))
        assert str(game.position) == "XX./OOX/..O X"
        assert game.moves[game.played :] == ["c2c1"]
        assert window.score == {"X": 1}
        assert window.redo()  # the score held this very result already
    assert score_of(home) == {"X": 1}
    assert score_of(home, mode="computer", rules="classic", level="perfect") == {"O": 1, "draw": 1}
    assert len(kept(home)) == 1


@pytest.mark.parametrize("sample", ["format-2", "format-3", "library-2"])
def test_what_every_later_format_has(home, sample):
    window = opened(sample, home)
    settings, game = window.settings, window.game
    assert settings[:7] == ("two-players", "hard", "vanishing", "1", "dark", "es-AR", True)
    assert (settings.names, settings.first_to) == (("Ana", "Iñaki"), 3)
    assert settings.window == WindowState(800, 600, maximised=True)
    assert [symbol.emoji for symbol in settings.symbols] == ["🔴", ""]
    assert {one.png for one in settings.pictures} == {
        path.read_bytes() for path in home.glob("*.png")
    }
    assert window.preferences.person("Iñaki").symbol == settings.symbols[1]
    assert (game.names, game.series) == (("Ana", "Iñaki"), Series(3, (1, 0), streak=1))
    assert (game.played, game.moves[-1], game.redo_point) == (7, "c2", 8)
    assert score_of(home, names=("", "")) == {"X": 1}


@pytest.mark.parametrize("sample", ["format-3", "library-2"])
def test_the_library_the_people_and_practice(home, sample):
    window = opened(sample, home)
    texts = "\n".join(re.sub(r"\[Id .*\n", "", write_game(game)) for game in kept(home))
    for text in re.split(r"\n(?=\[Rules)", (SAMPLES / "format-3/games.txt").read_text("utf-8")):
        assert text in texts
    assert (window.game.date, window.game.helped) == (date(2026, 12, 25), True)
    assert window.standing("Ana", "ultimate") == (9, 3)
    assert window.preferences.person("Ana").level == "matched"
    assert window.preferences.person("Caro").symbol == Symbol("heart")
    assert asked(home, read_progress, "Ana", "classic") == (5, 4, "2026-12-22")


def test_what_only_the_present_format_has(home):
    assert opened("library-2", home).settings.by_message
    (game,) = (game for game in kept(home) if game.id == "5f0c2a9be1d34477")
    assert (game.side_here, game.winner) == ("O", "O")
    assert game.tree().follow(["a1"]).comment == "a corner"
    assert asked(home, read_review, game.as_saved) == "{}"
    assert score_of(home, rules="classic", names=("Ana", "Beto")) == {"X": 1}


def test_the_old_files_are_kept_as_they_were_and_are_imported_once(home):
    with opened("format-3", home) as window:
        window.preferences.change(theme="light")
        window.delete(window.game.as_saved)
    assert SavedWindow(home).settings.theme == "light"
    assert len(kept(home)) == 4
    assert (home / "tateti.json").read_bytes() == THIRD
    old_library = (SAMPLES / "format-3/games.sqlite").read_bytes()
    assert (home / "games-format-1.sqlite").read_bytes() == old_library


def old_folder(home, games, scores):
    """Make a folder of 1.2.0 whose library has games that X won, given as (id, names)."""
    shutil.copytree(SAMPLES / "format-3", home)
    document = json.loads(THIRD) | {"game": None, "scores": scores, "results": {}}
    (home / "tateti.json").write_text(json.dumps(document))
    with closing(sqlite3.connect(home / "games.sqlite")) as database, database:
        database.execute("DELETE FROM games")
        for day, (game_id, names) in enumerate(games, start=1):
            fields = {"mode": "two-players", "rules": "classic", "start": ".../.../... X"}
            fields |= {"moves": ["a1", "a2", "b1", "b2", "c1"], "scored": True, "counted": "X"}
            fields |= {"level": "perfect", "played": 5}
            row = game_id, f"2026-01-0{day}", json.dumps(fields | {"id": game_id, "names": names})
            database.execute("INSERT INTO games VALUES (NULL, ?, '', '', '', 0, '', 1, ?, ?)", row)


def test_old_games_since_the_last_reset_count_for_their_people_and_the_shared_score_stays(home):
    games = [
        ("1", ["Ana", "Beto"]),
        ("2", ["beto", "ANA"]),
        ("3", ["", ""]),
        ("4", ["Beto", "Ana"]),
    ]
    old_folder(home, games, {"classic/two-players": {"X": 3, "O": 7, "draw": 0}})
    assert score_of(home, rules="classic", names=("", "")) == {"X": 3, "O": 7}
    assert score_of(home, rules="classic", names=("Ana", "Beto")) == {"O": 2}
    assert asked(home, people.records)[0][:4] == ("Ana", 1, 0, 2)


def test_a_game_that_ends_otherwise_after_the_import_counts_once(home):
    with opened("format-1", home) as window:
        window.resign()
    assert score_of(home) == {"O": 1}


KILLED = """
import os, sqlite3, sys
from pathlib import Path
from tateti.saving.storage import Storage

connect, left = sqlite3.connect, int(sys.argv[2])

def count_down(statement):
    global left
    left -= 1
    if left == 0:
        os._exit(9)

def watched(*arguments, **options):
    database = connect(*arguments, **options)
    database.set_trace_callback(count_down)
    return database

sqlite3.connect = watched
Storage(Path(sys.argv[1])).load()
"""


def contents(database):
    """Return every row, but for when each game was last played and the checksum that covers it."""
    rows = {table: select(database, table) for table in TABLES}
    return rows | {"games": [row[:2] + row[3:] for row in rows["games"]]}


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_kill_at_any_statement_of_the_import_loses_nothing(tmp_path, sweep, is_damaged):
    def old(name):
        folder = shutil.copytree(SAMPLES / "format-3", tmp_path / name)
        with (folder / "games.sqlite").open("r+b") as file:
            file.write(bytes(100 * is_damaged))
        return folder

    whole = asked(old("whole"), contents)
    assert len(whole["games"]) == 5
    for statements in {60, *sweep(range(1, 110), 0)}:
        folder = old(str(statements))
        assert (
            subprocess.run([sys.executable, "-c", KILLED, folder, str(statements)]).returncode == 9
        )
        assert asked(folder, contents) == whole


@pytest.mark.parametrize("statement", ["PRAGMA user_version = 0", "ALTER TABLE solved RENAME TO s"])
def test_an_old_library_with_a_damaged_header_or_table_name_still_comes_over(home, statement):
    shutil.copytree(SAMPLES / "format-3", home)
    with closing(sqlite3.connect(home / "games.sqlite")) as database:
        database.execute(statement)
    assert len(kept(home)) == 5


def test_windows_that_open_an_old_folder_at_once_import_it_once(home):
    shutil.copytree(SAMPLES / "format-3", home)
    with ThreadPoolExecutor() as threads:
        windows = list(threads.map(SavedWindow, [home] * 4))
    assert [(window.notices, len(window.kept)) for window in windows] == [([], 5)] * 4


def test_an_old_game_that_makes_no_sense_is_counted_and_costs_only_itself(home, tateti):
    shutil.copytree(SAMPLES / "format-3", home)
    with closing(sqlite3.connect(home / "games.sqlite")) as database, database:
        database.execute("UPDATE games SET game = '{' WHERE rules = 'misere'")
    result = tateti("games")
    assert (result.status, len(lines(home))) == (1, 4)
    assert "could not be read: 1" in result.err


@pytest.mark.parametrize("data", [b"", THIRD[:100], b"[" * 100_000, b"{}"], ids=range(4))
def test_a_damaged_tateti_json_is_left_where_it_is_and_the_games_come_over(home, data):
    (shutil.copytree(SAMPLES / "format-3", home) / "tateti.json").write_bytes(data)
    assert ["tateti.json" in notice for notice in SavedWindow(home).notices] == [True]
    assert (home / "tateti.json").read_bytes() == data
    assert len(kept(home)) == 4


def imported(data):
    """Return what a `tateti.json` gives, by table, and the names of its bad parts."""
    database = in_memory()
    bad = OldSave(database, data).write()
    return contents(database), bad


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_loads(encoding):
    text = json.dumps(json.loads(THIRD), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert imported(text.replace('"dark"', '"Dark"').encode(encoding)) == imported(THIRD)


BAD_PARTS = [
    (("settings", "theme"), "blue", "settings.theme", "settings"),
    (("settings", "symbols", 0), "../picture-00000000.png", "settings.symbols", "settings"),
    (("scores", "vanishing/two-players", "X"), -1, "scores.vanishing/two-players", "old_scores"),
    (("game", "level"), "./my-bot", "game", "games"),
    (("game", "moves", 1), "a1", "game", "games"),
    (("people", "Caro"), "no symbol", "people.Caro", "people"),
    (("matched", 0, "step"), 21, "matched.0", "steps"),
]


@pytest.mark.parametrize(("path", "value", "name", "table"), BAD_PARTS)
def test_a_bad_part_is_named_and_costs_only_its_own_row(path, value, name, table):
    (rows, bad), (whole, _) = imported(edited(*path, to=value)), imported(THIRD)
    assert bad == [name]
    missing = {each: len(whole[each]) - len(rows[each]) for each in whole}
    no_game_to_reopen = {"settings": 1} if table == "games" else {}
    assert +Counter(missing) == {table: 1, **no_game_to_reopen}


def places(value, path=()):
    """Return the path of every part of a document."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    return [found for key in keys for found in [(*path, key), *places(value[key], (*path, key))]]


def test_whatever_a_fuzzed_file_holds_is_imported_or_called_damaged(sweep):
    junk = [None, True, -1, 1.5, 10**30, "", "x", "\ud800", [[]], {"X": 1}]
    edits = sweep(product(places(json.loads(THIRD)), junk), 15)
    files = [edited(*path, to=value) for path, value in edits]
    rng = random.Random(0)
    for _ in sweep(range(300), 5):
        data, at = bytearray(THIRD), rng.randrange(len(THIRD))
        data[at : at + rng.randint(0, 3)] = rng.choices(THIRD + b"\0\xff", k=rng.randint(0, 3))
        files.append(bytes(data))
    for data in files:
        database = in_memory()
        with suppress(DamagedError):
            OldSave(database, data).write()
        saved = read_saved(database)
        window = GameController(saved, {})
        window.start_game()
        window.play(window.game.position.legal_moves[0])
        assert saved.settings.lang in (None, "es", "es-AR")
        assert not saved.game or Game(saved.game).seats
