"""Prints what a frame of a large window costs, in movement and while it is resized."""

import time
from statistics import median

from tateti.background import Background
from tateti.game.settings import WindowState
from tateti.playing.controller import GameController
from tateti.saving.state import SavedData
from tateti.saving.storage import Storage, home_folder
from tateti.ui.app import App
from tateti.ui.launch import advance, show
from tateti.ui.sdl.display import video
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.library import sdl2
from tateti.ui.sdl.window import Window
from tateti.ui.toolkit.events import Key
from tateti.ui.toolkit.tasks import NEVER


def frame_seconds(now):
    start = time.perf_counter()
    advance(app, window, 0, lambda: now)
    return time.perf_counter() - start


def after_playing(digits):
    times = []
    for digit in digits:
        app.handle(Key(digit), app.stack.now)
        app.tick(app.stack.now)
        while app.wake_at != NEVER:
            times.append(frame_seconds(app.wake_at))
    return times


def resized(step):
    sdl2.SDL_SetWindowSize(window.handle, 1920 - 4 * step, 1080 - 2 * step)
    return frame_seconds(app.stack.now)


def report(what, times):
    print(f"{what}: {median(times) * 1e3:.1f} ms, {max(times) * 1e3:.1f} ms")


with video(), Fonts() as fonts, Window(fonts, WindowState(1920, 1080)) as window:
    controller = GameController(SavedData(), {"mode": "two-players", "mute": True})
    controller.start_game()
    app = App(controller, window, Background(window.wake), Storage(home_folder()), 0)
    show(app, window)
    frame_seconds(0)
    if window.canvas.size != (1920, 1080):
        raise SystemExit(f"the window is {window.canvas.size}")
    report("a piece landing", after_playing("1425"))
    report("a win and its celebration", after_playing("3"))
    report("a resize", [resized(step) for step in range(1, 41)])
