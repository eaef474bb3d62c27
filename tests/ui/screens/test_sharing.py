import pytest

from support import games
from support.reviewed import random_ultimate, small_searches
from tateti.saving.library import Library
from tateti.ui.toolkit.events import Dropped


def through_a_chat(text):
    """Return the text with its lines joined and its quotes curled."""
    return " ".join(text.split()).replace(' "', " “").replace('"]', "”]")


def send(sender, receiver):
    return receiver.paste(through_a_chat(sender.keys("ctrl+shift+c").desktop.clipboard)).wait(5)


def drop(driver, path, text):
    path.write_text(text, encoding="utf-8")
    return driver.send(Dropped(str(path), (0, 0)))


def test_two_friends_finish_a_game_by_message(launch, tmp_path):
    ana = launch(tmp_path / "ana", mode="two-players", names=("Ana", "")).click("play", "a1")
    beto = launch(tmp_path / "beto", names=("Beto", ""), rules="ultimate")
    for sender, receiver, move in [(ana, beto, "a2"), (beto, ana, "b1"), (ana, beto, "b2")]:
        assert send(sender, receiver).moves == sender.moves
        assert receiver.says("Now it is your turn.")
        assert receiver.click(move).wait(5).says("Press Ctrl+Shift+C")
        assert receiver.moves == [*sender.moves, move]
    assert send(beto, ana).click("c1").says("Ana wins")
    assert send(ana, beto).showing == "GameScreen"
    assert beto.says("Ana wins")
    for driver, folder in ((ana, "ana"), (beto, "beto")):
        driver.quit()
        (row,) = Library(tmp_path / folder).newest(limit=9)
        assert row.game.moves == games.X_WINS.split()
        assert row.game.names == ("Ana", "Beto")


def test_a_reply_finds_its_game_after_a_restart_and_another_game(launch, home):
    driver = launch(mode="two-players").click("play", "a1").keys("ctrl+shift+c")
    reply = driver.desktop.clipboard + " b2"
    driver.keys("esc").click("mode:computer", "play", "c3").wait(2).quit()
    driver = launch().paste(reply).wait(5)
    assert driver.moves == ["a1", "b2"]
    driver.quit()
    assert Library(home).count() == 2


def test_pasting_what_was_just_sent_does_not_change_sides(launch):
    driver = launch().paste("1. a1").click("b2")
    assert send(driver, driver).says("Press Ctrl+Shift+C")
    assert driver.choose("resign").click("yes").controller.game.resigned == "O"


def test_an_old_message_takes_no_move_away(launch, home):
    launch().paste("1. a1").click("b2", "c3").paste("1. a1").quit()
    assert [row.game.moves for row in Library(home).newest(limit=9)] == [["a1"], ["a1", "b2", "c3"]]


def test_a_game_with_a_level_goes_on_against_the_computer(launch):
    assert len(launch().paste('[Level "easy"] 1. a1').wait(5).moves) == 2


def test_a_game_with_no_rules_takes_those_that_are_showing(launch):
    driver = launch().click("rules:misere").paste("1. a1 b2")
    assert driver.controller.game.start.rules == "misere"


def test_a_long_game_opens_in_the_review(launch):
    moves = random_ultimate().moves
    with small_searches():
        driver = launch().paste('[Rules "ultimate"]' + " ".join(moves))
    assert driver.showing == "ReviewScreen"
    assert driver.screen.shown_game.moves == moves


def test_an_illegal_move_is_named_and_the_open_game_stays(launch):
    driver = launch(mode="two-players").click("play", "c3").paste("1. a1 b2 2. b2")
    assert driver.says("Move 3, b2,")
    assert driver.moves == ["c3"]


@pytest.mark.parametrize("text", ["XO./.X./... O", "1.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0"])
def test_a_position_still_opens_in_the_editor(launch, text):
    assert launch().paste(text).showing == "EditorScreen"


@pytest.mark.parametrize("name", ["game.pgn", "game.txt", "game"])
def test_a_dropped_file_opens(launch, tmp_path, name):
    assert drop(launch(), tmp_path / name, "1. a1 b2").moves == ["a1", "b2"]


def test_a_file_of_several_games_is_added_once_and_names_its_bad_one(launch, tmp_path, home):
    text = "1. a1 b2 *\n1. c3 c3 *\n1. b1 *\n"
    driver = drop(launch(), tmp_path / "all.pgn", text)
    assert driver.showing == "MyGamesScreen"
    assert driver.says("1 could not be read")
    drop(driver, tmp_path / "all.pgn", text)
    assert Library(home).count() == 2


def test_a_game_that_is_pasted_just_after_typing_a_name_opens(launch):
    driver = launch().click("name:X").type("Beto").paste('[X "Ana"] 1. a1').wait(5)
    assert driver.controller.game.names == ("Ana", "Beto")
    assert driver.moves == ["a1"]


def test_a_finished_game_opens_in_the_review_and_says_who_won(launch):
    driver = launch().paste(f'[X "Ana"] {games.X_WINS}')
    assert driver.showing == "ReviewScreen"
    assert driver.says("Ana wins")
