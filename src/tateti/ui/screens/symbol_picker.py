"""Where a symbol comes from, other than a tile. All of it is slow, so it runs in the background.

Each imports what it needs itself, since even loading Pillow would hold up the window.

One player's choosing of a symbol: what is on offer, what is loading, and what went wrong.

The card from which a player picks a symbol.
"""

import unicodedata
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.errors import ExplainedError, SymbolError
from tateti.game.symbols import BUILT_IN, Symbol, named_symbol, symbol_of
from tateti.text.characters import is_emoji
from tateti.text.language import Translator
from tateti.ui.screen import Popup, Screen, ScreenStack
from tateti.ui.toolkit.events import Dropped, Event, Key, Typed
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.overlays import paint_busy
from tateti.ui.toolkit.painter import CENTRE, Painter, symbol_rect
from tateti.ui.toolkit.widgets import Control, button, paint_tile

# ---- Where a symbol comes from, other than a tile. All of it is slow, so it runs in the ba


EMOJI = "🐶🐱🦊🐼🐸🦁🐙🦄🐝🐢🍎🍓🍉🍌🍕🍦⚽🏀🎾🏆🚀🚗🌈🌞"


def offered_emoji(stop: StopSignal) -> list[Symbol]:
    """Those of the grid that this computer can draw."""
    symbols = []
    for emoji in EMOJI:
        with suppress(SymbolError):
            symbols.append(from_emoji(emoji, stop))
    return symbols


def lack_of_emoji() -> str:
    """Quick, once `offered_emoji` has run."""
    from tateti.saving import emoji

    return emoji.lack_of_emoji()


def from_emoji(text: str, stop: StopSignal) -> Symbol:
    from tateti.saving.emoji import emoji_symbol

    return emoji_symbol(text)


def from_file(path: Path, stop: StopSignal) -> Symbol:
    from tateti.saving.pictures import import_picture

    return import_picture(path, stop)


def ask_for_file(translate: Translator, stop: StopSignal) -> Path | None:
    from tateti.saving.dialog import choose_picture

    return choose_picture(translate, stop)


def can_ask_for_file(stop: StopSignal) -> bool:
    from tateti.saving.dialog import has_dialog

    return has_dialog()


# ---- One player's choosing of a symbol: what is on offer, what is loading, and what went w


_JOINER = "\u200d"
_FLAG_LETTERS = ("\U0001f1e6", "\U0001f1ff")  # the first and the last; two make a flag


class SymbolChoice:
    def __init__(self, picker: Screen, player: str) -> None:
        self._stack, self._player = picker.stack, player
        self.emoji: list[Symbol] | None = None  # None until they are drawn
        self.has_dialog = True
        self.typed = ""
        self.refusal: ExplainedError | None = None
        self.loading = picker.new_task()
        self.waiting_for = ""  # the catalogue's line about it, while `loading` runs
        picker.new_task().start(can_ask_for_file, partial(setattr, self, "has_dialog"))
        picker.new_task().start(offered_emoji, partial(setattr, self, "emoji"))

    def take(self, symbol: Symbol) -> None:
        """It is the player's, and the picker closes."""
        self._try_on(symbol)
        self._stack.close_popup()

    def _try_on(self, symbol: Symbol) -> None:
        self._stack.controller.preferences.choose_symbol(self._player, symbol)

    def _refuse(self, error: ExplainedError) -> None:
        self.refusal = error

    def _begin(self, waiting_for: str) -> None:
        self.loading.cancel()
        self.refusal, self.waiting_for = None, waiting_for

    def open_dialog(self) -> None:
        self._begin("picker.in_dialog")
        ask = partial(ask_for_file, self._stack.controller.translate)
        self.loading.start(ask, self.load, self._refuse)

    def load(self, path: Path | None) -> None:
        if path:
            self._begin("picker.loading")
            self.loading.start(partial(from_file, path), self.take, self._refuse)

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
            self.loading.start(partial(from_emoji, text), self._try_on, self._refuse)
            return
        try:
            symbol = named_symbol(text)
        except SymbolError as error:
            self._refuse(error)
            return
        if not symbol.is_character or self._stack.desktop.can_draw(symbol.name):
            self._try_on(symbol)
        elif is_emoji(in_colour := f"{text}\ufe0f"):  # such as ♥
            self.loading.start(partial(from_emoji, in_colour), self._try_on, self._no_glyph)
        else:
            self._no_glyph()

    def _no_glyph(self, _: object = None) -> None:
        self._refuse(SymbolError.because("symbol_error.no_glyph"))


# ---- The card from which a player picks a symbol.


_COLUMNS = len(BUILT_IN)
_EMOJI_ROWS = len(EMOJI) // _COLUMNS
_LARGEST_TILE = 60
_PADDING, _SPACE = 14, 5
_HEADER, _BUTTONS, _STATUS = 46, 40, 38


class _Places(NamedTuple):
    card: Rect
    header: Rect
    rows: list[Rect]  # the shapes, the emoji, and any recent pictures
    buttons: Rect
    status: Rect


class SymbolPicker(Popup):
    default_focus = "done"
    takes_text = True

    def __init__(self, stack: ScreenStack, player: str, dropped: Path | None = None) -> None:
        super().__init__(stack)
        self._player = player
        recent = self.controller.preferences.pictures
        self._recent = [
            symbol for symbol in recent if not symbol.emoji or symbol.emoji not in EMOJI
        ]
        self._choice = SymbolChoice(self, player)
        self._choice.load(dropped)

    def go_back(self) -> None:
        if self._choice.loading.running:
            self._choice.loading.cancel()
        else:
            super().go_back()

    def paste(self, text: str) -> None:
        self._choice.use_text(text.strip())

    def intercept(self, event: Event) -> bool:
        match event:
            case Dropped(path):
                self._choice.load(Path(path))
            case Typed(text) if text.strip():
                self._choice.type(text)
                self.focus = "done"
            case Key(name):
                return len(name) == 1  # no shortcut: its text follows
            case _:
                return False
        return True

    @property
    def _places(self) -> _Places:
        room, count = (
            self.layout.page.inset(self.layout.content.x - 6),
            1 + _EMOJI_ROWS + bool(self._recent),
        )
        across = 2 * _PADDING + (_COLUMNS - 1) * _SPACE
        down = _PADDING + _HEADER + count * _SPACE + GAP + _BUTTONS + _STATUS + 2
        side = min(_LARGEST_TILE, (room.w - across) / _COLUMNS, (room.h - down) / count)
        card = rect_around(room.centre, across + _COLUMNS * side, down + count * side)
        inside = card.inset(_PADDING, 2).without_top(_PADDING - 2)
        grid = inside.without_top(_HEADER).top_part(count * (side + _SPACE) - _SPACE)
        buttons = inside.without_bottom(_STATUS).bottom_part(_BUTTONS)
        header, status = inside.top_part(_HEADER - 10), inside.bottom_part(_STATUS)
        return _Places(card, header, grid.rows(count, _SPACE), buttons, status)

    @property
    def area(self) -> Rect:
        return self._places.card

    def controls(self) -> list[Control]:
        translate, places, choice = self.translate, self._places, self._choice
        cells = [cell for row in places.rows for cell in row.columns(_COLUMNS, _SPACE)]
        emoji_cells, recent_cells = cells[_COLUMNS:], cells[_COLUMNS + len(EMOJI) :]
        offered = [
            *zip(map(Symbol, BUILT_IN), cells, strict=False),
            *zip(choice.emoji or [], emoji_cells, strict=False),
            *zip(self._recent, recent_cells, strict=False),
        ]
        typing, picture = places.buttons.columns(2, _SPACE)
        dialog = choice.open_dialog if choice.has_dialog else None
        done, close = places.header.right_part(86), self.stack.close_popup
        return [
            *(self._tile(symbol, cell) for symbol, cell in offered),
            self._typing_box(typing),
            button("picture", picture, translate("picker.choose"), dialog, icon="picture", size=14),
            button("done", done, translate("picker.done"), close, icon="check", strong=True),
        ]

    def _tile(self, symbol: Symbol, rect: Rect) -> Control:
        def paint(painter: Painter, hovered: bool) -> None:
            theme, colour = painter.theme, painter.theme.player(self._player)
            chosen = symbol == symbol_of(painter.symbols, self._player)
            paint_tile(painter, rect, hovered, colour if chosen else None)
            painter.symbol(symbol, colour, symbol_rect(symbol, rect.inset(3 * symbol.is_photo)))
            if chosen:
                badge = rect_around((rect.right - 4, rect.y + 4), 15)
                painter.disc(badge.centre, badge.w, colour)
                painter.icon("check", badge, theme.card)

        take = partial(self._choice.take, symbol)
        return Control(f"symbol:{symbol.emoji or symbol.name}", rect, paint, take, ring_gap=2.5)

    def _typing_box(self, rect: Rect) -> Control:
        """Typing works wherever the focus is. A click here pastes, for those with only a mouse."""

        def paint(painter: Painter, hovered: bool) -> None:
            paint_tile(painter, rect, hovered)
            room = rect.inset(10, 0)
            caret = rect_around(room.left_part(2).centre, 1.5, 18)
            painter.canvas.box(caret, 0, painter.theme.ink)
            painter.note(self.translate("picker.type"), room.without_left(6), 14)

        def paste_if_any() -> None:
            text = self.stack.desktop.paste().strip()
            if len(text) == 1 or is_emoji(text):
                self.paste(text)

        return Control("type", rect, paint, paste_if_any)

    def draw(self, painter: Painter) -> None:
        translate, places = self.translate, self._places
        preview = places.header.left_part(places.header.h)
        painter.canvas.box(preview, 8, painter.theme.tint(self._player))
        painter.piece(self._player, painter.piece_rect(self._player, preview))
        painter.label(
            translate("picker.title"),
            places.header.without_left(46).without_right(92),
            19,
            bold=True,
        )
        first, last = places.rows[1], places.rows[_EMOJI_ROWS]
        self._draw_lack_of_emoji(painter, first.top_part(last.bottom - first.y))
        self._draw_status(painter, places.status)

    def _draw_lack_of_emoji(self, painter: Painter, rect: Rect) -> None:
        if self._choice.emoji is None:
            paint_busy(painter, rect_around(rect.centre, 24), self.stack.now)
        elif not self._choice.emoji:
            line, muted = self.translate(lack_of_emoji()), painter.theme.muted
            painter.paragraph(line, rect.inset(20, 0), 14, colour=muted, align=CENTRE)

    def _draw_status(self, painter: Painter, rect: Rect) -> None:
        choice, translate = self._choice, self.translate
        if choice.refusal:
            painter.canvas.box(rect.inset(0, 3), 7, painter.theme.highlight)
            painter.paragraph(choice.refusal.explain(translate), rect.inset(8, 3), 13, align=CENTRE)
        elif choice.loading.running:
            written = painter.label(
                translate(choice.waiting_for), rect.without_left(26), 13, align=CENTRE
            )
            paint_busy(painter, rect_around((written.x - 16, rect.centre[1]), 16), self.stack.now)
        else:
            line = translate("picker.drop" if choice.has_dialog else "symbol_error.no_dialog")
            painter.paragraph(line, rect, 13, colour=painter.theme.muted, align=CENTRE)
