import pytest

from support import games
from support.driver import Driver
from support.tour_game import Crasher, play_out
from tateti.players.levels import LEVELS
from tateti.ui.screens.game.ending import celebrates
from tateti.ui.toolkit.tasks import NEVER


def on_card(driver):
    """Return the symbols and icons drawn between the players' cards and the buttons."""
    panel, undo = driver.screen.layout.panel, driver.control("undo").rect
    room = panel.without_top(110).without_bottom(panel.bottom - undo.y)
    return [call[1] for call in driver.drawn("image") if room.contains(call[2].centre)]


def moves_by_itself(driver):
    return driver.wait(0.5).drawn() != driver.wait(0.2).drawn()


@pytest.mark.parametrize(
    ("start", "picture", "sound", "confetti"),
    [
        ("XX./OO./... X", ["pieces/x"], "win", True),
        ("XX./OO./X.. O", ["pieces/o", "icons/robot"], "loss", False),
        ("XO./OOX/XXO X", ["pieces/x", "pieces/o"], "draw", False),
    ],
)
def test_a_win_a_loss_and_a_draw_look_and_sound_different(start, picture, sound, confetti):
    driver = Driver(start).wait(0.41)
    if driver.controller.game.person_to_move:
        driver.click("c1")
    assert on_card(driver) == picture
    assert driver.desktop.sounds == [sound]
    assert moves_by_itself(driver) == confetti
    assert driver.wait(0.5).app.wake_at == NEVER


@pytest.mark.parametrize(
    "again", [lambda d: d.keys("enter"), lambda d: d.keys("n"), lambda d: d.double_click("again")]
)
def test_play_again_needs_no_wait_and_starts_one_game(again):
    driver = again(Driver(mode="two-players").play(games.X_WINS))
    assert str(driver.screen.position) == ".../.../... O"
    assert driver.keys("enter").moves == ["b2"]


def test_after_an_undo_enter_is_for_the_board_again():
    driver = Driver(mode="two-players").play(games.X_WINS).keys("u enter")
    assert len(driver.moves) == 5
    assert driver.controller.game.outcome.winner == "X"


@pytest.mark.parametrize(
    ("moves", "times", "level"), [(games.X_WINS, 3, "hard"), (games.O_WINS, 2, "easy")]
)
def test_a_streak_brings_the_offer_of_another_level(moves, times, level):
    driver = Driver(level="medium", first="1")
    for _ in range(times):
        assert driver.controller.suggested_level != level
        play_out(driver.keys("n"), moves)
    assert driver.says({"hard": "Harder: Hard", "easy": "Easier: Easy"}[level])
    assert driver.click("offer").controller.game.level == level
    assert driver.moves == []


def test_an_even_game_is_offered_as_an_action_and_then_explained():
    driver = play_out(Driver(), games.O_WINS)
    assert driver.says("Play an even game")
    assert driver.control("offer").rect.h <= driver.control("review").rect.h
    assert driver.click("offer").says("plays at step 6 of 20. It goes up when you win")


def test_a_match_has_pips_and_an_ending_of_its_own():
    def filled_pips(driver):
        return [call[4] == 0 for call in driver.drawn("box") if call[1].w == 9.5]

    driver = Driver(mode="two-players", names=("Ana", "Ben"), first_to=2, first="1")
    assert driver.play(games.O_WINS).says("Ben wins! One more for the match")
    assert filled_pips(driver) == [False, False, True, False]
    assert driver.keys("enter").play(games.O_WINS).says("Ben wins the match! 2 to 0")
    assert "icons/trophy" in on_card(driver)
    assert filled_pips(driver.click("again")) == [False] * 4


def test_the_river_plate_cheers_its_own_way():
    assert Driver(mode="two-players", lang="es-AR").play(games.X_WINS).says("¡Ta-te-ti!")


def test_a_guests_forfeit_is_explained_in_full():
    assert Driver(bot=Crasher("It hung.")).click("b2").wait(1).says("and loses. It hung.")
    driver = Driver(bot=Crasher("Long. " * 100 + "The end.")).click("b2").wait(1)
    assert driver.click("report").says("The end.")


def lit_bars(driver, rect):
    bars = [call for call in driver.drawn("box") if call[2] == 1 and rect.contains(call[1].centre)]
    return sum(call[5] == 1 for call in bars)


def test_bars_show_the_level_wherever_it_is_chosen_or_played():
    driver = Driver(playing=False, first="1")
    buttons = [driver.control(f"level:{level}").rect for level in LEVELS]
    assert [lit_bars(driver, rect) for rect in buttons] == [1, 2, 3, 4]
    assert lit_bars(driver.click("play"), driver.screen.layout.panel) == 4


def test_a_forfeit_is_not_celebrated():
    driver = Driver(bot=Crasher(), first="2").wait(1)
    assert driver.controller.game.outcome.winner == "X"
    assert driver.app.wake_at == NEVER
    assert not celebrates(driver.controller.game)
