"""No game that a person has moved in is lost, whatever they or another window do next."""

from datetime import date
from functools import partial
from types import SimpleNamespace

import pytest

from support.games import O_WINS, X_WINS, game, played
from support.saved_window import SavedWindow, asked, kept, lines, score_of
from tateti import Position
from tateti.game.symbols import Symbol, picture_symbol
from tateti.saving import library, people
from tateti.saving.practice import keep_review, read_review


def play_on(window, count):
    for _ in range(count):
        window.play(window.game.position.legal_moves[-1])


def test_a_classic_move_does_not_erase_a_game_of_ultimate(home):
    with SavedWindow(home, rules="ultimate") as window:
        window.plays("")
        play_on(window, 4)
        ultimate = window.game.as_saved
        window.preferences.override(rules="classic")
        window.plays("b2")
    assert asked(home, library.latest_unfinished, "ultimate", "") == ultimate
    assert asked(home, library.latest_unfinished, "classic", "").moves == ("b2",)
    assert asked(home, library.latest_unfinished, "misere", "") is None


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
            play_on(b, 4)
        a.undo()
    assert lines(home) == [" ".join(b.game.moves)]
    assert SavedWindow(home).game.played == 6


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
    assert score_of(home) == score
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


def test_coming_back_to_the_same_ending_leaves_no_second_copy(home):
    with SavedWindow(home) as window:
        window.plays(X_WINS).undo()
        played(window, "c3").undo()
        window.play("c1")
    assert lines(home) == [X_WINS]
    assert score_of(home) == {"X": 1}


def test_a_game_stays_with_the_name_that_played_it(home):
    with SavedWindow(home) as window:
        window.preferences.choose_name("X", "Ana")
        window.plays(X_WINS)
        window.preferences.choose_name("X", "Caro")
        assert window.game.names == ("Ana", "")
        window.plays("b2")
    assert [game.names[0] for game in kept(home)] == ["Ana", "Caro"]
    assert asked(home, library.count, person="Ana") == 1
    assert asked(home, library.count, "misere", "Ana") == 0


def test_continue_passes_over_the_games_of_someone_else(home):
    with SavedWindow(home) as window:
        for name, move in [("", "a1"), ("Ana", "b2"), ("Caro", "c3")]:
            window.preferences.choose_name("X", name)
            window.plays(move)
    offered = [
        asked(home, library.latest_unfinished, "classic", name) for name in ("Ana", "Eva", "")
    ]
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
        assert later.preferences.symbols_for(later.kept[1].as_saved) == (photo, Symbol("o"))
        later.preferences.choose_name("X", "Ana")
    assert later.settings.symbols[0] == photo
    assert list(later.preferences.people) == ["caro", "ana"]


def test_only_games_that_a_person_moved_in_are_kept(home):
    program = SimpleNamespace(name="bot", choose=lambda line, rng, stop: "b2")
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


def test_a_text_with_no_id_is_a_new_game_unless_it_is_that_very_game(home):
    with SavedWindow(home) as window:
        window.plays("b2")
        for text in ("b2 a1", "b2 a1", '[X "Eva"] b2 a1', '[X "eva"] b2 a1'):
            window.paste(text)
    assert lines(home) == ["b2", "b2 a1", "b2 a1"]


def test_a_text_with_the_id_but_other_rules_does_not_write_over_the_game(home):
    with SavedWindow(home) as window:
        window.paste('[Id "7"] [Rules "misere"] b2')
        window.paste('[Id "7"] [Rules "classic"] b2 a1')
    assert [game.start.rules for game in kept(home)] == ["misere", "classic"]


def test_side_lines_and_a_review_stay_with_a_game_and_go_with_it(home):
    with SavedWindow(home) as window:
        game = window.plays(X_WINS).game
        root = game.tree()
        root.follow(["a1", "b2"]).comment = "better"
        window.annotate(game, root)
        window.storage.write(lambda database: keep_review(database, game.as_saved, "text"))
        window.plays("b2")
    assert kept(home)[0].tree().follow(["a1", "b2"]).comment == "better"
    assert asked(home, read_review, game.as_saved) == "text"
    with window:
        window.delete(game.as_saved)
    assert b"better" not in (home / "games.sqlite").read_bytes()
    assert b"better" not in (home / "games-backup.sqlite").read_bytes()
    assert asked(home, lambda database: database.execute("SELECT * FROM reviews").fetchall()) == []
    assert score_of(home) == {}


def test_pasting_a_resigned_game_again_keeps_its_review(home):
    with SavedWindow(home) as window:
        game = window.paste("a1 b2 0-1").as_saved
        window.storage.write(lambda database: keep_review(database, game, "text"))
        window.paste("a1 b2 0-1")
    assert asked(home, read_review, game) == "text"


def test_a_score_is_that_of_the_two_who_play_on_either_side_until_it_is_reset(home):
    with SavedWindow(home) as window:
        for names in [("Ana", "Beto"), ("Beto", "Ana"), ("Beto", "Ana"), ("Ana", "Caro")]:
            window.plays(X_WINS, names=names)
    assert score_of(home, names=("Ana", "Beto")) == {"X": 1, "O": 2}
    assert score_of(home, names=("Ana", "")) == score_of(home) == {}
    with window:
        window.plays("", names=("Ana", "Beto")).reset_score()
    assert score_of(home, names=("Beto", "Ana")) == {}
    assert score_of(home, names=("Caro", "Ana")) == {"O": 1}
    assert asked(home, people.records)[0][:4] == ("Ana", 2, 0, 2)


def test_a_game_that_ends_in_two_windows_moves_the_step_once(home):
    with SavedWindow(home) as first:
        first.plays("a1 a2 b1 b2", mode="computer", level="matched")
    with SavedWindow(home) as a, SavedWindow(home) as b:
        a.play("c1")
        b.play("c1")
    assert SavedWindow(home).standing("", "classic") == (10, 1)


def test_a_resignation_that_is_taken_back_leaves_no_second_game(home):
    with SavedWindow(home) as window:
        window.plays("a1 a2").resign()
        window.undo()
        played(window, "b1 b2 c1")
    assert lines(home) == [X_WINS]
    assert score_of(home) == {"X": 1}


def test_a_resignation_that_is_taken_back_counts_for_nobody(home):
    with SavedWindow(home) as window:
        window.plays("a1 a2", names=("Ana", "Beto")).resign()
        assert window.score == {"O": 1}
        window.undo()
    assert window.score == score_of(home, names=("Ana", "Beto")) == {}
    assert {record[1:4] for record in asked(home, people.records)} == {(0, 0, 0)}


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


def test_a_name_that_only_one_line_of_a_game_has_stays_with_that_line(home):
    with SavedWindow(home) as window:
        window.storage.write(partial(library.add, games=[game("a1", id="7").as_saved]))
        window.preferences.choose_name("X", "Beto")
        window.paste('[Id "7"] b2')
        window.play("c1")
    assert window.game.names == ("", "Beto")
    assert [one.names for one in kept(home)] == [("", ""), ("", "Beto")]
