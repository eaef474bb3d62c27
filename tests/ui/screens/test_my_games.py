import pytest

from support import games
from support.practising import TODAY, keep
from support.saved_window import kept
from support.tour_game import play_out
from tateti.ui.toolkit.events import Scrolled


@pytest.fixture
def listing(launch):
    def open_list(**options):
        driver = launch(**options)
        driver.controller.today = lambda: TODAY
        return driver.keys("g")

    return open_list


def keep_many(home, count):
    """Keep a game for each of the last days. Its first player is named after the day: P1, P2..."""
    for days_ago in range(1, count + 1):
        keep(home, games.X_WINS, -days_ago, names=(f"P{days_ago}", ""))


def shown(driver):
    return [text for text in driver.texts if text[0] == "P" and text[1:].isdigit()]


def test_when_empty_it_says_what_will_appear(listing):
    driver = listing()
    assert driver.says("Every game that you play will appear here")
    assert driver.keys("down end delete pagedown").showing == "MyGamesScreen"
    assert driver.keys("esc").showing == "SetupScreen"


def test_how_it_thinks_is_still_in_the_menu_and_on_its_key(launch):
    assert launch().choose("explore").showing == "ExplorerScreen"
    assert launch().keys("e").showing == "ExplorerScreen"


def test_a_row_gives_the_players_the_level_the_result_and_the_day(home, listing):
    keep(home, games.O_WINS, -1, mode="computer", names=("Ana", ""))
    keep(home, "b2", -30, "misere")
    texts = set(listing().texts)
    assert {"Ana", "Computer", "Classic · Easy", "Computer won", "Yesterday"} <= texts
    assert {"Beto", "Misère · Two players", "Unfinished", "8 Feb 2026"} <= texts


def test_a_row_shows_the_last_position(home, listing):
    def pictures_in_first_row():
        driver = listing()
        row = driver.control("game:0").rect
        return sum(row.left_part(row.h).contains(call[2].centre) for call in driver.drawn("image"))

    keep(home, "b2", -2)
    assert pictures_in_first_row() == 1
    keep(home, "a1 c3 b1", -1)
    assert pictures_in_first_row() == 3


def test_the_newest_come_first_and_the_keys_reach_them_all(home, listing):
    keep_many(home, 12)
    driver = listing()
    assert shown(driver) == ["P1", "P2", "P3", "P4", "P5"]
    assert driver.keys("down " * 7).screen.shown_game.names[0] == "P8"
    assert driver.keys("up").screen.shown_game.names[0] == "P7"
    assert driver.keys("end").screen.shown_game.names[0] == "P12"
    assert driver.says("8–12 of 12")
    assert shown(driver.keys("pageup"))[0] == "P3"
    assert driver.keys("home").screen.shown_game.names[0] == "P1"


def test_the_wheel_scrolls_as_far_as_the_ends(home, listing):
    keep_many(home, 7)
    driver = listing()
    assert shown(driver.send(Scrolled(1)))[0] == "P2"
    assert shown(driver.send(Scrolled(9)))[0] == "P3"
    assert shown(driver.send(Scrolled(-9)))[0] == "P1"


def test_it_filters_by_rule_set_and_by_person(home, listing):
    keep(home, "b2", -1, names=("P1", "P2"))
    keep(home, "b2", -2, "misere", names=("P3", "P1"))
    keep(home, "b2", -3, "misere", names=("P4", "P5"))
    driver = listing(names=("Ana", ""))
    assert shown(driver.click("rules:misere")) == ["P3", "P1", "P4", "P5"]
    on_the_filter, *in_the_list = shown(driver.click("person", "person:1"))
    assert on_the_filter == "P1"
    assert in_the_list == ["P3", "P1"]
    assert driver.click("rules:ultimate").says("No games of this kind")


def test_someone_who_never_types_a_name_sees_nothing_about_people(launch):
    driver = launch().click("play", "b2").wait(2).keys("esc")
    assert "people:X" not in driver.names
    assert "person" not in driver.keys("g").names


def test_an_unfinished_game_goes_on_with_its_own_rules_and_level(home, listing):
    keep(home, "b2", rules="misere", mode="computer", names=("", ""))
    driver = listing().keys("enter").wait(2)
    assert driver.says("Misère · Easy")
    assert len(driver.moves) == 2
    driver.quit()
    assert len(kept(home)) == 1


def test_the_marked_game_is_copied(home, listing):
    keep_many(home, 3)
    driver = listing()
    assert '[X "P2"]' in driver.keys("down ctrl+shift+c").desktop.clipboard
    assert '[X "P3"]' in driver.click("copy:2").desktop.clipboard


def test_deleting_asks_first_and_enter_alone_deletes_nothing(home, listing):
    keep_many(home, 3)
    driver = listing()
    assert shown(driver.keys("down delete enter")) == ["P1", "P2", "P3"]
    assert shown(driver.keys("delete").click("yes")) == ["P1", "P3"]
    assert len(kept(home)) == 2


def test_a_deleted_game_that_was_open_does_not_come_back(home, launch):
    driver = launch().click("play", "b2").wait(2).keys("g delete").click("yes")
    assert driver.says("No games yet")
    assert driver.keys("esc").showing == "SetupScreen"
    assert "continue" not in driver.names
    driver.quit()
    assert launch().keys("g").says("No games yet")


def test_the_keys_do_nothing_rash_while_the_list_is_being_read(home, launch):
    keep_many(home, 7)
    driver = launch(holding=True).keys("g delete down").release()
    assert driver.showing == "MyGamesScreen"
    assert shown(driver.keys("end").release())[-1] == "P7"


def test_the_chart_draws_the_steps_of_the_games_and_then_the_next(launch):
    driver = launch(level="matched", first="1").click("play")
    for moves in (games.X_WINS, games.X_WINS, games.O_WINS):
        play_out(driver, moves).keys("n")
    assert driver.keys("g").says("Matched, step 11")
    points = driver.drawn("line")[0][1]
    heights = [points[0][1] - y for _, y in points]
    assert [6 + round(4 * height / heights[1]) for height in heights] == [6, 10, 14, 11]
