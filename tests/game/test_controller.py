import pytest

from support.games import DRAWN, O_WINS, X_WINS, Save, controller, game, played
from tateti import Position
from tateti.background import NEVER_STOP
from tateti.errors import ForfeitError
from tateti.game.settings import Settings
from tateti.game.symbols import Symbol
from tateti.playing.controller import GameController
from tateti.saving.state import SavedData


def test_the_score_runs():
    series = controller(first="1")
    for moves in (X_WINS, O_WINS, DRAWN, X_WINS):
        played(series, moves).new_game()
    assert series.score == {"X": 2, "O": 1, "draw": 1}


def test_a_game_counts_once_with_its_last_result():
    series = controller(X_WINS)
    series.undo()
    series.redo()
    assert +series.score == {"X": 1}
    series.undo()
    assert +played(series, "c3 c2").score == {"O": 1}


def test_a_reset_clears_one_score_and_never_makes_it_negative():
    series = controller(X_WINS, first="1")
    series.preferences.change(rules="misere")
    series.new_game()
    played(series, X_WINS).reset_score()
    series.undo()
    assert dict(played(series, "c3 c2").score) == {"X": 1}
    series.preferences.change(rules="classic")
    series.new_game()
    assert series.score == {"X": 1}


def test_each_level_has_its_score_and_takes_effect_in_the_next_game():
    series = controller("a1 a2 b1 b2", mode="computer", level="easy")
    series.preferences.change(level="hard")
    assert played(series, "c1").game.level == "easy"
    assert series.score == {"X": 1}
    series.new_game()
    assert series.game.level == "hard"
    assert series.score.total() == 0


def test_watched_games_and_given_positions_do_not_count():
    assert controller(X_WINS, mode="watch").score.total() == 0
    series = controller()
    series.start_game(Position("XX./OO./... X"))
    assert played(series, "c1").score.total() == 0


def test_who_starts():
    def starters(first):
        series, turns = controller(first=first), ""
        for _ in range(4):
            turns += series.game.start.turn
            series.new_game()
        return turns

    assert [starters(first) for first in ("alternate", "1", "2")] == ["XOXO", "XXXX", "OOOO"]


def test_options_win_for_the_run_and_are_not_saved():
    options = {"level": "easy", "symbols": (Symbol("star"), Symbol("heart"))}
    save = Save(level="hard")
    series = save.window(**options)
    series.preferences.change(theme="dark")
    series.preferences.choose_symbol("X", Symbol("red"))
    assert series.settings.level == "easy"
    assert series.settings.symbols == (Symbol("red"), Symbol("heart"))
    expected = Settings(level="hard", theme="dark", symbols=(Symbol("red"), Symbol("o")))
    assert save.saved.settings == expected


def test_a_new_game_replaces_the_saved_one_at_a_persons_first_move():
    save = Save()
    controller("a1", save.note)
    series = save.window(mode="computer", first="2")
    series.start_game()
    series.preferences.change(mute=True)
    series.play_computer()
    assert save.saved.game.moves == ("a1",)
    assert save.saved.game.mode == "two-players"
    series.play(series.game.position.legal_moves[0])
    series.play_computer()
    assert save.saved.game == series.game.as_saved


def test_only_an_unfinished_game_can_be_continued():
    records = (None, game().as_saved, game("a1").as_saved, game(X_WINS).as_saved)
    offers = [GameController(SavedData(game=record), {}).offers_current for record in records]
    assert offers == [False, False, True, False]


def test_the_same_side_starts_until_a_person_has_moved():
    series = controller()
    series.start_game()
    assert series.game.start.turn == "X"
    played(series, "a1").start_game()
    assert series.game.start.turn == "O"


def test_undo_brings_back_a_game_that_was_left_until_the_person_moves():
    series = controller("a1", mode="computer")
    left = series.game
    series.new_game()
    series.play_computer()
    series.new_game()
    assert series.can_undo
    assert series.undo()
    assert series.game == left
    series.new_game()
    series.play_computer()
    series.play(series.game.position.legal_moves[0])
    assert series.undo()
    assert not series.undo()


def test_a_match_ends_at_so_many_wins_and_survives_a_restart():
    save = Save(mode="two-players", first="1", first_to=2)
    series = save.window()
    for moves in (X_WINS, DRAWN, O_WINS):
        series.new_game()
        played(series, moves)
    series = save.window()
    assert series.game.series.wins == (1, 1)
    assert series.game.series.winner is None
    series.new_game()
    assert played(series, X_WINS).game.series.winner == "X"
    series.undo()
    assert series.game.series.winner is None
    series.redo()
    series.new_game()
    assert series.game.series.wins == (0, 0)


@pytest.mark.parametrize(
    ("level", "results", "offer"),
    [
        ("medium", [X_WINS] * 3, "hard"),
        ("medium", [X_WINS, DRAWN, X_WINS, X_WINS], None),
        ("medium", [O_WINS], "matched"),
        ("medium", [X_WINS, O_WINS, O_WINS], "easy"),
        ("easy", [O_WINS] * 2, "matched"),
        ("perfect", [O_WINS], "matched"),
        ("matched", [O_WINS], None),
        ("7", [O_WINS], None),
        ("perfect", [DRAWN] * 5, "matched"),
        ("perfect", [DRAWN] * 4, None),
        ("medium", [DRAWN] * 5, None),
    ],
)
def test_another_level_is_offered_after_a_streak(level, results, offer):
    series = controller(mode="computer", level=level, first="1")
    for moves in results:
        series.new_game()
        played(series, moves)
    assert series.suggested_level == offer


def test_a_dropped_turn_leaves_the_seed_as_it_was_and_lands_nowhere():
    plain, interrupted = (controller(mode="watch", level="easy", first="1") for _ in range(2))
    turn = interrupted.computer_turn()
    answer = turn.think(NEVER_STOP)
    interrupted.new_game()
    interrupted.finish_turn(turn, answer)
    assert interrupted.game.moves == []
    for series in (plain, interrupted):
        while not series.game.outcome:
            series.play_computer()
    assert interrupted.game.moves == plain.game.moves


def test_a_guest_that_fails_loses_and_is_never_saved():
    class Broken:
        name = "broken"
        allows_undo = True

        def choose(self, line, rng, stop):
            raise ForfeitError("no")

    changes = []
    series = GameController(SavedData(), {}, listener=changes.append, bot=Broken())
    series.start_game()
    played(series, "a1").play_computer()
    assert series.game.outcome == ("X", ())
    assert changes == []
    assert series.score.total() == 0
    assert series.undo()
    assert series.game.outcome is None


def test_a_match_keeps_its_rules_to_the_end():
    series = controller(X_WINS, first_to=2)
    series.preferences.change(rules="misere", first_to=0)
    series.new_game()
    assert series.game.start.rules == "classic"
    assert series.game.series[:2] == (2, (1, 0))


@pytest.mark.parametrize("saved", [game("a1"), game("a1", ".../.../... O")])
def test_player_1_starts_the_game_that_the_options_ask_for(saved):
    series = GameController(SavedData(game=saved.as_saved), {"mode": "two-players"})
    series.start_first_game(None)
    assert series.game.start.turn == "X"


def test_a_finished_game_that_comes_back_after_a_reset_does_not_count_again():
    series = controller(X_WINS, first_to=2)
    series.reset_score()
    series.start_game()
    assert series.undo()
    assert series.game.outcome.winner == "X"
    assert series.score == {}


def test_resetting_another_score_does_not_let_a_game_count_twice():
    series = controller(X_WINS)
    series.undo()
    series.preferences.change(rules="misere")
    series.new_game()
    series.reset_score()
    assert series.undo()
    assert series.redo()
    assert series.game.outcome.winner == "X"
    assert +series.score == {"X": 1}


def test_between_two_people_the_side_to_move_resigns_and_undo_takes_it_back():
    series = controller("a1", first_to=2)
    series.resign()
    assert series.game.winner == "X"
    assert series.game.series.wins == (1, 0)
    assert series.undo()
    assert series.game.outcome is None
    assert series.game.moves == ["a1"]


@pytest.mark.parametrize(
    ("moves", "mode"), [("", "two-players"), (X_WINS, "computer"), ("a1", "watch")]
)
def test_only_a_persons_game_that_is_under_way_can_be_resigned(moves, mode):
    assert controller(moves, mode=mode).game.resigning_side is None
