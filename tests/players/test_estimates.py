"""The engine's estimates are sound, repeatable, and stop when they should."""

import math
import mmap
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count

import pytest

from support import games
from support import naive_ultimate as naive
from tateti import IllegalMoveError, Position, analyse, best_move, choose_move, estimate
from tateti.errors import StoppedError
from tateti.learn.trace import SYMMETRIES
from tateti.players import estimates, levels
from tateti.players.engine import _engine, _network, weights
from tateti.players.levels import LEVELS
from tateti.players.ratings import estimate_moves, look_ahead
from tateti.text.resources import AssetError, asset_folder

EMPTY = Position(rules="ultimate")
RESULTS = {1: "win", 0: "draw", -1: "loss"}


under_both_rules = pytest.mark.parametrize("by_majority", [False, True])


def position_of(state, by_majority=False):
    return Position(naive.text_of(state), rules="ultimate-majority" if by_majority else "ultimate")


@cache
def unfinished():
    return [state for states in games.ultimate_games() for state in states[:-1]]


@cache
def late():
    """Return the states that have few enough free cells for brute force."""
    endings = [state for states in games.ultimate_games() for state in states[-10:-1]]
    return [state for state in endings if naive.room(state) <= 9]


@under_both_rules
def test_given_room_it_proves_what_brute_force_finds(by_majority, sweep):
    states = sweep(late(), 20)
    assert {naive.solve(state, by_majority) for state in states} == RESULTS.keys()
    for state in states:
        found, truth = (
            estimate(position_of(state, by_majority), nodes=10**6),
            naive.solve(state, by_majority),
        )
        assert found.proven == RESULTS[truth]
        assert found.chance == (truth + 1) / 2
        assert -naive.solve(naive.after(state, found.move), by_majority) == truth


@under_both_rules
def test_stopped_at_any_node_it_never_passes_a_guess_for_a_proof(by_majority, sweep):
    verdicts = set()
    for state in sweep(late(), 20):
        position, truth = position_of(state, by_majority), naive.solve(state, by_majority)
        for nodes in (*range(1, 25), 40, 70, 150):
            found = estimate(position, nodes=nodes)
            verdicts.add(found.proven)
            assert found.proven in (None, RESULTS[truth])
            assert found.nodes <= nodes
            if found.proven:
                assert -naive.solve(naive.after(state, found.move), by_majority) == truth
            else:
                assert 0 < found.chance < 1
    assert verdicts == {None, *RESULTS.values()}


def test_a_win_proven_far_from_the_end_is_won():
    """Too deep for brute force, so the proof is played out against the engine's own defence."""
    proofs = 0
    for state in [state for state in unfinished() if 15 < naive.room(state) < 30][::8]:
        position = position_of(state)
        if estimate(position, nodes=2000).proven == "win":
            proofs += 1
            while not position.outcome:
                position = position.play(estimate(position, nodes=20_000).move)
            assert position.outcome.winner == state[1]
    assert proofs > 10


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win_in_one(level, monkeypatch):
    monkeypatch.setitem(levels.BUDGETS, "perfect", levels.Budget(1000, 0))
    rng = random.Random(0)
    won = [states for states in games.ultimate_games() if naive.outcome(states[-1])[0]]
    for *_, state, _ in won:
        position = position_of(state)
        assert position.play(choose_move(position, level, rng)).outcome.winner == position.turn


def test_the_same_nodes_give_the_same_answer_whatever_else_is_searched():
    positions = [position_of(state) for state in unfinished()[::60]]
    first = [estimate(position, nodes=3000) for position in positions]
    with ThreadPoolExecutor(3) as pool:
        again = list(pool.map(lambda position: estimate(position, nodes=3000), positions[::-1]))
    assert again[::-1] == first


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_a_level_varies_and_a_seed_repeats_it(level):
    def opening(seed):
        position, rng = EMPTY, random.Random(seed)
        for _ in range(6):
            position = position.play(choose_move(position, level, rng))
        return position

    assert opening(0) == opening(0)
    assert len({opening(seed) for seed in range(4)}) > 1


def test_the_line_that_it_expects_can_be_played():
    for state in unfinished()[::25]:
        rating = look_ahead(position_of(state), 2000)
        assert rating.line[0] == rating.move
        for move in rating.line:
            state = naive.after(state, move)


@under_both_rules
def test_every_move_is_rated_for_its_maker_and_the_best_comes_first(by_majority, sweep):
    for state in sweep(late(), 8):
        estimates = estimate_moves(position_of(state, by_majority), 10**5)
        truths = {
            move: -naive.solve(naive.after(state, move), by_majority)
            for move in naive.legal_moves(state)
        }
        assert {move: rating.proven for move, rating in estimates.items()} == {
            move: RESULTS[truth] for move, truth in truths.items()
        }
        assert truths[next(iter(estimates))] == max(truths.values())


def test_a_grid_and_its_mirror_images_are_guessed_the_same():
    def image(state, order):
        grid, turn, target = state
        cells = [""] * 81
        for board, cell in ((board, cell) for board in range(9) for cell in range(9)):
            cells[naive.BOARDS[board][cell]] = grid[naive.BOARDS[order[board]][order[cell]]]
        return "".join(cells), turn, None if target is None else order.index(target)

    guesses = []
    for state in unfinished()[::100]:
        images = [position_of(image(state, order)) for order in SYMMETRIES.values()]
        (guess,) = {estimate(position, nodes=1).chance for position in images}
        guesses.append(guess)
    assert min(guesses) < 0.4 < 0.6 < max(guesses)


def test_it_stops_at_whichever_limit_comes_first(monkeypatch):
    assert estimate(EMPTY, nodes=500, seconds=math.inf).nodes == 500
    monkeypatch.setattr(estimates, "TOP_NODES", 700)
    assert estimate(EMPTY).nodes == 700
    monkeypatch.setattr(estimates.time, "perf_counter", count().__next__)  # a second at each look
    assert 700 < estimate(EMPTY, seconds=2).nodes < estimate(EMPTY, nodes=10**30, seconds=3).nodes


def test_a_deadline_that_is_not_reached_changes_no_answer(monkeypatch):
    monkeypatch.setattr(estimates.time, "perf_counter", lambda: 0)
    assert estimate(EMPTY, nodes=50_000, seconds=0.001) == estimate(EMPTY, nodes=50_000)


def test_a_short_search_gets_a_small_table_and_looks_at_the_clock_often(monkeypatch):
    sizes, real_mmap = [], mmap.mmap

    def watched_mmap(file, size, *flags):
        sizes.append(size)
        return real_mmap(file, size, *flags)

    monkeypatch.setattr(mmap, "mmap", watched_mmap)
    monkeypatch.setattr(estimates.time, "perf_counter", count().__next__)  # late at the first look
    assert estimate(EMPTY, seconds=0.01).nodes < 2000
    assert max(sizes) <= 2**20


def test_another_thread_runs_during_a_search_and_can_stop_it():
    started, stop = threading.Event(), threading.Event()

    class Watched:
        def is_set(self):
            started.set()
            return stop.is_set()

    with ThreadPoolExecutor(1) as pool:
        thinking = pool.submit(look_ahead, EMPTY, 10**15, Watched())
        started.wait(60)
        stop.set()
        assert isinstance(thinking.exception(60), StoppedError)


def test_ctrl_c_gets_out_of_a_search():
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        _engine.search(
            weights.shipped_network("ultimate"), bytes(81), 1, 9, False, 10**15, interrupt
        )


@pytest.mark.parametrize("rules", games.SOLVED)
def test_under_a_solved_rule_set_it_is_exact(rules, sweep):
    for position in games.some_unfinished(rules, sweep, 50):
        found = estimate(position, nodes=1)
        result = analyse(position)[found.move].result
        share = {"win": 1, "draw": 0.5, "loss": 0}[result]
        assert found.move == best_move(position)
        assert found.chance == share
        assert found.proven == result


@pytest.mark.parametrize(
    ("limits", "kind"),
    [
        ({"nodes": 0}, ValueError),
        ({"nodes": 1.5}, TypeError),
        ({"seconds": 0}, ValueError),
        ({"seconds": math.nan}, ValueError),
        ({"seconds": "1"}, TypeError),
    ],
)
def test_a_wrong_limit_is_named(limits, kind):
    with pytest.raises(kind, match=next(iter(limits))):
        estimate(EMPTY, **limits)


def test_a_finished_game_has_no_estimate():
    with pytest.raises(IllegalMoveError, match="over"):
        estimate(position_of(games.ultimate_games()[0][-1]))


@pytest.mark.parametrize(
    "state",
    [(None, 1, 9), (bytes(80), 1, 9), (b"\3" * 81, 1, 9), (bytes(81), 3, 9), (bytes(81), 1, 10)],
)
def test_the_compiled_modules_refuse_a_bad_grid(state):
    with pytest.raises(ValueError, match=r"a (grid|cell|player|target)"):
        _engine.search(weights.shipped_network("ultimate"), *state, False, 10)


@pytest.mark.parametrize("weight", [b"\x7f", b"\x80"])
def test_no_weights_can_make_a_guess_look_like_a_proof(weight):
    network = _network.Network(weight * _network.WEIGHT_COUNT)
    score, is_proven, *_ = _engine.search(network, bytes(81), 1, 9, False, 2000)
    assert abs(score) < _engine.PROVEN_SCORE
    assert not is_proven


@pytest.mark.parametrize("rules", ["ultimate", "ultimate-majority"])
def test_the_weights_are_small_and_checked(rules, monkeypatch, tmp_path):
    data = (asset_folder() / weights.weights_file(rules)).read_bytes()
    assert len(data) <= 210_000
    monkeypatch.setattr(weights, "asset_folder", lambda: tmp_path)
    (tmp_path / weights.weights_file(rules)).parent.mkdir()
    for damaged in (b"", data[:-1], data[:99] + bytes([data[99] ^ 1]) + data[100:]):
        (tmp_path / weights.weights_file(rules)).write_bytes(damaged)
        with pytest.raises(AssetError, match=rf"{rules}\.bin"):
            weights.shipped_network.__wrapped__(rules)
