"""The two rows of symbols on the set-up screen."""

from functools import partial
from pathlib import Path

from tateti.errors import SymbolError
from tateti.play.symbols import BUILT_IN, Symbol, named_symbol, of_player
from tateti.ui.screen import Stage
from tateti.ui.screens.scoreboard import seat_name
from tateti.ui.toolkit.events import Dropped, Event, Key, Pointer, Typed
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control, paint_tile

ROWS = {"X": Rect(124, 258, 492, 42), "O": Rect(124, 308, 492, 42)}
_MESSAGE = Rect(124, 358, 492, 46)
_OWN_TILES = {"character": "Aa", "picture": "+"}
_TILES = (*BUILT_IN, *_OWN_TILES)


class SymbolPicker:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._match = stage.match
        self._waiting: tuple[str, str] | None = None  # for which player, and which of _OWN_TILES
        self._refusal: SymbolError | None = None

    @property
    def is_typing(self) -> bool:
        return self._waiting is not None and self._waiting[1] == "character"

    def controls(self) -> list[Control]:
        words = self._match.words
        return [
            Control(
                f"{player}:{tile}",
                rect,
                partial(self._paint_tile, player, tile, rect),
                partial(self._pick, player, tile),
                tip=words(f"tip.{tile}") if tile in _OWN_TILES and not self._waiting else "",
            )
            for player, row in ROWS.items()
            for tile, rect in zip(_TILES, row.columns(len(_TILES), 8), strict=True)
        ]

    def _pick(self, player: str, tile: str) -> None:
        if tile in _OWN_TILES:
            self._waiting = (player, tile)
        else:
            self._match.preferences.choose_symbol(player, Symbol(tile))

    def intercept(self, event: Event) -> bool:
        try:
            match event:
                case Typed(text) if self._waiting and self.is_typing:
                    self._take(self._waiting[0], self._character(text))
                case Dropped():
                    self._take_picture(event)
                    return True
                case Key(name) if self.is_typing and name in ("esc", "enter"):
                    self._stop_waiting()
                    return True
                case Key(name) if self.is_typing and (len(name) == 1 or name == "space"):
                    return True  # its text follows
                case Key() | Pointer("press"):
                    self._stop_waiting()
        except SymbolError as error:
            self._refusal = error
            return True
        return False

    def _character(self, text: str) -> Symbol:
        symbol = named_symbol(text)
        if symbol.is_character and not self._stage.desktop.can_draw(symbol.name):
            # Naming the character would draw the very box that we are avoiding.
            raise SymbolError.because("symbol_error.no_glyph")
        return symbol

    def _take_picture(self, drop: Dropped) -> None:
        from tateti.saving.pictures import import_picture  # Pillow is slow to load

        rows = (p for p, row in ROWS.items() if row.inset(-124, -4).holds(drop.point))
        # Some desktops do not say where a file was dropped; the + tile then says whose it is.
        player = next(rows, self._waiting[0] if self._waiting else None)
        if player is None:
            raise SymbolError.because("symbol_error.no_row")
        self._take(player, import_picture(Path(drop.path)))

    def _take(self, player: str, symbol: Symbol) -> None:
        self._match.preferences.choose_symbol(player, symbol)
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        self._waiting = self._refusal = None

    def draw(self, painter: Painter) -> None:
        words = self._match.words
        for player, row in ROWS.items():
            name = seat_name(words, self._match.settings.mode, player)
            painter.note(name, row._replace(x=24, w=94), 15)
        if self._refusal:
            message = self._refusal.explain(words)
        elif self._waiting:
            message = words(f"setup.{self._waiting[1]}")
        else:
            return
        painter.card(_MESSAGE, painter.theme.highlight)
        painter.paragraph(message, _MESSAGE.inset(12, 3), 14)

    def _paint_tile(
        self, player: str, tile: str, rect: Rect, painter: Painter, hovered: bool
    ) -> None:
        theme, current = painter.theme, of_player(painter.symbols, player)
        colour = theme.player(player)
        kind = "picture" if current.png else "character" if current.is_character else current.name
        waiting = self._waiting == (player, tile)
        paint_tile(painter, rect, hovered, colour if tile == kind else None)
        if waiting:
            painter.card(rect, theme.highlight, theme.ink)
        if tile in _OWN_TILES and (tile != kind or waiting):
            label = "_" if waiting and self.is_typing else _OWN_TILES[tile]
            painter.label(label, rect, 17, bold=True, colour=theme.muted, align=CENTRE)
        else:
            painter.symbol(current if tile == kind else Symbol(tile), colour, rect.inset(8))
        if tile == kind:
            badge = around((rect.right - 3, rect.y + 3), 14)
            painter.canvas.box(badge, 7, colour)
            painter.canvas.image("icons/check", badge, theme.card)
