from support.driver import Driver
from tateti import Position
from tateti.rules import RULES
from tateti.ui.screens.help import KEYS
from tateti.ui.screens.menu import entry_groups


def test_it_opens_on_the_rules_in_play_and_has_all_the_others():
    driver = Driver(rules="misere").keys("f1")
    assert driver.says(driver.controller.translate("help.misere"))
    for rules in RULES:
        assert driver.click(f"rules:{rules}").says(driver.controller.translate(f"help.{rules}"))
    assert driver.controller.settings.rules == "misere"


def test_a_screen_with_help_of_its_own_shows_that_first():
    driver = Driver(explore=(Position("XO./O../XO. X"), "alpha-beta"))
    topics = driver.screen.help().topics
    first, more = " ".join(driver.keys("f1").texts), " ".join(driver.click("page:more").texts)
    assert topics[0][1] in first
    assert all(driver.resize(1920, 1080).says(text) for _, text in topics)
    assert all(heading in first + more and text in first + more for heading, text in topics)


def test_the_hint_stays_across_the_help_and_the_menu():
    driver = Driver("XX./OO./... X").keys("h")
    hinted = driver.drawn()
    assert hinted != Driver("XX./OO./... X").keys("tab shift+tab").drawn()
    assert driver.keys("f1 f1 f10 esc").drawn() == hinted


def test_it_lists_every_key_of_the_game_and_the_explorer():
    listed = set(" ".join(KEYS.values()).split()) | {"", *"123456789"}
    left_out_for_room = {"ctrl+shift+z", "backspace"}
    for driver in (Driver().play("a1").wait(2), Driver(playing=False).keys("e")):
        entries = [entry for group in entry_groups(driver.screen) for entry in group]
        assert {thing.key for thing in (*entries, *driver.app.controls())} <= listed
        assert set(driver.screen.shortcuts()) <= listed | left_out_for_room
