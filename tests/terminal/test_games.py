import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support.games import X_WINS

SAMPLES = Path(__file__).parents[1] / "samples"
GAMES = (SAMPLES / "format-3/games.txt").read_text("utf-8")


def add(tateti, text, *options):
    return tateti("games", "--add", "-", *options, stdin=text)


def listed(tateti, *options):
    return [json.loads(line) for line in tateti("games", "--json", *options).out.splitlines()]


def test_an_empty_library_says_so_and_makes_no_file(tateti, home):
    result = tateti("games")
    assert result.status == 0
    assert result.out == ""
    assert "no games yet" in result.err
    assert not home.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_is_added_is_printed_again(tateti, tmp_path, encoding):
    (tmp_path / "games.txt").write_bytes(GAMES.replace("\n", "\r\n").encode(encoding))
    assert tateti("games", "--add", tmp_path / "games.txt").out == "Added 4 games.\n"
    assert tateti("games").out.strip() == GAMES.strip()


def test_json_is_a_line_a_game_oldest_first(tateti):
    add(tateti, f'[Date "2026.02.01"] b2 [Date "2026.01.01"] [X "Ana"] [Level "easy"] {X_WINS}')
    first, second = listed(tateti)
    assert first == {
        "rules": "classic",
        "date": "2026-01-01",
        "players": {"X": "Ana", "O": "Computer"},
        "result": "1-0",
        "moves": X_WINS.split(),
        "level": "easy",
        "start": ".../.../... X",
    }
    assert second["moves"] == ["b2"]


def test_equal_games_in_a_file_are_all_added_but_only_once(tateti):
    text = f"1. a1 * 1. {X_WINS} 1. {X_WINS}"
    assert add(tateti, text).out == "Added 3 games.\n"
    assert add(tateti, text).out == "Added 0 games.\n3 were there already.\n"
    assert len(listed(tateti)) == 3


def test_a_longer_copy_continues_the_game_and_an_older_one_adds_nothing(tateti):
    for text in ("b2", "b2 a1 c3", "b2"):
        add(tateti, text)
    assert [game["moves"] for game in listed(tateti)] == [["b2", "a1", "c3"]]


def test_a_bad_game_is_reported_and_the_others_are_added(tateti):
    result = add(tateti, "1. a1 *\n1. b2 b2 *\n1. c3 *")
    assert result.status == 1
    assert "game 2, at line 2: Move 2, b2, cannot be played" in result.err
    assert len(listed(tateti)) == 2


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--add", "-"], 1, "no game"),
        (["--add", "missing.txt"], 2, "cannot read 'missing.txt'"),
        (["--add", "-", "--json"], 2, "cannot go with --add"),
    ],
)
def test_errors(tateti, arguments, status, message):
    result = tateti("games", *arguments)
    assert result.status == status
    assert message in result.err


def test_rules_are_the_default_for_adding_and_a_filter_for_printing(tateti):
    add(tateti, "e5", "--rules", "ultimate")
    add(tateti, "b2")
    assert [game["moves"] for game in listed(tateti, "--rules", "ultimate")] == [["e5"]]


def test_the_game_of_an_earlier_release_is_there_before_any_window_has_opened(tateti, home):
    shutil.copytree(SAMPLES / "format-2", home)
    (game,) = listed(tateti)
    assert game["players"] == {"X": "Ana", "O": "Iñaki"}


def test_a_damaged_row_is_reported_and_costs_only_itself(tateti, home):
    add(tateti, "1. a1 * 1. b2 *")
    with closing(sqlite3.connect(home / "games.sqlite")) as database, database:
        database.execute("UPDATE games SET game = '{' WHERE number = 1")
    result = tateti("games")
    assert result.status == 1
    assert "1 game is damaged" in result.err
    assert "1. b2" in result.out


def test_text_plays_on_from_a_file_and_saves_nothing(tateti, tmp_path, home):
    (tmp_path / "game.txt").write_text('[X "Ana"] a1 a2 b1 b2')
    result = tateti("text", "--game", tmp_path / "game.txt", stdin="c1\n")
    assert "Ana wins." in result.out
    assert not home.exists()


def test_text_reviews_a_finished_game(tateti, tmp_path):
    (tmp_path / "game.txt").write_text(X_WINS)
    assert "mistake" in tateti("text", "--game", tmp_path / "game.txt").out


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a1 a1", [], "Move 2, a1"),
        ("1. a1 1. b2", [], "several games"),
        ("a1", ["--level", "easy"], "cannot go with --level"),
    ],
)
def test_a_wrong_game_is_a_wrong_option(tateti, tmp_path, text, options, message):
    (tmp_path / "game.txt").write_text(text)
    result = tateti("text", "--game", tmp_path / "game.txt", *options)
    assert result.status == 2
    assert message in result.err


def test_text_follows_the_person_within_one_run(tateti):
    out = tateti("text", "--level", "matched", stdin="b2\nresign\nnew\n").out
    assert "X resigned." in out
    assert out.index("Matched, step 6") < out.index("Matched, step 2")
