import pytest

from support import games
from support.driver import Driver
from support.tour_game import play_out


@pytest.fixture
def saves():
    return []


@pytest.fixture
def review(saves):
    return Driver(mode="two-players", save=saves.append).play(games.X_WINS).keys("h")


def test_it_opens_on_the_first_mistake_and_steps(review):
    assert review.says("a2 was a mistake")
    assert review.texts.count("?") == 2  # in the list and on the board
    for keys, number in [("right", 3), ("end right", 5), ("home left right", 1)]:
        assert review.keys(keys).says(f"Move {number} of 5")
    assert review.click("mistake").says("Move 2 of 5")
    assert review.click("move:4").says("Move 4 of 5")


def test_trying_again_hides_the_answer_until_asked(review):
    review.keys("enter")
    assert str(review.screen.position) == "X../.../... O"
    assert not review.says("✓")
    assert review.click("c3").says("That move loses")
    assert review.click("answer").texts.count("✓") == 1
    assert review.click("b2").says("Yes!")


def test_it_changes_neither_the_score_nor_the_saved_game(review, saves):
    before = len(saves)
    review.keys("enter 5 esc home esc")
    assert review.showing == "GameScreen"
    assert review.moves == games.X_WINS.split()
    assert len(saves) == before
    assert review.controller.score == {"X": 1}


def test_a_game_without_mistakes_says_so():
    assert Driver(mode="two-players").play(games.DRAWN).click("review").says("No mistakes")


def test_a_long_game_has_pages():
    driver = Driver(mode="two-players", rules="three-pieces")
    driver.play(f"{games.PLACING} {games.CIRCLE} {games.CIRCLE}").keys("h end")
    assert driver.click("move:11").says("Move 11 of 14")
    assert "later" not in driver.names
    assert driver.keys("left left").click("move:1").says("10–14")
    assert driver.click("later").says("Move 10 of 14")


@pytest.mark.parametrize(
    "again", [lambda d: d.click("b2"), lambda d: d.keys("5"), lambda d: d.keys("enter enter")]
)
def test_a_wrong_try_shows_the_reply_until_the_next_try(review, again):
    review.keys("enter 9")
    assert str(review.screen.position) == "X.X/.../..O O"
    assert review.says("The reply c1 beats it")
    assert again(review).says("Yes!")


def test_the_right_move_as_x_is_a_tick_and_no_cross():
    driver = Driver("O../.../... X", mode="two-players").play("b1 a2 c1 a3").keys("h enter")
    driver.click("b2").wait(1)
    assert driver.texts.count("✓") == 2
    assert [call for call in driver.drawn("image") if call[1] == "pieces/x"] == []


def test_the_computers_mistake_is_marked_and_why_opens_from_its_moves():
    driver = play_out(Driver(level="easy"), games.X_WINS).keys("h")
    assert driver.says("None of your moves was a mistake. O made one mistake.")
    assert driver.texts.count("?") == 1
    assert "why" not in driver.names
    assert str(driver.click("move:4", "why").screen.position) == "XX./O../... O"
    assert driver.keys("esc").says("Move 4 of 5")


def test_judging_shows_its_progress_and_esc_stops_it():
    driver = Driver(mode="two-players", holding=True).play(games.X_WINS).keys("h")
    assert driver.says("Judging the moves: 0 of 5")
    assert driver.keys("left").release().says("Move 4 of 5")
    driver.keys("esc h")
    (job,) = driver.background.held
    driver.keys("esc").release()
    assert not job.done
