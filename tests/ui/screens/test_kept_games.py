"""No game is lost or counted twice, whatever is done in the window."""

from support import games
from support.reviewed import random_ultimate
from support.saved_window import kept

LONG_GAME = random_ultimate().moves
TWO = {"mode": "two-players", "first": "1"}


def test_a_classic_move_does_not_erase_a_half_played_game_of_ultimate(launch):
    first = launch(**TWO).click("rules:ultimate", "play", *LONG_GAME[:26])
    first.keys("esc").click("rules:classic", "play", "b2").quit()
    second = launch().keys("esc")
    assert second.click("rules:ultimate", "continue").moves == LONG_GAME[:26]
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


def test_a_finished_game_can_be_reviewed_after_play_again(launch):
    driver = launch(**TWO).click("play").play(games.O_WINS).click("again").keys("g enter")
    assert driver.showing == "ReviewScreen"
    assert driver.screen.shown_game.moves == games.O_WINS.split()


def test_undo_in_one_window_does_not_erase_the_long_game_of_another(launch, home):
    launch(**TWO).click("rules:ultimate", "play", *LONG_GAME[:4]).quit()
    a, b = launch(), launch()
    b.click(*LONG_GAME[4:30]).quit()
    a.keys("u").quit()
    assert a.moves == LONG_GAME[:3]
    assert [game.moves for game in kept(home)] == [LONG_GAME[:30]]
    assert launch().moves == LONG_GAME[:30]


def test_two_windows_that_go_different_ways_both_keep_their_line(launch, home):
    launch(**TWO).click("play", "b2").quit()
    a, b = launch(), launch()
    a.click("a1").quit()
    b.click("c3").quit()
    assert [game.moves for game in kept(home)] == [["b2", "a1"], ["b2", "c3"]]


def test_a_game_that_is_finished_in_both_windows_counts_once(launch, home):
    launch(**TWO).click("play").play("a1 a2 b1 b2").quit()
    for driver in (launch(), launch()):
        driver.click("c1").quit()
    assert launch(**TWO).click("play").controller.score.total() == 1
    assert len(kept(home)) == 1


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


def test_a_watched_game_is_not_kept(launch, home):
    driver = launch(mode="watch").click("play").wait(60)
    driver.quit()
    assert driver.controller.game.outcome
    assert kept(home) == []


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
