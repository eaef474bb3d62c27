import re
import shutil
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
    assert len(boards(dot)) == count
    assert dot.count(" -> ") == count - 1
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
    assert dot.count(">horizon<") == 4
    assert dot.count(">end<") == 1
    assert "Horizon 1" in dot


def test_a_dash_for_the_output_is_standard_output(tateti, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert tateti("explore", "--dot", "--output", "-").out.startswith("digraph")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
@pytest.mark.parametrize(("name", "beginning"), [("fig.png", b"\x89PNG"), ("fig.SVG", b"<?xml")])
def test_a_pictures_name_gives_a_picture(tateti, tmp_path, name, beginning):
    assert tateti("explore", "--dot", "--depth", 0, "--output", tmp_path / name).status == 0
    assert (tmp_path / name).read_bytes().startswith(beginning)


def test_without_graphviz_a_picture_is_refused_and_not_written(tateti, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    answer = tateti("explore", "--dot", "--output", tmp_path / "fig.png")
    assert answer.status == 1
    assert "Graphviz is needed" in answer.err
    assert list(tmp_path.iterdir()) == []
