from support import games
from support.driver import Driver


def test_enter_plays_what_was_clicked():
    driver = Driver(playing=False).click("level:easy", "rules:misere", "first:2")
    assert driver.says("Three in a row loses.")
    game = driver.keys("enter").match.game
    assert (game.level, game.start.rules, game.start.turn) == ("easy", "misere", "O")


def test_it_can_be_set_by_keys_alone():
    driver = Driver(playing=False).keys("up " * 6 + "left enter n")
    assert (driver.showing, driver.match.game.mode) == ("GameScreen", "two-players")


def test_two_players_need_no_level():
    driver = Driver(playing=False).click("mode:two-players", "level:easy")
    assert driver.match.settings.level == "perfect"


def test_continue_keeps_the_games_own_set_up_and_the_next_game_takes_the_new_one():
    driver = Driver().play("a1").wait(1).keys("esc").click("level:easy", "continue")
    assert (len(driver.moves), driver.match.game.level) == (2, "perfect")
    assert driver.keys("n").match.game.level == "easy"


def test_continue_is_offered_only_for_an_unfinished_game():
    assert not Driver(playing=False).says("Continue")
    assert not Driver(mode="two-players").play(games.X_WINS).keys("esc").says("Continue")
