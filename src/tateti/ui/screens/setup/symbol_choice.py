"""One player's choosing of a symbol: what is on offer, what is loading, and what went wrong."""

import unicodedata
from functools import partial
from pathlib import Path

from tateti.errors import ExplainedError, SymbolError
from tateti.play.symbols import Symbol, is_emoji, named_symbol
from tateti.ui.screen import Screen
from tateti.ui.screens.setup import symbol_sources as sources

_JOINER = "\u200d"
_FLAG_LETTERS = ("\U0001f1e6", "\U0001f1ff")  # the first and the last; two make a flag


class SymbolChoice:
    def __init__(self, picker: Screen, player: str) -> None:
        self._stage, self._player = picker.stage, player
        self.emoji: list[Symbol] | None = None  # None until they are drawn
        self.has_dialog = True
        self.typed = ""
        self.refusal: ExplainedError | None = None
        self.loading = picker.new_task()
        self.waiting_for = ""  # the catalogue's line about it, while `loading` runs
        picker.new_task().start(sources.can_ask_for_file, partial(setattr, self, "has_dialog"))
        picker.new_task().start(sources.offered_emoji, partial(setattr, self, "emoji"))

    def take(self, symbol: Symbol) -> None:
        """It is the player's, and the picker closes."""
        self._try_on(symbol)
        self._stage.close_popup()

    def _try_on(self, symbol: Symbol) -> None:
        self._stage.match.preferences.choose_symbol(self._player, symbol)

    def _refuse(self, error: ExplainedError) -> None:
        self.refusal = error

    def _begin(self, waiting_for: str) -> None:
        self.loading.cancel()
        self.refusal, self.waiting_for = None, waiting_for

    def open_dialog(self) -> None:
        self._begin("picker.in_dialog")
        ask = partial(sources.ask_for_file, self._stage.match.words)
        self.loading.start(ask, self.load, self._refuse)

    def load(self, path: Path | None) -> None:
        if path:
            self._begin("picker.loading")
            self.loading.start(partial(sources.from_file, path), self.take, self._refuse)

    def type(self, text: str) -> None:
        """Each character replaces the last, unless it is its accent, or more of an emoji."""
        is_accent = unicodedata.category(text[0])[0] == "M"
        goes_on = is_accent or text[0] == _JOINER or is_emoji(self.typed + text)
        self.typed = self.typed + text if goes_on else text
        half_a_flag = len(self.typed) == 1 and _FLAG_LETTERS[0] <= self.typed <= _FLAG_LETTERS[1]
        if not (self.typed.endswith(_JOINER) or half_a_flag):
            self.use_text(self.typed)

    def use_text(self, text: str) -> None:
        self._begin("picker.loading")
        self.typed = text
        if is_emoji(text):
            self.loading.start(partial(sources.from_emoji, text), self._try_on, self._refuse)
            return
        try:
            symbol = named_symbol(text)
        except SymbolError as error:
            self._refuse(error)
            return
        if not symbol.is_character or self._stage.desktop.can_draw(symbol.name):
            self._try_on(symbol)
        elif is_emoji(in_colour := f"{text}\ufe0f"):  # such as ♥
            self.loading.start(partial(sources.from_emoji, in_colour), self._try_on, self._no_glyph)
        else:
            self._no_glyph()

    def _no_glyph(self, _: object = None) -> None:
        self._refuse(SymbolError.because("symbol_error.no_glyph"))
