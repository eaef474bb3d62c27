"""Trying other moves in the review, and what the coach marks on the board."""

import pytest

from support import games
from support.driver import Driver
from support.reviewed import random_ultimate, small_searches
from support.tour_game import play_out
from tateti import analyse
from tateti.learn.strategy import STRATEGY
from tateti.rules.results import best_moves
from tateti.rules.ultimate import place_of


@pytest.fixture
def saves():
    return []


@pytest.fixture
def review(saves):
    """The review of a1 a2 b1 b2 c1, at O's mistake a2."""
    return Driver(mode="two-players", save=saves.append).play(games.X_WINS).keys("h")


@pytest.fixture
def ultimate():
    with small_searches():
        driver = Driver(rules="ultimate", level="easy")
        yield play_out(driver, " ".join(random_ultimate().moves)).wait(2).keys("h")


def framed(driver):
    """Return the cells and the small boards that have a dashed frame."""
    screen = driver.hover((0, 0)).screen
    cells = {name: driver.control(name).rect for name in driver.names if len(name) == 2}
    frames = [call[1] for call in driver.drawn("dashes")]
    frames = [frame for frame in frames if screen.layout.board.inset(-9).contains(frame.centre)]
    small = {name for name, rect in cells.items() if rect in frames}
    large = {
        place_of(name)[0]
        for name, rect in cells.items()
        if any(frame.w > 2 * rect.w and frame.contains(rect.centre) for frame in frames)
    }
    return small, large


def test_another_move_is_played_on_from_and_esc_returns_to_the_game(review, saves):
    saved = len(saves)
    review.keys("left").click("b2")
    assert str(review.screen.position) == "X../.O./... X"
    assert review.says("With best play it is a draw")
    assert review.click("c3", "c1").says("X has a sure win")
    assert review.keys("esc").says("Move 1 of 5")
    assert review.screen.review.game.moves == games.X_WINS.split()
    assert len(saves) == saved


def test_the_expected_line_is_best_play_to_the_end(review):
    before = review.screen.position
    review.keys("l")
    while True:
        position, last = review.screen.position, review.screen.line.game.last_move
        assert last in best_moves(analyse(before))
        if position.outcome:
            break
        before = position
        review.keys("right")
    assert review.says("X wins")
    assert review.keys("home").screen.position == review.keys("esc").screen.position


def test_a_new_try_replaces_the_rest_of_the_line(review):
    review.keys("home 5 1 left 2")
    line = review.screen.line
    assert line.game.moves[: line.tried] == ["b2", "b1"]


def test_a_taken_cell_is_refused_and_opens_nothing(review):
    assert review.click("a1").says("already taken")
    assert review.showing == "ReviewScreen"


def test_values_follow_the_steps_and_go_with_a_side_line(review):
    assert review.keys("left v").texts.count("Draw") == 1  # only the centre holds
    assert review.keys("left").texts.count("Draw") == 9
    assert review.keys("5").texts.count("Draw") == 4  # the corners
    assert "Draw" not in review.keys("v").texts


def test_a_resigned_game_can_be_played_on_from_its_last_position():
    driver = Driver(mode="two-players").play("b2 a1")
    driver.controller.resign()
    driver.app.stack.show_game()
    assert str(driver.tick().keys("h end 9").screen.position) == "O../.X./..X O"


def test_a_side_line_ends_at_a_third_repetition():
    driver = Driver(mode="two-players", rules="three-pieces")
    driver.play(f"{games.PLACING} {games.CIRCLE} {games.CIRCLE}").keys("h end left")
    assert driver.play(games.CIRCLE.split()[-1]).says("Draw")
    assert driver.control("right").action is None


def test_the_review_frames_what_its_sentence_names(ultimate):
    review, boards_seen = ultimate.screen.review, 0
    for number, mistake in review.mistakes.items():
        while review.game.played != number:
            ultimate.keys("down")
        cells, boards = framed(ultimate)
        assert cells == {mistake.could_have.move}
        assert boards == set(mistake.reasons[0].named_boards if mistake.reasons else ())
        boards_seen += len(boards)
    assert boards_seen


def test_the_line_after_a_mistake_is_the_one_that_was_judged(ultimate):
    mistake = ultimate.screen.review.mistake
    line = ultimate.keys("l").screen.line
    expected = list(mistake.line_played[1:])
    assert expected
    assert line.game.moves[line.start :][: len(expected)] == expected


def test_the_graph_leads_to_the_move_after_which_the_game_was_lost(ultimate):
    lost_after = ultimate.screen.review.lost_after
    assert ultimate.click("lost").says(f"Move {lost_after} of")
    assert lost_after in ultimate.screen.review.turning_points


def test_a_bad_try_in_ultimate_is_told_what_it_allows():
    driver = Driver(STRATEGY["centre"].example, rules="ultimate", mode="two-players")
    driver.controller.resign()
    driver.controller.game.go_to(0)
    driver.app.stack.open("review", driver.controller.game)
    driver.tick().click("h2")
    assert driver.says("h2 lets O win the centre board")
    assert framed(driver)[1] == {4}
