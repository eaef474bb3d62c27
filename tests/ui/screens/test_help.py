from support.driver import Driver
from tateti import Position
from tateti.rules import RULES_WITH_TILES
from tateti.ui.toolkit.commands import Command


def test_it_opens_on_the_rules_in_play_and_has_all_the_others():
    driver = Driver(rules="misere").keys("f1")
    assert driver.says(driver.controller.translate("help.misere"))
    for rules in RULES_WITH_TILES:
        assert driver.click(f"rules:{rules}").says(driver.controller.translate(f"help.{rules}"))
    assert driver.controller.settings.rules == "misere"


def test_a_screen_with_help_of_its_own_shows_that_first():
    driver = Driver(explore=(Position("XO./O../XO. X"), "alpha-beta"))
    translate = driver.controller.translate
    topics = [(translate(f"{key}_title"), translate(key)) for key in driver.screen.help_topics]
    first, more = " ".join(driver.keys("f1").texts), " ".join(driver.click("page:more").texts)
    assert topics[0][1] in first
    assert all(driver.resize(1920, 1080).says(text) for _, text in topics)
    assert all(heading in first + more and text in first + more for heading, text in topics)


def test_the_hint_stays_across_the_help_and_the_menu():
    driver = Driver("XX./OO./... X").keys("h")
    hinted = driver.drawn()
    assert hinted != Driver("XX./OO./... X").keys("tab shift+tab").drawn()
    assert driver.keys("f1 f1 f10 esc").drawn() == hinted


def test_the_page_of_keys_is_about_the_screen_behind():
    game = Driver().keys("f1").click("page:keys")
    assert game.says("U Ctrl+Z Undo")
    assert game.says("1–9 That cell")
    assert not game.says("Step over")
    explorer = Driver(playing=False).keys("e f1").click("page:keys")
    assert explorer.says("O Step over")
    assert explorer.says("Ctrl+Q Quit")
    assert not explorer.says("Undo")


def test_one_row_of_the_table_gives_a_key_a_line_of_the_menu_and_a_line_of_the_help(monkeypatch):
    driver, waves = Driver(), []
    usual = driver.screen.commands
    wave = Command("wave", "Wave hello", lambda: waves.append(1), "j", in_menu=True)
    monkeypatch.setattr(driver.screen, "commands", lambda: [*usual(), wave])
    driver.keys("j").choose("wave").keys("f10 j")
    assert len(waves) == 3
    assert driver.keys("f1").click("page:keys").says("J Wave hello")


def test_ultimates_rules_say_how_a_small_board_is_won():
    for rules in ("ultimate", "ultimate-majority"):
        assert Driver(rules=rules).keys("f1").says("Three in a row wins a small board.")
