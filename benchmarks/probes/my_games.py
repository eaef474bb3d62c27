"""Prints the seconds from the key for My games to the frame that lists the games of a folder."""

import sys
import time
from pathlib import Path

from tateti.background import Background
from tateti.playing.controller import GameController
from tateti.saving.storage import Storage
from tateti.ui.app import App
from tateti.ui.launch import advance, show
from tateti.ui.sdl.display import video
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.window import Window
from tateti.ui.toolkit.events import Key


def run_until_idle():
    while any(task.running for task in app.screen.tasks):
        advance(app, window, 0.1, time.monotonic)


with video(), Fonts() as fonts, Window(fonts) as window:
    storage = Storage(Path(sys.argv[1]))
    controller = GameController(storage.load(), {"names": ("Ana", "")})
    app = App(controller, window, Background(window.wake), storage, time.monotonic())
    show(app, window)
    run_until_idle()

    start = time.perf_counter()
    app.handle(Key("g"), time.monotonic())
    app.tick(time.monotonic())
    show(app, window)
    run_until_idle()
    seconds = time.perf_counter() - start
    if app.screen.shown_game is None:
        sys.exit("no game was listed")
    print(seconds)
