"""The compiled engine gives the same answers with the vector code and without it."""

import random
import sys
from pathlib import Path

import pytest

from tateti import Position
from tateti.players.engine import _engine, _network, weights
from tateti.position import state_of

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
    return _engine.search(network, cells, player, target, False, nodes)


@needs_avx2
def test_the_vector_code_agrees_with_the_plain_code_for_the_shipped_weights(sweep):
    vector, plain = (weights.shipped_network("ultimate", plain=plain) for plain in (False, True))
    assert vector.uses_avx2
    assert not plain.uses_avx2
    for seed in sweep(range(300), 5):
        position = random_position(seed, seed % 60)
        assert search(vector, position, 20_000) == search(plain, position, 20_000)


@needs_avx2
@pytest.mark.parametrize("allowed", [range(256), [127], [128], [127, 128]])
def test_the_vector_code_agrees_with_the_plain_code_for_any_weights(allowed, sweep):
    """The bytes 127 and 128 are the highest and the lowest weight, where a sum might overflow."""
    data = bytes(random.Random(0).choices(allowed, k=_network.WEIGHT_COUNT))
    vector, plain = _network.Network(data), _network.Network(data, plain=True)
    for seed in sweep(range(300), 5):
        position = random_position(seed, seed % 60)
        assert search(vector, position, 2000) == search(plain, position, 2000)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists the processor's features")
def test_the_game_uses_the_vector_code_where_the_system_allows_it():
    features = Path("/proc/cpuinfo").read_text().split()
    assert weights.shipped_network("ultimate").uses_avx2 == ("avx2" in features)
