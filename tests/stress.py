"""A long run of random input: `python tests/stress.py [EVENTS [SEED]]`. Needs Linux.

The computer thinks on real threads, and in every other stage a program of `examples/` plays O.
"""

import gc
import os
import resource
import sys
import tempfile
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from support import naive, naive_ultimate
from support.monkey import Monkey
from tateti.players.background import Background
from tateti.players.bots import open_bot
from tateti.ui.screens.setup import symbol_sources
from tateti.ui.sdl.display import video
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.window import Window

STAGES = 10
BOT = Path(__file__).parents[1] / "examples" / "win_or_block.py"

# A running Ultimate search holds a table of up to 16 MiB. At most these run at once: the
# computer's, the values', that of a screen over them, and one that has just been cancelled.
SEARCHES_MEGABYTES = 4 * 16.8


class Most(NamedTuple):
    textures: int
    megabytes: float  # while no job is running: how many happen to overlap says nothing of a leak


def main(events=100_000, seed=0):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    symbol_sources.ask_for_file = lambda words, stop: None
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(video())
        window = stack.enter_context(Window(stack.enter_context(Fonts())))
        bot = stack.enter_context(open_bot(str(BOT), seconds=60))
        background = stack.enter_context(closing(Background(window.wake)))
        monkey = Monkey(window, folder, seed, background, spell=min(600, events // 25))
        stack.callback(monkey.storage.close)
        stages = []
        for stage in range(1, STAGES + 1):
            monkey.match.guest = None if stage % 2 else bot
            stages.append(most := run_stage(monkey, events // STAGES))
            print(
                f"{stage * events // STAGES:>7,} events: {monkey.games_finished} endings,"
                f" at most {most.megabytes:.1f} MB between jobs and {most.textures} textures,"
                f" peak so far {peak_megabytes():.1f} MB, {threading.active_count()} threads",
                flush=True,
            )
    print("Rules:", *sorted(monkey.rules_played), "\nScreens:", *sorted(monkey.screens_seen))
    first, second = highest(stages[: STAGES // 2]), highest(stages[STAGES // 2 :])
    if second.megabytes > 1.1 * first.megabytes or second.textures > 1.2 * first.textures:
        sys.exit("memory or textures were still growing in the second half")
    if peak_megabytes() > highest(stages).megabytes + SEARCHES_MEGABYTES:
        sys.exit("jobs were piling up")


def run_stage(monkey, events):
    most = Most(0, 0)
    for _ in range(events):
        monkey.run(1)
        for cached in (naive.successors, naive.lines_of, naive_ultimate.result):
            cached.cache_clear()  # or the checker's own memory would grow
        is_thinking = any(thread.name == "thinking" for thread in threading.enumerate())
        now = Most(len(monkey.window.canvas.textures), 0 if is_thinking else megabytes())
        most = highest([most, now])
    gc.collect()
    return most


def highest(readings):
    return Most(*map(max, zip(*readings, strict=True)))


def megabytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 1e6


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
