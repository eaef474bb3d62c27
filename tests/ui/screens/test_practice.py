import pytest

from support import games
from support.driver import Driver
from support.practising import MISSED_BLOCK, MISSED_WIN, day, keep
from tateti.learn.lessons import lesson_steps
from tateti.ui.toolkit.tasks import NEVER


def practising(home, later=0, **options):
    driver = Driver(playing=False, folder=home, names=("Ana", ""), **options)
    driver.storage.write = driver.storage.write_and_wait  # for the next window to find
    driver.controller.today = lambda: day(later)
    driver.app.stack.open("practice")
    return driver.tick()


def move(driver, text):
    """Make a move with the mouse, and wait for the verdict."""
    return driver.click(*(text[at : at + 2] for at in range(0, len(text), 2))).wait(2)


def solve(driver):
    exercise = driver.screen.exercise
    while not exercise.is_solved:
        move(driver, exercise.find_answer().move)
    return driver


@pytest.mark.parametrize(
    ("later", "source"),
    [(0, "game today"), (-1, "game yesterday"), (-7, "of 3 March"), (-100, "of 30 November 2025")],
)
def test_a_mistake_says_where_it_comes_from_and_what_to_find(home, later, source):
    keep(home, MISSED_BLOCK, later)
    driver = practising(home)
    assert driver.says(source)
    assert driver.says("a2 was played here. Find a move that holds the draw.")


def test_a_mistake_is_learned_on_the_second_day(home):
    keep(home, MISSED_BLOCK)
    assert move(practising(home), "a3").says("one more day")
    assert practising(home).says("Today's puzzle")
    assert move(practising(home, later=1), "a3").says("you have learned it")
    assert practising(home, later=2).says("Today's puzzle")


def test_a_wrong_move_is_refuted_on_the_board_and_a_click_tries_another(home):
    keep(home, MISSED_BLOCK)
    driver = practising(home).click("c3")
    assert driver.wait(2).says("You didn't block a3, so the computer can win there.")
    assert driver.screen.snapshot.marks.loops == (("O", ("c1", "b2", "a3")),)
    assert move(driver, "a3").says("It will come back")
    assert driver.screen.position["c3"] is None
    assert driver.app.wake_at == NEVER


def test_it_all_works_by_keys(home):
    keep(home, MISSED_BLOCK)
    keep(home, MISSED_WIN, later=-2)
    driver = practising(home).play("c3").wait(2).keys("enter")
    assert driver.screen.position["c3"] is None
    assert driver.keys("h").says("a3 blocks the line")
    assert driver.keys("enter").wait(2).says("Yes! a3 blocks")
    assert driver.keys("enter").says("Win in 3 moves.")
    assert driver.keys("n").says("Today's puzzle")
    assert driver.keys("n").says("Puzzle 1")
    assert driver.keys("esc").showing == "SetupScreen"


def test_the_mistakes_can_be_left_for_later(home):
    keep(home, MISSED_BLOCK)
    keep(home, MISSED_WIN)
    assert practising(home).click("part:puzzles").says("Today's puzzle")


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
    exercise = driver.release().screen.exercise
    driver.play("b2 a2").keys("h n").wait(2)
    assert exercise.turns == []
    driver.release().wait(2)
    assert [turn.move for turn in exercise.turns] == ["b2"]
    assert not exercise.saw_answer
    assert driver.screen.exercise is exercise


def test_leaving_at_once_still_counts_the_solution(home):
    keep(home, MISSED_BLOCK)
    practising(home).click("a3").keys("esc")
    assert practising(home).says("Today's puzzle")


def test_the_tile_counts_the_mistakes_that_are_waiting(home):
    driver = Driver(folder=home, first="1").play("a1").wait(1).play("b1").wait(1)
    driver.play("c3").wait(3).keys("esc").tick()
    assert "1" in driver.texts
    assert driver.click("mode:practice").says("1 mistake is waiting.")
    solve(driver.click("play")).keys("esc").tick()
    assert "1" not in driver.texts
    assert not driver.says("waiting")


def test_todays_puzzle_is_one_press_away_even_with_mistakes_waiting_or_once_solved(home):
    keep(home, MISSED_BLOCK)
    driver = practising(home).keys("esc").click("mode:practice")
    for _ in range(2):
        assert driver.click("puzzles").says("Today's puzzle")
        solve(driver).keys("esc")


def test_asking_for_mistakes_says_so_if_none_is_waiting(home):
    assert practising(home).click("part:mistakes").says("None of your mistakes is waiting.")


@pytest.mark.parametrize("rules", [*games.SOLVED, "ultimate"])
def test_the_lessons_are_always_there_and_lead_on_to_the_puzzles(home, rules):
    driver = practising(home, rules=rules).click("part:lessons")
    for step in lesson_steps(rules):
        assert driver.says(f"{step.number} of {step.total}")
        assert solve(driver).says("Yes!")
        assert ("done" in driver.names) == (step.number == step.total)  # it offers a game
        driver.click("next")
    assert driver.says("Today's puzzle")
    assert driver.keys("l").says("1 of")


def test_a_dashed_frame_stays_clear_of_the_columns_letters(home):
    driver = move(practising(home, rules="ultimate").click("part:lessons"), "f4").hover((0, 0))
    (frame,) = (call[1] for call in driver.drawn("dashes"))
    (foot,) = (y + size / 2 for _, text, (_, y), size, *_ in driver.drawn("text") if text == "g")
    assert foot + 2 < frame.y


def choosing(home, rules, name="Ana"):
    return Driver(playing=False, folder=home, names=(name, "")).click(f"rules:{rules}").tick()


def test_the_first_lesson_is_offered_once_to_each_person_and_leads_to_a_game(home):
    assert "learn" not in choosing(home, "classic").names
    driver = choosing(home, "ultimate").click("learn")
    for number in range(1, 6):
        assert driver.says(f"How to play {number} of 5")
        solve(driver)
        assert ("done" in driver.names) == (number == 5)
        assert "next" in driver.names  # after the last, it leads to the strategy
        driver.keys("enter")
    assert driver.showing == "GameScreen"
    assert driver.screen.position.rules == "ultimate"
    assert "learn" not in driver.keys("esc").names
    driver.quit()
    assert "learn" not in choosing(home, "ultimate").names
    assert "learn" in choosing(home, "misere").names
    assert "learn" in choosing(home, "ultimate", "Beto").names


def test_the_lesson_is_offered_until_a_game_of_those_rules_is_finished(home):
    driver = choosing(home, "misere")
    assert "learn" in driver.click("play").keys("esc").tick().names
    assert "learn" in driver.click("play").wait(1).play("a3").keys("esc").tick().names
    driver.click("continue").wait(1).choose("resign").click("yes")
    assert "learn" not in driver.keys("esc").tick().names
