import math
from itertools import combinations

import pytest

from support import games
from support.driver import Driver
from tateti import Position, _minimax
from tateti.analysis import METHODS
from tateti.learn.exploration import TEACHING_POSITION
from tateti.learn.listing import compiled_source, listing
from tateti.players.levels import HORIZONS
from tateti.ui.toolkit.events import NOWHERE, Pointer
from tateti.ui.toolkit.theme import THEMES


@pytest.fixture
def explorer():
    return Driver(playing=False).keys("e")


def test_from_a_game_it_shows_that_position_and_leaves_the_game_untouched():
    driver = Driver().click("a1").keys("e").wait(5)
    assert str(driver.screen.position) == "X../.../... O"
    assert driver.moves == ["a1"]
    assert driver.says("O chooses b2")
    assert driver.keys("esc").wait(1).moves == ["a1", "b2"]


def test_after_the_end_it_shows_the_position_before_the_last_move():
    driver = Driver(mode="two-players").play(games.X_WINS).keys("e")
    assert str(driver.screen.position) == "XX./OO./... X"


def test_a_score_appears_only_once_it_is_found(explorer):
    def scores():
        return [text for text in explorer.texts if text in ("−8", "+7")]

    assert scores() == []
    explorer.click("over")
    assert scores() == ["−8"]
    explorer.keys("end")
    assert scores() == ["−8", "+7", "−8", "−8"]
    explorer.keys("home")
    assert scores() == []


def test_browsing_by_keys_and_by_clicks(explorer):
    assert str(explorer.keys("end down").screen.position) == "XO./OX./XO. O"
    assert explorer.says("MIN takes the lowest")
    assert str(explorer.keys("up up").screen.position) == TEACHING_POSITION
    assert explorer.click("child:c1", "child:b2").says("O has three in a row at depth 2")
    assert explorer.keys("up").says("as MIN takes the lowest score: −8")
    assert explorer.keys("up").click("child:c3", "child:c1").screen.exploration.view.depth == 2
    assert str(explorer.click("path:0").screen.position) == TEACHING_POSITION


def test_alpha_beta_shows_its_window_bounds_and_skipped_moves(explorer):
    explorer.keys("end").click("method:alpha-beta")
    assert "≤\u00a00" in explorer.texts
    texts = explorer.click("child:c2").texts
    assert texts.count("skipped") == 2
    assert "α = +7 ≥ β = 0" in texts


def test_cached_shows_what_came_from_the_table(explorer):
    assert explorer.keys("end").click("method:cached").says("c3 · table")
    assert explorer.click("child:c3").says("Mirrored top to bottom")


def test_the_three_counts_are_shown_together(explorer):
    assert {"45 positions", "27 positions", "14 positions"} <= set(explorer.texts)


def test_it_plays_pauses_and_stops_at_the_end(explorer):
    exploration = explorer.screen.exploration
    paused_at = explorer.keys("space").wait(5).keys("space").screen.exploration.number
    assert 1 < paused_at == explorer.wait(60).screen.exploration.number
    explorer.keys("space").wait(3600)
    assert exploration.finished
    assert explorer.app.wake_at == math.inf


@pytest.mark.parametrize("control", ["right", "child:b2", "method:cached", "horizon:minus"])
def test_going_anywhere_else_pauses_it(explorer, control):
    explorer.keys("space").click(control)
    assert explorer.says("Play")
    assert explorer.app.wake_at == math.inf


def test_the_focus_returns_to_play_when_its_board_goes_away(explorer):
    assert explorer.keys("6").screen.focus == "play"


def test_dragging_the_overview_out_of_the_window_does_not_rewind(explorer):
    explorer.send(Pointer("press", explorer.place("overview")), Pointer("move", NOWHERE))
    assert explorer.screen.exploration.number > 0


def test_a_drag_along_the_overview_follows_the_search(explorer):
    exploration, rect = explorer.screen.exploration, explorer.control("overview").rect
    second_row = rect.y + 0.3 * rect.h
    for move, column in zip(("c1", "b2", "c2", "c3"), rect.columns(4), strict=True):
        explorer.drag("overview", (column.centre[0], second_row))
        assert (exploration.step.kind, exploration.step.node.move) == ("settle", move)
    assert explorer.screen.focus == "play"


def test_a_click_on_a_skipped_part_goes_to_the_cut_off_that_skipped_it(explorer):
    rect = explorer.click("method:alpha-beta").control("overview").rect
    explorer.click((rect.x + 0.72 * rect.w, rect.y + 0.5 * rect.h))
    assert explorer.says("X is already sure of +7 by playing b2 instead of c2")
    assert explorer.says("b2: α = +7")
    assert explorer.click("source").screen.exploration.view.move == "b2"


def test_the_board_that_set_beta_is_no_part_of_the_path(explorer):
    explorer.click("method:alpha-beta", "cut_off")
    assert explorer.says("Other branch")
    signs = [call[2][0] for call in explorer.drawn("text") if call[1] == "›"]
    assert len(signs) == 1
    assert signs[0] < explorer.control("path:1").rect.x


def test_the_overview_fills_in_as_the_search_goes_on(explorer):
    def filled():
        theme, rect = THEMES["light"], explorer.control("overview").rect
        boxes = [call for call in explorer.drawn("box") if rect.contains(call[1].centre)]
        return sum(colour in (theme.first, theme.second) for _, _, _, colour, _, _ in boxes)

    assert filled() == 0
    assert explorer.keys("right").says("2 visited")
    assert filled() == 1
    assert explorer.keys("end").says("45 visited")
    assert filled() == 44  # all but the root, to which no move led
    explorer.click("method:alpha-beta")
    assert filled() == 26


def test_c_goes_round_the_cut_offs_and_takes_alpha_beta_for_minimax(explorer):
    exploration = explorer.keys("c").screen.exploration
    assert exploration.trace.method == "alpha-beta"
    steps = [node.settled_at for node in exploration.trace.root.walk() if node.skipped]
    for step in [*steps, steps[0]]:
        assert exploration.number == step
        assert explorer.says("Cut-off, because")
        explorer.keys("c")
    assert explorer.click(*["horizon:minus"] * 3).control("cut_off").action is None


def test_a_wide_window_shows_the_code_unless_it_is_not_what_was_compiled(explorer, monkeypatch):
    assert not explorer.resize(960, 720).keys("c").says("_minimax.pyx")
    assert explorer.says("widen to see the code")
    bold = [call[1] for call in explorer.resize(1280, 720).drawn("text") if call[4]]
    assert {"_minimax.pyx", "if alpha >= beta:"} <= set(bold)
    monkeypatch.setattr(_minimax, "CHECKSUM", 0)
    assert explorer.keys("esc e").says("has changed since it was compiled")
    assert not explorer.says("best_value")


@pytest.mark.parametrize("method", METHODS)
def test_the_marked_lines_are_always_in_view(method, sweep):
    driver = Driver(explore=(Position(TEACHING_POSITION), method, 2), size=(1280, 720))
    exploration, source = driver.screen.exploration, compiled_source()
    for number in sweep(range(exploration.trace.last_step + 1), 12):
        exploration.go_to_step(number)
        shown = set(driver.tick().texts)
        assert set(map(str, listing(source, exploration.step).marked)) <= shown


def test_a_click_on_the_chosen_method_or_a_look_at_the_help_keeps_the_step(explorer):
    exploration = explorer.keys("right right right").screen.exploration
    explorer.click("method:minimax").keys("f1")
    assert explorer.keys("esc").screen.exploration.number == exploration.number == 3


def test_its_help_explains_alpha_and_beta_and_gives_the_levels_real_horizons(explorer):
    text = " ".join(map(explorer.controller.translate, explorer.screen.help_topics))
    assert "α is the highest score that MAX is already sure of" in text
    assert "horizon is {easy}, Medium's {medium} and Hard's {hard}.".format(**HORIZONS) in text


def test_after_a_cut_off_no_move_is_ticked_as_the_best(explorer):
    assert explorer.keys("end").click("method:alpha-beta").says("b2 ✓")
    assert not explorer.click("child:c2").says("✓")
    assert explorer.says("c1 · cut-off")


def test_nothing_is_ticked_before_every_move_has_been_tried(explorer):
    assert not explorer.click("over", "over").says("✓")


def test_the_horizon_can_be_brought_nearer_and_taken_away(explorer):
    assert explorer.keys("end").control("horizon:plus").action is None
    explorer.click("horizon:minus", "horizon:minus", "horizon:minus")
    assert explorer.texts.count("5 positions") == 3
    assert explorer.says("Horizon 1")
    assert explorer.control("horizon:minus").action is None
    assert explorer.click("child:b2").says("Depth 1 is the horizon")
    assert explorer.click("horizon:plus", "horizon:plus", "horizon:plus").says("No horizon")


def test_the_first_and_last_steps_are_in_reach_of_the_mouse(explorer):
    assert explorer.choose("end").screen.exploration.finished
    assert explorer.choose("home").screen.exploration.number == 0


@pytest.mark.parametrize(
    "size", [(480, 360), (640, 480), (480, 580), (600, 1060), (1280, 720), (1920, 1080)]
)
def test_no_two_controls_overlap_and_nine_moves_fill_the_page(size):
    driver = Driver(explore=(Position(), "minimax"), size=size)
    first, last = (driver.control(f"child:{move}").rect for move in ("a1", "c3"))
    content = driver.screen.layout.content
    share = 0.5 if driver.says("_minimax.pyx") else 0.95
    assert last.right - first.x > share * content.w
    driver.click("method:alpha-beta").keys("9")
    for _ in range(9):
        rects = [control.rect.inset(0.01) for control in driver.app.router.controls]
        for a, b in combinations(rects, 2):
            assert a.right < b.x or b.right < a.x or a.bottom < b.y or b.bottom < a.y
        driver.keys("down")
