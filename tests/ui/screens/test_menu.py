from support.driver import Driver


def test_the_mouse_alone_changes_every_common_setting():
    driver = Driver("XO./.../... X").choose("sound").choose("full_screen").choose("copy")
    driver.wait(9).click("menu", "theme:contrast", "lang:es-AR")
    settings = driver.controller.settings
    assert settings.mute
    assert settings.theme == "contrast"
    assert settings.lang == "es-AR"
    assert driver.desktop.is_full_screen
    assert driver.desktop.clipboard == "XO./.../... X"
    assert driver.click("help").showing == "HelpScreen"


def test_so_do_the_keys_alone():
    driver = Driver(playing=False).keys("f10 shift+tab enter up enter")
    assert driver.controller.settings.lang == "es-AR"
    assert driver.controller.settings.theme == "contrast"


def test_an_entry_names_its_key_which_also_works_with_the_menu_open():
    driver = Driver(playing=False).click("menu")
    assert {"M", "F1", "F11"} <= set(driver.texts)
    assert driver.keys("m").controller.settings.mute
    assert driver.showing == "SetupScreen"


def test_a_click_outside_closes_it_and_does_nothing_else():
    driver = Driver(mode="two-players")
    cell = driver.place("a3")
    assert driver.click("menu", cell).showing == "GameScreen"
    assert driver.moves == []


def test_the_game_behind_it_takes_no_move_by_key():
    assert Driver(mode="two-players").keys("f10 5").moves == []


def test_the_arrows_wrap():
    driver = Driver(playing=False).keys("f10")
    first = driver.app.front.focus
    assert driver.keys("up").app.front.focus.startswith("lang:")
    assert driver.keys("down").app.front.focus == first
