"""The explorer on its largest search."""

import random
import sys
from functools import partial

from measuring import HERE, answer, fastest, peak_megabytes, python, report, timed

from tateti import Position, search
from tateti.learn.exploration import Exploration
from tateti.learn.narration import Narrator
from tateti.learn.voice import Voice
from tateti.text.language import load_language

EMPTY = Position()
SMOOTH = 33  # milliseconds a frame, which makes 30 a second
FIRST_FRAME = 200  # milliseconds, since it lays the whole tree out


def explorer():
    narrator = Narrator(Voice(load_language("en")))
    unrecorded, opening = fastest(
        [
            timed(partial(search, EMPTY)),
            timed(lambda: narrator.tell(Exploration(EMPTY, "minimax", finished=True).step)),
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
    tenth, rng = exploration.trace.last_step // 10, random.Random(0)

    def visit(steps):
        for step in steps:
            exploration.go_to_step(step)
            narrator.tell(exploration.step)

    kinds = {
        "a step": lambda start: range(start, start + 200),
        "a jump": lambda start: rng.sample(range(start, start + tenth), 200),
    }
    for kind, steps in kinds.items():
        times = fastest([timed(partial(visit, steps(part * tenth))) for part in range(10)])
        figure = f"{min(times) / 200 * 1e6:.0f} to {max(times) / 200 * 1e6:.0f} µs"
        met = max(times) <= 2 * min(times)
        report(f"{kind}, in each tenth of the tree", figure, "about the same", met)

    print("The explorer's frames at 1920x1080, with the code: the median, and the slowest")
    with python(HERE / "probes/explorer_frames.py") as process:
        for line in process.stdout:
            what, *times = line.decode().split("\t")
            usual, slowest = (float(seconds) * 1e3 for seconds in times)
            limit = FIRST_FRAME if "first" in what else SMOOTH
            figure = f"{usual:.1f} ms, {slowest:.1f} ms"
            report(what, figure, f"a median of at most {limit} ms", usual <= limit)
        if process.wait():
            sys.exit("the explorer's frames could not be timed")
