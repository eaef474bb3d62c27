"""A student edits the scoring and rebuilds: the scores are shown, and nothing false is said."""

import struct

import pytest

from support import games, naive
from tateti import Position, _minimax
from tateti.analysis import METHODS
from tateti.learn.narration import Narrator, signed
from tateti.learn.trace import SearchTrace
from tateti.learn.voice import Voice
from tateti.position import rules_of, state_of
from tateti.rules.base import values_by_search
from tateti.text.language import load_language

SCORINGS = {
    "plus or minus one": lambda score: (score > 0) - (score < 0),
    "two more": lambda score: score + 2 * ((score > 0) - (score < 0)),
    "draws count": lambda score: score or 1,
    "huge": lambda score: 30000 * ((score > 0) - (score < 0)),
}


@pytest.fixture(params=SCORINGS)
def rescore(request, monkeypatch):
    """Each keeps the order of the scores, so the tree is one that such a build could record."""
    scoring, record = SCORINGS[request.param], _minimax.record
    visit = struct.Struct(_minimax.VISIT_LAYOUT)

    def limit(value):
        return value if abs(value) == _minimax.INFINITY else scoring(value)

    def rescored(*arguments):
        return b"".join(
            visit.pack(size, cell, scoring(score), limit(alpha), limit(beta))
            for size, cell, score, alpha, beta in visit.iter_unpack(record(*arguments))
        )

    monkeypatch.setattr(_minimax, "record", rescored)
    return scoring


@pytest.mark.parametrize("rules", ["classic", "misere"])
def test_the_true_values_are_the_naive_solvers(rules, sweep):
    for position in games.some_unfinished(rules, sweep, 100):
        values = values_by_search(rules_of(position), state_of(position))
        assert values == naive.values(games.state_of(position), rules)


@pytest.mark.parametrize("method", METHODS)
def test_the_narration_gives_the_scores_it_got_and_no_false_sum(rescore, method):
    narrator = Narrator(Voice(load_language("en")))
    trace = SearchTrace(Position("XO./O../XO. X"), method)
    for kind, node in map(trace.step, range(trace.last_step + 1)):
        text = narrator.tell((kind, node))
        if kind == "settle" and node.position.outcome:
            usual = abs(node.score) == 10 - node.depth and node.position.outcome.winner
            assert signed(node.score) in text
            assert (" = " in text) == bool(usual)
            assert ("a win for MAX" in text) == (node.position.outcome.winner == "X")
    assert f"chooses b2, which scores {signed(rescore(7))}" in text
    assert ("win in" in text) == (rescore(7) == 7)
