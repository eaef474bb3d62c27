import pytest

from support import games
from support.reviewed import random_ultimate, small_searches
from support.saved_window import kept, lines
from tateti.game.symbols import Symbol
from tateti.ui.toolkit.events import Dropped


def through_a_chat(text):
    """Return the text with its lines joined and its quotes curled."""
    return " ".join(text.split()).replace(' "', " “").replace('"]', "”]")


def send(sender, receiver):
    message = through_a_chat(sender.click("send").desktop.clipboard)
    return receiver.paste(f"[12/29, 10:31] Ana: {message}").wait(5)


def exchange(sender, receiver, moves):
    """Have the two play these moves in turn, and send each one. The sender moves first."""
    for move in moves.split():
        assert send(sender.click(move), receiver).moves == sender.moves
        sender, receiver = receiver, sender


@pytest.fixture
def friends(launch, tmp_path):
    """Ana, who has begun a game by message, and Beto, each at a computer of their own."""
    ana = launch(tmp_path / "ana", names=("Ana", "")).click(
        "mode:two-players", "by_message", "play"
    )
    return ana, launch(tmp_path / "beto", names=("Beto", ""), rules="ultimate")


def drop(driver, path, text):
    path.write_text(text, encoding="utf-8")
    return driver.send(Dropped(str(path), (0, 0)))


def test_two_friends_win_a_game_each_and_both_computers_say_so(friends, tmp_path):
    ana, beto = friends
    exchange(ana, beto, games.X_WINS)
    assert ana.says("Ana wins")
    assert beto.says("Ana wins")
    assert "send" not in beto.names
    exchange(beto.click("again"), ana, games.X_WINS)
    for driver, folder in ((ana, "ana"), (beto, "beto")):
        assert driver.controller.score == {"X": 1, "O": 1}
        driver.quit()
        assert [game.winner for game in kept(tmp_path / folder)] == ["X", "O"]
        assert {game.names for game in kept(tmp_path / folder)} == {("Ana", "Beto")}


def test_the_score_follows_friends_with_no_names_when_they_change_sides(launch, tmp_path):
    ana, beto = (launch(tmp_path / home, mode="two-players", by_message=True) for home in "AB")
    exchange(ana.click("play"), beto, games.X_WINS)
    exchange(beto.keys("esc").click("play"), ana, games.X_WINS)
    assert ana.controller.score == beto.controller.score == {"X": 1, "O": 1}


def test_the_game_and_my_games_say_whose_turn_it_is(friends):
    ana, beto = friends
    assert ana.says("Your turn, Ana")
    assert ana.click("a1").says("Waiting for your friend")
    assert send(ana, beto).says("Your turn, Beto")
    assert "Your turn" in beto.keys("g").texts
    assert beto.keys("esc").click("b2").says("Waiting for Ana")
    assert "Ana's turn" in beto.keys("g").texts


def test_a_move_for_the_friend_is_asked_about(friends):
    ana, _ = friends
    assert ana.click("a1", "b2", "no").moves == ["a1"]
    assert ana.click("b2", "yes", "c3").moves == ["a1", "b2", "c3"]


@pytest.mark.parametrize(("answer", "kept_lines"), [("no", ["a1"]), ("yes", ["a1", "c3 b2"])])
def test_a_message_that_changes_her_move_shows_where_and_asks(
    friends, tmp_path, answer, kept_lines
):
    ana, beto = friends
    send(ana.click("a1"), beto).keys("u").click("c3", "yes", "b2").keys("ctrl+shift+c")
    assert ana.paste(beto.desktop.clipboard).says("changes your game at move 1")
    assert {"Yours: a1", "The message: c3"} <= set(ana.texts)
    assert " ".join(ana.click(answer).moves) == kept_lines[-1]
    ana.quit()
    assert lines(tmp_path / "ana") == kept_lines


def test_so_does_one_that_moves_for_her(friends):
    ana, beto = friends
    send(ana.click("a1"), beto).click("b2", "c3", "yes", "b1").keys("ctrl+shift+c")
    assert ana.paste(beto.desktop.clipboard).says("makes move 3 for you")
    assert ana.click("no").moves == ["a1"]


def test_a_resignation_is_sent_and_counts_for_both(friends):
    ana, beto = friends
    send(ana.click("a1"), beto).choose("resign").click("yes")
    assert send(beto, ana).says("Beto resigned.")
    assert ana.controller.score == beto.controller.score == {"X": 1}


def test_a_strangers_game_with_the_same_first_move_is_another_game(launch, home):
    launch(mode="two-players", names=("Ana", "Beto")).click("play", "a1").quit()
    driver = launch().paste("1. a1 b2 2. b1 c1 3. a2 a3")
    assert driver.controller.score.total() == 0
    driver.quit()
    assert lines(home) == ["a1", "a1 b2 b1 c1 a2 a3"]


def test_someone_who_plays_as_o_copies_and_pastes_the_position_that_is_shown(launch):
    driver = launch(mode="two-players", symbols=(Symbol("o"), Symbol("x"))).click("play", "a1")
    assert driver.keys("ctrl+c").desktop.clipboard == "O../.../... X"
    assert driver.keys("ctrl+v").screen.position == driver.controller.game.position


def test_a_reply_finds_its_game_after_a_restart_and_another_game(launch, home):
    driver = launch(mode="two-players").click("play", "a1").keys("ctrl+shift+c")
    reply = driver.desktop.clipboard + " b2"
    driver.keys("esc").click("mode:computer", "play", "c3").wait(2).quit()
    driver = launch().paste(reply).wait(5)
    assert driver.moves == ["a1", "b2"]
    driver.quit()
    assert len(kept(home)) == 2


def test_pasting_what_was_just_sent_does_not_change_sides(launch):
    driver = launch().paste('[Id "7"] 1. a1').click("b2")
    assert send(driver, driver).says("Waiting for your friend")
    assert driver.choose("resign").click("yes").controller.game.resigned == "O"


def test_an_old_message_takes_no_move_away(launch, home):
    driver = launch().paste('[Id "7"] 1. a1').click("b2").paste('[Id "7"] 1. a1')
    assert driver.says("no new move")
    assert driver.moves == ["a1", "b2"]
    assert lines(home) == ["a1 b2"]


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
    assert driver.says("Not all could be read: game 2")
    drop(driver, tmp_path / "all.pgn", text)
    assert len(kept(home)) == 2


def test_a_game_that_is_pasted_just_after_typing_a_name_opens(launch):
    driver = launch().click("name:X").type("Beto").paste('[Id "7"] [X "Ana"] 1. a1').wait(5)
    assert driver.controller.game.names == ("Ana", "Beto")
    assert driver.moves == ["a1"]


def test_a_finished_game_opens_in_the_review_and_says_who_won(launch):
    driver = launch().paste(f'[X "Ana"] {games.X_WINS}')
    assert driver.showing == "ReviewScreen"
    assert driver.says("Ana wins")


def test_a_greeting_without_its_game_is_not_only_called_a_bad_position(launch):
    driver = launch()
    driver.desktop.copy("[12/29, 10:31] Ana: Hi! Shall we play?")
    assert driver.keys("ctrl+v").says("neither a game nor a position")
