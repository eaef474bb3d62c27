"""Measures every speed and memory target in one run. Needs Linux (for /proc) and a C compiler.

Rivals take turns, round after round, and each keeps its fastest time, so that a busy spell on the
machine cannot favour one of them. The exit status is 1 if a target is missed.
"""

import os
import platform
import random
import subprocess
import sys
import tempfile
import threading
import time
import timeit
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from tateti import Position, search
from tateti.learn.exploration import Exploration
from tateti.learn.narration import Narrator
from tateti.play.settings import Settings
from tateti.players.levels import LEVELS
from tateti.rules import RULES
from tateti.text.language import load_language

HERE = Path(__file__).parent
ROUNDS = 20
EMPTY = Position()
missed = []


def report(what, figure, target="", met=True):
    print(f"  {what:<44}{figure:<36}{target}{'' if met else '  MISSED'}".rstrip(), flush=True)
    if not met:
        missed.append(what)


def fastest(rivals):
    """Each rival is a function that returns one timing."""
    rounds = [[rival() for rival in rivals] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def timed(action, calls=1):
    return lambda: timeit.timeit(action, number=calls) / calls


@contextmanager
def python(*arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *map(str, arguments)], **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def answer(process):
    line = process.stdout.readline()
    if not line:
        sys.exit(f"{process.args} ended early")
    return line


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def searches(folder):
    program = folder / "baseline"
    compiler = os.environ.get("CC", "cc")
    subprocess.run([compiler, "-O2", HERE / "baseline.c", "-o", program], check=True)

    def in_c():
        nodes, seconds = subprocess.check_output([program, "3"]).split()
        if int(nodes) != search(EMPTY).nodes:
            sys.exit("the C baseline and minimax visit different numbers of nodes")
        return float(seconds)

    calls = {"minimax": 3, "alpha-beta": 100, "cached": 2000}
    ours = [timed(partial(search, EMPTY, method), count) for method, count in calls.items()]
    c, plain, pruned, cached = fastest([in_c, *ours])
    nodes = {method: f"{method}, {search(EMPTY, method).nodes:,} nodes" for method in calls}

    print("Searching the empty board")
    report("C baseline", f"{c * 1e3:.2f} ms")
    figure = f"{plain * 1e3:.2f} ms, {plain / c:.2f}x C's time"
    report(nodes["minimax"], figure, "at most 0.8x", plain <= 0.8 * c)
    report(nodes["alpha-beta"], f"{pruned * 1e6:.0f} µs, {c / pruned:.0f}x faster")
    figure = f"{cached * 1e6:.1f} µs, {c / cached:.0f}x faster"
    report(nodes["cached"], figure, "at least 750x", c >= 750 * cached)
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
    for rules in RULES:
        medians = []
        for level in LEVELS:
            command = [sys.executable, HERE / "probes/first_move.py", rules, level]
            medians.append(sorted(float(subprocess.check_output(command)) for _ in range(5))[2])
        report(rules, f"{max(medians) * 1e3:.2f} ms", "under the C baseline", max(medians) < c)


def analysing():
    rng, positions = random.Random(0), []
    while len(positions) < 10_000:
        position = EMPTY
        while not position.outcome:
            positions.append(f"{position}\n".encode())
            position = position.play(rng.choice(position.legal_moves))

    def run(tens_of_thousands):
        start = time.perf_counter()
        with python("-m", "tateti", "analyse", "--json") as process:

            def feed():
                process.stdin.writelines(positions[:10_000] * tens_of_thousands)
                process.stdin.flush()

            threading.Thread(target=feed).start()
            for _ in range(10_000 * tens_of_thousands):
                answer(process)
            return time.perf_counter() - start, peak_megabytes(process)

    runs = [(run(1), run(10)) for _ in range(3)]
    (short, short_peak), (long, long_peak) = map(min, zip(*runs, strict=True))
    print("analyse --json, from launch to the last answer")
    report("10,000 lines", f"{short:.2f} s, {short_peak:.1f} MB")
    figure = f"{long:.2f} s ({long / short:.1f}x), {long_peak:.1f} MB"
    met = long <= 12 * short and long_peak <= short_peak + 1
    report("100,000 lines", figure, "about 10x, same memory", met)


def explorer():
    narrator = Narrator(load_language("en"), Settings())
    unrecorded, opening = fastest(
        [
            timed(partial(search, EMPTY)),
            timed(lambda: narrator.describe(Exploration(EMPTY, "minimax", finished=True))),
        ]
    )
    with python(HERE / "probes/explorer_memory.py") as process:
        answer(process)
        before = peak_megabytes(process)
        process.stdin.write(b"\n")
        process.stdin.flush()
        answer(process)
        added = peak_megabytes(process) - before

    print("The explorer on plain minimax from the empty board")
    figure = f"{opening * 1e3:.1f} ms, {opening / unrecorded:.1f}x the search"
    report("opening, up to its first sentence", figure, "at most 10x", opening <= 10 * unrecorded)
    report("memory added", f"{added:.1f} MB", "at most 50 MB", added <= 50)

    exploration = Exploration(EMPTY, "minimax")
    tenth, rng = exploration.recording.last_step // 10, random.Random(0)

    def visit(steps):
        for step in steps:
            exploration.go_to_step(step)
            narrator.describe(exploration)

    kinds = {
        "a step": lambda start: range(start, start + 200),
        "a jump": lambda start: rng.sample(range(start, start + tenth), 200),
    }
    for kind, steps in kinds.items():
        times = fastest([timed(partial(visit, steps(part * tenth))) for part in range(10)])
        figure = f"{min(times) / 200 * 1e6:.0f} to {max(times) / 200 * 1e6:.0f} µs"
        met = max(times) <= 2 * min(times)
        report(f"{kind}, in each tenth of the tree", figure, "about the same", met)


def window():
    def launch(probe):
        start = time.perf_counter()
        with python("-W", "ignore", HERE / "probes" / probe) as process:
            answer(process)
            return time.perf_counter() - start, peak_megabytes(process)

    runs = [(launch("bare_window.py"), launch("first_frame.py")) for _ in range(ROUNDS)]
    (bare, bare_peak), (ours, our_peak) = map(min, zip(*runs, strict=True))
    print(f"The window (SDL_VIDEODRIVER={os.environ.get('SDL_VIDEODRIVER', 'default')})")
    report("bare SDL script, to its first frame", f"{bare * 1e3:.0f} ms, {bare_peak:.0f} MB")
    figure = f"{ours * 1e3:.0f} ms, {ours / bare:.2f}x"
    report("Tateti, to its first frame", figure, "at most 0.8x", ours <= 0.8 * bare)
    figure = f"{our_peak:.0f} MB, {our_peak / bare_peak:.2f}x"
    report("Tateti, peak memory", figure, "at most 1.3x", our_peak <= 1.3 * bare_peak)

    with python("-m", "tateti", "--mode", "computer") as process:

        def processor_seconds():
            fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")")[-1].split()
            return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

        time.sleep(2)
        before = processor_seconds()
        time.sleep(10)
        share = (processor_seconds() - before) / 10
        met = share < 0.01 and process.poll() is None
        report("left alone for 10 s", f"{share:.1%} of a core", "under 1%", met)


def main():
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        sys.exit("The window's figures need a display; on a server, run this under xvfb-run.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TATETI_HOME"] = folder
        first_moves(searches(Path(folder)))
        analysing()
        explorer()
        window()
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
