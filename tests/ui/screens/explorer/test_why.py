from support.driver import Driver
from support.tour_search import why


def test_the_reason_comes_first_with_no_steps_horizons_or_counts():
    driver = Driver().play("a1").wait(1).play("b1").wait(1).keys("w")
    assert driver.says("c1 blocks the line")
    assert not any(driver.says(word) for word in ("Step", "orizon", "positions", "MAX", "score"))
    assert driver.click("choice").says("positions")
    assert driver.keys("esc enter").showing == "GameScreen"


def test_the_played_move_is_a_whole_piece_and_the_one_compared_with_it_is_faint():
    images = why(Driver(), "a1 b2").drawn("image")
    opacities = sorted(call[-1] for call in images if call[1] == "pieces/o")
    assert opacities[0] < opacities[-1] == 1


def test_it_shows_the_computers_search_with_the_played_move_marked():
    driver = why(Driver(), "b1 b2").keys("e")
    assert str(driver.screen.position) == ".X./.../... O"
    assert driver.says("63,905")
    assert driver.screen.exploration.best.move == "b2"
    assert driver.says("b2 · played")
    assert driver.says("b2 gives a careless opponent the most chances")
    assert not driver.says("chooses")


def test_a_weak_levels_search_stops_at_its_horizon():
    driver = why(Driver(), "a1 b2 b1 a3", level="easy").keys("e")
    assert driver.screen.exploration.trace.nodes == 7
    assert driver.says("Horizon 1")
    assert driver.says("the loss lay beyond its horizon")


def test_another_search_does_not_pass_for_the_one_that_chose():
    driver = why(Driver(), "a1 b2 b1 a3", level="easy").keys("e").click("horizon:plus")
    assert driver.says("O chooses c1")
    assert driver.says("This is not the search that chose a3")
    assert driver.click("horizon:minus").says("Easy picked a3")


def test_a_move_that_is_not_the_best_is_marked_but_not_as_the_best():
    driver = why(Driver(), "a1 b1").keys("e")
    assert driver.says("b1 · played")
    assert driver.says("b2 ✓")


def test_the_search_can_be_replayed_to_its_reason():
    driver = why(Driver(), "a1 b2 b1 c1 a3 a2").keys("e").keys("enter")
    assert driver.says("O is MAX")
    assert driver.wait(3600).says("a2 came out better than any other move")
