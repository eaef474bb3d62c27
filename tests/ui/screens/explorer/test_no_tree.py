import pytest

from support import games
from support.driver import Driver
from support.reviewed import small_searches
from support.tour_search import why
from tateti import Position
from tateti.rules import RULE_SETS


def opened(rules):
    empty = Position(rules=rules)
    return empty.play(empty.legal_moves[0])


def exploring(rules, **options):
    return Driver(playing=False, explore=(opened(rules), "minimax"), **options)


def test_three_pieces_says_why_it_has_no_tree():
    driver = Driver(rules="three-pieces").keys("e")
    assert driver.says("back and forth for ever")
    assert driver.keys("enter").screen.position.rules == "classic"
    assert driver.keys("esc").showing == "GameScreen"


@pytest.mark.parametrize("rules", [name for name, rules in RULE_SETS.items() if not rules.has_tree])
def test_every_move_is_rated_and_called_exact_only_if_it_is(rules):
    with small_searches():
        driver = exploring(rules)
    assert set(driver.screen.task.result) == set(opened(rules).legal_moves)
    assert driver.says("are exact") == RULE_SETS[rules].solved
    assert driver.says("not a certainty") != RULE_SETS[rules].solved


def values_shown(driver):
    ratings = driver.screen.task.result.values()
    return {rating.move: (rating.proven, rating.depth or None) for rating in ratings}


def test_the_values_are_those_of_the_game_with_its_repetitions():
    driver = Driver(rules="three-pieces", mode="two-players")
    driver.play(f"{games.PLACING} {games.CIRCLE} a1a2 c3c2 a2a1")
    values = driver.controller.game.values()
    assert values_shown(driver.keys("e")) == values
    assert values != games.cached_values(driver.screen.position)


def test_why_shows_each_moves_value_and_the_reason():
    driver = why(Driver(), "a1 b1", rules="vanishing", level="easy")
    assert "Draw" not in driver.texts
    values = games.cached_values(driver.screen.position).values()
    assert driver.click("choice").texts.count("Draw") == list(values).count(("draw", None)) > 0
    assert driver.says("picked b1 from them at random")


def test_why_waits_for_its_search_and_esc_does_not():
    driver = why(Driver(holding=True), "e5 d4", rules="ultimate", level="easy")
    assert driver.says("Searching again")
    assert driver.release().keys("e").says("followed d4 to depth")
    driver = why(driver.keys("esc"), "e5 d4", rules="ultimate", level="easy")
    screen = driver.screen
    assert driver.keys("esc").release().showing == "GameScreen"
    assert screen.why is None


def test_an_ultimate_board_is_edited_with_the_board_to_play_in():
    driver = exploring("ultimate", holding=True).click("edit", "clear", "e5", "board:plus")
    assert driver.screen.draft.board == "6"
    assert driver.screen.position is None
    driver.click("board:minus", "explore")
    assert driver.screen.position == Position(rules="ultimate").play("e5")


@pytest.mark.parametrize("rules", ["vanishing", "three-pieces"])
def test_why_draws_no_piece_over_a_placed_moves_value(rules):
    driver = Driver(rules=rules).click("a1").wait(1).keys("w e")
    assert "pieces/o" not in [call[1] for call in driver.drawn("image")]


def test_the_rule_of_the_majority_goes_with_a_position_through_the_editor():
    driver = exploring("ultimate-majority", holding=True)
    assert driver.says("Ultimate, by majority")
    driver.paste(str(Position(rules="ultimate").play("e5"))).keys("p")
    assert driver.controller.game.position == Position(rules="ultimate-majority").play("e5")
