"""A window as a match's settings ask for it. Its size is remembered for the next run."""

from collections.abc import Iterator
from contextlib import contextmanager

from tateti.errors import SymbolError, quoted
from tateti.play.match import Match
from tateti.play.symbols import without
from tateti.saving.storage import Storage
from tateti.text.language import Sentence
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.window import Window


@contextmanager
def window_for(match: Match, storage: Storage, strict_symbols: bool) -> Iterator[Window]:
    """`strict_symbols` makes a character that the font lacks an error, not only a notice."""
    with Fonts() as fonts:
        storage.problems.extend(_keep_to_the_font(match, fonts, strict_symbols))
        with Window(fonts, match.settings.window) as window:
            storage.wake = window.wake
            storage.guard()
            first_state = window.state
            try:
                yield window
            finally:
                storage.wake = lambda: None
                if window.state != first_state:
                    match.preferences.change(window=window.state)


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
