"""The 3×3 searches, beside the same in C."""

import os
import subprocess
import sys
import sysconfig
from functools import partial
from importlib.util import find_spec

from measuring import HERE, fastest, report, timed

from tateti import Position, search
from tateti.players.levels import LEVELS

EMPTY = Position()
OUR_FLAGS = [*sysconfig.get_config_var("CFLAGS").split(), "-O3", "-fPIC"]  # as setup.py builds
FIRST_MOVE_LIMITS = {"classic": 1, "misere": 1, "three-pieces": 1, "vanishing": 5}  # C's searches


def in_c(name, flags, folder):
    """Builds it, and returns a function that times it."""
    program, compiler = folder / name, os.environ.get("CC", "cc")
    subprocess.run([compiler, *flags, HERE / f"{name}.c", "-o", program], check=True)

    def time():
        nodes, seconds = subprocess.check_output([program, "3"]).split()
        if int(nodes) != search(EMPTY).nodes:
            sys.exit(f"{name}.c and minimax visit different numbers of nodes")
        return float(seconds)

    return time


def searches(folder):
    """Returns the baseline's time."""
    yardsticks = [in_c("baseline", ["-O2"], folder), in_c("like_for_like", OUR_FLAGS, folder)]
    calls = {"minimax": 3, "alpha-beta": 100, "cached": 2000}
    ours = [timed(partial(search, EMPTY, method), count) for method, count in calls.items()]
    c, alike, plain, pruned, cached = fastest([*yardsticks, *ours])
    nodes = {method: f"{method}, {search(EMPTY, method).nodes:,} nodes" for method in calls}

    print("Searching the empty board")
    report("the original's search in C, at -O2", f"{c * 1e3:.2f} ms")
    report("our algorithm in C, with our flags", f"{alike * 1e3:.2f} ms, ours {plain / alike:.2f}x")
    figure = f"{plain * 1e3:.2f} ms, {plain / c:.2f}x the original's"
    report(nodes["minimax"], figure, "at most 0.5x", plain <= 0.5 * c)
    report(nodes["alpha-beta"], f"{pruned * 1e6:.0f} µs, {c / pruned:.0f}x faster")
    figure = f"{cached * 1e6:.1f} µs, {c / cached:.0f}x faster"
    report(nodes["cached"], figure, "at least 1,000x", c >= 1000 * cached)
    report("OpenSpiel's alpha-beta (Python)", open_spiel())
    return c


def open_spiel():
    if not find_spec("pyspiel"):
        return "not installed"
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    (seconds,) = fastest([timed(partial(alpha_beta_search, pyspiel.load_game("tic_tac_toe")))])
    return f"{seconds * 1e3:.1f} ms"


def first_moves(c):
    print("The first choose_move of a process: the slowest level, each the median of 5 processes")
    for rules, limit in FIRST_MOVE_LIMITS.items():
        medians = []
        for level in LEVELS:
            command = [sys.executable, HERE / "probes/first_move.py", rules, level]
            medians.append(sorted(float(subprocess.check_output(command)) for _ in range(5))[2])
        figure = f"{max(medians) * 1e3:.2f} ms, {max(medians) / c:.2f}x the original's"
        report(rules, figure, f"at most {limit}x", max(medians) <= limit * c)
