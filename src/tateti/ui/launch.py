"""Opens the window and runs the application in it."""

from collections.abc import Callable
from contextlib import closing, suppress
from importlib import import_module
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING

from tateti.errors import SymbolError, quoted
from tateti.play.match import Match
from tateti.play.symbols import without
from tateti.players.background import Background
from tateti.saving.storage import Storage
from tateti.text.language import Sentence
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.input import Signal, read_events
from tateti.ui.sdl.window import Window

if TYPE_CHECKING:
    from tateti.learn.exploration import Exploring
    from tateti.ui.app import App

# Python sees Ctrl-C only when SDL's wait returns. Such a wake-up draws nothing.
LONGEST_WAIT = 0.1


def open_window(
    match: Match, storage: Storage, explore: "Exploring | None", strict_symbols: bool
) -> None:
    """`strict_symbols` makes a character that the font lacks an error, not only a notice."""
    with Fonts() as fonts:
        storage.problems.extend(_keep_to_the_font(match, fonts, strict_symbols))
        preparing = Thread(target=_prepare_screens, args=[match], name="preparing")
        preparing.start()
        with Window(fonts, match.settings.window) as window:
            preparing.join()
            storage.wake = window.wake
            storage.guard()
            first_state = window.state
            try:
                _run(match, window, storage, explore)
            finally:
                storage.wake = lambda: None
                if window.state != first_state:
                    match.preferences.change(window=window.state)


def _prepare_screens(match: Match) -> None:
    """Python has nothing else to do while SDL starts. An error will come again, and be told."""
    with suppress(Exception):
        import_module("tateti.ui.app")
        match.words("key.enter")


def _run(match: Match, window: Window, storage: Storage, explore: "Exploring | None") -> None:
    from tateti.ui.app import App

    with closing(Background(window.wake)) as background:
        app = App(match, window, background, storage.problems, monotonic(), explore)
        show(app, window)
        while app.running:
            advance(app, window, max(0, min(app.wake_at - monotonic(), LONGEST_WAIT)), monotonic)


def _keep_to_the_font(match: Match, fonts: Fonts, strict_symbols: bool) -> list[Sentence]:
    """For this run, do without what it cannot draw. Returns what to tell the player."""
    problems = []
    for symbol in match.settings.symbols:
        if symbol.is_character and not fonts.has(symbol.name):
            if strict_symbols:
                raise SymbolError.because("symbol_error.not_in_font", text=quoted(symbol.name))
            match.preferences.override(symbols=without(match.settings.symbols, symbol))
            problems.append(Sentence("storage.symbol_lost"))
    names = tuple(" ".join(fonts.writable(name).split()) for name in match.settings.names)
    if names != match.settings.names:
        match.preferences.override(names=names)
        problems.append(Sentence("notice.name_shortened"))
    return problems


def advance(app: "App", window: Window, timeout: float, clock: Callable[[], float]) -> None:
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


def show(app: "App", window: Window) -> None:
    window.accept_text(app.takes_text)
    window.set_title(app.screen.title)
    with window.canvas.frame():
        app.draw(window.canvas)
