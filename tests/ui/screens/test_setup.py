from types import SimpleNamespace

import pytest

from support import games
from support.driver import Driver
from tateti import Position, analyse
from tateti.game.settings import CHOICES
from tateti.players.levels import HORIZONS
from tateti.ui.sdl.fonts import Fonts


def test_enter_plays_what_was_clicked():
    driver = Driver(playing=False).click("level:easy", "rules:misere", "first:2")
    assert driver.says("Three in a row loses.")
    game = driver.keys("enter").controller.game
    assert game.level == "easy"
    assert game.start.rules == "misere"
    assert game.start.turn == "O"


def test_it_can_be_set_by_keys_alone():
    driver = Driver(playing=False)
    while driver.screen.focus != "mode:two-players":
        driver.keys("tab")
    assert driver.keys("enter n").showing == "GameScreen"
    assert driver.controller.game.mode == "two-players"


def test_two_players_have_a_match_length_in_the_place_of_a_level():
    driver = Driver(playing=False).click("mode:two-players")
    assert "level:easy" not in driver.names
    assert driver.click("match:minus", *["match:plus"] * 12).says("First to 9")
    assert driver.click("play").controller.game.series.first_to == 9


def test_a_match_length_is_in_sight_in_whichever_mode_it_holds():
    driver = Driver(playing=False, first_to=1)
    assert driver.says("First to 1")
    assert driver.click("match:minus", "match:plus", "play").controller.game.series.first_to == 1


def test_two_friends_match_length_stays_theirs():
    driver = Driver(playing=False).click("mode:two-players", "match:plus", "mode:computer")
    assert "match:plus" not in driver.names
    assert driver.click("play").controller.game.series.first_to == 0


@pytest.mark.parametrize("then", ["", "enter", "enter 5"])
def test_an_undecided_match_is_continued_and_undo_brings_it_back_after_play(then):
    driver = Driver(mode="two-players", first_to=2).play(games.X_WINS).keys(then).keys("esc")
    left = driver.controller.game
    assert driver.says("A match is under way: 1 to 0")
    assert driver.keys("enter").controller.game is left
    assert driver.keys("esc").click("play").controller.game.series.wins == (0, 0)
    assert driver.keys("u").controller.game is left


def test_a_game_with_no_moves_is_not_offered():
    assert "continue" not in Driver().keys("esc").names
    assert "continue" in Driver("XO./.../... X").keys("esc").names


@pytest.mark.parametrize("rules", CHOICES["rules"])
def test_a_watcher_is_not_spoken_to_as_a_player(rules):
    driver = Driver(playing=False, mode="watch", rules=rules)
    assert not any(driver.click(f"level:{level}").says(" you ") for level in HORIZONS)


def test_a_name_is_typed_with_no_letter_as_a_shortcut_and_can_be_pasted():
    driver = Driver(playing=False, mode="two-players").click("name:X").type("Ben  M. Nex")
    driver.keys("backspace enter").click("name:O").paste(" {0} é\n")
    settings = driver.controller.settings
    assert settings.names == ("Ben M. Ne", "{0} é")
    assert not settings.mute
    assert driver.showing == "SetupScreen"
    assert driver.app.takes_text
    assert driver.keys("esc enter").screen.title == "Tateti — Ben M. Ne to move"


def test_a_click_elsewhere_ends_the_typing():
    driver = Driver(playing=False).click("name:X").type("Ana").click("level:easy")
    assert not driver.app.takes_text
    assert driver.keys("n").showing == "GameScreen"


@pytest.mark.parametrize(
    ("typed", "kept", "reason"),
    [
        ("a" * 17, "a" * 16, "up to 16"),
        ("Ana李", "Ana", "font"),
        ("Ana\x07", "Ana", "cannot be shown"),
    ],
)
def test_what_a_name_cannot_take_is_refused_with_the_cause(typed, kept, reason):
    driver = Driver(playing=False).click("name:X").type(typed)
    assert driver.controller.settings.names[0] == kept
    assert driver.says(reason)


@pytest.mark.parametrize("rules", CHOICES["rules"])
def test_each_level_says_something_of_its_own(rules):
    driver = Driver(playing=False, rules=rules)
    said = {frozenset(driver.click(f"level:{level}").texts) for level in CHOICES["level"]}
    assert len(said) == len(CHOICES["level"])


@pytest.mark.parametrize("rules", ["classic", "misere", "three-pieces", "vanishing"])
def test_the_top_level_claims_never_to_lose_only_where_no_start_wins(rules):
    starter_wins = "win" in {value.result for value in analyse(Position(rules=rules)).values()}
    driver = Driver(playing=False, rules=rules)
    assert driver.says("Never loses") != starter_wins
    assert driver.says("if you start") == starter_wins


def test_hard_sees_as_far_as_it_says():
    assert Driver(playing=False, level="hard").says("three of its moves")
    assert (HORIZONS["hard"] + 1) // 2 == 3


def test_a_guest_has_the_computers_card_and_no_level():
    driver = Driver(playing=False, bot=SimpleNamespace(name="mine.py", allows_undo=True))
    assert driver.says("mine.py")
    assert "level:easy" not in driver.names
    assert "level:easy" in driver.click("mode:watch").names


@pytest.mark.parametrize("rules", CHOICES["rules"])
def test_how_it_thinks_opens_under_any_rules(rules):
    driver = Driver(playing=False, rules=rules, holding=True).keys("e")
    assert driver.showing != "SetupScreen"
    assert driver.screen.position.rules == rules


def test_the_other_language_is_one_click_away():
    driver = Driver(playing=False)
    assert [driver.click("language").controller.translate.code for _ in range(2)] == ["es", "en"]


def test_continue_keeps_the_games_own_set_up_and_the_next_game_takes_the_new_one():
    driver = Driver().play("a1").wait(1).keys("esc").click("level:easy", "continue")
    assert len(driver.moves) == 2
    assert driver.controller.game.level == "perfect"
    assert driver.keys("n").controller.game.level == "easy"


def test_continue_is_offered_only_for_an_unfinished_game():
    assert not Driver(playing=False).says("Continue")
    assert not Driver(mode="two-players").play(games.X_WINS).keys("esc").says("Continue")


@pytest.mark.parametrize(
    "pasted",
    [
        "José 🇦🇷",
        "🇦🇷José",
        "Jose\u0301 🇦🇷",  # the accent apart from its letter
        "José 👩\u200d🚀",
        "José 🌶\ufe0f",
        "\u200eJosé",  # a mark of direction, which chats put around names
        "José " + "🇦🇷" * 20,
    ],
)
def test_a_pasted_name_keeps_what_the_font_can_write_and_a_notice_says_so(pasted):
    driver = Driver(playing=False)
    with Fonts() as fonts:
        driver.desktop.can_draw = fonts.has
        driver.click("name:X").paste(pasted)
    assert driver.controller.settings.names[0] == "José"
    assert driver.says("they were left out")


def test_a_pasted_name_that_is_too_long_keeps_its_beginning():
    driver = Driver(playing=False).click("name:X").paste("Maximiliano José Pérez")
    assert driver.controller.settings.names[0] == "Maximiliano José"
    assert driver.says("up to 16")


def test_a_name_that_is_taken_whole_brings_no_notice():
    driver = Driver(playing=False).click("name:X").paste("Jose\u0301  Luis")
    assert driver.controller.settings.names[0] == "José Luis"
    assert driver.app.stack.notices == []


def test_esc_from_a_game_puts_the_focus_on_continue():
    driver = Driver().play("a1").wait(1).keys("esc")
    assert driver.screen.focus == "continue"
    assert driver.keys("enter").showing == "GameScreen"
    assert driver.moves == ["a1", "b2"]


def test_esc_from_a_finished_game_puts_the_focus_on_play():
    assert Driver(mode="two-players").play(games.X_WINS).keys("esc").screen.focus == "play"


def test_after_choosing_other_rules_enter_plays_them_and_does_not_continue():
    driver = Driver().play("a1").wait(1).keys("esc").click("rules:misere").keys("enter")
    assert driver.controller.game.start.rules == "misere"


def test_enter_plays_once_another_name_has_taken_continue_away():
    driver = Driver(names=("Ana", "")).play("b2").keys("esc")
    driver.click("name:X").keys("ctrl+a").type("Rodrigo").keys("enter")
    assert "continue" not in driver.names
    assert driver.keys("enter").showing == "GameScreen"
    assert driver.moves == []
