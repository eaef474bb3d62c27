"""Opens the window and runs the main loop: input goes to the `App`, and its drawing comes back."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from time import monotonic

from tateti.background import Background
from tateti.command_line import play_options
from tateti.command_line.options import PlayOptions
from tateti.command_line.output import print_error
from tateti.errors import UsageError, quoted
from tateti.game.symbols import without_symbol
from tateti.learn.exploration import SearchRequest
from tateti.playing.controller import GameController
from tateti.saving.storage import Storage, home_folder
from tateti.text.language import Sentence
from tateti.ui.app import App
from tateti.ui.screens import sharing
from tateti.ui.sdl.display import video
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.input import Signal, read_events
from tateti.ui.sdl.window import Window
from tateti.ui.waiting import wait_for_opponent, wait_until_saved

# Python sees Ctrl-C only when SDL's wait returns, so no wait is longer than this many seconds.
LONGEST_WAIT = 0.1
SETTLING_TIME = 0.3  # seconds for which the window's size must stay the same before it is saved


def open_window(options: PlayOptions, explore: SearchRequest | None) -> None:
    """Open the window and run the application in it, until the player quits. Raises UsageError."""
    storage = Storage(home_folder())
    controller, position = play_options.new_controller(options, storage.load(), storage.save)
    game = play_options.given_game(options, controller.settings.rules)
    with ExitStack() as clean_up:
        clean_up.callback(_finish_saving, controller, storage)
        clean_up.enter_context(video())
        fonts = clean_up.enter_context(Fonts())
        storage.problems += _drop_what_the_font_lacks(controller, fonts, options)
        window = clean_up.enter_context(Window(fonts, controller.settings.window))
        storage.wake = window.wake
        clean_up.callback(setattr, storage, "wake", lambda: None)
        background = clean_up.enter_context(closing(Background(window.wake)))
        size_saver = SizeSaver(window, controller)
        clean_up.callback(size_saver.save)

        if options.opponent is not None:  # it may be slow to start, so the window opens first
            start = partial(play_options.open_opponent, options, controller.settings.rules)
            bot = wait_for_opponent(background.start(start), options.opponent, controller, window)
            if bot is None:
                return
            controller.bot = clean_up.enter_context(bot)
        if explore is None and play_options.asks_for_a_game(options):
            controller.start_first_game(position)

        with background.gate:  # a busy thread would take the processor from the first frame
            app = App(controller, window, background, storage, monotonic(), explore)
            if game:
                arrival = sharing.look_up(storage, game, controller.settings)
                sharing.show_arrival(app.stack, arrival)
                app.tick(monotonic())
            show(app, window)
        storage.guard_in_background()  # only now, so that a long library does not slow the launch
        run(app, window, size_saver)
        background.close()
        size_saver.save()
        wait_until_saved(storage, controller, window)


def _finish_saving(controller: GameController, storage: Storage) -> None:
    """Wait for the last write. If it fails, say so on standard error: the window has gone."""
    storage.close()
    if storage.failure:
        print_error(storage.failure.explain(controller.translate))


def _drop_what_the_font_lacks(
    controller: GameController, fonts: Fonts, options: PlayOptions
) -> list[Sentence]:
    """Mend the symbols and names for this run, and return what to tell the player about it.

    Raises UsageError if it is `--symbols` that names a character which the font lacks.
    """
    problems, override = [], controller.preferences.override
    for symbol in controller.settings.symbols:
        if symbol.is_character and not fonts.has(symbol.name):
            if options.symbols:
                cause = Sentence("symbol_error.not_in_font", {"text": quoted(symbol.name)})
                raise UsageError.because("usage.wrong_value", flag="--symbols", cause=cause)
            override(symbols=without_symbol(controller.settings.symbols, symbol))
            problems.append(Sentence("storage.symbol_lost"))
    names = tuple(" ".join(fonts.writable(name).split()) for name in controller.settings.names)
    if names != controller.settings.names:
        override(names=names)
        problems.append(Sentence("notice.name_shortened"))
    return problems


class SizeSaver:
    """Saves the window's size soon after each change, so that it comes back even after a kill."""

    def __init__(self, window: Window, controller: GameController) -> None:
        self._window = window
        self._preferences = controller.preferences
        self._saved = self._last_seen = window.state
        self._changed_at = 0.0

    def tick(self, now: float) -> None:
        """Save the window's state if it has changed, and has since stayed still."""
        state = self._window.state
        if state != self._last_seen:
            self._last_seen, self._changed_at = state, now
        elif now - self._changed_at >= SETTLING_TIME:
            self.save()

    def save(self) -> None:
        """Save the window's state at once, if it has changed."""
        state = self._window.settle()
        if state != self._saved:
            self._saved = state
            self._preferences.change(window=state)


def run(app: App, window: Window, size_saver: SizeSaver) -> None:
    """Run the main loop until the player quits."""
    while app.running:
        seconds_to_wait = min(app.wake_at - monotonic(), LONGEST_WAIT)
        advance(app, window, max(0, seconds_to_wait), monotonic)
        size_saver.tick(monotonic())


def advance(app: App, window: Window, timeout: float, clock: Callable[[], float]) -> None:
    """Take one turn of the loop: wait for input or the time, and draw if anything has changed."""

    def update() -> None:
        app.tick(clock())
        show(app, window)

    due, changed = app.wake_at, False
    for event in read_events(window, timeout, redraw=update):
        if event is Signal.QUIT:
            app.running = False
        elif isinstance(event, Signal) or app.handle(event, clock()):
            changed = True
        if not app.running:
            return
    if changed or clock() >= due:
        update()


def show(app: App, window: Window) -> None:
    """Draw a frame, and bring the window's title and text input up to date."""
    window.accept_text(app.takes_text)
    window.set_title(app.screen.title)
    with window.canvas.frame():
        app.draw(window.canvas)
