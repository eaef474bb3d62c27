import math
from itertools import combinations

import pytest

from support import games
from support.driver import Driver, FakeCanvas
from tateti import Position
from tateti.game.symbols import DEFAULT_PAIR
from tateti.rules import RULE_SETS
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.views import view_of
from tateti.ui.screens.pictograms import draw_rules
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.theme import THEMES

LIGHT = THEMES["light"]


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def pieces(driver):
    """The opacity of the piece drawn in each cell."""
    view = driver.screen.board.view
    drawn = [call for call in driver.drawn("image") if call[1].startswith("pieces/")]
    cells = [(view.cell_at(rect.centre), opacity) for _, _, rect, _, opacity in drawn]
    return {view.rules.cells[cell]: opacity for cell, opacity in cells if cell is not None}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_cells_lie_in_reading_order_and_scale_with_any_area(rules):
    small, large = view_of(rules, Rect(0, 0, 100, 100)), view_of(rules, Rect(50, 20, 700, 700))
    assert len(small.rects) == len(RULE_SETS[rules].cells)
    assert small.rects == sorted(small.rects, key=lambda rect: (round(rect.y), rect.x))
    for cell, (one, other) in enumerate(zip(small.rects, large.rects, strict=True)):
        assert other == pytest.approx((50 + 7 * one.x, 20 + 7 * one.y, 7 * one.w, 7 * one.w))
        assert large.cell_at(other.centre) == cell


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_thumbnail_shows_both_sides_within_its_square(rules):
    canvas, square = FakeCanvas(), Rect(10, 10, 64, 64)
    draw_rules(Painter(canvas, LIGHT, DEFAULT_PAIR), rules, square)
    images = [call for call in canvas.calls if call[0] == "image"]
    assert {"pieces/x", "pieces/o"} <= {call[1] for call in images}
    assert all(square.contains(call[2].centre) for call in images)


def test_the_last_move_has_a_tint_and_a_heavier_edge():
    driver = Driver(mode="two-players").click("a1", "b2").wait(1)
    boxes = {
        cell: [call for call in driver.drawn("box") if call[1] == driver.control(cell).rect]
        for cell in ("a1", "b2")
    }
    assert [boxes[cell][0][3] for cell in boxes] == [LIGHT.card, LIGHT.tint("O")]
    assert boxes["b2"][1][4] > boxes["a1"][1][4]


def test_the_winning_line_is_behind_the_pieces_in_the_winners_colour_and_the_rest_dim():
    driver = Driver(mode="two-players").play(games.O_WINS).wait(1)
    (line,) = driver.drawn("line")
    assert line[3] == LIGHT.player("O")
    on_board = driver.screen.layout.board.contains
    later = driver.drawn()[driver.drawn().index(line) :]
    assert sum(call[0] == "image" and on_board(call[2].centre) for call in later) == 6
    assert {cell for cell, opacity in pieces(driver).items() if opacity == 1} == {"a2", "b2", "c2"}


def test_miseres_line_looks_like_a_loss_for_its_maker():
    driver = Driver(mode="two-players", rules="misere").play(games.X_WINS).wait(1)
    assert driver.drawn("line")[0][3] == LIGHT.muted
    assert {cell for cell, opacity in pieces(driver).items() if opacity < 1} == {"a1", "b1", "c1"}
    assert "▼" in driver.texts
    assert driver.says("O wins!")


def test_win_draw_and_loss_differ_by_sign_and_by_shape():
    driver = Driver("XX./OO./... X", mode="two-players").keys("v")
    assert [text for text in driver.texts if text in "▲=▼"] == ["▲", "=", "▼", "▼", "▼"]
    assert len(driver.drawn("dashes")) == 3


def test_each_slides_label_lies_on_its_own_path_and_clear_of_the_others(sweep):
    view = view_of("three-pieces", Rect(0, 0, 300, 300))
    for position in sweep(games.unfinished("three-pieces"), 300):
        snapshot = BoardSnapshot(position)
        labels = {move: view.tag_rect(snapshot, move) for move in position.legal_moves if move[2:]}
        assert not any(overlap(*pair) for pair in combinations(labels.values(), 2))
        for move, label in labels.items():
            ends = [view.rects[cell].centre for cell in snapshot.ends_of(move)]
            by_way_of_label = sum(math.dist(end, label.centre) for end in ends)
            assert math.isclose(by_way_of_label, math.dist(*ends))


def test_two_slides_to_one_point_are_not_swapped():
    driver = Driver("XOO/.O./X.X X", mode="two-players", rules="three-pieces").keys("v")
    assert driver.controller.game.values()["a1a2"] != driver.controller.game.values()["a3a2"]
    x, middle = driver.place("a2")
    written = sorted(
        (at[1] < middle, text)
        for _, text, at, *_ in driver.drawn("text")
        if " in " in text and abs(at[0] - x) < 40
    )
    values = driver.controller.game.values()
    expected = [values[move] for move in ("a3a2", "a1a2")]
    assert [text for _, text in written] == [
        f"{value.result.title()} in {(value.plies + 1) // 2}" for value in expected
    ]


class TestVanishing:
    @pytest.fixture
    def driver(self):
        moves = ["a1", "b1", "b2", "c3", "c1", "a3"]
        return Driver(mode="two-players", rules="vanishing").click(*moves).wait(1)

    def test_the_piece_that_goes_next_is_marked_unlike_the_preview(self, driver):
        driver.hover("a2")
        assert {cell for cell, opacity in pieces(driver).items() if opacity < 1} == {"a1", "a2"}
        assert [call[1] for call in driver.drawn("dashes")] == [driver.control("a1").rect]
        glasses = [call[2].centre for call in driver.drawn("image") if "hourglass" in call[1]]
        assert [driver.screen.board.view.cell_at(centre) for centre in glasses] == [0, 1]
        assert driver.says("the faded piece goes next")

    def test_it_fades_out_as_it_goes(self, driver):
        fading = [pieces(driver.click("a2"))["a1"], pieces(driver.wait(0.2))["a1"]]
        assert fading[0] > fading[1] > 0
        assert "a1" not in pieces(driver.wait(0.3).hover((0, 0)))
        assert driver.controller.game.position == Position(
            ".OX/XX./O.O O b1,b2,c3,c1,a3,a2", rules="vanishing"
        )
