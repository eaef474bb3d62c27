"""The set-up screen's people, Matched and Practice."""

from support import games
from support.driver import Driver
from support.practising import MISSED_BLOCK, keep
from support.saved_window import kept
from support.tour_game import play_out
from tateti.game.person import Person
from tateti.game.symbols import Symbol
from tateti.saving.state import SavedData

STAR, HEART = Symbol("star"), Symbol("heart")
FAMILY = SavedData(people=(Person("Ana", STAR), Person("Beto", HEART)))


def person(driver):
    settings = driver.controller.settings
    return settings.names[0], settings.symbols[0]


def test_a_name_that_has_played_is_offered_with_its_symbol_after_a_restart(launch):
    driver = launch(first="1").click("name:X").type("Ana")
    driver.controller.preferences.choose_symbol("X", STAR)
    driver.click("play", "b2").keys("esc").click("name:X").keys("delete").type("Beto")
    driver.controller.preferences.choose_symbol("X", HEART)
    driver.click("play", "a1").quit()
    driver = launch().keys("esc")
    assert person(driver.click("people:X", "person:1")) == ("Ana", STAR)
    assert driver.click("continue").moves == ["b2"]


def test_typing_through_a_known_name_does_not_take_its_symbol():
    driver = Driver(playing=False, saved=FAMILY).click("name:X")
    assert person(driver.type("Ana")) == ("Ana", STAR)
    assert person(driver.type("bel")) == ("Anabel", Symbol("x"))


def test_choosing_the_other_players_name_swaps_the_two():
    driver = Driver(playing=False, saved=FAMILY, mode="two-players", names=("Ana", "Beto"))
    settings = driver.click("people:O", "person:0").controller.settings
    assert (settings.names, settings.symbols) == (("Beto", "Ana"), (HEART, STAR))


def test_everyone_can_be_reached_however_many_have_played():
    crowd = SavedData(people=[Person(f"P{number}") for number in range(14)])
    driver = Driver(playing=False, saved=crowd).click("people:X", "later").keys("pagedown")
    assert driver.says("No name")
    assert person(driver.click("person:4"))[0] == "P13"


def type_name(driver, name):
    return driver.click("name:X").keys("ctrl+a").type(name).keys("enter")


def test_a_newcomer_starts_at_nothing_and_the_child_keeps_her_score(launch):
    driver = type_name(launch(level="easy", first="1"), "Sofía")
    for moves in [games.X_WINS] * 2 + [games.O_WINS] * 2 + [games.DRAWN]:
        play_out(driver.click("play"), moves).keys("esc")
    assert type_name(driver, "Papá").click("play").controller.score.total() == 0
    type_name(driver.keys("esc"), "sofia").click("play")
    assert driver.controller.score == {"X": 2, "O": 2, "draw": 1}
    assert "Sofía" in driver.texts


def test_a_game_is_continued_under_its_own_players_name(launch):
    driver = type_name(launch(first="1"), "Beto").click("play", "b2").wait(2).keys("esc")
    assert type_name(driver, "Ana").click("my_games", "game:0").says("Your turn, Beto")


def mistyped(launch):
    """Return a window in which "Sofai" has won her way to step 10."""
    driver = type_name(launch(level="matched", first="1"), "Sofai")
    return play_out(driver.click("play"), games.X_WINS).keys("esc")


def test_a_corrected_name_keeps_the_step_the_score_and_the_games_by_keys_alone(launch, home):
    driver = mistyped(launch).click("people:X").keys("right enter backspace backspace")
    assert driver.type("ía").keys("enter").says("Sofai is now called Sofía.")
    assert person(driver)[0] == "Sofía"
    assert driver.says("Step 10 of 20.")
    assert driver.click("play").controller.score == {"X": 1}
    assert [game.names for game in kept(home)] == [("Sofía", "")]


def test_a_name_that_is_corrected_on_the_card_keeps_the_step_and_the_score(launch, home):
    driver = type_name(mistyped(launch), "Sofía").click("play")
    assert driver.says("Is Sofía the right name for Sofai?")
    game = driver.click("yes").controller.game
    assert (game.names, game.step, driver.controller.score) == (("Sofía", ""), 10, {"X": 1})
    assert [game.names for game in kept(home)] == [("Sofía", "")]


def test_both_cards_are_asked_about_but_not_for_someone_who_is_playing():
    options = {"playing": False, "saved": FAMILY, "mode": "two-players"}
    driver = Driver(**options, names=("Anna", "Betto")).click("play", "no", "yes")
    assert driver.controller.game.names == ("Anna", "Betto")
    assert sorted(driver.controller.preferences.people) == ["ana", "betto"]
    assert driver.controller.settings.symbols[1] == HEART
    assert Driver(**options, names=("Ana", "Anna")).click("play").controller.current


def test_joining_brings_the_waiting_mistakes_into_sight(launch, home):
    keep(home, MISSED_BLOCK)
    keep(home, "b2", names=("Eva", ""))
    driver = launch(names=("Eva", "")).click("mode:practice")
    assert "1" not in driver.texts
    driver.click("people:X", "rename:0").keys("ctrl+a").type("Eva").click("yes", "yes")
    assert "1" in driver.texts


def test_someone_who_played_under_two_names_can_join_them(launch):
    driver = type_name(mistyped(launch), "Sofía").click("play", "no")
    play_out(driver, games.DRAWN).keys("esc").click("people:X", "rename:1").keys("ctrl+a")
    assert driver.type("SOFIA").click("yes").says("Make Sofai and Sofía one person?")
    assert driver.click("yes").says("Step 10 of 20.")
    assert list(driver.controller.preferences.people) == ["sofia"]
    assert driver.click("play").controller.score == {"X": 1, "draw": 1}


def test_a_removed_person_leaves_games_with_no_name_and_no_wins_to_anyone(launch, home):
    driver = mistyped(launch).click("people:X", "remove:0", "yes")
    assert person(driver)[0] == ""
    assert "people:X" not in driver.names
    assert driver.says("Step 6 of 20.")
    assert driver.click("play").controller.score.total() == 0
    assert [game.names for game in kept(home)] == [("", "")]


def test_the_first_loss_offers_matched_as_the_main_button():
    driver = play_out(Driver(), games.O_WINS).keys("enter")
    assert driver.controller.game.level == "matched"
    assert driver.controller.settings.level == "matched"
    assert driver.says("Step 6")


def test_play_again_after_that_loss_keeps_the_level():
    assert play_out(Driver(), games.O_WINS).click("again").controller.game.level == "perfect"


def test_matched_shows_each_persons_step_in_each_rule_set():
    driver = Driver(playing=False, saved=FAMILY, names=("Ana", "")).click("level:matched", "play")
    assert play_out(driver, games.X_WINS).says("Matched goes up to step 10.")
    assert driver.keys("esc").says("Step 10 of 20.")
    assert driver.click("rules:misere").says("Step 6 of 20.")
    assert driver.click("rules:classic", "people:X", "person:1").says("Step 6 of 20.")


def test_a_win_with_a_hint_leaves_the_step():
    driver = play_out(Driver(level="matched").keys("h"), games.X_WINS)
    assert driver.says("leaves Matched at step 6.")


def test_a_step_that_was_asked_for_is_shown():
    driver = Driver(playing=False, level="17")
    assert driver.says("Step 17 of 20.")
    assert "Step 17" in driver.click("play").texts


def test_practice_opens_for_the_chosen_person_and_rules(launch, home):
    keep(home, MISSED_BLOCK)
    driver = launch(mode="watch").click("mode:practice", "name:X").type("Ana").click("play")
    assert driver.says("a2 was played here.")
    assert driver.keys("esc").says("Practise")
    assert driver.click("rules:misere").keys("enter").says("Ana · Misère")


def test_practice_leaves_the_mode_and_the_unfinished_game_as_they_were():
    driver = Driver(mode="two-players").play("b2").keys("esc").click("mode:practice")
    assert "continue" not in driver.names
    assert driver.controller.settings.mode == "two-players"
    assert driver.click("mode:two-players", "continue").moves == ["b2"]


def test_each_name_brings_back_the_level_that_it_last_played_against(launch):
    driver = launch(first="1").click("name:X").type("Juli").click("level:matched", "play", "b2")
    driver.keys("esc").click("name:X").keys("ctrl+a").type("Marta")
    driver.click("level:hard", "play", "a1").quit()
    driver = launch().keys("esc").click("people:X", "person:1")
    assert person(driver)[0] == "Juli"
    assert driver.controller.settings.level == "matched"
    driver.click("name:X").keys("ctrl+a").type("Marta")
    assert driver.controller.settings.level == "hard"
    assert driver.type("s").controller.settings.level == "matched"
