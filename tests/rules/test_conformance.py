"""One conformance suite for every rule set."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from support import games, naive
from tateti import IllegalMoveError, InvalidPositionError, Position
from tateti.learn.trace import images
from tateti.rules import RULE_SETS
from tateti.rules.base import LINES

every_rule_set = pytest.mark.parametrize("rules", games.SOLVED)


@cache
def next_positions(position):
    return [position.play(move) for move in position.legal_moves]


def is_accepted(text, rules):
    try:
        Position(text, rules=rules)
    except InvalidPositionError:
        return False
    return True


@cache
def reachable(rules):
    seen, frontier = set(), {Position(rules=rules)}
    while frontier:
        seen |= frontier
        frontier = {after for position in frontier for after in next_positions(position)} - seen
    return seen


@pytest.mark.parametrize("rules", ["classic", "misere", "three-pieces"])
def test_exactly_the_valid_positions_are_accepted(rules, sweep):
    valid = set(naive.valid_states(rules))
    for *cells, turn in sweep(product(*[".XO"] * 9, "XO"), 1000):
        board = "".join(cells)
        assert is_accepted(board + turn, rules) == ((board, turn) in valid)


@every_rule_set
def test_every_position_agrees_with_the_naive_rules(rules, sweep):
    for state in sweep(naive.valid_states(rules), 400):
        position = Position(naive.text_of(state), rules=rules)
        successors = naive.successors(state, rules)
        assert str(position) == naive.text_of(state)
        assert position.outcome == naive.outcome(state, rules)
        assert position.legal_moves == tuple(successors)
        assert list(map(games.state_of, next_positions(position))) == list(successors.values())
        assert bool(position.outcome) != bool(successors)


@pytest.mark.parametrize(
    ("rules", "positions", "finished", "results", "sequences"),
    [
        ("classic", 5478, 958, (2836, 1052, 632), (54_720, 127_872)),
        ("misere", 5478, 958, (2112, 964, 1444), (54_720, 127_872)),
        ("three-pieces", 5381, 416, (2988, 1209, 768), (48_960, 2_271_840)),
    ],
)
def test_the_figures(rules, positions, finished, results, sequences):
    @cache
    def count(position, length):
        return sum(count(after, length - 1) for after in next_positions(position)) if length else 1

    playing = [position for position in reachable(rules) if not position.outcome]
    found = Counter(max(games.cached_values(p).values()).result for p in playing)
    assert len(reachable(rules)) == positions
    assert positions - len(playing) == finished
    assert (found["win"], found["draw"], found["loss"]) == results
    assert [count(Position(rules=rules), length) for length in (6, 9)] == list(sequences)


def test_minimax_searches_only_rule_sets_that_have_its_eight_lines():
    assert {rules.lines for rules in RULE_SETS.values() if rules.has_tree} == {LINES}


def test_the_classic_games():
    @cache
    def endings(position):
        if position.outcome:
            return Counter([position.outcome.winner])
        return sum(map(endings, next_positions(position)), Counter())

    assert endings(Position()) == {"X": 131_184, "O": 77_904, None: 46_080}
    assert len({min(images(position).values()) for position in reachable("classic")}) == 765
    assert len(naive.valid_states("classic")) == 10_956


@pytest.mark.parametrize(
    ("rules", "text", "move", "cause"),
    [
        ("classic", "X........", "a1", "a1 is already taken"),
        ("classic", None, "d4", "'d4' is not a move"),
        ("classic", None, "", "not a move"),
        ("classic", None, 5, "not a move"),
        ("classic", "XO.......", "a1a2", "do not slide"),
        ("misere", "XXXOO....", "c3", "over"),
        ("vanishing", "XOX/.../OXO X a1,b1,c1,a3,b3,c3", "a1", "only after your move"),
        ("vanishing", "XOX/.../OXO X a1,b1,c1,a3,b3,c3", "b1", "already taken"),
        ("three-pieces", None, "B2", "centre"),
        ("three-pieces", "XO.......", "a1a2", "placed all three"),
        ("three-pieces", "XOX/.../OXO", "b2", "slide"),
        ("three-pieces", "XOX/.../OXO", "b1b2", "no piece on b1"),
        ("three-pieces", "XOX/.../OXO", "a1b1", "b1 is already taken"),
        ("three-pieces", "XOX/.../OXO", "b3a2", "one step"),
        ("three-pieces", "XOX/.../OXO", "a1c2", "one step"),
    ],
)
def test_an_illegal_move_names_its_cause(rules, text, move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Position(text, rules=rules).play(move)
