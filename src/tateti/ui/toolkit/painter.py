"""Makes text fit: a little smaller first, and cut short only when that is not enough.

The canvas with the theme and the players' symbols: cards, text that fits, and pieces.
"""

import math

from tateti.game.symbols import CHIPS, Symbol, SymbolPair, symbol_of
from tateti.ui.toolkit.geometry import Point, Rect, rect_around
from tateti.ui.toolkit.ports import Canvas
from tateti.ui.toolkit.theme import Theme

# ---- Makes text fit: a little smaller first, and cut short only when that is not enough.


LINE_HEIGHT = 1.3
SMALLEST_TEXT = 11
ELLIPSIS = "…"
_SLACK = 0.01  # so that text fits the very width that was measured for it


def fit_line(canvas: Canvas, text: str, width: float, size: float, bold: bool) -> tuple[str, float]:
    """The text to write, and its size."""
    sizes = _sizes(size)
    for size in sizes:
        if canvas.text_width(text, size, bold) <= width + _SLACK:
            return text, size
    while text and canvas.text_width(text + ELLIPSIS, size, bold) > width:
        text = text[:-1].rstrip()
    return text + ELLIPSIS, size


def fit_paragraph(
    canvas: Canvas, text: str, width: float, height: float, size: float, bold: bool
) -> tuple[list[str], float]:
    sizes = _sizes(size)
    for size in sizes:
        lines = wrap(canvas, text, width, size, bold)
        room = max(1, int((height + _SLACK) / (size * LINE_HEIGHT)))
        if len(lines) <= room:
            return lines, size
    return [*lines[: room - 1], lines[room - 1] + ELLIPSIS], size


def wrap(canvas: Canvas, text: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines = []
    for part in text.split("\n"):
        first, *words = part.split(" ")
        lines.append(first)
        for word in words:
            if canvas.text_width(f"{lines[-1]} {word}", size, bold) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines


def _sizes(size: float) -> list[float]:
    """From `size` down, by halves of a unit."""
    least = min(size, max(SMALLEST_TEXT, 0.6 * size))
    return [size - step / 2 for step in range(int(2 * (size - least)) + 1)]


# ---- The canvas with the theme and the players' symbols: cards, text that fits, and pieces


LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
RADIUS = 10


class Painter:
    def __init__(self, canvas: Canvas, theme: Theme, symbols: SymbolPair) -> None:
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
            self.canvas.box(rect, radius, edge, stroke=2.25)

    def disc(
        self, centre: Point, size: float, colour: int, stroke: float = 0, opacity: float = 1
    ) -> None:
        self.canvas.box(rect_around(centre, size), size / 2, colour, stroke, opacity)

    def arrow(self, tail: Point, head: Point, width: float, barb: float, colour: int) -> None:
        back = math.atan2(tail[1] - head[1], tail[0] - head[0])
        left, right = (
            (head[0] + barb * math.cos(back + turn), head[1] + barb * math.sin(back + turn))
            for turn in (-0.7, 0.7)
        )
        self.canvas.line([tail, head, left, head, right], width, colour)

    def icon(self, name: str, rect: Rect, colour: int | None = None) -> None:
        self.canvas.image(f"icons/{name}", rect, self.theme.ink if colour is None else colour)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return self.canvas.text_width(text, size, bold)

    def label(
        self,
        text: str,
        rect: Rect,
        size: float = 15,
        *,
        bold: bool = False,
        colour: int | None = None,
        align: float = LEFT,
    ) -> Rect:
        """One line, made smaller and at last cut short if it would not fit. Returns its place."""
        text, size = fit_line(self.canvas, text, rect.w, size, bold)
        width = self.width(text, size, bold)
        x = rect.x + align * (rect.w - width)
        if text:
            colour = self.theme.ink if colour is None else colour
            self.canvas.text(text, (x, rect.centre[1]), size, bold, colour)
        return rect._replace(x=x, w=width)

    def note(self, text: str, rect: Rect, size: float = 13, align: float = LEFT) -> Rect:
        return self.label(text, rect, size, colour=self.theme.muted, align=align)

    def paragraph(
        self,
        text: str,
        rect: Rect,
        size: float = 15,
        *,
        bold: bool = False,
        colour: int | None = None,
        align: float = LEFT,
        top: bool = False,
    ) -> Rect:
        """Wrapped, and centred from top to bottom unless `top`. Returns the room left below."""
        lines, size = fit_paragraph(self.canvas, text, rect.w, rect.h, size, bold)
        height = len(lines) * size * LINE_HEIGHT
        block = rect.top_part(height) if top else rect_around(rect.centre, rect.w, height)
        for line, row in zip(lines, block.rows(len(lines)), strict=True):
            self.label(line, row, size, bold=bold, colour=colour, align=align)
        return rect.without_top(block.bottom - rect.y)

    def piece(self, player: str, rect: Rect, opacity: float = 1) -> None:
        self.symbol(symbol_of(self.symbols, player), self.theme.player(player), rect, opacity)

    def piece_rect(self, player: str, cell: Rect) -> Rect:
        """Where that player's piece goes in a cell."""
        return symbol_rect(symbol_of(self.symbols, player), cell)

    def symbol(self, symbol: Symbol, colour: int, rect: Rect, opacity: float = 1) -> None:
        if symbol.png:
            self._picture(symbol, colour, rect, opacity)
        elif symbol.is_character:
            self.canvas.character(symbol.name, rect.inset(rect.w * 0.08), colour, opacity)
        else:
            tint = 0xFFFFFF if symbol.name in CHIPS else colour
            self.canvas.image(f"pieces/{symbol.name}", rect, tint, opacity)

    def _picture(self, symbol: Symbol, colour: int, rect: Rect, opacity: float) -> None:
        width, height = symbol.size
        frame = max(1.25, rect.w * 0.035) if symbol.is_opaque else 0
        scale = (rect.w - 2 * frame) / max(width, height)
        inner = rect_around(rect.centre, width * scale, height * scale)
        self.canvas.picture(symbol.png, inner, opacity)
        if symbol.is_opaque:  # the frame's round corners hide the picture's square ones
            self.canvas.box(inner.inset(-frame), 3 * frame, colour, frame + 0.5, opacity)


def symbol_rect(symbol: Symbol, cell: Rect) -> Rect:
    """A photo fills its cell, and anything else has room around it."""
    return cell.inset(cell.w * (0.04 if symbol.is_photo else 0.12 if symbol.png else 0.19))
