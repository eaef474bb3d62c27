"""The popup in which a player picks a symbol: a shape, an emoji, a character or a picture.

The functions at the top make symbols. They are slow, so they run in the background, and each takes
the signal that tells it to stop. `SymbolChoice` runs them, and `SymbolPicker` draws the popup.
"""

import unicodedata
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.errors import ExplainedError, SymbolError
from tateti.game.symbols import BUILT_IN, Symbol, named_symbol, symbol_of
from tateti.saving.dialog import choose_picture, has_dialog
from tateti.saving.pictures import import_picture
from tateti.text.characters import is_emoji
from tateti.text.language import Translator
from tateti.ui.screen import Popup, Screen, ScreenStack
from tateti.ui.toolkit.events import Dropped, Event, Key, Typed
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.overlays import paint_busy
from tateti.ui.toolkit.painter import CENTRE, Painter, symbol_rect
from tateti.ui.toolkit.widgets import Control, button, paint_tile

EMOJI = "🐶🐱🦊🐼🐸🦁🐙🦄🐝🐢🍎🍓🍉🍌🍕🍦⚽🏀🎾🏆🚀🚗🌈🌞"


def offered_emoji(stop: StopSignal) -> list[Symbol]:
    """Return a symbol for each emoji of `EMOJI` that this computer can draw."""
    symbols = []
    for emoji in EMOJI:
        with suppress(SymbolError):
            symbols.append(from_emoji(emoji, stop))
    return symbols


def lack_of_emoji() -> str:
    """Return the catalogue's key for why this computer can draw no emoji."""
    from tateti.saving import emoji  # imported late, because it loads Pillow

    return emoji.lack_of_emoji()


def from_emoji(text: str, stop: StopSignal) -> Symbol:
    """Draw an emoji as a symbol. Raises SymbolError if this computer cannot."""
    from tateti.saving.emoji import emoji_symbol  # imported late, because it loads Pillow

    return emoji_symbol(text)


def from_file(path: Path, stop: StopSignal) -> Symbol:
    """Make a symbol from a picture file. Raises SymbolError if the file cannot be used."""
    return import_picture(path, stop)


def ask_for_file(translate: Translator, stop: StopSignal) -> Path | None:
    """Open the system's file dialog, and return the chosen file, or None if it is cancelled."""
    return choose_picture(translate, stop)


def can_ask_for_file(stop: StopSignal) -> bool:
    """Say whether this computer has a file dialog."""
    return has_dialog()


_JOINER = "\u200d"  # joins several emoji into one
_FLAG_LETTERS = ("\U0001f1e6", "\U0001f1ff")  # the first and the last; two make a flag


class SymbolChoice:
    """The state of the picker: what is on offer, what is loading, and what went wrong."""

    def __init__(self, picker: Screen, player: str) -> None:
        self._stack, self._player = picker.stack, player
        self.emoji: list[Symbol] | None = None  # None until they are drawn
        self.has_dialog = True
        self.typed = ""
        self.refusal: ExplainedError | None = None
        self.loading = picker.new_task()
        self.waiting_for = ""  # the catalogue's key for the line to show while `loading` runs
        picker.new_task().start(can_ask_for_file, partial(setattr, self, "has_dialog"))
        picker.new_task().start(offered_emoji, partial(setattr, self, "emoji"))

    def take(self, symbol: Symbol) -> None:
        """Give the player this symbol, and close the picker."""
        self._try_on(symbol)
        self._stack.close_popup()

    def _try_on(self, symbol: Symbol) -> None:
        """Give the player this symbol, and leave the picker open."""
        self._stack.controller.preferences.choose_symbol(self._player, symbol)

    def _refuse(self, error: ExplainedError) -> None:
        self.refusal = error

    def _begin(self, waiting_for: str) -> None:
        """Cancel whatever was loading, and clear the last error."""
        self.loading.cancel()
        self.refusal, self.waiting_for = None, waiting_for

    def open_dialog(self) -> None:
        """Ask for a picture file, and load the one that is chosen."""
        self._begin("picker.in_dialog")
        ask = partial(ask_for_file, self._stack.controller.translate)
        self.loading.start(ask, self.load, self._refuse)

    def load(self, path: Path | None) -> None:
        """Load the picture at `path`, if there is one, and take it when it is ready."""
        if path:
            self._begin("picker.loading")
            self.loading.start(partial(from_file, path), self.take, self._refuse)

    def type(self, text: str) -> None:
        """Use typed text as the symbol.

        A character replaces the last one, unless it is an accent for it or the next part of an
        emoji.
        """
        is_accent = unicodedata.category(text[0])[0] == "M"
        goes_on = is_accent or text[0] == _JOINER or is_emoji(self.typed + text)
        self.typed = self.typed + text if goes_on else text
        half_a_flag = len(self.typed) == 1 and _FLAG_LETTERS[0] <= self.typed <= _FLAG_LETTERS[1]
        if not (self.typed.endswith(_JOINER) or half_a_flag):
            self.use_text(self.typed)

    def use_text(self, text: str) -> None:
        """Give the player the character, emoji or shape that `text` names, or keep the error."""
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
        elif is_emoji(in_colour := f"{text}\ufe0f"):  # the font lacks ♥, but its emoji may do
            self.loading.start(partial(from_emoji, in_colour), self._try_on, self._no_glyph)
        else:
            self._no_glyph()

    def _no_glyph(self, _: object = None) -> None:
        self._refuse(SymbolError.because("symbol_error.no_glyph"))


_COLUMNS = len(BUILT_IN)
_EMOJI_ROWS = len(EMOJI) // _COLUMNS
_LARGEST_TILE = 60
_PADDING, _SPACE = 14, 5
_HEADER, _BUTTONS, _STATUS = 46, 40, 38  # heights


class _Places(NamedTuple):
    """The rectangle of each part of the popup."""

    card: Rect
    header: Rect
    rows: list[Rect]  # the shapes, the emoji, and any recent pictures
    buttons: Rect
    status: Rect


class SymbolPicker(Popup):
    """Shows the symbols on offer to one player, and takes typed text and dropped files."""

    default_focus = "done"
    takes_text = True

    def __init__(self, stack: ScreenStack, player: str, dropped: Path | None = None) -> None:
        super().__init__(stack)
        self._player = player
        recent = self.controller.settings.pictures
        self._recent = [
            symbol for symbol in recent if not symbol.emoji or symbol.emoji not in EMOJI
        ]  # those that the grid does not offer already
        self._choice = SymbolChoice(self, player)
        self._choice.load(dropped)

    def go_back(self) -> None:
        """Cancel what is loading or, if nothing is, close the picker."""
        if self._choice.loading.running:
            self._choice.loading.cancel()
        else:
            super().go_back()

    def paste(self, text: str) -> None:
        self._choice.use_text(text.strip())

    def drop(self, file: Dropped) -> None:
        self._choice.load(Path(file.path))

    def intercept(self, event: Event) -> bool:
        match event:
            case Typed(text) if text.strip():
                self._choice.type(text)
                self.focus = "done"
            case Key(name):
                return len(name) == 1  # a letter is no shortcut here, and comes again as Typed
            case _:
                return False
        return True

    @property
    def _places(self) -> _Places:
        """The popup's parts, with the largest tiles that fit in the window."""
        room = self.layout.page.inset(self.layout.content.x - 6)
        count = 1 + _EMOJI_ROWS + (1 if self._recent else 0)  # rows of tiles
        # The width and the height that everything but the tiles takes.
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
        """Make the box that invites typing, which works wherever the focus is.

        A click on it pastes, for those who have only a mouse.
        """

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
        """Fill the emoji's room while they are loading, or if there are none."""
        if self._choice.emoji is None:
            paint_busy(painter, rect_around(rect.centre, 24), self.stack.now)
        elif not self._choice.emoji:
            line, muted = self.translate(lack_of_emoji()), painter.theme.muted
            painter.paragraph(line, rect.inset(20, 0), 14, colour=muted, align=CENTRE)

    def _draw_status(self, painter: Painter, rect: Rect) -> None:
        """Write the bottom line: an error, what is being waited for, or a tip."""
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
