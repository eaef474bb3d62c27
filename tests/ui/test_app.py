import math

import pytest

from support import games
from support.driver import Driver
from support.tour import tour
from tateti.text.language import Sentence
from tateti.ui.toolkit.events import Dropped, Pointer
from tateti.ui.toolkit.focus import moved_focus


def test_every_control_can_be_reached_by_tab_shows_focus_and_answers_to_hover():
    seen = set()
    for driver in tour():
        if driver.showing in seen:
            continue
        seen.add(driver.showing)
        usable = [control for control in driver.app.controls() if control.action]
        driver.hover((0, 0))
        pictures = {driver.keys("tab").screen.focus: driver.drawn() for _ in usable}
        assert set(pictures) == {control.name for control in usable}
        assert len({repr(picture) for picture in pictures.values()}) == len(usable)
        plain = driver.drawn()
        for control in usable:
            if not control.key.isdigit():
                assert driver.hover(control.name).drawn() != plain, control.name
    assert len(seen) == 7


@pytest.mark.parametrize("playing", [False, True])
def test_the_arrows_alone_reach_every_control(playing):
    driver = Driver(playing=playing)
    controls, reached = driver.app.controls(), {driver.screen.focus}
    for _ in controls:
        keys = ("left", "right", "up", "down")
        reached |= {moved_focus(controls, focus, key) for focus in reached for key in keys}
    assert reached == {control.name for control in controls if control.action}


def test_a_button_acts_only_if_released_on_itself():
    driver = Driver(playing=False)
    assert driver.drag("play", (0, 0)).drag((0, 0), "play").showing == "SetupScreen"


def test_a_double_click_does_not_carry_into_the_next_screen():
    driver = Driver(playing=False)
    point = driver.place("play")
    driver.click(point).send(Pointer("press", point, repeated=True), Pointer("release", point))
    assert driver.showing == "GameScreen"


def test_the_corner_and_the_global_keys():
    driver = Driver("XO./.../... X")
    driver.click("language", "theme", "theme").keys("m f11 ctrl+c")
    settings = driver.match.settings
    assert (settings.lang, settings.theme, settings.mute) == ("es", "contrast", True)
    assert (driver.desktop.full_screen, driver.desktop.clipboard) == (True, "XO./.../... X")
    assert driver.screen.title == "Tateti — Turno de X"
    assert [driver.keys("f1").showing for _ in range(2)] == ["HelpScreen", "GameScreen"]
    assert not driver.keys("ctrl+q").app.running


def test_a_problem_stays_until_it_is_dismissed_and_hides_what_is_under_it():
    driver = Driver(playing=False)
    driver.problems.append(Sentence("storage.newer"))
    assert driver.hover((0, 0)).wait(60).says("newer Tateti")
    assert not driver.click("language").says("newer Tateti")
    assert driver.match.settings.lang is None


def test_a_passing_notice_goes_by_itself():
    driver = Driver().send(Dropped("a.png", (0, 0)))
    assert driver.says("go to the menu")
    assert not driver.wait(5).says("go to the menu")


def test_left_alone_it_asks_never_to_be_woken():
    assert Driver(playing=False).app.wake_at == math.inf
    assert Driver().play("a1").wait(1).app.wake_at == math.inf
    assert Driver(mode="two-players").play(games.X_WINS).wait(1).app.wake_at == math.inf
