"""Opens the window, in the order that shows it soonest, and runs the application in it."""

import gc
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib import import_module
from threading import Event
from time import monotonic
from typing import TYPE_CHECKING

from tateti.play.match import Match
from tateti.players.background import Background
from tateti.saving.storage import Storage

if TYPE_CHECKING:
    from tateti.learn.exploration import Exploring


def open_window(
    match: Match, storage: Storage, explore: "Exploring | None", strict_symbols: bool
) -> None:
    with ExitStack() as opened:
        with _collector_paused():
            from tateti.ui.sdl.display import video

            tried_sdl = Event()
            opened.enter_context(video(meanwhile=lambda: _prepare(match, tried_sdl)))
            tried_sdl.wait()  # an import that fails on two threads at once loses its reason

            from tateti.ui.match_window import window_for

            window = opened.enter_context(window_for(match, storage, strict_symbols))

            from tateti.ui import loop
            from tateti.ui.app import App

            background = opened.enter_context(closing(Background(window.wake)))
            app = App(match, window, background, storage.problems, monotonic(), explore)
            loop.show(app, window)
        loop.run(app, window)


def _prepare(match: Match, tried_sdl: Event) -> None:
    """Load each thing before it is needed. An error will come again, and then be told."""
    with suppress(Exception):
        import_module("tateti.ui.match_window")
    tried_sdl.set()
    with suppress(Exception):
        match.words("key.enter")
        import_module("tateti.ui.app")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Starting makes many objects and next to no garbage, so looking for it is time lost."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
