"""The card from which a player picks a symbol."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from tateti.play.symbols import BUILT_IN, Symbol, is_emoji, of_player
from tateti.ui.screen import Popup, Stage
from tateti.ui.screens.setup.symbol_choice import SymbolChoice
from tateti.ui.screens.setup.symbol_sources import EMOJI, lack_of_emoji
from tateti.ui.toolkit.events import Dropped, Event, Key, Typed
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import CENTRE, Painter, symbol_rect
from tateti.ui.toolkit.progress import paint_busy
from tateti.ui.toolkit.widgets import Control, button, paint_tile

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

    def __init__(self, stage: Stage, player: str, dropped: Path | None = None) -> None:
        super().__init__(stage)
        self._player = player
        recent = self.match.preferences.pictures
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
        card = around(room.centre, across + _COLUMNS * side, down + count * side)
        inside = card.inset(_PADDING, 2).below(_PADDING - 2)
        grid = inside.below(_HEADER).top(count * (side + _SPACE) - _SPACE)
        buttons = inside.above(_STATUS).bottom_part(_BUTTONS)
        header, status = inside.top(_HEADER - 10), inside.bottom_part(_STATUS)
        return _Places(card, header, grid.rows(count, _SPACE), buttons, status)

    @property
    def area(self) -> Rect:
        return self._places.card

    def controls(self) -> list[Control]:
        words, places, choice = self.words, self._places, self._choice
        cells = [cell for row in places.rows for cell in row.columns(_COLUMNS, _SPACE)]
        emoji_cells, recent_cells = cells[_COLUMNS:], cells[_COLUMNS + len(EMOJI) :]
        offered = [
            *zip(map(Symbol, BUILT_IN), cells, strict=False),
            *zip(choice.emoji or [], emoji_cells, strict=False),
            *zip(self._recent, recent_cells, strict=False),
        ]
        typing, picture = places.buttons.columns(2, _SPACE)
        dialog = choice.open_dialog if choice.has_dialog else None
        done, close = places.header.right_part(86), self.stage.close_popup
        return [
            *(self._tile(symbol, cell) for symbol, cell in offered),
            self._typing_box(typing),
            button("picture", picture, words("picker.choose"), dialog, icon="picture", size=14),
            button("done", done, words("picker.done"), close, icon="check", strong=True),
        ]

    def _tile(self, symbol: Symbol, rect: Rect) -> Control:
        def paint(painter: Painter, hovered: bool) -> None:
            theme, colour = painter.theme, painter.theme.player(self._player)
            chosen = symbol == of_player(painter.symbols, self._player)
            paint_tile(painter, rect, hovered, colour if chosen else None)
            painter.symbol(symbol, colour, symbol_rect(symbol, rect.inset(3 * symbol.is_photo)))
            if chosen:
                badge = around((rect.right - 4, rect.y + 4), 15)
                painter.disc(badge.centre, badge.w, colour)
                painter.icon("check", badge, theme.card)

        take = partial(self._choice.take, symbol)
        return Control(f"symbol:{symbol.emoji or symbol.name}", rect, paint, take, ring_gap=2.5)

    def _typing_box(self, rect: Rect) -> Control:
        """Typing works wherever the focus is. A click here pastes, for those with only a mouse."""

        def paint(painter: Painter, hovered: bool) -> None:
            paint_tile(painter, rect, hovered)
            room = rect.inset(10, 0)
            caret = around(room.left(2).centre, 1.5, 18)
            painter.canvas.box(caret, 0, painter.theme.ink)
            painter.note(self.words("picker.type"), room.after(6), 14)

        def paste_if_any() -> None:
            text = self.stage.desktop.paste().strip()
            if len(text) == 1 or is_emoji(text):
                self.paste(text)

        return Control("type", rect, paint, paste_if_any)

    def draw(self, painter: Painter) -> None:
        words, places = self.words, self._places
        preview = places.header.left(places.header.h)
        painter.canvas.box(preview, 8, painter.theme.tint(self._player))
        painter.piece(self._player, painter.piece_rect(self._player, preview))
        painter.label(words("picker.title"), places.header.after(46).before(92), 19, bold=True)
        first, last = places.rows[1], places.rows[_EMOJI_ROWS]
        self._draw_lack_of_emoji(painter, first.top(last.bottom - first.y))
        self._draw_status(painter, places.status)

    def _draw_lack_of_emoji(self, painter: Painter, rect: Rect) -> None:
        if self._choice.emoji is None:
            paint_busy(painter, around(rect.centre, 24), self.stage.now)
        elif not self._choice.emoji:
            line, muted = self.words(lack_of_emoji()), painter.theme.muted
            painter.paragraph(line, rect.inset(20, 0), 14, colour=muted, align=CENTRE)

    def _draw_status(self, painter: Painter, rect: Rect) -> None:
        choice, words = self._choice, self.words
        if choice.refusal:
            painter.canvas.box(rect.inset(0, 3), 7, painter.theme.highlight)
            painter.paragraph(choice.refusal.explain(words), rect.inset(8, 3), 13, align=CENTRE)
        elif choice.loading.running:
            written = painter.label(words(choice.waiting_for), rect.after(26), 13, align=CENTRE)
            paint_busy(painter, around((written.x - 16, rect.centre[1]), 16), self.stage.now)
        else:
            line = words("picker.drop" if choice.has_dialog else "symbol_error.no_dialog")
            painter.paragraph(line, rect, 13, colour=painter.theme.muted, align=CENTRE)
