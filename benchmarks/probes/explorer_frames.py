"""Prints what a frame of the explorer costs at 1920x1080, on the empty board, drawn in software.

Each line has what was timed, and the median and the longest time in seconds.
"""

import os
import sys
import time
from pathlib import Path
from statistics import median

# The tests' driver plays the application with a fake clock.
sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
os.environ["SDL_VIDEODRIVER"] = "dummy"

from support.driver import Driver
from tateti import Position
from tateti.analysis import METHODS
from tateti.game.settings import WindowState
from tateti.ui.sdl.display import video
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.window import Window
from tateti.ui.toolkit.events import Key, Pointer

SIZE = (1920, 1080)
FRAMES = 60


def time_frames(what, events):
    """Send each event, and draw its frame."""
    times = []
    for event in events:
        start = time.perf_counter()
        driver.send(event)
        with window.canvas.frame():
            driver.app.draw(window.canvas)
        times.append(time.perf_counter() - start)
    print(what, median(times), max(times), sep="\t")


def scrub():
    """Yield a drag from one end of the overview to the other, along one of its low rows."""
    rect = driver.control("overview").rect
    points = [(column.centre[0], rect.y + 0.7 * rect.h) for column in rect.columns(FRAMES)]
    yield Pointer("press", points[0])
    yield from (Pointer("move", point) for point in points)
    yield Pointer("release", points[-1])


with video(), Fonts() as fonts, Window(fonts, WindowState(*SIZE)) as window:
    driver = Driver(playing=False, explore=(Position(), "minimax"), size=SIZE)
    for method in METHODS:
        driver.send(Pointer("press", driver.place(f"method:{method}")))
        time_frames(
            f"{method}: the first frame", [Pointer("release", driver.place(f"method:{method}"))]
        )
        time_frames(f"{method}: a drag along the overview", scrub())
        driver.click("overview")
        time_frames(f"{method}: a step", [Key("right")] * FRAMES)
        if method != "minimax":
            time_frames(f"{method}: the next cut-off", [Key("c")] * FRAMES)
