import math

import pytest

from support import games
from support.driver import Driver
from tateti import Position
from tateti.text.language import Sentence
from tateti.ui.screens.popups import ask
from tateti.ui.toolkit.events import Dropped
from tateti.ui.toolkit.widgets import DIRECTIONS, moved_focus


def test_the_arrows_alone_reach_every_control_of_the_set_up():
    driver = Driver(playing=False)
    controls, reached = driver.app.router.controls, {driver.screen.focus}
    for _ in controls:
        reached |= {moved_focus(controls, focus, key) for focus in reached for key in DIRECTIONS}
    assert reached == {control.name for control in controls if control.action}


def test_a_button_acts_only_if_released_on_itself():
    driver = Driver(playing=False)
    assert driver.drag("play", (0, 0)).drag((0, 0), "play").showing == "SetupScreen"


def test_a_double_click_does_not_carry_into_the_next_screen():
    driver = Driver(playing=False)
    assert driver.double_click("play").showing == "GameScreen"
    driver.click("back").double_click("rules:classic")
    assert (
        driver.click("mode:two-players").double_click("match:plus").controller.settings.first_to
        == 2
    )


def test_the_keys_of_every_screen():
    driver = Driver("XO./.../... X", lang="es").keys("m f11 ctrl+c")
    assert driver.controller.settings.mute
    assert driver.desktop.is_full_screen
    assert driver.desktop.clipboard == "XO./.../... X"
    assert driver.screen.title == "Tateti — Turno de X"
    assert [driver.keys("f1").showing for _ in range(2)] == ["HelpScreen", "GameScreen"]
    assert [driver.keys("f10").showing for _ in range(2)] == ["Menu", "GameScreen"]
    assert not driver.keys("f10 ctrl+q").app.running


def test_a_key_puts_out_the_hover_until_the_pointer_moves():
    driver = Driver(mode="two-players").hover("a1").keys("right")
    assert driver.screen.pointed == "c2"
    assert driver.hover("a1").screen.pointed == "a1"


def test_a_tooltip_names_the_key():
    assert Driver(playing=False).hover("my_games").says("My games (G)")


@pytest.mark.parametrize("playing", [False, True])
def test_a_pasted_position_opens_the_editor(playing):
    driver = Driver(playing=playing).paste("X,O,X,,O,,X,,")
    assert driver.showing == "EditorScreen"
    assert str(driver.screen.position) == "XOX/.O./X.. O"


@pytest.mark.parametrize(
    ("chosen", "copied"),
    [
        ("misere", "misere"),
        ("classic", "vanishing"),
        ("classic", "ultimate"),
        ("ultimate", "classic"),
    ],
)
def test_a_paste_keeps_the_chosen_rules_unless_its_form_is_anothers(chosen, copied):
    position = Position(rules=copied).play("b2")
    assert Driver(playing=False, rules=chosen).paste(str(position)).screen.position == position


@pytest.mark.parametrize(("text", "reason"), [("OOO/XXX/...", "Both sides"), (" ", "no text")])
def test_any_other_paste_is_refused_with_the_cause(text, reason):
    driver = Driver(playing=False).paste(text)
    assert driver.showing == "SetupScreen"
    assert driver.says(reason)


@pytest.mark.parametrize(
    ("answer", "agreed"),
    [
        (lambda driver: driver.click("yes"), True),
        (lambda driver: driver.keys("right enter"), True),
        (lambda driver: driver.keys("n enter"), False),
        (lambda driver: driver.keys("esc"), False),
        (lambda driver: driver.click((600, 440)), False),
    ],
)
def test_a_question_takes_all_input_until_it_is_answered(answer, agreed):
    driver, answers = Driver(playing=False), []
    ask(driver.app.stack, "Sure?", "Yes", lambda: answers.append(True))
    assert answer(driver.tick()).showing == "SetupScreen"
    assert bool(answers) == agreed


def test_a_problem_stays_until_it_is_dismissed():
    driver = Driver(playing=False)
    driver.problems.append(Sentence("storage.newer"))
    assert driver.tick().wait(60).says("newer Tateti")
    assert not driver.click(driver.screen.layout.foot.centre).says("newer Tateti")


def test_a_passing_notice_goes_by_itself():
    driver = Driver().send(Dropped("a.png", (0, 0)))
    assert driver.says("first screen")
    assert not driver.wait(9).says("first screen")


def test_a_notice_of_one_line_moves_nothing():
    driver = Driver()
    board = driver.screen.layout.board
    assert driver.keys("ctrl+c").says("Position copied")
    assert driver.screen.layout.board == board


def test_a_click_that_dismisses_a_long_notice_still_presses_its_button():
    driver = Driver(mode="two-players").play("a1")
    driver.app.stack.show_notice("A long notice. " * 20)
    assert driver.tick().click("new").moves == []
    assert not driver.says("long notice")


def test_left_alone_it_asks_never_to_be_woken():
    assert Driver(playing=False).app.wake_at == math.inf
    assert Driver().play("a1").wait(2).app.wake_at == math.inf
    assert Driver(mode="two-players").play(games.X_WINS).wait(5).app.wake_at == math.inf
