import enum
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import games, naive
from tateti import IllegalMoveError, Position, Value, analyse, best_move, choose_move, search
from tateti.analysis import METHODS
from tateti.rules import RULES


@pytest.mark.parametrize("rules", games.SOLVED)
def test_every_value_and_best_move_agrees_with_the_naive_solver(sweep, rules):
    for state in sweep(naive.valid_states(rules), 500):
        position = Position(naive.text_of(state), rules=rules)
        expected = naive.values(state, rules)
        assert list(analyse(position).items()) == list(expected.items())
        if expected:
            assert best_move(position) == naive.best(expected)[0]


@pytest.mark.parametrize("rules", ["classic", "misere"])
def test_every_search_agrees_with_the_naive_solver(sweep, rules):
    for position in games.some_unfinished(rules, sweep, 200):
        expected = naive.values(games.state_of(position), rules)
        best = naive.best(expected)
        plain, pruned, cached = (search(position, method) for method in METHODS)
        assert plain.value == pruned.value == cached.value == expected[best[0]]
        assert plain.move == pruned.move == best[0]
        assert cached.move in best
        assert pruned.nodes <= plain.nodes


def test_order_and_threads_change_nothing(sweep):
    rng = random.Random(0)
    positions = games.some_unfinished("classic", sweep, 300)
    positions += games.some_unfinished("misere", sweep, 300)
    first = {position: search(position, "cached") for position in positions}
    rng.shuffle(positions)
    with ThreadPoolExecutor(4) as pool:
        again = pool.map(lambda position: search(position, "cached"), positions)
    assert dict(zip(positions, again, strict=True)) == first


def test_nodes_from_the_empty_board():
    assert search(Position()) == ("a1", ("draw", None), 549_946)
    assert search(Position(), "alpha-beta").nodes == 20_866
    assert search(Position(), "cached").nodes < 300


@pytest.mark.parametrize(
    ("rules", "text", "best", "some_values"),
    [
        ("classic", "XOX/.O./X.. O", "b3", {"b3": ("win", 1), "a2": ("win", 3)}),
        ("classic", "XO./.X./... O", "c3", {"c3": ("loss", 4), "c1": ("loss", 2)}),
        ("classic", "X../.O./..X O", "b1", {"b3": naive.DRAW, "c1": ("loss", 4)}),
        ("classic", "XX./OO./... X", "c1", {"c1": ("win", 1)}),
        ("classic", "XX./OO./... O", "c2", {"c2": ("win", 1)}),
        ("misere", "XX./OO./... X", "a3", {"c1": ("loss", 1), "c2": ("loss", 5)}),
        ("classic", None, "a1", dict.fromkeys(["a1", "b1", "b2"], naive.DRAW)),
        ("misere", None, "b2", {"a1": ("loss", 9), "b1": ("loss", 9), "b2": naive.DRAW}),
        ("three-pieces", None, "a1", {"a1": naive.DRAW, "b1": ("loss", 8)}),
    ],
)
def test_known_cases(rules, text, best, some_values):
    position = Position(text, rules=rules)
    assert best_move(position) == best
    assert some_values.items() <= analyse(position).items()


def test_the_barred_centre_would_win_by_force():
    replies = analyse(Position(".../.X./...", rules="three-pieces"))
    assert {value.result for value in replies.values()} == {"loss"}


@pytest.mark.parametrize("function", [best_move, choose_move, search])
def test_a_finished_game_has_no_move(function):
    with pytest.raises(IllegalMoveError, match="over"):
        function(Position("XXX/OO./..."))


@pytest.mark.parametrize("function", [analyse, best_move, choose_move, search])
def test_text_is_not_taken_for_a_position(function):
    with pytest.raises(TypeError, match="Position, not str"):
        function(".........")


def test_what_cannot_be_searched():
    with pytest.raises(ValueError, match="choose from minimax, alpha-beta, cached"):
        search(Position(), "negamax")
    with pytest.raises(ValueError, match="no finite tree"):
        search(Position(rules="three-pieces"))


@pytest.mark.parametrize("rules", ["classic", "misere"])
@pytest.mark.parametrize("horizon", [1, 2, 5])
def test_beyond_the_horizon_is_a_draw(sweep, rules, horizon):
    for position in games.some_unfinished(rules, sweep, 200):
        values = games.cached_values(position).values()
        best = max(v if (v.plies or 0) <= horizon else Value("draw", None) for v in values)
        assert {search(position, method, horizon).value for method in METHODS} == {best}


def test_a_horizon_is_a_whole_number_of_plies():
    assert search(Position(), horizon=2).nodes == 1 + 9 + 72
    assert search(Position(), horizon=10**30) == search(Position())
    with pytest.raises(ValueError, match="horizon must be at least 1"):
        search(Position(), horizon=0)
    with pytest.raises(TypeError, match="horizon must be a whole number"):
        search(Position(), horizon=1.5)


def test_values_order_as_best_move_ranks():
    pairs = [("loss", 2), ("loss", 4), ("draw", None), ("win", 5), ("win", 1)]
    values = [Value(*pair) for pair in pairs]
    assert sorted(values[2:] + values[:2]) == pairs
    assert set(values) == set(pairs)
    for worse, better in zip(pairs, values[1:], strict=False):
        assert worse < better
        assert worse <= better
        assert (worse > better) is False
        assert (worse >= better) is False
    values = analyse(Position("X../.O./..X O"))
    assert max(values, key=values.get) == "b1"


def test_names_may_be_enum_members():
    names = {"RULES": "misere", "METHOD": "cached", "LEVEL": "easy", "CELL": "b2"}
    name = enum.Enum("Name", names, type=str)
    position = Position(rules=name.RULES).play(name.CELL)
    assert repr(position.rules) == "'misere'"
    assert position[name.CELL] == "X"
    assert search(position, name.METHOD) == search(position, "cached")
    assert choose_move(position, name.LEVEL) in position.legal_moves


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no stack this small")
def test_a_thread_with_a_small_stack_can_analyse():
    script = """
import contextlib, threading, tateti, tateti.rules
def work():
    for rules in tateti.rules.RULES:
        position = tateti.Position(rules=rules)
        print(tateti.choose_move(position, 16 if "ultimate" in rules else "perfect"))
tateti.choose_move(tateti.Position(rules=tateti.rules.RULES[-1]), "easy")
for kilobytes in range(32, 1024, 4):  # the least that this Python and this system allow
    with contextlib.suppress(ValueError):
        threading.stack_size(kilobytes * 1024)
        break
threading.Thread(target=work).start()
"""
    assert len(subprocess.check_output([sys.executable, "-c", script]).split()) == len(RULES)
