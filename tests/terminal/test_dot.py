import re
from xml.etree import ElementTree

import pytest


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
