"""A long run of random input: `python tests/stress.py [EVENTS [SEED]]`. Needs Linux or macOS."""

import gc
import os
import resource
import sys
import tempfile
from pathlib import Path

from support import naive
from support.monkey import Monkey
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.window import Window

STAGES = 10


def main(events=100_000, seed=0):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    peaks, textures = [], []
    with tempfile.TemporaryDirectory() as folder, Fonts() as fonts, Window(fonts) as window:
        monkey = Monkey(window, Path(folder), seed)
        for stage in range(1, STAGES + 1):
            counts = []
            for _ in range(events // STAGES):
                monkey.run(1)
                naive.successors.cache_clear()  # or the checker's own memory would grow
                naive.lines_of.cache_clear()
                counts.append(len(window.canvas.textures))
            gc.collect()
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            peaks.append(peak / 1e6 * (1 if sys.platform == "darwin" else 1024))
            textures.append(max(counts))
            print(
                f"{stage * events // STAGES:>7,} events: {monkey.games_finished} endings,"
                f" peak memory {peaks[-1]:.1f} MB, at most {textures[-1]} textures",
                flush=True,
            )
    half = STAGES // 2
    if peaks[-1] > 1.1 * peaks[half - 1] or max(textures[half:]) > 1.2 * max(textures[:half]):
        sys.exit("memory or textures were still growing in the second half")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
