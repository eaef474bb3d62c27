"""A long run of random input: `python tests/stress.py [EVENTS [SEED]]`. Needs Linux or macOS.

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

from support import naive, naive_ultimate
from support.monkey import Monkey
from tateti.players.background import Background
from tateti.players.bots import open_bot
from tateti.ui.screens.setup import symbol_sources
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.window import Window

STAGES = 10
BOT = Path(__file__).parents[1] / "examples" / "win_or_block.py"


def main(events=100_000, seed=0):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    symbol_sources.ask_for_file = lambda words, stop: None
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        window = stack.enter_context(Window(stack.enter_context(Fonts())))
        bot = stack.enter_context(open_bot(str(BOT), seconds=60))
        background = stack.enter_context(closing(Background(window.wake)))
        monkey = Monkey(window, folder, seed, background, spell=min(600, events // 25))
        stack.callback(monkey.storage.close)
        peaks, textures = [], []
        for stage in range(1, STAGES + 1):
            monkey.match.guest = None if stage % 2 else bot
            textures.append(run_stage(monkey, events // STAGES))
            peaks.append(peak_megabytes())
            print(
                f"{stage * events // STAGES:>7,} events: {monkey.games_finished} endings,"
                f" peak memory {peaks[-1]:.1f} MB, at most {textures[-1]} textures,"
                f" {threading.active_count()} threads",
                flush=True,
            )
    print("Rules:", *sorted(monkey.rules_played), "\nScreens:", *sorted(monkey.screens_seen))
    half = STAGES // 2
    if peaks[-1] > 1.1 * peaks[half - 1] or max(textures[half:]) > 1.2 * max(textures[:half]):
        sys.exit("memory or textures were still growing in the second half")


def run_stage(monkey, events):
    """Returns the most textures that were kept at once."""
    most = 0
    for _ in range(events):
        monkey.run(1)
        for cached in (naive.successors, naive.lines_of, naive_ultimate.result):
            cached.cache_clear()  # or the checker's own memory would grow
        most = max(most, len(monkey.window.canvas.textures))
    gc.collect()
    return most


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 * (1 if sys.platform == "darwin" else 1024)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
