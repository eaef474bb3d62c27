import pytest

from support.games import DRAWN, O_WINS, X_WINS, Save, controller, played
from tateti.game.matched import FIRST_STEP, Standing


def steps_after(results):
    standing, steps = Standing(), []
    for result in results.split():
        standing = standing.after(result)
        steps.append(standing.step)
    return steps


def matched(moves="", **options):
    return controller(moves, mode="computer", level="matched", first="1", **options)


def next_step(window):
    window.new_game()
    return window.game.step


def test_it_moves_far_at_first_and_then_by_one():
    assert steps_after("win loss win loss win loss win") == [10, 6, 9, 6, 8, 7, 8]


def test_it_reaches_either_end_within_six_games_and_stays_on_the_ladder():
    assert steps_after("win " * 6)[-2:] == [20, 20]
    assert steps_after("loss " * 6)[-2:] == [1, 1]


@pytest.mark.parametrize(("moves", "change"), [(X_WINS, 4), (O_WINS, -4), (DRAWN, 0), ("a1", 0)])
def test_the_step_moves_after_a_finished_game_and_never_during_one(moves, change):
    window = matched(moves)
    assert window.game.seats["O"].player.name == str(FIRST_STEP)
    assert next_step(window) == FIRST_STEP + change


def test_a_win_with_a_hint_does_not_raise_it_but_a_loss_lowers_it():
    window = matched()
    window.note_help()
    assert next_step(played(window, X_WINS)) == FIRST_STEP
    window.note_help()
    assert next_step(played(window, O_WINS)) < FIRST_STEP


def test_nor_does_a_win_with_undo():
    window = matched("c3 b3")
    window.undo()
    assert next_step(played(window, X_WINS)) == FIRST_STEP


def test_a_game_that_ends_twice_moves_it_once():
    window = matched(O_WINS)
    window.reset_score()
    window.undo()
    window.redo()
    assert next_step(window) == FIRST_STEP - 4


def test_resigning_is_a_loss_even_on_the_computers_turn():
    window = matched("a1")
    turn = window.computer_turn()
    window.resign()
    window.finish_turn(turn, "b2")
    assert window.game.moves == ["a1"]
    assert +window.score == {"O": 1}
    assert next_step(window) < FIRST_STEP


def test_each_name_has_its_own_step_in_each_rule_set_and_keeps_it():
    save = Save()
    matched(X_WINS, save=save.note, names=("Ana", ""))
    later = save.window(level="matched", names=("Ana", ""))
    assert next_step(later) == FIRST_STEP + 4
    assert next_step(save.window(level="matched", names=("Caro", ""))) == FIRST_STEP
    later.preferences.change(rules="misere")
    assert next_step(later) == FIRST_STEP
