"""What is in the saved folder after a window has closed."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.games import O_WINS, X_WINS, played
from support.saved_window import SavedWindow, files
from tateti.game.changes import RECENT_PICTURES, SavedData, SymbolChosen
from tateti.game.settings import Settings
from tateti.game.symbols import DEFAULT_PAIR, Symbol, picture_symbol
from tateti.saving.folder import Folder
from tateti.saving.storage import Storage

SAMPLES = Path(__file__).parents[1] / "samples"
PHOTO = picture_symbol(b"pretend")
NEWER = b'{"format": 99}'


def holding(folder, content):
    folder.mkdir(exist_ok=True)
    (folder / "tateti.json").write_bytes(content)
    return folder


def test_format_1_opens_whole_and_stays_whole_when_saved_again(home):
    shutil.copytree(SAMPLES / "format-1", home)
    symbols = (Symbol("ñ"), picture_symbol(next(home.glob("*.png")).read_bytes()))
    expected = Settings("two-players", "hard", "three-pieces", "1", "dark", "es", True, symbols)
    for number in (1, 3):
        assert f'"format": {number}'.encode() in files(home)["tateti.json"]
        with SavedWindow(home) as window:
            window.preferences.change(mute=True)
        game = window.game
        assert window.settings == expected
        assert window.notices == []
        assert (game.mode, game.level, game.scored, game.counted) == (*expected[:2], True, "X")
        assert str(game.position) == "XX./OOX/..O X"
        assert game.moves[game.played :] == ["c2c1"]
        assert window.score == {"X": 1, "O": 0, "draw": 0}
    assert Storage(home).load().scores["classic/perfect"] == {"X": 0, "O": 1, "draw": 1}


def test_format_2_opens_with_its_pictures(home):
    window = SavedWindow(shutil.copytree(SAMPLES / "format-2", home))
    emoji, photo = window.settings.symbols
    assert emoji.emoji == "🔴"
    assert not emoji.is_photo
    assert photo.is_photo
    assert window.notices == []
    assert {picture.png for picture in window.preferences.pictures} == {
        path.read_bytes() for path in home.glob("*.png")
    }


def test_a_game_that_ends_again_after_a_restart_counts_once(home):
    with SavedWindow(home) as window:
        window.plays(X_WINS)
        window.undo()
    with SavedWindow(home) as again:
        assert again.game.played == 4
        assert again.game.moves == X_WINS.split()
        played(again, "c3 c2")
    assert +Storage(home).load().scores["classic/two-players"] == {"O": 1}
    assert list(files(home)) == ["tateti.json"]


@pytest.mark.parametrize("b_does", ["mute", "watch"])
def test_another_window_erases_nothing(home, b_does):
    with SavedWindow(home) as b:
        with SavedWindow(home) as a:
            a.preferences.choose_symbol("X", PHOTO)
            for moves in (X_WINS, X_WINS, X_WINS, "b2"):
                a.plays(moves)
        b.preferences.change(**{"mute": True} if b_does == "mute" else {"mode": "watch"})
        b.start_game()
        while b.game.computer_to_move:
            b.play_computer()
    later = SavedWindow(home)
    assert later.score["X"] == 3
    assert later.game.moves == ["b2"]
    assert later.settings.symbols[0] == PHOTO
    assert later.settings._replace(symbols=DEFAULT_PAIR) == b.settings


def test_two_windows_at_once_both_count(home):
    with SavedWindow(home) as a, SavedWindow(home) as b:
        for _ in range(10):
            a.plays(X_WINS)
            b.plays(O_WINS)
    assert +Storage(home).load().scores["classic/two-players"] == {"X": 10, "O": 10}


def test_a_save_never_names_a_program(home):
    program = SimpleNamespace(name="./my-bot", choose=lambda history, rng, stop: "b2")
    with SavedWindow(home, bot=program) as window:
        window.preferences.change(mute=True)
        window.start_game()
        window.play("a1")
        window.play_computer()
    assert Storage(home).load() == SavedData(Settings(mute=True))
    assert b"my-bot" not in files(home)["tateti.json"]


def test_a_picture_is_still_offered_after_the_heart(home):
    with SavedWindow(home) as window:
        window.preferences.choose_symbol("X", PHOTO)
        window.preferences.choose_symbol("X", Symbol("heart"))
    assert SavedWindow(home).preferences.pictures == (PHOTO,)


def test_a_picture_goes_only_when_nothing_refers_to_it(home):
    others = [picture_symbol(bytes([number])) for number in range(RECENT_PICTURES + 2)]
    with SavedWindow(home) as a:
        a.preferences.choose_symbol("X", PHOTO)
    for picture in others:
        with SavedWindow(home) as b:
            b.preferences.choose_symbol("O", picture)
    saved = Storage(home).load()
    assert set(files(home)) == {"tateti.json", PHOTO.name, *(kept.name for kept in saved.pictures)}
    assert others[0].name not in files(home)

    with a:  # a window that still shows it brings it back
        a.preferences.choose_symbol("O", others[0])
    assert SavedWindow(home).settings.symbols == (PHOTO, others[0])


def test_a_damaged_picture_costs_only_the_symbol_until_it_is_chosen_again(home):
    with SavedWindow(home) as window:
        window.plays("a1")
        window.preferences.choose_symbol("X", PHOTO)
    (home / PHOTO.name).write_bytes(b"pret")
    with SavedWindow(home) as window:
        assert window.settings.symbols == DEFAULT_PAIR
        assert window.game.moves == ["a1"]
        window.preferences.choose_symbol("X", PHOTO)
    assert ["symbol" in notice for notice in window.notices] == [True]
    assert files(home)[PHOTO.name] == PHOTO.png


def test_a_bad_field_is_named_once_and_the_scores_stay(home):
    with SavedWindow(home) as window:
        window.plays(X_WINS)
    holding(home, files(home)["tateti.json"].replace(b'"light"', b'"blue"'))
    with SavedWindow(home) as window:
        window.plays(X_WINS)
    assert ["settings.theme" in notice for notice in window.notices] == [True]
    assert window.score["X"] == 2
    assert SavedWindow(home).notices == []


def test_damaged_and_oversized_files_are_set_aside_each_under_its_own_name(home):
    contents = [b"{oops", b'{"format": 2}' + b" " * 10**6]
    for number, content in enumerate(contents, start=1):
        (notice,) = SavedWindow(holding(home, content)).notices
        assert f"tateti-damaged-{number}.json" in notice
    assert [files(home)[f"tateti-damaged-{number}.json"] for number in (1, 2)] == contents


def test_a_file_damaged_during_a_run_is_set_aside_and_written_again(home):
    with SavedWindow(home) as window:
        window.plays(X_WINS)
    holding(home, b"{oops")
    with window:
        window.plays("a1")
    assert SavedWindow(home).score["X"] == 1
    assert files(home)["tateti-damaged-1.json"] == b"{oops"


def test_loading_alone_moves_nothing(home):
    assert Storage(holding(home, b"{oops")).load() == SavedData()
    assert files(home) == {"tateti.json": b"{oops"}


@pytest.mark.parametrize("arrives_later", [False, True])
def test_a_newer_file_is_left_untouched(home, arrives_later):
    with SavedWindow(home if arrives_later else holding(home, NEWER)) as window:
        holding(home, NEWER)
        window.plays("a1 b2")
    assert files(home) == {"tateti.json": NEWER}
    assert ["newer" in notice for notice in window.notices] == [True]


def test_a_file_that_cannot_be_read_is_left_too(home):
    (home / "tateti.json").mkdir(parents=True)
    with SavedWindow(home) as window:
        window.plays("a1")
    assert ["cannot be read" in notice for notice in window.notices] == [True]


@pytest.mark.parametrize("content", [b'{"format": 1}', b"{oops"])
def test_a_link_stays_a_link(home, tmp_path, content):
    elsewhere = holding(tmp_path / "elsewhere", content)
    home.mkdir()
    try:
        (home / "tateti.json").symlink_to(elsewhere / "tateti.json")
        (home / "tateti.json").readlink()
    except OSError:
        pytest.skip("this user may not make links")
    with SavedWindow(home) as window:
        window.plays("b2")
    assert (home / "tateti.json").is_symlink()
    assert Storage(elsewhere).load().game.moves == ("b2",)


def test_what_a_kill_left_goes_at_a_later_start(home):
    holding(home, b'{"format": 2}')
    for name in (".tateti.json.0123456789ab", f".{PHOTO.name}.0123456789ab", ".tateti.json.mine"):
        (home / name).touch()
    SavedWindow(home)
    assert set(files(home)) == {"tateti.json", ".tateti.json.mine"}


def test_a_picture_that_another_window_replaces_during_a_read_is_not_lost(home, monkeypatch):
    cat, dog = picture_symbol(b"a cat", "🐱"), picture_symbol(b"a dog", "🐶")
    home.mkdir()
    Folder(home, print).update([SymbolChosen("X", cat)])
    reports = []
    reader, read_picture = Folder(home, reports.append), Folder._picture

    def just_too_late(named):
        Folder(home, print).update([SymbolChosen("X", dog)])
        return read_picture(reader, named)

    monkeypatch.setattr(reader, "_picture", just_too_late)
    assert reader.read().settings.symbols[0] == dog
    assert reports == []
