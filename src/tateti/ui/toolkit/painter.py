"""The canvas with the theme and the players' symbols: cards, text that fits, and pieces."""

import struct
from collections.abc import Callable

from tateti.play.symbols import CHIPS, Pair, Symbol, of_player
from tateti.ui.toolkit.geometry import HEADING, Rect, around
from tateti.ui.toolkit.ports import Canvas
from tateti.ui.toolkit.theme import Theme, mix

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
RADIUS = 9
LINE_HEIGHT = 1.3
_SMALLEST_TEXT = 6


class Painter:
    def __init__(self, canvas: Canvas, theme: Theme, symbols: Pair) -> None:
        self.canvas = canvas
        self.theme = theme
        self.symbols = symbols

    def card(
        self, rect: Rect, fill: int | None = None, edge: int | None = None, radius: float = RADIUS
    ) -> None:
        """An edge in a colour of its own is also thicker, so colour alone tells nothing."""
        self.canvas.box(rect, radius, self.theme.card if fill is None else fill)
        if edge is None:
            self.canvas.box(rect, radius, self.theme.lines, stroke=1.25)
        else:
            self.canvas.box(rect, radius, edge, stroke=2.5)

    def label(
        self,
        text: str,
        rect: Rect,
        size: float = 15,
        *,
        bold: bool = False,
        colour: int | None = None,
        align: float = LEFT,
    ) -> None:
        """One line, made smaller if it would not fit."""
        size = _largest(size, lambda size: self.canvas.text_width(text, size, bold) <= rect.w)
        x = rect.x + align * (rect.w - self.canvas.text_width(text, size, bold))
        colour = self.theme.ink if colour is None else colour
        self.canvas.text(text, (x, rect.centre[1]), size, bold, colour)

    def heading(self, text: str, rect: Rect = HEADING) -> None:
        self.label(text, rect, 25, bold=True)

    def note(self, text: str, rect: Rect, size: float = 13, align: float = LEFT) -> None:
        self.label(text, rect, size, colour=self.theme.muted, align=align)

    def paragraph(
        self,
        text: str,
        rect: Rect,
        size: float = 15,
        *,
        colour: int | None = None,
        top: bool = False,
    ) -> Rect:
        """Wrapped, and centred from top to bottom unless `top`. Returns the room left below."""

        def height(size: float) -> float:
            return len(self._wrap(text, rect.w, size)) * size * LINE_HEIGHT

        size = _largest(size, lambda size: height(size) <= rect.h)
        block = rect._replace(h=height(size)) if top else around(rect.centre, rect.w, height(size))
        lines = self._wrap(text, rect.w, size)
        for line, row in zip(lines, block.rows(len(lines)), strict=True):
            self.label(line, row, size, colour=colour)
        return rect._replace(y=block.bottom, h=rect.bottom - block.bottom)

    def _wrap(self, text: str, width: float, size: float) -> list[str]:
        first, *words = text.split(" ")
        lines = [first]
        for word in words:
            if self.canvas.text_width(f"{lines[-1]} {word}", size, False) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def piece(self, player: str, rect: Rect, opacity: float = 1) -> None:
        self.symbol(of_player(self.symbols, player), self.theme.player(player), rect, opacity)

    def symbol(self, symbol: Symbol, colour: int, rect: Rect, opacity: float = 1) -> None:
        if symbol.png:
            self._framed(symbol.png, colour, rect, opacity)
        elif symbol.is_character:
            self.canvas.character(symbol.name, rect.inset(rect.w * 0.08), colour, opacity)
        else:
            tint = 0xFFFFFF if symbol.name in CHIPS else colour
            self.canvas.image(f"pieces/{symbol.name}", rect, tint, opacity)

    def _framed(self, png: bytes, colour: int, rect: Rect, opacity: float) -> None:
        width, height = struct.unpack_from(">II", png, 16)  # from the PNG's header
        frame = max(1.25, rect.w * 0.05)
        scale = (rect.w - 2 * frame) / max(width, height)
        inner = around(rect.centre, width * scale, height * scale)
        self.canvas.box(inner.inset(-frame), 1.6 * frame, mix(self.theme.card, colour, opacity))
        self.canvas.picture(png, inner, opacity)


def _largest(size: float, fits: Callable[[float], bool]) -> float:
    while size > _SMALLEST_TEXT and not fits(size):
        size -= 0.5
    return size
