from itertools import pairwise

import pytest

from tateti import Position
from tateti.analysis import METHODS
from tateti.learn.exploration import TEACHING_POSITION, Exploration


def moves_to(node):
    return tuple(step.move for step in node.path[1:])


def spans(exploration, columns=2000):
    return [block.span for row in exploration.overview.rows(columns) for block in row]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("horizon", [2, None])
def test_it_has_all_of_minimaxs_tree_and_fills_what_the_method_visits(method, horizon):
    exploration = Exploration(Position(TEACHING_POSITION), method, horizon)
    everything = sorted(map(moves_to, exploration.traces["minimax"].root.walk()))
    visited = sorted(map(moves_to, exploration.trace.root.walk()))
    assert sorted(moves_to(span.whole) for span in spans(exploration)) == everything
    assert sorted(moves_to(span.node) for span in spans(exploration) if span.is_visited) == visited


@pytest.mark.parametrize("method", METHODS)
def test_it_fills_from_left_to_right_and_a_click_finds_the_node_that_is_drawn_there(method):
    exploration = Exploration(Position("X../.O./... X"), method)
    overview = exploration.overview
    for depth, row in enumerate(overview.rows(50)):
        for a, b in pairwise(row):
            assert a.last <= b.first
            assert a.span.node.tried_at <= b.span.node.settled_at
        for span, _, _ in row:
            assert overview.node_at((span.left + span.right) / 2, depth) == span.node
            assert not span.is_visited or overview.span_of(span.node) == span


def test_a_part_is_left_empty_only_by_a_cut_off_or_by_the_table():
    exploration = Exploration(Position("X../.O./... X"), "cached")
    spared = [span for span in spans(exploration, 200) if not span.is_visited]
    assert {span.node.from_table for span in spared} == {True, False}
    for span in spared:
        move = span.whole.path[span.node.depth + 1].move
        assert span.node.from_table or move in span.node.skipped


def test_the_empty_boards_tree_takes_no_more_blocks_than_it_has_columns():
    rows = Exploration(Position(), "minimax").overview.rows(100)
    assert len(rows) == 10
    assert [len(row) for row in rows[:3]] == [1, 9, 72]
    assert all(len(row) <= 100 for row in rows)
