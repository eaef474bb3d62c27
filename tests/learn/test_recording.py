import random
from functools import cache

import pytest

from support import games, naive
from tateti import Position, search
from tateti.analysis import METHODS
from tateti.learn.mirrors import images, symmetry_between
from tateti.learn.recording import Recording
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
    if result == "draw":
        return 0
    return (10 - node.depth - plies) * (1 if (result == "win") == node.is_max else -1)


def assert_true(node):
    truth = true_score(node)
    assert {"": truth == node.score, "≤": truth <= node.score, "≥": truth >= node.score}[node.bound]


def test_every_recording_equals_its_search(rules, method):
    for position in games.unfinished(rules):
        recording = Recording(position, method)
        root = recording.root
        assert (root.move, value_of_score(root.score), recording.nodes) == search(position, method)
        assert (root.size, root.bound) == (recording.nodes, "")
        assert root.best_child().move == root.move


def test_every_score_is_true_and_a_bound_is_never_passed_off_as_exact(rules, method):
    whole_game = [Position(rules=rules)] if method == "cached" else []
    for position in sample(rules) + whole_game:
        for node in Recording(position, method).root.walk():
            assert_true(node)
            if method == "minimax":
                assert (node.bound, node.skipped, node.from_table) == ("", [], False)
            if node.skipped:
                alpha, beta = node.window(node.settled_at)
                assert alpha >= beta
                assert node.bound == ("≥" if node.is_max else "≤")
            if node.from_table:
                source = node.recording.table_source(node)
                mirror = symmetry_between(source.position, node.position)
                assert (source.score, source.passed_at < node.tried_at) == (node.score, True)
                assert images(source.position)[mirror] == images(node.position)["same"]


def test_the_steps_are_the_order_of_the_recursion(rules, method):
    def steps(node):
        inside = [step for child in node.children for step in steps(child)]
        return [("try", node), *inside, ("settle", node), ("pass", node)]

    for position in sample(rules)[:8]:
        recording = Recording(position, method)
        found = [recording.step(number) for number in range(recording.last_step + 1)]
        assert found == steps(recording.root)
