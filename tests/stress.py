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
from statistics import median

from support import naive, naive_ultimate
from support.monkey import Monkey
from tateti.background import Background
from tateti.checking.loading import open_bot
from tateti.ui.screens import symbol_picker
from tateti.ui.sdl.display import video
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.window import Window

STAGES = 10
BOT = Path(__file__).parents[1] / "examples" / "win_or_block.py"

# A running Ultimate search holds a table of up to 16 MiB. At most these run at once: the
# computer's, the values', that of a screen over them, and one that has just been cancelled.
SEARCHES_MEGABYTES = 4 * 16.8


def main(events=300_000, seed=0):
    """A much shorter run may fail, since the caches are still filling in its second half."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    symbol_picker.choose_picture = lambda translate, stop: None
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(video())
        window = stack.enter_context(Window(stack.enter_context(Fonts())))
        bot = stack.enter_context(open_bot(str(BOT), seconds=60))
        background = stack.enter_context(closing(Background(window.wake)))
        monkey = Monkey(window, folder, seed, background, spell=min(600, events // 25))
        stack.callback(monkey.storage.close)
        usual, textures = [], []
        for stage in range(1, STAGES + 1):
            monkey.controller.bot = None if stage % 2 else bot
            memory, most_textures = run_stage(monkey, events // STAGES)
            usual.append(memory)
            textures.append(most_textures)
            print(
                f"{stage * events // STAGES:>7,} events: {monkey.games_finished} endings,"
                f" median memory {memory:.1f} MB, peak so far {peak_megabytes():.1f} MB,"
                f" at most {most_textures} textures, {threading.active_count()} threads",
                flush=True,
            )
    print("Rules:", *sorted(monkey.rules_played), "\nScreens:", *sorted(monkey.screens_seen))
    if growth(usual) > 1.1 or growth(textures) > 1.2:
        sys.exit("memory or textures were still growing in the second half")
    if peak_megabytes() > max(usual) + SEARCHES_MEGABYTES:
        sys.exit("searches were piling up")


def run_stage(monkey, events):
    """Returns the median memory, and the most textures that were kept at once.

    A leak raises the median. The peak also counts whichever searches happened to overlap.
    """
    memory, textures = [], []
    for _ in range(events):
        monkey.run(1)
        for cached in (naive.successors, naive.lines_of, naive_ultimate.result):
            cached.cache_clear()  # or the checker's own memory would grow
        memory.append(megabytes())
        textures.append(len(monkey.window.canvas.textures))
    gc.collect()
    return median(memory), max(textures)


def growth(by_stage):
    return max(by_stage[STAGES // 2 :]) / max(by_stage[: STAGES // 2])


def megabytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 1e6


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
