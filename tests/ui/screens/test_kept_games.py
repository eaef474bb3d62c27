"""No game is lost or counted twice, whatever is done in the window."""

from support import games
from support.saved_window import kept

TWO = {"mode": "two-players", "first": "1"}


def test_a_classic_move_does_not_erase_a_half_played_game_of_ultimate(launch):
    first = launch(**TWO).click("rules:ultimate", "play", "e5", "d4")
    first.keys("esc").click("rules:classic", "play", "b2").quit()
    second = launch().keys("esc")
    assert second.click("rules:ultimate", "continue").moves == ["e5", "d4"]
    assert second.keys("esc").click("rules:classic", "continue").moves == ["b2"]


def test_continue_is_only_offered_for_rules_with_an_unfinished_game(launch):
    driver = launch(**TWO).click("rules:misere", "play", "b2").keys("esc")
    assert "continue" not in driver.click("rules:classic").names
    driver.click("play").play(games.X_WINS).keys("esc")
    assert "continue" not in driver.names
    assert "continue" in driver.click("rules:misere").names


def test_a_finished_game_can_be_reviewed_after_quitting(launch):
    launch(**TWO).click("play").play(games.O_WINS).quit()
    driver = launch().click("my_games", "game:0")
    assert driver.showing == "ReviewScreen"
    assert driver.screen.shown_game.moves == games.O_WINS.split()


def test_play_from_here_gives_the_person_the_side_to_move(launch):
    driver = launch().paste("X../.../... O").click("play").wait(5)
    assert driver.moves == []
    assert driver.controller.game.is_person("O")
    assert len(driver.click("b2").wait(5).moves) == 2


def test_a_game_stays_with_the_name_that_won_it(launch):
    driver = launch(**TWO).click("name:X").type("Ana").click("play").play(games.X_WINS)
    driver.keys("esc").click("name:X").keys("delete").type("Caro").click("my_games")
    assert driver.says("Ana won")
    assert not driver.says("Caro")
    assert not driver.click("game:0").says("Caro")


def test_a_finished_game_of_a_match_keeps_its_winners_name(launch):
    driver = launch(first_to=2, **TWO).click("name:X").type("Ana").click("play").play(games.X_WINS)
    driver.keys("esc").click("name:X").keys("delete").type("Caro").click("continue")
    assert driver.says("Ana wins")
    assert not driver.says("Caro")


def test_resigning_asks_first_and_counts_as_a_loss(launch, home):
    driver = launch().click("play", "b2").wait(2).choose("resign")
    assert driver.keys("enter").controller.game.outcome is None
    assert driver.choose("resign").click("yes").controller.score == {"O": 1}
    driver.quit()
    assert kept(home)[0].resigned == "X"


def test_undo_takes_a_resignation_back(launch):
    driver = launch().click("play", "b2").wait(2).choose("resign").click("yes").keys("u")
    assert driver.controller.game.person_to_move
    assert len(driver.moves) == 2


def test_between_two_people_it_says_who_would_resign(launch):
    driver = launch(names=("Ana", "Beto"), **TWO).click("play", "b2").choose("resign")
    assert driver.says("Beto will lose it.")
    assert driver.click("yes").says("Ana wins")


def test_nobody_can_resign_before_the_first_move(launch):
    assert "resign" not in launch().click("play", "menu").names
