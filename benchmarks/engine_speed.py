"""Measures the speed of Ultimate's engine, with its vector code and with its plain code.

They take turns at every search, so that a busy spell on the machine cannot favour one of them.
matches.py runs this as its part `speed`.
"""

import time
from functools import partial
from statistics import median
from unittest.mock import patch

from measuring import report

from tateti import Position, estimate
from tateti.players.engine import weights
from tateti.players.engine._network import HAS_AVX2
from tateti.players.ratings import TOP_NODES

VERSIONS = ["vector code", "plain code"] if HAS_AVX2 else ["plain code"]
SHORT_SEARCH = 0.01  # seconds


def speed():
    positions = unproven_positions()
    long_searches(positions)
    short_searches(positions)


def unproven_positions():
    """Play one game of the engine against itself, and return its positions until one is proven."""
    position, positions = Position(rules="ultimate"), []
    while not (found := estimate(position, nodes=TOP_NODES)).proven:
        positions.append(position)
        position = position.play(found.move)
    return positions


def search_in_turns(positions, **limits):
    """Return two lists for each version: the seconds that each search took, and its estimate."""
    times, estimates = {name: [] for name in VERSIONS}, {name: [] for name in VERSIONS}
    for position in positions:
        for name in VERSIONS:
            network = partial(weights.shipped_network, plain=name == "plain code")
            with patch.object(weights, "shipped_network", network):
                start = time.perf_counter()
                estimates[name].append(estimate(position, **limits))
                times[name].append(time.perf_counter() - start)
    return times, estimates


def long_searches(positions):
    times, estimates = search_in_turns(positions, nodes=TOP_NODES)
    print(f"The top level's {TOP_NODES:,} nodes, in {len(positions)} positions of one game")
    for name, taken in times.items():
        spread = f"{median(taken):.2f} s ({min(taken):.2f} to {max(taken):.2f})"
        report(f"{name}, a move", spread)
        report(f"{name}, positions a second", f"{TOP_NODES / median(taken):,.0f}")
    if HAS_AVX2:
        agree = estimates["vector code"] == estimates["plain code"]
        report("answers", "the same" if agree else "different", "the same", agree)


def short_searches(positions):
    times, estimates = search_in_turns(positions, seconds=SHORT_SEARCH)
    print(f"seconds={SHORT_SEARCH}, in the same positions")
    for name, taken in times.items():
        figure = f"{1000 * median(taken):.1f} ms (longest {1000 * max(taken):.1f})"
        report(f"{name}, time", figure, "at most 12 ms", median(taken) <= 0.012)
        report(f"{name}, positions", f"{median(found.nodes for found in estimates[name]):,.0f}")
