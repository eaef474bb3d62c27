import json
import re
import shutil
import sqlite3
from pathlib import Path

import pytest

from support.games import X_WINS, game
from support.saved_window import asked
from tateti.saving import library, people, scores
from tateti.saving.database import create_tables
from tateti.saving.practice import read_progress
from tateti.terminal import text_game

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
    assert re.sub(r"\[Id .*\n", "", tateti("games").out).strip() == GAMES.strip()


def test_json_is_a_line_a_game_oldest_first(tateti):
    add(
        tateti,
        f'[Id "7"] [Date "2026.01.01"] [X "Ana"] [Level "easy"] {X_WINS} [Date "2026.02.01"] b2',
    )
    first, second = listed(tateti)
    assert first == {
        "id": "7",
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


def test_only_a_text_with_the_same_id_continues_a_game(tateti):
    for text in (
        '[Id "7"] b2',
        '[Id "7"] b2 a1 c3',
        '[Id "7"] b2',
        "b2 a1 c3 c1",
        '[Id "8"] b2 a1 c3',
    ):
        add(tateti, text)
    assert [len(game["moves"]) for game in listed(tateti)] == [3, 4, 3]


def test_a_text_that_changes_earlier_moves_is_kept_too_and_that_is_said(tateti):
    add(tateti, '[Id "7"] b2 a1')
    assert "so both are kept" in add(tateti, '[Id "7"] b2 c3').out
    add(tateti, '[Id "7"] b2 c3 a1')
    assert [game["moves"] for game in listed(tateti)] == [["b2", "a1"], ["b2", "c3", "a1"]]


def test_an_export_comes_back_in_its_order_with_its_notes_and_only_once(
    tateti, monkeypatch, tmp_path
):
    add(tateti, '[Date "2026.02.01"] b2 {hi} (a1) [Date "2020.01.01"] c3 [X "Ana"] a1')
    export = tateti("games").out
    assert re.findall(r"^1\. .*", export, re.MULTILINE) == ["1. b2 {hi} (1. a1)", "1. c3", "1. a1"]
    monkeypatch.setenv("TATETI_HOME", str(tmp_path / "other"))
    assert [add(tateti, export).out[:7] for _ in range(2)] == ["Added 3", "Added 0"]
    assert tateti("games").out == export


def test_adding_costs_the_database_the_same_for_each_game_however_many_repeat(home):
    def steps_to_add(count):
        texts = [X_WINS, "b2 a1", "b2", "b2 a1 c3"] * (count // 4)
        database, steps = sqlite3.connect(":memory:"), []
        create_tables(database)
        database.set_progress_handler(lambda: steps.append(1), 100)
        for _ in range(2):
            library.add(database, [game(moves).as_saved for moves in texts])
        assert library.count(database) == count
        database.close()
        return len(steps)

    assert steps_to_add(400) <= 10.5 * steps_to_add(40)


@pytest.mark.parametrize("sample", ["format-3", "library-2"])
def test_another_library_brings_its_games_and_its_people_and_is_left_as_it_was(
    tateti, home, tmp_path, sample
):
    other = Path(shutil.copy(SAMPLES / sample / "games.sqlite", tmp_path / "theirs"))
    assert tateti("games", "--add", other).out.startswith("Added ")
    assert tateti("games", "--add", other).out.startswith("Added 0")
    assert other.read_bytes() == (SAMPLES / sample / "games.sqlite").read_bytes()
    assert len(listed(tateti)) >= 4
    assert asked(home, read_progress, "Ana", "classic").passed == 5
    assert "Caro" in [person.name for person in asked(home, people.everyone)]
    assert asked(home, scores.totals) == {}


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


def test_text_at_a_terminal_keeps_games_steps_and_scores(tateti, monkeypatch):
    monkeypatch.setattr(text_game, "_is_at_a_terminal", lambda: True)
    options = ["text", "--level", "matched", "--first", "1", "--names"]
    tateti(*options, "Sofía", "", stdin="b2\nresign\n")
    out = tateti(*options, "sofia", "", stdin="score\n").out
    assert "Matched, step 2" in out
    assert "Score: Sofía 0, O 1, draws 0." in out
    assert [game["result"] for game in listed(tateti)] == ["0-1"]
