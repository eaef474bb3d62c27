import re
from functools import partial

import pytest

from support import games
from support.driver import Driver
from support.practising import keep
from support.reviewed import random_ultimate, small_searches
from support.tour_game import play_out
from tateti import analyse
from tateti.game.tree import Node, write_tree
from tateti.learn.hints import find_hint
from tateti.learn.mistakes import judge_game
from tateti.learn.review import Review
from tateti.rules.results import best_moves
from tateti.saving.practice import keep_review
from tateti.ui.screens.review.move_list import MoveList
from tateti.ui.toolkit.events import Scrolled
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.tasks import NEVER


@pytest.fixture
def review():
    """The review of a1 a2 b1 b2 c1, at O's mistake a2."""
    return Driver(mode="two-players").play(games.X_WINS).keys("h")


@pytest.fixture
def ultimate():
    with small_searches():
        driver = Driver(rules="ultimate", level="easy")
        yield play_out(driver, " ".join(random_ultimate().moves)).wait(2).keys("h")


def side_lines(driver):
    return [name.removeprefix("side:") for name in driver.names if name.startswith("side:")]


def test_it_opens_on_the_first_mistake_and_steps(review):
    assert review.says("After a2, X can force a win, with moves that lead to two threats at once.")
    assert review.texts.count("?") == 2  # in the list and on the board
    for keys, number in [("right", 3), ("end right", 5), ("home left right", 1)]:
        assert review.keys(keys).says(f"Move {number} of 5")
    assert review.click("next").says("Move 2 of 5")
    assert review.click("move:4").says("Move 4 of 5")


def test_a_missed_block_is_drawn_for_someone_who_cannot_read():
    driver = play_out(Driver(first="1"), "a1 b2 c3 b1 a3 b3").keys("h").hover((0, 0))
    assert driver.says("You didn't block b3")
    cells = {name: driver.control(name).rect for name in ("b1", "b3")}
    assert [cells["b1"].centre, cells["b3"].centre] in [call[1] for call in driver.drawn("line")]
    faint = [call for call in driver.drawn("image") if call[1] == "pieces/o" and call[4] < 1]
    assert any(cells["b3"].contains(call[2].centre) for call in faint)


def test_the_answer_is_hidden_until_it_is_asked_for(review):
    assert not review.says("✓")
    assert review.click("answer").says("✓")
    assert review.says("b2 holds the draw.")
    assert str(review.screen.position) == "X../.../... O"
    assert not review.keys("right left").says("✓")


def test_trying_again_hides_the_answer_until_asked(review):
    review.keys("enter")
    assert review.showing == "ExerciseScreen"
    assert str(review.screen.position) == "X../.../... O"
    assert not review.says("✓")
    assert review.click("c3").wait(1).says("After c3, X can force a win")
    assert review.click("answer").texts.count("✓") == 1
    assert review.click("b2").wait(1).says("Yes!")
    assert review.click("next").says("Move 2 of 5")


def test_the_move_that_was_played_leaves_its_cell_looking_empty(review):
    cell = review.click("retry").hover((0, 0)).control("a2").rect
    assert not [call for call in review.drawn("image") if cell.contains(call[2].centre)]
    assert [call[1] for call in review.drawn("text") if cell.contains(call[2])] == ["a2", "?"]


def test_the_best_line_begins_with_the_better_move_and_is_stepped_through(review):
    assert side_lines(review.click("line")) == ["a1 b2"]
    assert review.says("b2 holds the draw.")
    assert review.keys("right " * 7).says("Draw")
    assert review.wait(5).app.wake_at == NEVER


@pytest.mark.parametrize(
    "again", [lambda d: d.click("b2"), lambda d: d.keys("5"), lambda d: d.keys("enter enter")]
)
def test_a_wrong_try_stays_until_the_next_try(review, again):
    review.keys("enter 9").wait(1)
    assert str(review.screen.position) == "X../.../..O X"
    assert again(review).wait(1).says("Yes!")


def test_it_changes_neither_the_score_nor_the_games_moves(review):
    review.keys("enter 5").wait(1).keys("esc home 5 esc esc")
    assert review.showing == "GameScreen"
    assert review.moves == games.X_WINS.split()
    assert review.controller.score["X"] == 1


def test_a_game_without_mistakes_says_so():
    assert Driver(mode="two-players").play(games.DRAWN).click("review").says("No mistakes")


def test_a_long_games_list_follows_the_move_and_the_wheel():
    driver = Driver(mode="two-players", rules="three-pieces")
    driver.play(f"{games.PLACING} {games.CIRCLE} {games.CIRCLE}").keys("h end")
    assert "move:1" not in driver.names
    assert driver.click("move:11").says("Move 11 of 14")
    assert driver.send(Scrolled(-9)).click("move:1").says("Move 1 of 14")


def test_the_computers_mistake_is_marked_and_why_opens_from_its_moves():
    driver = play_out(Driver(level="easy"), games.X_WINS).keys("h")
    assert driver.says("None of your moves was a mistake. O made one mistake.")
    assert driver.texts.count("?") == 1
    assert "why" not in driver.names
    assert str(driver.click("move:4", "why").screen.position) == "XX./O../... O"
    assert driver.keys("esc").says("Move 4 of 5")
    assert driver.click("move:2", "retry").says("a2 was played here.")  # and not by "you"


def test_judging_shows_its_progress_and_esc_stops_it():
    driver = Driver(mode="two-players").play(games.X_WINS)
    driver.background.holding = True
    assert driver.keys("h").says("Judging the moves")
    assert driver.keys("left").release().says("Move 4 of 5")
    driver.keys("esc h")
    (job,) = driver.background.held
    driver.keys("esc").release()
    assert not job.done


# ---- Side lines ---------------------------------------------------------------------------------


def test_a_move_begins_a_side_line_which_is_judged_and_stays_in_the_list(review):
    assert review.click("c3").says("Side line from move 3")
    assert review.says("After c3, O can hold the draw.")
    assert review.keys("esc").says("Move 2 of 5")
    assert review.click("side:a1 a2 c3").says("Side line from move 3")
    assert side_lines(review.click("remove")) == []
    assert review.says("Move 2 of 5")


def test_side_lines_branch_and_the_games_own_move_is_no_branch(review):
    review.keys("home 5 1 left 2")
    assert side_lines(review) == ["b2", "b2 a1", "b2 b1"]
    assert review.keys("home 1").says("Move 1 of 5")


def test_stepping_on_from_a_side_line_follows_best_play_to_the_end(review):
    review.keys("home 5 2")
    while not review.screen.position.outcome:
        before = review.screen.position
        assert review.keys("right").screen.review.node.move in best_moves(analyse(before))
    assert review.says("X wins")
    assert review.control("right").action is None


def test_a_taken_cell_is_refused_and_begins_nothing(review):
    assert review.click("a1").says("already taken")
    assert side_lines(review) == []


def test_at_a_mistake_the_values_and_the_line_are_about_the_choice_that_was_made(review):
    assert review.keys("v").texts.count("Draw") == 1  # only the centre holds
    assert str(review.screen.position) == "X../.../... O"
    assert side_lines(review.click("c1")) == ["a1 c1"]
    review.keys("esc v l")
    assert review.screen.review.node.path() == ["a1", "b2"]


def test_a_resigned_game_can_be_played_on_from_its_last_position():
    driver = Driver(mode="two-players").play("b2 a1")
    driver.controller.resign()
    driver.app.stack.show_game()
    assert str(driver.tick().keys("h end 9").screen.position) == "O../.X./..X O"
    assert side_lines(driver) == ["b2 a1 c3"]


# ---- Ultimate -----------------------------------------------------------------------------------


def test_ultimate_has_a_graph_a_list_and_names_in_the_margin(ultimate):
    review = ultimate.screen.review
    assert set("abcdefghi123456789") <= set(ultimate.texts)
    assert f"move:{review.main_ply}" in ultimate.names
    lost_after = review.judgement.lost_after
    ultimate.screen.focus = f"mistake:{lost_after}"
    assert ultimate.keys("enter").says(f"Move {lost_after} of")
    assert ultimate.says("to a forced loss")


def test_in_ultimate_the_answer_is_hidden_and_no_cell_is_ever_dashed(ultimate):
    screen = ultimate.screen
    for _ in screen.review.judgement.mistakes:
        mistake = ultimate.keys("down").screen.review.mistake
        assert not screen.snapshot.suggested
        assert mistake.better not in screen._comment()
        assert ultimate.keys("h").says(mistake.better)
        assert list(screen.snapshot.suggested) == [mistake.better]
        assert set(ultimate.keys("v").screen.snapshot.tags) == set(mistake.position.legal_moves)
        for keys in ("v", "h"):
            frames = [call[1] for call in ultimate.keys(keys).drawn("dashes")]
            assert all(frame.w > 2 * screen.board.view.unit for frame in frames)
        assert ultimate.keys("l").screen.review.node.move == mistake.better
        ultimate.keys("esc")


def test_no_move_that_the_coach_plays_out_is_then_called_a_mistake(ultimate):
    screen = ultimate.screen
    start = screen.review.line.played
    for keys in ["l"] + ["right"] * 5:
        assert not ultimate.keys(keys).wait(1).screen.snapshot.badges
    assert screen.review.line.played == start + 5
    assert ultimate.app.wake_at == NEVER


@small_searches()
def test_a_hint_in_ultimate_names_no_cell_and_draws_each_move_that_it_speaks_of():
    driver, numbered = Driver(rules="ultimate", mode="two-players"), 0
    for position in random_ultimate().positions[-2::-5]:
        driver.controller.play_from(position)
        driver.app.stack.show_game()
        texts, hint = driver.keys("h").texts, find_hint(driver.controller.game)
        assert not re.search(r"\b[a-i]\d\b", " ".join(texts))
        assert texts.count("✓") == 1
        assert ("?" in texts) == bool(hint.marks.worse)
        for number, play in enumerate(hint.marks.plays, 1):
            cell = driver.control(play.cell).rect.inset(-8)
            written = [call[1] for call in driver.drawn("text") if cell.contains(call[2])]
            assert str(number) in written
            numbered += 1
    assert numbered


# ---- What is kept -------------------------------------------------------------------------------


def test_a_side_line_is_kept_with_the_game_and_in_its_text(home):
    driver = Driver(mode="two-players", folder=home).play(games.X_WINS).keys("h")
    driver.click("c3", "b2").keys("ctrl+shift+c").quit()
    assert "c3 b2" in driver.desktop.clipboard.replace("2. ", "").replace("2... ", "")
    later = Driver(playing=False, folder=home).keys("g enter")
    assert side_lines(later) == ["a1 a2 c3", "a1 a2 c3 b2"]
    later.click("side:a1 a2 c3").keys("delete").quit()
    assert side_lines(Driver(playing=False, folder=home).keys("g enter")) == []


def test_side_lines_that_are_nested_deeper_than_python_recurses_are_listed():
    line, root = games.careless_game(1100), Node()
    node = root
    for position, move in zip(line.positions, line.standing_moves, strict=False):
        node.add(next(other for other in position.legal_moves if other != move))
        node = node.add(move)
    game = games.game(next(iter(root.children)), rules="vanishing", notes=write_tree(root, [], "X"))
    deepest = MoveList(Review(game), print).controls(Rect(0, 0, 200, 100_000))[-1]
    assert deepest.name == f"side:{' '.join(line.standing_moves)}"


@pytest.fixture
def judged(monkeypatch):
    """The judgement of each game that has really been judged."""
    made = []

    def judge(*arguments):
        made.append(judge_game(*arguments))
        return made[-1]

    monkeypatch.setattr("tateti.learn.stored_reviews.judge_game", judge)
    return made


@small_searches()
def test_a_game_is_judged_once_for_the_review_and_for_practice(home, judged):
    keep(home, random_ultimate().moves, rules="ultimate", names=("", "Beto"))
    first = Driver(playing=False, folder=home).keys("g enter")
    first.quit()
    again = Driver(playing=False, folder=home, rules="ultimate").keys("g enter")
    assert again.screen.review.judgement == judged[0]
    assert again.texts == first.texts
    assert again.keys("esc esc").click("mode:practice", "play").says("From your game")
    assert len(judged) == 1


def test_a_game_that_is_in_no_library_is_judged_once_too_until_it_changes(judged):
    driver = Driver(mode="two-players").play(games.X_WINS).keys("h esc h")
    assert driver.says("After a2, X can force a win")
    assert len(judged) == 1
    driver.keys("esc u").play("c3 c2").keys("h")
    assert len(judged) == 2


@pytest.mark.parametrize("text", ["", '{"version": 1, "winner": "X", "chances": []}'])
def test_a_kept_review_that_cannot_be_used_is_made_again(home, judged, text):
    driver = Driver(mode="two-players", folder=home).play(games.X_WINS)
    driver.storage.write(partial(keep_review, game=driver.controller.game.as_saved, review=text))
    assert driver.keys("h").says("After a2, X can force a win")
    assert len(judged) == 1
