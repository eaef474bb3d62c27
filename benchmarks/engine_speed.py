"""Measures the speed of Ultimate's engine: the vector code, the plain code and release 1.1.0.

Each version runs in a process of its own. They take turns at every search, so that a busy spell
on the machine cannot favour one of them. matches.py runs this as its part `speed`.
"""

import json
import sys
from contextlib import ExitStack
from statistics import median

from measuring import HERE, answer, report, running

from tateti import Estimate, Position, estimate
from tateti.players.engine._network import HAS_AVX2
from tateti.players.ratings import TOP_NODES

PROBE = HERE / "probes" / "engine.py"
VECTOR, PLAIN, RELEASE = "vector code", "plain code", "release 1.1.0"
SHORT_SEARCH = 0.01  # seconds


def speed(release_python=None):
    """Report every figure. `release_python` is a Python that has release 1.1.0 installed."""
    commands = {VECTOR: [sys.executable, PROBE]} if HAS_AVX2 else {}
    commands[PLAIN] = [sys.executable, PROBE, "plain"]
    if release_python:
        commands[RELEASE] = [release_python, PROBE]
    positions = unproven_positions()
    with ExitStack() as stack:
        versions = {name: stack.enter_context(running(*line)) for name, line in commands.items()}
        long_searches(versions, positions)
        short_searches(versions, positions)


def unproven_positions():
    """Play one game of the engine against itself. Return the moves that lead to each position."""
    position, moves, positions = Position(rules="ultimate"), [], []
    while not (found := estimate(position, nodes=TOP_NODES)).proven:
        positions.append(list(moves))
        moves.append(found.move)
        position = position.play(found.move)
    return positions


def search_in_turns(versions, positions, **limits):
    """Return two lists for each version: the seconds that each search took, and its estimate."""
    times, estimates = {name: [] for name in versions}, {name: [] for name in versions}
    for moves in positions:
        for name, process in versions.items():
            process.stdin.write(json.dumps([moves, limits]).encode() + b"\n")
            process.stdin.flush()
            seconds, found = json.loads(answer(process))
            times[name].append(seconds)
            estimates[name].append(Estimate(*found))
    return times, estimates


def long_searches(versions, positions):
    times, estimates = search_in_turns(versions, positions, nodes=TOP_NODES)
    print(f"The top level's {TOP_NODES:,} nodes, in {len(positions)} positions of one game")
    for name, taken in times.items():
        spread = f"{median(taken):.2f} s ({min(taken):.2f} to {max(taken):.2f})"
        report(f"{name}, a move", spread)
        report(f"{name}, positions a second", f"{TOP_NODES / median(taken):,.0f}")

    def speed_up(name, baseline):
        return median(slow / fast for fast, slow in zip(times[name], times[baseline], strict=True))

    if VECTOR in versions:
        report(f"{VECTOR} against {PLAIN}", f"{speed_up(VECTOR, PLAIN):.2f} times")
    if RELEASE in versions:
        report(f"{PLAIN} against {RELEASE}", f"{speed_up(PLAIN, RELEASE):.2f} times")
    if VECTOR in versions and RELEASE in versions:
        ratio = speed_up(VECTOR, RELEASE)
        report(f"{VECTOR} against {RELEASE}", f"{ratio:.2f} times", "at least 1.3", ratio >= 1.3)
    if len(versions) > 1:
        agree = all(found == estimates[PLAIN] for found in estimates.values())
        report("answers", "the same" if agree else "different", "the same", agree)


def short_searches(versions, positions):
    times, estimates = search_in_turns(versions, positions, seconds=SHORT_SEARCH)
    nodes = {name: median(found.nodes for found in estimates[name]) for name in versions}
    print(f"seconds={SHORT_SEARCH}, in the same positions")
    for name, taken in times.items():
        figure = f"{1000 * median(taken):.1f} ms (longest {1000 * max(taken):.1f})"
        target = () if name == RELEASE else ("at most 12 ms", median(taken) <= 0.012)
        report(f"{name}, time", figure, *target)
        report(f"{name}, positions", f"{nodes[name]:,.0f}")
    if RELEASE in versions:
        ours = VECTOR if VECTOR in versions else PLAIN
        ratio = nodes[ours] / nodes[RELEASE]
        report(f"{ours} against {RELEASE}", f"{ratio:.1f} times", "at least 2", ratio >= 2)
