import pytest

from support import games
from support.driver import Driver


@pytest.fixture
def saves():
    return []


@pytest.fixture
def review(saves):
    return Driver(mode="two-players", save=saves.append).play(games.X_WINS).keys("h")


def test_it_opens_on_the_first_mistake_and_steps(review):
    assert review.says("a2 was a mistake")
    assert review.texts.count("?") == 1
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
    assert (review.showing, review.moves) == ("GameScreen", games.X_WINS.split())
    assert (len(saves), review.match.score) == (before, {"X": 1})


def test_a_game_without_mistakes_says_so():
    assert Driver(mode="two-players").play(games.DRAWN).click("assist").says("No mistakes")


def test_a_long_game_has_pages():
    driver = Driver(mode="two-players", rules="three-pieces")
    driver.play(f"{games.PLACING} {games.CIRCLE} {games.CIRCLE}").keys("h end")
    assert driver.click("move:11").says("Move 11 of 14")
    assert driver.keys("left").click("move:1").says("Move 1 of 14")
