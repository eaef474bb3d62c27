"""Opens the window and runs the main loop: input goes to the `App`, and its drawing comes back."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from time import monotonic

from tateti.background import Background
from tateti.errors import SymbolError, quoted
from tateti.game.controller import GameController
from tateti.game.symbols import without_symbol
from tateti.learn.exploration import SearchRequest
from tateti.saving.storage import Storage
from tateti.text.language import Sentence
from tateti.ui.app import App
from tateti.ui.sdl.display import video
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.input import Signal, read_events
from tateti.ui.sdl.window import Window

# Python sees Ctrl-C only when SDL's wait returns, so no wait is longer than this many seconds.
LONGEST_WAIT = 0.1


def open_window(
    controller: GameController,
    storage: Storage,
    explore: SearchRequest | None,
    strict_symbols: bool,
) -> None:
    """Open the window and run the application in it, until the player quits."""
    with (
        video(),
        window_for(controller, storage, strict_symbols) as window,
        closing(Background(window.wake)) as background,
    ):
        app = App(controller, window, background, storage.problems, monotonic(), explore)
        show(app, window)
        run(app, window)


@contextmanager
def window_for(
    controller: GameController, storage: Storage, strict_symbols: bool
) -> Iterator[Window]:
    """Open a window as the settings ask for it, and save its size when it closes.

    A symbol that the font lacks raises SymbolError if `strict_symbols`, and is otherwise replaced.
    """
    with Fonts() as fonts:
        storage.problems.extend(_drop_what_the_font_lacks(controller, fonts, strict_symbols))
        with Window(fonts, controller.settings.window) as window:
            storage.wake = window.wake
            storage.guard()
            first_state = window.state
            try:
                yield window
            finally:
                storage.wake = lambda: None
                if window.state != first_state:
                    controller.preferences.change(window=window.state)


def _drop_what_the_font_lacks(
    controller: GameController, fonts: Fonts, strict_symbols: bool
) -> list[Sentence]:
    """Mend the symbols and names for this run, and return what to tell the player about it."""
    problems = []
    for symbol in controller.settings.symbols:
        if symbol.is_character and not fonts.has(symbol.name):
            if strict_symbols:
                raise SymbolError.because("symbol_error.not_in_font", text=quoted(symbol.name))
            controller.preferences.override(
                symbols=without_symbol(controller.settings.symbols, symbol)
            )
            problems.append(Sentence("storage.symbol_lost"))
    names = tuple(" ".join(fonts.writable(name).split()) for name in controller.settings.names)
    if names != controller.settings.names:
        controller.preferences.override(names=names)
        problems.append(Sentence("notice.name_shortened"))
    return problems


def run(app: App, window: Window) -> None:
    """Run the main loop until the player quits."""
    while app.running:
        seconds_to_wait = min(app.wake_at - monotonic(), LONGEST_WAIT)
        advance(app, window, max(0, seconds_to_wait), monotonic)


def advance(app: App, window: Window, timeout: float, clock: Callable[[], float]) -> None:
    """Take one turn of the loop: wait for input or the time, and draw if anything has changed."""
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
    """Draw a frame, and bring the window's title and text input up to date."""
    window.accept_text(app.takes_text)
    window.set_title(app.screen.title)
    with window.canvas.frame():
        app.draw(window.canvas)
