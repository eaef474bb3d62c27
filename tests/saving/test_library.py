"""No game that a person has moved in is lost, whatever they or another window do next."""

import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.games import O_WINS, X_WINS, played
from support.saved_window import SavedWindow
from tateti import Position
from tateti.game.pgn import result_of, write_game
from tateti.game.symbols import Symbol, picture_symbol
from tateti.saving import database
from tateti.saving.library import Library
from tateti.saving.storage import Storage

SAMPLES = Path(__file__).parents[1] / "samples"


def lines(home):
    return [" ".join(row.game.moves) for row in Library(home).oldest_first()]


def play_on(window, count):
    for _ in range(count):
        window.play(window.game.position.legal_moves[-1])


def test_a_classic_move_does_not_erase_a_game_of_ultimate(home):
    with SavedWindow(home, rules="ultimate") as window:
        window.plays("")
        play_on(window, 26)
        ultimate = window.game.as_saved
        window.preferences.override(rules="classic")
        window.plays("b2")
    assert Library(home).latest_unfinished("ultimate", "") == ultimate
    assert Library(home).latest_unfinished("classic", "").moves == ("b2",)
    assert Library(home).latest_unfinished("misere", "") is None


def test_a_finished_game_outlives_play_again_and_a_restart(home):
    with SavedWindow(home) as window:
        window.plays(X_WINS)
        window.plays("b2")
    newest, finished = SavedWindow(home).kept
    assert newest.moves == ["b2"]
    assert finished.moves == X_WINS.split()
    assert finished.date == date.today()


def test_undo_in_one_window_does_not_lose_what_another_played(home):
    with SavedWindow(home, rules="ultimate") as first:
        first.plays("e5 d4")
    with SavedWindow(home) as a:
        with SavedWindow(home) as b:
            play_on(b, 26)
        a.undo()
    assert lines(home) == [" ".join(b.game.moves)]
    assert SavedWindow(home).game.played == 28


def test_two_windows_that_go_on_from_one_game_keep_both_lines(home):
    with SavedWindow(home) as first:
        first.plays("b2")
    with SavedWindow(home) as a, SavedWindow(home) as b:
        for ours, theirs in [("a1", "c3"), ("b1", "b3")]:
            a.play(ours)
            b.play(theirs)
    assert sorted(lines(home)) == ["b2 a1 b1", "b2 c3 b3"]


@pytest.mark.parametrize(("ending", "score"), [("c1", {"X": 1}), ("c3 c2", {"O": 1})])
def test_a_game_that_is_finished_in_two_windows_counts_once(home, ending, score):
    with SavedWindow(home) as first:
        first.plays("a1 a2 b1 b2")
    with SavedWindow(home) as b:
        with SavedWindow(home) as a:
            a.play("c1")
        played(b, ending)
    assert +Storage(home).load().scores["classic/two-players"] == score
    assert set(lines(home)) == {X_WINS, f"a1 a2 b1 b2 {ending}"}
    assert len(lines(home)) == len(set(lines(home)))


def test_undo_within_a_game_keeps_one_row_but_a_finished_line_stays(home):
    with SavedWindow(home) as window:
        window.plays("a1 c3")
        window.undo()
        played(window, "a2 b1 b2 c1")
        window.undo()
        played(window, "c3 c2")
    assert lines(home) == [X_WINS, O_WINS]


def test_a_game_stays_with_the_name_that_played_it(home):
    with SavedWindow(home) as window:
        window.preferences.choose_name("X", "Ana")
        window.plays(X_WINS)
        window.preferences.choose_name("X", "Caro")
        assert window.settings_for(window.game).names == ("Ana", "")
        window.plays("b2")
    library = Library(home)
    assert [row.game.names[0] for row in library.newest(limit=9)] == ["Caro", "Ana"]
    assert library.count(person="Ana") == 1
    assert library.count("misere", "Ana") == 0
    assert library.people() == ["", "Caro", "Ana"]


def test_continue_passes_over_the_games_of_someone_else(home):
    with SavedWindow(home) as window:
        for name, move in [("", "a1"), ("Ana", "b2"), ("Caro", "c3")]:
            window.preferences.choose_name("X", name)
            window.plays(move)
    offered = [Library(home).latest_unfinished("classic", name) for name in ("Ana", "Eva", "")]
    assert [game.moves for game in offered] == [("b2",), ("a1",), ("c3",)]


def test_a_name_brings_back_its_picture_however_many_were_chosen_since(home):
    photo = picture_symbol(b"pretend")
    with SavedWindow(home) as window:
        window.preferences.choose_name("X", "Ana")
        window.preferences.choose_symbol("X", photo)
        window.plays("b2")
        window.preferences.choose_name("X", "Caro")
        for number in range(12):
            window.preferences.choose_symbol("X", picture_symbol(bytes([number])))
        window.preferences.choose_symbol("X", Symbol("heart"))
        window.plays("a1")
    with SavedWindow(home) as later:
        assert later.settings_for(later.kept[1]).symbols == (photo, Symbol("o"))
        later.preferences.choose_name("X", "Ana")
    assert later.settings.symbols[0] == photo
    assert list(later.preferences.people) == ["Caro", "Ana"]


def test_only_games_that_a_person_moved_in_are_kept(home):
    program = SimpleNamespace(name="bot", choose=lambda history, rng, stop: "b2")
    with SavedWindow(home, bot=program) as window:
        window.start_game()
        window.play("a1")
    for options in ({"mode": "watch"}, {"first": "2"}):
        with SavedWindow(home, **options) as window:
            window.start_game()
            window.note_help()
            window.play_computer()
    assert lines(home) == []


def test_a_deleted_game_does_not_come_back_at_the_next_start(home):
    with SavedWindow(home) as window:
        window.plays(X_WINS)
        window.plays("b2")
        window.delete(window.kept[0].as_saved)
        assert window.current is None
    with SavedWindow(home) as later:
        assert later.current is None
    assert lines(home) == [X_WINS]


@pytest.mark.parametrize("sample", ["format-1", "format-2"])
def test_the_game_that_an_earlier_release_saved_moves_in_whole_and_once(home, sample):
    shutil.copytree(SAMPLES / sample, home)
    old = Storage(home).load().game
    for _ in range(2):
        with SavedWindow(home) as window:
            assert [game.as_saved for game in window.kept] == [old]


def test_the_librarys_format_1_opens_whole(home):
    shutil.copytree(SAMPLES / "format-3", home)
    texts = [write_game(row.game) for row in Library(home).oldest_first()]
    assert "\n".join(texts) == (home / "games.txt").read_text("utf-8")


def test_two_friends_finish_a_game_by_message(tmp_path):
    with (
        SavedWindow(tmp_path / "ana", names=("Ana", "")) as ana,
        SavedWindow(tmp_path / "beto", names=("Beto", "")) as beto,
    ):
        ana.plays("a1")
        sender, receiver = ana, beto
        for move in X_WINS.split()[1:]:
            receiver.paste(" ".join(write_game(sender.game).split()).replace('"', "”"))
            assert receiver.game.last_move == sender.game.last_move
            assert receiver.game.person_to_move
            receiver.play(move)
            sender, receiver = receiver, sender
        receiver.paste(write_game(sender.game))
        for friend in (ana, beto):
            (game,) = friend.kept
            assert game.names == ("Ana", "Beto")
            assert result_of(game) == "1-0"


@pytest.mark.parametrize(
    "text", ['[X "Eva"] b2 a1', '[Date "2001.01.01"] b2 a1', '[Level "easy"] b2 a1', "a1 b2"]
)
def test_a_pasted_game_that_differs_is_another_game(home, text):
    with SavedWindow(home, names=("Ana", "")) as window:
        window.plays("b2")
        window.paste(text)
        assert len(window.kept) == 2


def test_pasting_a_finished_game_leaves_the_one_in_play(home):
    with SavedWindow(home) as window:
        window.plays("b2")
        window.paste(X_WINS)
    assert window.game.moves == ["b2"]
    assert SavedWindow(home).game.moves == ["b2"]
    assert lines(home) == ["b2", X_WINS]


def test_a_game_from_a_position_is_kept_with_the_persons_side(home):
    with SavedWindow(home, names=("Ana", "")) as window:
        window.play_from(Position("X../.../... O"))
        assert window.game.person_to_move
        window.play("b2")
    again = SavedWindow(home).game
    assert again.computer_to_move
    assert again.names == ("", "Ana")


@pytest.mark.parametrize("cut_to", [None, 5000])
def test_a_damaged_library_is_set_aside_and_a_new_one_begun(home, cut_to):
    with SavedWindow(home) as window:
        window.plays(X_WINS)
    path = home / "games.sqlite"
    content = path.read_bytes()[:cut_to] if cut_to else b"not a database" * 100
    path.write_bytes(content)
    with SavedWindow(home) as window:
        window.plays("b2")
    (notice,) = window.notices
    assert "games-damaged-1.sqlite" in notice
    assert (home / "games-damaged-1.sqlite").read_bytes() == content
    assert lines(home) == [X_WINS, "b2"]


def test_a_newer_library_is_left_alone_and_the_settings_are_still_saved(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "games.sqlite")) as newer:
        newer.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    content = (home / "games.sqlite").read_bytes()
    with SavedWindow(home) as window:
        window.plays("b2")
        assert window.kept == []
    (notice,) = window.notices
    assert "newer" in notice
    assert (home / "games.sqlite").read_bytes() == content
    assert Storage(home).load().game.moves == ("b2",)


def test_a_locked_library_delays_the_write_and_loses_nothing(home, monkeypatch):
    monkeypatch.setattr(database, "LOCK_PATIENCE", 0)
    with SavedWindow(home) as window:
        told = threading.Event()
        window.storage.wake = told.set
        with database.writing(home / "games.sqlite"):
            window.plays(X_WINS)
            assert told.wait(20)
    assert lines(home) == [X_WINS]


HALF_WAY = """
import os, sys
from pathlib import Path
from tateti.saving.database import writing
with writing(Path(sys.argv[1])) as database:
    database.execute("PRAGMA cache_size = 1")
    database.execute("UPDATE games SET game = zeroblob(100000)")
    print(os.getpid(), flush=True)
    sys.stdin.read()
"""


def test_a_kill_in_the_middle_of_a_write_leaves_the_games_as_they_were(home):
    with SavedWindow(home) as window:
        window.plays(X_WINS)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", HALF_WAY, home / "games.sqlite"], **pipes
    ) as other:
        os.kill(int(other.stdout.readline()), 9)
    assert (home / "games.sqlite-journal").exists()
    assert lines(home) == [X_WINS]
