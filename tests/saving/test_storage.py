import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs
import pytest

from support.games import X_WINS, match, played
from tateti.play.changes import Saved, SettingsChanged
from tateti.play.match import Match
from tateti.play.settings import Settings
from tateti.play.symbols import DEFAULT_PAIR, Symbol, picture_symbol
from tateti.saving.save_format import decode
from tateti.saving.storage import Storage, home_folder
from tateti.text.language import load_language


def opened(folder):
    """A match as the window would open it."""
    storage = Storage(folder)
    series = Match(storage.load(), {}, listener=storage.save)
    storage.guard()
    return series, storage


def holding(folder, content):
    folder.mkdir(exist_ok=True)
    (folder / "tateti.json").write_bytes(content)
    return folder


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_format_1_opens_whole(home):
    shutil.copytree(Path(__file__).parents[1] / "samples/format-1", home)
    series, storage = opened(home)
    picture = picture_symbol(next(home.glob("*.png")).read_bytes())
    symbols = (Symbol("ñ"), picture)
    expected = Settings("two-players", "hard", "three-pieces", "1", "dark", "es", True, symbols)
    game = series.game
    assert (series.settings, storage.problems) == (expected, [])
    assert (game.mode, game.level, game.scored, game.counted) == ("two-players", "hard", True, "X")
    assert (str(game.position), game.moves[game.played :]) == ("XX./OOX/..O X", ["c2c1"])
    assert series.score == {"X": 1, "O": 0, "draw": 0}
    assert storage.load().scores["classic/perfect"] == {"X": 0, "O": 1, "draw": 1}


def test_every_change_is_saved_at_once(home):
    series = match(X_WINS, save=Storage(home).save)
    series.undo()
    again, _ = opened(home)
    assert (again.game.played, again.game.moves) == (4, X_WINS.split())
    assert +played(again, "c3 c2").score == {"O": 1}
    assert list(files(home)) == ["tateti.json"]


def test_a_write_that_stops_half_way_leaves_the_old_file(home, monkeypatch):
    series = match("a1", save=Storage(home).save)
    before = files(home)

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        series.play("b2")
    assert files(home) == before


def test_two_windows_never_damage_the_file(home):
    def window(_):
        storage = Storage(home)
        for _ in range(8):
            match(X_WINS, save=storage.save)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(window, range(2)))
    assert list(files(home)) == ["tateti.json"]
    assert decode(files(home)["tateti.json"]).game.moves[0] == "a1"


def test_damaged_and_oversized_files_are_set_aside_each_under_its_own_name(home):
    Storage(home).save(SettingsChanged({}))
    contents = [b"{oops", files(home)["tateti.json"] + b" " * 10**6]
    for number, content in enumerate(contents, start=1):
        _, storage = opened(holding(home, content))
        (problem,) = storage.problems
        assert f"tateti-damaged-{number}.json" in problem.explain(load_language("en"))
    assert [files(home)[f"tateti-damaged-{number}.json"] for number in (1, 2)] == contents


def test_loading_alone_moves_nothing(home):
    assert Storage(holding(home, b"{oops")).load() == Saved()
    assert files(home) == {"tateti.json": b"{oops"}


@pytest.mark.parametrize("arrives_later", [False, True])
def test_a_newer_file_is_left_untouched(home, arrives_later):
    series, storage = opened(home if arrives_later else holding(home, b'{"format": 2}'))
    holding(home, b'{"format": 2}')
    series.new_game()
    series.play("a1")
    assert files(home) == {"tateti.json": b'{"format": 2}'}
    assert ["newer" in problem.explain(load_language("en")) for problem in storage.problems] == [
        True
    ]


def test_a_file_that_cannot_be_read_is_left_too(home):
    (home / "tateti.json").mkdir(parents=True)
    series, storage = opened(home)
    series.new_game()
    assert [
        "cannot be read" in problem.explain(load_language("en")) for problem in storage.problems
    ] == [True]


def test_an_unwritable_folder_is_mentioned_once(home):
    home.write_text("a file, where the folder should be")
    storage = Storage(home / "inside")
    assert match(X_WINS, save=storage.save).score == {"X": 1}
    assert [
        "cannot write" in problem.explain(load_language("en")) for problem in storage.problems
    ] == [True]


def test_a_picture_is_kept_while_it_is_in_use(home):
    picture = picture_symbol(b"pretend")
    opened(home)[0].preferences.choose_symbol("O", picture)
    series, _ = opened(home)
    assert series.settings.symbols[1] == picture
    series.preferences.choose_symbol("O", Symbol("o"))
    assert list(files(home)) == ["tateti.json"]


def test_a_damaged_picture_costs_only_the_symbol(home):
    picture = picture_symbol(b"pretend")
    match("a1", save=Storage(home).save).preferences.choose_symbol("X", picture)
    (home / picture.name).write_bytes(b"pret")
    series, storage = opened(home)
    assert (series.settings.symbols, series.game.moves) == (DEFAULT_PAIR, ["a1"])
    assert ["symbol" in problem.explain(load_language("en")) for problem in storage.problems] == [
        True
    ]


def test_the_folder(monkeypatch, home):
    assert home_folder() == home
    monkeypatch.setenv("TATETI_HOME", "")
    assert home_folder() == Path(platformdirs.user_data_dir("tateti", appauthor=False))
