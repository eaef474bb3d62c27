import pytest

from support import games
from support.driver import Driver
from tateti.game.symbols import Symbol
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.tasks import NEVER


def test_the_computer_replies_after_a_pause():
    driver = Driver().click("a1")
    assert driver.wait(0.39).moves == ["a1"]
    assert driver.wait(0.02).moves == ["a1", "b2"]
    assert driver.says("Your turn")


@pytest.mark.parametrize(
    ("start", "title", "sound"),
    [("XX./OO./... X", "X wins", "win"), ("XO./OOX/XXO X", "Draw", "draw")],
)
def test_it_does_not_move_once_the_person_has_ended_the_game(start, title, sound):
    driver = Driver(start).click("c1").wait(5)
    assert driver.moves == ["c1"]
    assert driver.desktop.sounds == [sound]
    assert driver.screen.title == f"Tateti — {title}"


@pytest.mark.parametrize("target", ["a1", (152, 140), (80, 197), (639.5, 479.5), (412, 300)])
def test_a_click_that_is_not_on_a_free_cell_plays_nothing(target):
    driver = Driver(mode="two-players").click("a1", target)
    assert driver.moves == ["a1"]
    assert driver.screen.title == "Tateti — O to move"


def test_nothing_is_placed_while_the_computer_is_about_to_move():
    driver = Driver().click("a1", "b1").keys("3 enter")
    driver.send(Pointer("press", driver.place("c3"))).wait(1)
    assert driver.send(Pointer("release", driver.place("c3"))).moves == ["a1", "b2"]


@pytest.mark.parametrize(("key", "left"), [("n", []), ("u", []), ("ctrl+z", []), ("esc", ["a1"])])
def test_leaving_the_turn_drops_the_pending_move(key, left):
    assert Driver(first="1").click("a1").keys(key).wait(5).moves == left


@pytest.mark.parametrize("keys", ["n", "u", "h", "esc enter"])
def test_leaving_the_turn_drops_the_hint(keys):
    driver = Driver(first="1").click("a1").wait(1).keys("h")
    assert driver.says("This move")
    assert driver.keys(keys).showing == "GameScreen"
    assert not driver.says("This move")
    assert not driver.says("✓")


def test_undo_and_redo_move_between_the_persons_turns():
    driver = Driver().click("a1").wait(1)
    assert driver.keys("u").wait(1).moves == []
    assert driver.keys("ctrl+y").wait(1).moves == ["a1", "b2"]


def test_undo_does_nothing_when_only_the_computer_has_moved():
    driver = Driver(first="2").wait(1)
    assert len(driver.keys("u ctrl+z").moves) == 1


def test_values_are_in_moves_not_plies():
    texts = Driver("XOX/.O./X.. O", mode="two-players").keys("v").texts
    assert [text for text in texts if " in " in text] == [
        *("Win in 2", "Loss in 1", "Win in 1", "Loss in 1")
    ]


def test_the_title_names_the_symbol():
    assert Driver(symbols=(Symbol("star"), Symbol("o"))).screen.title == "Tateti — Star to move"


def test_watching_can_be_paused_and_stops_at_the_end():
    driver = Driver(mode="watch").keys("1").wait(2)
    assert len(driver.keys("space").wait(10).moves) == 2
    assert len(driver.keys("space").wait(60).moves) == 9
    assert len(driver.keys("u").wait(60).moves) == 8


def test_m_turns_the_sound_off_and_on():
    assert Driver(mode="two-players").keys("1 m 2 m 3").desktop.sounds == ["move", "move"]


def test_a_reset_asks_first_and_a_double_click_is_no_answer():
    driver = Driver(mode="two-players").play(games.X_WINS)
    driver.click("menu").double_click("reset")
    assert driver.showing == "Question"
    assert driver.controller.score.total() == 1
    assert driver.keys("enter").controller.score.total() == 1
    assert driver.choose("reset").click("yes").controller.score.total() == 0


@pytest.mark.parametrize("key", ["n", "u", "esc"])
def test_leaving_the_turn_stops_the_thinking_at_once(key):
    driver = Driver(first="1", holding=True).click("a1").wait(1)
    (job,) = driver.background.held
    driver.keys(key).release().wait(5)
    assert not job.done
    assert driver.moves in ([], ["a1"])


def test_a_slow_answer_is_played_as_soon_as_it_comes():
    driver = Driver(holding=True).click("a1").wait(3)
    assert driver.says("thinking")
    assert driver.release().tick().moves == ["a1", "b2"]


def test_a_hint_or_values_that_come_too_late_are_dropped():
    driver = Driver(mode="two-players", holding=True).keys("h v")
    late = driver.background.held[:]
    driver.keys("1").release()
    assert not any(job.done for job in late)
    assert not driver.says("every move draws")
    assert driver.texts.count("Draw") == 1  # O's only safe reply


def test_the_hint_outlasts_the_help():
    assert Driver().keys("h f1 esc").says("every move draws")


def test_undo_brings_back_the_game_that_new_game_replaced():
    assert Driver(first="1").click("a1").wait(1).keys("n u").wait(1).moves == ["a1", "b2"]


def test_why_opens_the_computers_last_move_even_after_the_end():
    assert Driver().keys("w").showing == "GameScreen"
    driver = Driver().click("b1").wait(1).click("why")
    assert str(driver.screen.position) == ".X./.../... O"
    driver = Driver("XX./OO./X.. O").wait(1).keys("w")
    assert str(driver.screen.position) == "XX./OO./X.. O"


def test_the_computer_does_not_take_a_friends_name():
    driver = Driver(names=("Ana", "Ben"))
    assert driver.says("Your turn, Ana")
    assert driver.click("a1").screen.title == "Tateti — O to move"
    assert not driver.says("Ben")


def test_the_odd_rules_are_explained_when_they_bite():
    driver = Driver(mode="two-players", rules="three-pieces")
    assert driver.click("b2").says("may not go in the centre")
    assert driver.play(f"{games.PLACING} {games.CIRCLE} {games.CIRCLE}").says("three times")
    assert Driver(mode="two-players", rules="misere").play(games.X_WINS).says("which loses")


def test_a_game_that_is_over_from_the_start_has_nothing_to_review_or_explore():
    assert Driver("XXX/OO./...").keys("h e u").showing == "GameScreen"


def test_esc_puts_a_piece_down_before_it_leaves():
    driver = Driver(mode="two-players", rules="three-pieces")
    assert driver.says("no centre on the first move")
    assert not driver.play(games.PLACING).says("no centre")
    assert driver.keys("1 esc").screen.board.selected is None
    assert driver.keys("esc").showing == "SetupScreen"


def test_a_tip_waits_for_the_pointer_to_come_to_its_button():
    driver = Driver(playing=False).click("play")
    assert driver.app.stack.hovered == "new"
    assert not driver.says("(N)")
    assert driver.hover("a1").hover("new").says("(N)")


def test_enter_plays_the_hint():
    assert Driver("XO./.X./... O", mode="two-players").keys("h enter").moves == ["c3"]


def piece_places(driver):
    """Return where each piece on the board is drawn, by its cell's name."""
    view = driver.screen.board.view
    centres = [call[2].centre for call in driver.drawn("image") if call[1].startswith("pieces/")]
    on_board = [centre for centre in centres if view.area.contains(centre)]
    return {view.rules.cells[view.cell_at(centre)]: centre for centre in on_board}


@pytest.mark.parametrize(
    ("rules", "moves", "pressed", "said"),
    [
        ("classic", "a3 b2", "a3", "board.taken"),
        ("misere", "a3 b2", "b2", "board.taken"),
        ("three-pieces", "a3 b2", "a3", "board.taken"),
        ("three-pieces", "a3 b2", "b2", "board.taken"),
        ("vanishing", "a1 b1 b2 c3 c1 a3", "b1", "board.taken"),
        ("vanishing", "a1 b1 b2 c3 c1 a3", "a1", "board.still_there"),
        ("ultimate", "e5", "e5", "board.taken"),
    ],
)
def test_the_piece_on_a_pressed_cell_shakes_and_no_cell_is_named(rules, moves, pressed, said):
    driver = Driver(mode="two-players", rules=rules).click(*moves.split()).wait(1)
    at_rest = piece_places(driver)
    shaking = piece_places(driver.click(pressed).wait(0.04))
    assert [cell for cell in at_rest if shaking[cell] != at_rest[cell]] == [pressed]
    assert driver.says(driver.controller.translate(said))
    assert not driver.says(pressed)
    assert piece_places(driver.wait(0.5)) == at_rest
    assert driver.app.wake_at == NEVER


def test_a_piece_shakes_again_at_each_press_and_for_a_digit_too():
    driver = Driver(mode="two-players").keys("1").wait(1)
    at_rest = piece_places(driver)["a1"]
    for _ in range(2):
        assert piece_places(driver.wait(1).keys("1").wait(0.04))["a1"] != at_rest


def test_vanishing_says_that_the_faded_piece_does_not_count_and_it_does_not():
    driver = Driver(mode="two-players", rules="vanishing").play("a1 a2 b1 b2 c3")
    assert not driver.says("does not count in a line")
    assert driver.play("b3").says("does not count in a line")
    assert driver.play("c1").moves[-1] == "c1"  # in line with b1 and the faded a1
    assert driver.controller.game.outcome is None
