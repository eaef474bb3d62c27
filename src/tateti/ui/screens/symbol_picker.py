"""The popup in which a player picks a symbol: a shape, an emoji, a character or a picture.

Drawing an emoji and loading a picture are slow, so both are done in the background.
"""

import unicodedata
from contextlib import suppress
from functools import partial
from pathlib import Path

from tateti.background import StopSignal
from tateti.errors import ExplainedError, SymbolError
from tateti.game.symbols import BUILT_IN, Symbol, named_symbol
from tateti.saving.dialog import choose_picture, has_dialog
from tateti.saving.emoji import emoji_symbol, lack_of_emoji
from tateti.saving.pictures import import_picture
from tateti.text.characters import is_emoji
from tateti.ui.screen import Popup, ScreenStack
from tateti.ui.toolkit.events import Dropped, Event, Key, Typed
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.overlays import paint_busy
from tateti.ui.toolkit.painter import CENTRE, Painter, symbol_rect
from tateti.ui.toolkit.widgets import Control, button, paint_caret, paint_tile

EMOJI = "🐶🐱🦊🐼🐸🦁🐙🦄🐝🐢🍎🍓🍉🍌🍕🍦⚽🏀🎾🏆🚀🚗🌈🌞"
_JOINER = "\u200d"  # joins several emoji into one
_IN_COLOUR = "\ufe0f"  # asks for the sign before it as an emoji
_FLAG_LETTERS = ("\U0001f1e6", "\U0001f1ff")  # the first and the last; two make a flag

_COLUMNS = len(BUILT_IN)
_EMOJI_ROWS = len(EMOJI) // _COLUMNS
_LARGEST_TILE = 60
_PADDING, _SPACE = 14, 5
_HEADER, _BUTTONS, _STATUS = 46, 40, 38  # heights


def offered_emoji(stop: StopSignal) -> list[Symbol]:
    """Return a symbol for each emoji of `EMOJI` that this computer can draw."""
    symbols = []
    for emoji in EMOJI:
        with suppress(SymbolError):
            symbols.append(emoji_symbol(emoji))
    return symbols


class SymbolPicker(Popup):
    """Shows the symbols on offer to one player, and takes typed text and dropped files."""

    default_focus = "done"
    takes_text = True

    def __init__(self, stack: ScreenStack, player: str, dropped: Dropped | None = None) -> None:
        """Offer the symbols to "X" or "O", and start to load any file that was `dropped`."""
        super().__init__(stack)
        self._player = player
        self._has_dialog = has_dialog()
        pictures = self.controller.settings.pictures
        self._recent = [one for one in pictures if not one.emoji or one.emoji not in EMOJI]
        self._typed = ""
        self._refusal: ExplainedError | None = None
        self._waiting_for = ""  # the catalogue's key for the line to show while `_loading` runs
        self._loading, self._emoji = self.new_task(), self.new_task()
        self._emoji.start(offered_emoji)
        if dropped:
            self.drop(dropped)

    # ---- Choosing -------------------------------------------------------------------------------

    def _try_on(self, symbol: Symbol) -> None:
        """Give the player this symbol, and leave the picker open."""
        self.controller.preferences.choose_symbol(self._player, symbol)

    def _take(self, symbol: Symbol) -> None:
        """Give the player this symbol, and close the picker."""
        self._try_on(symbol)
        self.stack.close_popup()

    def _refuse(self, error: ExplainedError) -> None:
        """Show on the bottom line why a symbol cannot be used."""
        self._refusal = error

    def _begin(self, waiting_for: str = "picker.loading") -> None:
        """Cancel whatever was loading, and clear the last error."""
        self._loading.cancel()
        self._refusal, self._waiting_for = None, waiting_for

    def _open_dialog(self) -> None:
        self._begin("picker.in_dialog")
        self._loading.start(partial(choose_picture, self.translate), self._load, self._refuse)

    def _load(self, path: Path | None) -> None:
        """Load the picture at `path`, if there is one, and take it when it is ready."""
        if path:
            self._begin()
            self._loading.start(partial(import_picture, path), self._take, self._refuse)

    def drop(self, file: Dropped) -> None:
        self._load(Path(file.path))

    def intercept(self, event: Event) -> bool:
        """Take what is typed. A letter is no shortcut here: it comes again, as `Typed`."""
        if isinstance(event, Typed) and event.text.strip():
            self._type(event.text)
            self.focus = "done"
        return isinstance(event, Key) and len(event.name) == 1

    def _type(self, text: str) -> None:
        """Use a typed character, or add it to the last if it is an accent or part of an emoji."""
        is_accent = unicodedata.category(text[0])[0] == "M"
        goes_on = is_accent or text[0] == _JOINER or is_emoji(self._typed + text)
        self._typed = self._typed + text if goes_on else text
        half_a_flag = len(self._typed) == 1 and _FLAG_LETTERS[0] <= self._typed <= _FLAG_LETTERS[1]
        if not (self._typed.endswith(_JOINER) or half_a_flag):
            self.paste(self._typed)

    def paste(self, text: str) -> None:
        """Give the player the character, emoji or shape that `text` names, or say why not."""
        self._begin()
        self._typed = text = text.strip()
        lacks_shape = len(text) == 1 and not self.stack.desktop.can_draw(text)
        if lacks_shape and not is_emoji(text) and is_emoji(text + _IN_COLOUR):
            text += _IN_COLOUR  # the font lacks ♥, but its emoji may do
        if is_emoji(text):
            self._loading.start(lambda stop: emoji_symbol(text), self._try_on, self._refuse)
            return
        try:
            symbol = named_symbol(text)
            if symbol.is_character and not self.stack.desktop.can_draw(symbol.name):
                raise SymbolError.because("symbol_error.no_glyph")
            self._try_on(symbol)
        except SymbolError as error:
            self._refuse(error)

    def go_back(self) -> None:
        """Cancel what is loading or, if nothing is, close the picker."""
        if self._loading.running:
            self._loading.cancel()
        else:
            super().go_back()

    # ---- Controls and drawing -------------------------------------------------------------------

    @property
    def _row_count(self) -> int:
        """The rows of tiles: the shapes, the emoji, and any recent pictures."""
        return 1 + _EMOJI_ROWS + (1 if self._recent else 0)

    @property
    def area(self) -> Rect:
        """The card, with the largest tiles that fit in the window."""
        room, rows = self.layout.page.inset(self.layout.content.x - 6), self._row_count
        # The width and the height that everything but the tiles takes.
        across = 2 * _PADDING + (_COLUMNS - 1) * _SPACE
        down = _PADDING + _HEADER + rows * _SPACE + GAP + _BUTTONS + _STATUS + 2
        side = min(_LARGEST_TILE, (room.w - across) / _COLUMNS, (room.h - down) / rows)
        return rect_around(room.centre, across + _COLUMNS * side, down + rows * side)

    def _places(self) -> tuple[Rect, list[Rect], Rect, Rect]:
        """Return the places of the header, the rows of tiles, the buttons and the bottom line."""
        inside = self.area.inset(_PADDING, 2).without_top(_PADDING - 2)
        buttons = inside.without_bottom(_STATUS).bottom_part(_BUTTONS)
        rows = (
            inside.without_top(_HEADER).above(buttons, GAP + _SPACE).rows(self._row_count, _SPACE)
        )
        return inside.top_part(_HEADER - 10), rows, buttons, inside.bottom_part(_STATUS)

    def controls(self) -> list[Control]:
        translate, (header, rows, buttons, _) = self.translate, self._places()
        cells = [cell for row in rows for cell in row.columns(_COLUMNS, _SPACE)]
        offered = [
            *zip(map(Symbol, BUILT_IN), cells, strict=False),
            *zip(self._emoji.result or [], cells[_COLUMNS:], strict=False),
            *zip(self._recent, cells[_COLUMNS + len(EMOJI) :], strict=False),
        ]
        typing, picture = buttons.columns(2, _SPACE)
        dialog = self._open_dialog if self._has_dialog else None
        done, close = header.right_part(86), self.stack.close_popup
        return [
            *(self._tile(symbol, cell) for symbol, cell in offered),
            self._typing_box(typing),
            button("picture", picture, translate("picker.choose"), dialog, icon="picture", size=14),
            button("done", done, translate("picker.done"), close, icon="check", strong=True),
        ]

    def _tile(self, symbol: Symbol, rect: Rect) -> Control:
        def paint(painter: Painter, hovered: bool) -> None:
            theme, colour = painter.theme, painter.theme.player(self._player)
            chosen = symbol == painter.symbol_of(self._player)
            paint_tile(painter, rect, hovered, colour if chosen else None)
            painter.symbol(symbol, colour, symbol_rect(symbol, rect.inset(3 * symbol.is_photo)))
            if chosen:
                badge = rect_around((rect.right - 4, rect.y + 4), 15)
                painter.disc(badge.centre, badge.w, colour)
                painter.icon("check", badge, theme.card)

        take = partial(self._take, symbol)
        return Control(f"symbol:{symbol.emoji or symbol.name}", rect, paint, take, ring_gap=2.5)

    def _typing_box(self, rect: Rect) -> Control:
        """Make the box that invites typing. A click on it pastes, for those with only a mouse."""

        def paint(painter: Painter, hovered: bool) -> None:
            paint_tile(painter, rect, hovered)
            paint_caret(painter, (rect.x + 11, rect.centre[1]))
            painter.note(self.translate("picker.type"), rect.inset(10, 0).without_left(6), 14)

        def paste_if_any() -> None:
            text = self.stack.desktop.paste().strip()
            if len(text) == 1 or is_emoji(text):
                self.paste(text)

        return Control("type", rect, paint, paste_if_any)

    def draw(self, painter: Painter) -> None:
        header, rows, _, status = self._places()
        preview, title = header.left_part(header.h), header.without_left(46).without_right(92)
        painter.canvas.box(preview, 8, painter.theme.tint(self._player))
        painter.piece(self._player, painter.piece_rect(self._player, preview))
        painter.label(self.translate("picker.title"), title, 19, bold=True)
        emoji_room = rows[1].top_part(rows[_EMOJI_ROWS].bottom - rows[1].y)
        if self._emoji.running:
            paint_busy(painter, rect_around(emoji_room.centre, 24), self.stack.now)
        elif not self._emoji.result:
            painter.remark(self.translate(lack_of_emoji()), emoji_room.inset(20, 0), 14, CENTRE)
        self._draw_status(painter, status)

    def _draw_status(self, painter: Painter, rect: Rect) -> None:
        """Write the bottom line: an error, what is being waited for, or a tip."""
        translate = self.translate
        if self._refusal:
            painter.canvas.box(rect.inset(0, 3), 7, painter.theme.highlight)
            painter.paragraph(self._refusal.explain(translate), rect.inset(8, 3), 13, align=CENTRE)
        elif self._loading.running:
            line = translate(self._waiting_for)
            written = painter.label(line, rect.without_left(26), 13, align=CENTRE)
            paint_busy(painter, rect_around((written.x - 16, rect.centre[1]), 16), self.stack.now)
        else:
            line = translate("picker.drop" if self._has_dialog else "symbol_error.no_dialog")
            painter.remark(line, rect, 13, CENTRE)
