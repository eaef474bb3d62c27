import random
from functools import cache
from itertools import cycle

import pytest

from support import games, naive
from tateti import Position, search
from tateti.analysis import METHODS
from tateti.learn.trace import SearchTrace, images, symmetry_between
from tateti.rules.results import value_of_score

pytestmark = [
    pytest.mark.parametrize("rules", ["classic", "misere"]),
    pytest.mark.parametrize("method", METHODS),
]


@cache
def sample(rules):
    small = [position for position in games.unfinished(rules) if len(position.legal_moves) <= 6]
    return random.Random(0).sample(small, 60)


def true_score(node):
    solved = naive.solution(node.position.rules)
    result, plies = solved.get(games.state_of(node.position), naive.DRAW)
    if result == "draw" or node.depth + plies > (node.trace.horizon or 9):
        return 0
    return (10 - node.depth - plies) * (1 if (result == "win") == node.is_max else -1)


def assert_true(node):
    truth = true_score(node)
    assert {"": truth == node.score, "≤": truth <= node.score, "≥": truth >= node.score}[node.bound]


def assert_the_best_is_the_best(node):
    """Check the child that the explorer ticks, and what it says when alpha or beta moves."""
    sign, passed = 1 if node.is_max else -1, []
    for child in node.children:
        earlier, own = max(passed, default=-99), sign * true_score(child)
        passed.append(own)
        if leader := node.leader(child.passed_at):
            assert sign * true_score(leader) == max(passed)
        if node.trace.prunes and node.window(child.settled_at) != node.window(child.passed_at):
            assert own > earlier
            assert own >= sign * child.score
        elif node.trace.prunes:
            assert own <= sign * node.window(child.settled_at)[0 if node.is_max else 1]


def test_every_recording_equals_its_search(rules, method, sweep):
    for position in games.some_unfinished(rules, sweep, 100):
        trace, found = SearchTrace(position, method), search(position, method)
        root = trace.root
        assert root.move == found.move
        assert value_of_score(root.score) == found.value
        assert trace.nodes == found.nodes
        assert root.size == found.nodes
        assert root.bound == ""
        assert root.best_child().move == root.move


def test_every_score_is_true_and_a_bound_is_never_passed_off_as_exact(rules, method, sweep):
    whole_game = [Position(rules=rules)] if method == "cached" else []
    plain = sample(rules)[: 15 if method == "minimax" else None]  # it has no bounds to get wrong
    searches = [(position, None) for position in plain + whole_game]
    searches += zip(sample(rules)[:10] + 5 * whole_game, cycle([1, 2, 3, 4, 5]))
    for position, horizon in sweep(searches, 6):
        for node in SearchTrace(position, method, horizon).root.walk():
            assert_true(node)
            assert_the_best_is_the_best(node)
            if node.size == 1:
                causes = [bool(node.position.outcome), node.at_horizon, node.from_table]
                assert causes.count(True) == 1
            if method == "minimax":
                assert not node.bound
                assert not node.skipped
                assert not node.from_table
            if node.skipped:
                alpha, beta = node.window(node.settled_at)
                assert alpha >= beta
                assert node.bound == ("≥" if node.is_max else "≤")
            if node.from_table:
                source = node.trace.table_source(node)
                mirror = symmetry_between(source.position, node.position)
                assert source.score == node.score
                assert source.passed_at < node.tried_at
                assert images(source.position)[mirror] == images(node.position)["same"]


def test_the_steps_are_the_order_of_the_recursion(rules, method):
    def steps(node):
        inside = [step for child in node.children for step in steps(child)]
        return [("try", node), *inside, ("settle", node), ("pass", node)]

    for position in sample(rules)[:3]:
        trace = SearchTrace(position, method)
        found = [trace.step(number) for number in range(trace.last_step + 1)]
        assert found == steps(trace.root)
