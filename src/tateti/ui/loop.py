"""The window's loop: input goes to the application, and its drawing to the screen."""

from collections.abc import Callable
from time import monotonic

from tateti.ui.app import App
from tateti.ui.sdl.input import Signal, read_events
from tateti.ui.sdl.window import Window

# Python sees Ctrl-C only when SDL's wait returns. Such a wake-up draws nothing.
LONGEST_WAIT = 0.1


def run(app: App, window: Window) -> None:
    while app.running:
        advance(app, window, max(0, min(app.wake_at - monotonic(), LONGEST_WAIT)), monotonic)


def advance(app: App, window: Window, timeout: float, clock: Callable[[], float]) -> None:
    """One turn of the loop: wait for input or the time, and draw only if something happened."""
    due, changed = app.wake_at, False
    for event in read_events(window, timeout):
        if event is Signal.QUIT:
            app.running = False
        elif isinstance(event, Signal) or app.handle(event, clock()):
            changed = True
        if not app.running:
            return
    if changed or clock() >= due:
        app.tick(clock())
        show(app, window)


def show(app: App, window: Window) -> None:
    window.accept_text(app.takes_text)
    window.set_title(app.screen.title)
    with window.canvas.frame():
        app.draw(window.canvas)
