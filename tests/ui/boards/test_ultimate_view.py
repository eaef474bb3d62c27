import re

import pytest

from support.colours import contrast
from support.driver import Driver
from support.reviewed import random_ultimate, small_searches
from tateti.players.ratings import RatedMove
from tateti.text.language import load_language
from tateti.ui.boards.marks import tags_of
from tateti.ui.boards.ultimate import UltimateView
from tateti.ui.toolkit.theme import THEMES


def ultimate(start=None):
    return Driver(start, rules="ultimate", mode="two-players")


def boards(driver, rects):
    blocks = driver.screen.board.view.blocks
    return [n for n, block in enumerate(blocks, 1) if any(map(block.contains, rects))]


def marked(driver):
    blocks, ink = driver.screen.board.view.blocks, THEMES["light"].ink
    edges = [call for call in driver.drawn("box") if call[1] in blocks and call[3] == ink]
    return boards(driver, [call[1].centre for call in edges])


def dashed(driver):
    return boards(driver, [call[1].centre for call in driver.drawn("dashes")])


def test_the_screen_teaches_the_rule():
    driver = ultimate()
    assert marked(driver) == list(range(1, 10))
    assert driver.says("sends O to the board in the same place")
    assert dashed(driver.hover("f4")) == [3]
    assert driver.says("sends O to the dashed board")
    assert marked(driver.click("f4")) == [3]
    assert driver.says("play in the marked board")


def test_a_cell_that_leads_to_a_closed_board_dashes_none():
    driver = ultimate(UltimateView.sample).hover("h8")
    assert dashed(driver) == []
    assert driver.says("X may pick any open one")
    assert marked(driver.click("h8")) == [2, 3, 4, 6, 7, 8, 9]


def test_in_high_contrast_the_board_to_play_in_stands_out_most():
    driver = Driver(UltimateView.sample, rules="ultimate", mode="two-players", theme="contrast")
    boxes, paper = driver.drawn("box"), THEMES["contrast"].paper
    fills, edges = [], []
    for block in driver.screen.board.view.blocks:
        fill, edge = (contrast(call[3], paper) for call in boxes if call[1] == block)
        fills.append(fill)
        edges.append(edge)
    assert fills[8] > 1.25 * max(fills[:8])
    assert edges[8] > 3 * max(edges[:8])
    assert min(edges) >= 3


def test_a_won_board_shows_one_large_symbol():
    driver = ultimate(UltimateView.sample)
    first = driver.screen.board.view.blocks[0]
    (piece,) = (call for call in driver.drawn("image") if first.contains(call[2].centre))
    assert piece[1] == "pieces/x"
    assert piece[2].w > first.w / 2


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda driver: driver.click("d1"), "sent you to board 9"),
        (lambda driver: driver.click("g9"), "already taken"),
        (lambda driver: driver.click("h8").click("b1"), "has been won"),
        (lambda driver: driver.keys("5 1"), "board is closed"),
    ],
)
def test_a_refused_move_says_why(attempt, reason):
    assert attempt(ultimate(UltimateView.sample)).says(reason)


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("5", []),
        ("5 3", ["f4"]),
        ("5 3 7", ["f4", "g3"]),
        ("5 backspace 1 1", ["a1"]),
        ("5 esc 1 1", ["a1"]),
        ("9 enter", ["h8"]),
        ("right right enter left enter", ["g5", "a5"]),
    ],
)
def test_digits_pick_a_board_and_then_a_cell_and_the_arrows_follow(keys, moves):
    assert ultimate().keys(keys).moves == moves


def test_tab_takes_the_board_for_one_stop():
    assert ultimate().keys("tab").screen.focus == "assist"


@small_searches()
def test_values_and_the_hint_agree_and_are_called_estimates():
    driver = ultimate().click("e5").keys("v")
    chances = [int(text[:-1]) for text in driver.texts if text.endswith("%")]
    assert len(chances) == 8
    assert driver.says("is an estimate")
    assert driver.keys("h").says(f": about {max(chances)}%")


def test_moves_that_show_the_same_top_figure_are_all_highlighted():
    chances = {"a1": 0.523, "b1": 0.518, "c1": 0.51}
    ratings = {move: RatedMove(move, chance, None, 1, 1, ()) for move, chance in chances.items()}
    tags = tags_of(load_language("en"), ratings)
    assert [tag.kind for tag in tags.values()] == ["best", "best", "estimate"]


@small_searches()
def test_a_hint_names_no_cell_and_marks_each_move_that_it_speaks_of():
    for position in random_ultimate().positions[1:-1:2]:
        driver = Driver(str(position), rules="ultimate", mode="two-players").keys("h")
        assert not re.search(r"\b[a-i][1-9]\b", " ".join(driver.texts))
        assert "✓" in driver.texts
        assert ("?" in driver.texts) == driver.says("“?”")
