import pytest

from support.driver import Driver
from tateti import Position
from tateti.learn.exploration import TEACHING_POSITION


@pytest.fixture
def editor():
    driver = Driver(playing=False, explore=(Position(TEACHING_POSITION), "alpha-beta"))
    return driver.click("edit")


def test_an_edited_board_takes_the_explorers_place_and_keeps_its_method(editor):
    editor.click("clear", "a1", "b2", "b2", "turn:O", "explore")
    trace = editor.screen.exploration.trace
    assert str(trace.position) == "X../.O./... O"
    assert trace.method == "alpha-beta"
    assert editor.keys("esc").showing == "SetupScreen"


def test_the_keys_do_the_same(editor):
    assert str(editor.keys("delete 1 5 5 9 e").screen.position) == "X../.O./..X O"


def test_esc_changes_nothing(editor):
    assert str(editor.click("c3").keys("esc").screen.position) == TEACHING_POSITION


def test_an_impossible_board_says_why_and_cannot_be_used(editor):
    assert editor.click("clear", "a1", "b1").says("X has 2 pieces and O has 0")
    assert editor.keys("e p").showing == "EditorScreen"
    assert editor.click("c1", "c1", "turn:X").says("X has more pieces")


def test_a_finished_game_cannot_be_explored(editor):
    assert editor.paste("XXX/OO./...").says("That game is over")
    assert editor.keys("e").showing == "EditorScreen"


def test_what_cannot_be_pasted_is_refused_and_the_board_stays(editor):
    assert editor.paste("XXXX/O").app.stack.notices
    assert str(editor.screen.position) == TEACHING_POSITION


def test_pasting_in_the_explorer_opens_the_editor(editor):
    editor.keys("esc").paste("X../.../...")
    assert editor.showing == "EditorScreen"
    assert str(editor.screen.position) == "X../.../... O"


def test_a_game_played_from_it_starts_there_and_is_not_scored(editor):
    game = editor.click("play").controller.game
    assert editor.showing == "GameScreen"
    assert str(game.start) == TEACHING_POSITION
    assert not game.scored
