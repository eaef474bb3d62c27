import re
from xml.etree import ElementTree

import pytest

from tateti import Position
from tateti.learn.trace import SearchTrace
from tateti.terminal.explore import tree_as_dot
from tateti.text.language import load_language


def boards(dot):
    return re.findall(r"^  n\w+ \[label=<(.*)>\]$", dot, re.MULTILINE)


@pytest.mark.parametrize(("depth", "count"), [("0", 1), ("1", 10), ("2", 82), ("3", 586)])
def test_it_prints_so_many_plies(tateti, depth, count):
    dot = tateti("explore", ".........", "--dot", "--depth", depth).out
    assert (len(boards(dot)), dot.count(" -> ")) == (count, count - 1)
    assert dot.count("penwidth=3") == int(depth)


def test_alpha_beta_marks_the_best_line_bounds_and_skipped_moves(tateti):
    dot = tateti("explore", "--dot", "--method", "alpha-beta").out
    assert re.findall(r'label=" (\w+)", penwidth', dot) == ["b2", "c1"]
    assert dot.count("style=dashed") == dot.count(">skipped<") == 4
    assert "<B>≤\u00a00</B>" in dot


def test_labels_are_well_formed_and_translated(tateti):
    dot = tateti("explore", "--dot", "--method", "cached", "--depth", "9", "--lang", "es").out
    texts = {text for board in boards(dot) for text in ElementTree.fromstring(board).itertext()}
    assert {"MAX", "MIN", "final", "podada", "tabla", "reflejada de arriba abajo"} <= texts


def test_each_cut_off_shows_the_comparison_that_caused_it(tateti):
    dot = tateti("explore", "--dot", "--method", "alpha-beta", "--depth", "9").out
    comparisons = re.findall(r"α = (\S+) ≥ β = ([^<]+)", dot.replace("−", "-"))
    cut_nodes = set(re.findall(r"(n\d+) -> \w+ .*dashed", dot))
    assert len(comparisons) == len(cut_nodes) > 2
    assert all(int(alpha) >= int(beta) for alpha, beta in comparisons)


def test_a_board_at_the_horizon_says_so():
    trace = SearchTrace(Position("XX./OO./... X"), "cached", horizon=1)
    dot = tree_as_dot(trace, 2, load_language("en"))
    assert (dot.count(">horizon<"), dot.count(">end<"), "Horizon 1" in dot) == (4, 1, True)
