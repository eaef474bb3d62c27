from support.driver import Driver


def test_the_mouse_alone_changes_every_common_setting():
    driver = (
        Driver().choose("settings").click("sound", "full_screen", "theme:contrast", "lang:es-AR")
    )
    settings = driver.controller.settings
    assert settings.mute
    assert settings.theme == "contrast"
    assert settings.lang == "es-AR"
    assert driver.desktop.is_full_screen


def test_a_game_s_menu_is_short_and_lists_only_what_can_be_used():
    driver = Driver().play("a1").wait(2)
    usual = ["values", "explore", "resign", "copy_game", "paste", "my_games", "settings", "help"]
    assert driver.keys("f10").names == usual
    assert "redo" in driver.keys("esc u f10").names


def test_the_one_copy_is_for_the_game_or_in_the_explorer_for_the_position():
    driver = Driver("XO./.../... X")
    assert "[Rules" in driver.choose("copy_game").desktop.clipboard
    assert driver.keys("ctrl+c").desktop.clipboard == "XO./.../... X"
    names = driver.keys("e f10").names
    assert "copy" in names
    assert "copy_game" not in names


def test_so_do_the_keys_alone():
    driver = Driver(playing=False).keys("f10 up up enter shift+tab enter up enter")
    assert driver.controller.settings.lang == "es-AR"
    assert driver.controller.settings.theme == "contrast"


def test_an_entry_names_its_key_which_also_works_with_the_menu_open():
    driver = Driver(playing=False).click("menu")
    assert {"E", "F1"} <= set(driver.texts)
    assert driver.keys("e").showing == "ExplorerScreen"


def test_a_click_outside_closes_it_and_does_nothing_else():
    driver = Driver(mode="two-players")
    cell = driver.place("a3")
    assert driver.click("menu", cell).showing == "GameScreen"
    assert driver.moves == []


def test_the_game_behind_it_takes_no_move_by_key():
    assert Driver(mode="two-players").keys("f10 5").moves == []


def test_the_arrows_wrap():
    driver = Driver(playing=False).keys("f10")
    first = driver.app.stack.front.focus
    assert driver.keys("up").app.stack.front.focus == "help"
    assert driver.keys("down").app.stack.front.focus == first
