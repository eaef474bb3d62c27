import pytest

from support import games
from support.driver import Driver
from support.practising import MISSED_BLOCK, MISSED_WIN, day, keep
from tateti.ui.toolkit.tasks import NEVER


def practising(home, later=0, **options):
    driver = Driver(playing=False, folder=home, names=("Ana", ""), **options)
    driver.controller.today = lambda: day(later)
    driver.app.stack.open("practice")
    return driver.tick()


def move(driver, text):
    """Make a move with the mouse, and wait for the verdict."""
    return driver.click(*(text[at : at + 2] for at in range(0, len(text), 2))).wait(2)


def solve(driver):
    attempt = driver.screen.exercise.attempt
    while not attempt.is_solved:
        move(driver, attempt.find_answer())
    return driver


@pytest.mark.parametrize(
    ("later", "source"),
    [(0, "game today"), (-1, "game yesterday"), (-7, "of 3 March"), (-100, "of 30 November 2025")],
)
def test_a_mistake_says_where_it_comes_from_and_what_to_find(home, later, source):
    keep(home, MISSED_BLOCK, later)
    driver = practising(home)
    assert driver.says(source)
    assert driver.says("You played a2 here. Find a move that holds the draw.")


def test_a_mistake_is_learned_on_the_second_day(home):
    keep(home, MISSED_BLOCK)
    assert move(practising(home), "a3").says("one more day")
    assert practising(home).says("Today's puzzle")
    assert move(practising(home, later=1), "a3").says("you have learned it")
    assert practising(home, later=2).says("Today's puzzle")


def test_a_wrong_move_is_refuted_after_a_pause_and_a_click_tries_another(home):
    keep(home, MISSED_BLOCK)
    driver = practising(home).click("c3")
    assert driver.screen.position["a3"] is None
    assert driver.wait(2).screen.position["a3"] == "O"
    assert driver.says("c3 loses: the computer wins with a3.")
    assert move(driver, "a3").says("It will come back")
    assert driver.screen.position["c3"] is None
    assert driver.app.wake_at == NEVER


def test_it_all_works_by_keys(home):
    keep(home, MISSED_BLOCK)
    keep(home, MISSED_WIN, later=-2)
    driver = practising(home).play("c3").wait(2).keys("enter")
    assert driver.screen.position["c3"] is None
    assert driver.keys("h").says("The marked move, a3,")
    assert driver.keys("enter").wait(2).says("Yes! a3 holds the draw.")
    assert driver.keys("enter").says("Win in 3 moves.")
    assert driver.keys("n").says("Today's puzzle")
    assert driver.keys("n").says("Puzzle 1")
    assert driver.keys("esc").showing == "SetupScreen"


def test_the_mistakes_can_be_left_for_later(home):
    keep(home, MISSED_BLOCK)
    keep(home, MISSED_WIN)
    assert practising(home).click("puzzles").says("Today's puzzle")


def test_a_taken_cell_is_refused_and_is_no_wrong_answer(home):
    keep(home, MISSED_BLOCK)
    driver = move(practising(home), "b2")
    assert driver.says("taken")
    assert move(driver, "a3").says("one more day")


@pytest.mark.parametrize("rules", [*games.SOLVED, "ultimate"])
def test_puzzles_are_played_to_the_end_and_remembered_in_every_rule_set(home, rules):
    driver = solve(practising(home, rules=rules))
    assert driver.says("Solved!")
    assert driver.screen.position.outcome
    solve(driver.click("next"))
    assert practising(home, rules=rules).says("Puzzle 2")


def test_nothing_is_searched_or_taken_while_the_background_is_busy(home):
    keep(home, MISSED_WIN)
    driver = practising(home, holding=True)
    assert driver.keys("5 n h").says("Getting ready")
    attempt = driver.release().screen.exercise.attempt
    driver.play("b2 a2").keys("h n").wait(2)
    assert attempt.turns == []
    driver.release().wait(2)
    assert [turn.move for turn in attempt.turns] == ["b2"]
    assert not attempt.saw_answer
    assert driver.screen.exercise.attempt is attempt


def test_leaving_at_once_still_counts_the_solution(home):
    keep(home, MISSED_BLOCK)
    practising(home).click("a3").keys("esc")
    assert practising(home).says("Today's puzzle")
