from support.driver import Driver
from support.tour_search import why


def test_the_reason_comes_first_with_no_steps_horizons_or_counts():
    driver = Driver().play("a1").wait(1).play("b1").wait(1).keys("w")
    assert driver.says("c1 blocks the line")
    assert not any(driver.says(word) for word in ("Step", "orizon", "positions", "MAX", "score"))
    assert driver.click("choice").says("c1 came out better than any other move")
    assert driver.click("choice").says("positions")
    assert driver.keys("esc").click("main").showing == "GameScreen"


def test_the_played_move_is_a_whole_piece_and_the_one_compared_with_it_is_faint():
    images = why(Driver(), "a1 b2").drawn("image")
    opacities = sorted(call[-1] for call in images if call[1] == "pieces/o")
    assert opacities[0] < opacities[-1] == 1


def test_only_a_good_move_gets_a_tick_with_the_values_or_without():
    for moves, is_good in [("a1 b2 b1 c1", True), ("a1 b2 b1 a3", False)]:
        driver = why(Driver(), moves, level="easy")
        for texts in (driver.texts, driver.keys("e").texts):
            assert ("✓" in texts, "?" in texts) == (is_good, not is_good)


def test_every_cell_that_the_details_name_has_its_name_on_the_board():
    driver = why(Driver(), "a1 b2 b1 a3", level="easy").keys("e")
    assert driver.says("c1, a2, c2, a3, b3, c3")
    assert {"c1", "a2", "c2", "a3", "b3", "c3"} <= set(driver.texts)


def test_it_says_how_a_tie_was_broken_and_leads_on_to_the_computers_search():
    driver = why(Driver(), "b1 b2").keys("e")
    assert driver.says("None of them gives a careless opponent more chances")
    assert driver.texts.count("Draw") == 4
    assert str(driver.keys("e").screen.position) == ".X./.../... O"
    assert driver.says("63,905")
    assert driver.screen.exploration.finished


def test_a_weak_levels_search_stops_at_its_horizon():
    driver = why(Driver(), "a1 b2 b1 a3", level="easy").keys("e")
    assert driver.says("lay beyond its horizon")
    assert driver.keys("e").screen.exploration.trace.nodes == 7
    assert driver.says("Horizon 1")
