"""The compiled engine gives release 1.1.0's answers, with the vector code and without it."""

import random
import sys
from pathlib import Path

import pytest

from tateti import Position, estimate
from tateti.players.engine import _engine, _network, weights
from tateti.position import state_of

# A seed, the number of random moves played with it, the nodes, and what release 1.1.0 answered.
RELEASED_ANSWERS = [
    (0, 0, 1, ("a1", 0.519, None, 0, 1)),
    (1, 13, 2, ("g1", 0.426, None, 0, 2)),
    (2, 26, 50, ("f4", 0.849, None, 2, 50)),
    (3, 39, 513, ("b8", 0.781, None, 6, 513)),
    (4, 52, 1000, ("i5", 1.0, "win", 6, 368)),
    (5, 12, 3000, ("g4", 0.525, None, 8, 3000)),
    (6, 25, 8192, ("f4", 0.51, None, 9, 8192)),
    (7, 38, 10_000, ("i9", 0.063, None, 14, 10000)),
    (8, 51, 20_000, ("f5", 0.0, "loss", 9, 2379)),
    (9, 11, 30_000, ("e1", 0.482, None, 12, 30000)),
    (10, 24, 50_000, ("e1", 0.451, None, 16, 50000)),
    (11, 37, 70_000, ("b6", 0.579, None, 19, 70000)),
    (12, 50, 100_000, ("f4", 1.0, "win", 4, 128)),
    (13, 10, 150_000, ("d2", 0.572, None, 17, 150000)),
    (14, 23, 20_000, ("g4", 0.578, None, 11, 20000)),
    (15, 36, 20_000, ("c1", 0.945, None, 19, 20000)),
    (16, 49, 20_000, ("i4", 0.0, "loss", 15, 19581)),
    (17, 9, 20_000, ("a1", 0.529, None, 12, 20000)),
    (18, 22, 20_000, ("c4", 0.626, None, 13, 20000)),
    (19, 35, 20_000, ("h6", 0.605, None, 17, 20000)),
    (20, 10, 2_500_000, ("a6", 0.549, None, 23, 2500000)),
]

needs_avx2 = pytest.mark.skipif(not _network.HAS_AVX2, reason="this processor has no AVX2")


def random_position(seed, plies):
    """Play so many random moves, but stop before one that would end the game."""
    position, rng = Position(rules="ultimate"), random.Random(seed)
    for _ in range(plies):
        after = position.play(rng.choice(sorted(position.legal_moves)))
        if after.outcome:
            break
        position = after
    return position


def search(network, position, nodes):
    cells, player, (target,) = state_of(position)
    return _engine.search(network, cells, player, target, nodes)


@pytest.mark.parametrize("code", ["plain", pytest.param("vector", marks=needs_avx2)])
@pytest.mark.parametrize(("seed", "plies", "nodes", "released"), RELEASED_ANSWERS)
def test_the_same_nodes_give_the_released_answer(code, seed, plies, nodes, released, monkeypatch):
    network = weights.shipped_network(plain=code == "plain")
    monkeypatch.setattr(weights, "shipped_network", lambda: network)
    assert network.uses_avx2 == (code == "vector")
    assert estimate(random_position(seed, plies), nodes=nodes) == released


@needs_avx2
@pytest.mark.parametrize("allowed", [range(256), [127], [128], [127, 128]])
def test_the_vector_code_agrees_with_the_plain_code_for_any_weights(allowed, sweep):
    """The bytes 127 and 128 are the highest and the lowest weight, where a sum might overflow."""
    data = bytes(random.Random(0).choices(allowed, k=_network.WEIGHT_COUNT))
    vector, plain = _network.Network(data), _network.Network(data, plain=True)
    for seed in sweep(range(300), 15):
        position = random_position(seed, seed % 60)
        assert search(vector, position, 2000) == search(plain, position, 2000)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists the processor's features")
def test_the_game_uses_the_vector_code_where_the_system_allows_it():
    features = Path("/proc/cpuinfo").read_text().split()
    assert weights.shipped_network().uses_avx2 == ("avx2" in features)
