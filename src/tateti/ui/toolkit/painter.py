"""Paints cards, text and pieces on a canvas, in the theme's colours.

Text always fits the room that it is given. It is made a little smaller first, and is cut short only
when that is not enough.
"""

import math

from tateti.game.symbols import CHIPS, Symbol, SymbolPair, symbol_of
from tateti.ui.toolkit.geometry import Point, Rect, rect_around
from tateti.ui.toolkit.ports import Canvas
from tateti.ui.toolkit.theme import Theme

LINE_HEIGHT = 1.3
LETTER_WIDTH = 0.45  # roughly, as a share of the text's size
SMALLEST_TEXT = 11
ELLIPSIS = "…"
_SLACK = 0.01  # allows for rounding, so that text fits the very width that was measured for it


def fit_line(canvas: Canvas, text: str, width: float, size: float, bold: bool) -> tuple[str, float]:
    """Return the text and the size at which one line fits in `width`."""
    sizes = _sizes_to_try(size)
    for size in sizes:
        if canvas.text_width(text, size, bold) <= width + _SLACK:
            return text, size
    while text and canvas.text_width(text + ELLIPSIS, size, bold) > width:
        text = text[:-1].rstrip()
    return text + ELLIPSIS, size


def fit_paragraph(
    canvas: Canvas, text: str, width: float, height: float, size: float, bold: bool
) -> tuple[list[str], float]:
    """Return the lines and the size at which a paragraph fits in `width` by `height`."""
    sizes = _sizes_to_try(size)
    for size in sizes:
        lines = wrap(canvas, text, width, size, bold)
        room = max(1, int((height + _SLACK) / (size * LINE_HEIGHT)))
        # A word that is too wide would otherwise shrink by itself, in a line of its own size.
        words_fit = all(canvas.text_width(line, size, bold) <= width for line in lines)
        if len(lines) <= room and (words_fit or size == sizes[-1]):
            return lines, size
    return [*lines[: room - 1], lines[room - 1] + ELLIPSIS], size


def wrap(canvas: Canvas, text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Break the text into lines no wider than `width`, between words and at each line break."""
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


def _sizes_to_try(size: float) -> list[float]:
    """Return the sizes from `size` down to the least that is allowed, in steps of a half."""
    least = min(size, max(SMALLEST_TEXT, 0.6 * size))
    return [size - step / 2 for step in range(int(2 * (size - least)) + 1)]


LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
RADIUS = 10


class Painter:
    """A canvas together with the theme and the players' symbols. Every screen draws with one."""

    def __init__(self, canvas: Canvas, theme: Theme, symbols: SymbolPair) -> None:
        self.canvas = canvas
        self.theme = theme
        self.symbols = symbols

    def card(
        self, rect: Rect, fill: int | None = None, edge: int | None = None, radius: float = RADIUS
    ) -> None:
        """Paint a rounded card. A coloured `edge` is thicker, so colour is not the only clue."""
        self.canvas.box(rect, radius, self.theme.card if fill is None else fill)
        if edge is None:
            self.canvas.box(rect, radius, self.theme.lines, stroke=1.25)
        else:
            self.canvas.box(rect, radius, edge, stroke=2.25)

    def disc(
        self, centre: Point, size: float, colour: int, stroke: float = 0, opacity: float = 1
    ) -> None:
        """Paint a disc whose diameter is `size`, or with `stroke` only its edge."""
        self.canvas.box(rect_around(centre, size), size / 2, colour, stroke, opacity)

    def arrow(self, tail: Point, head: Point, width: float, barb: float, colour: int) -> None:
        """Paint an arrow. `barb` is the length of the two strokes that make its head."""
        back = math.atan2(tail[1] - head[1], tail[0] - head[0])
        left, right = (
            (head[0] + barb * math.cos(back + turn), head[1] + barb * math.sin(back + turn))
            for turn in (-0.7, 0.7)
        )
        self.canvas.line([tail, head, left, head, right], width, colour)

    def icon(self, name: str, rect: Rect, colour: int | None = None) -> None:
        """Paint the icon `assets/icons/NAME.svg`."""
        self.canvas.image(f"icons/{name}", rect, self.theme.ink if colour is None else colour)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """Return how wide the text would be."""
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
        """Write one line that fits in `rect`, and return the rectangle that the text takes."""
        text, size = fit_line(self.canvas, text, rect.w, size, bold)
        width = self.width(text, size, bold)
        x = rect.x + align * (rect.w - width)
        if text:
            colour = self.theme.ink if colour is None else colour
            self.canvas.text(text, (x, rect.centre[1]), size, bold, colour)
        return Rect(x, rect.y, width, rect.h)

    def note(self, text: str, rect: Rect, size: float = 13, align: float = LEFT) -> Rect:
        """Write a label in the muted colour, and return the rectangle that the text takes."""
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
        """Write wrapped text, and return the room that is left under it.

        The text is centred between the top and the bottom of `rect`, unless `top` is true.
        """
        lines, size = fit_paragraph(self.canvas, text, rect.w, rect.h, size, bold)
        height = len(lines) * size * LINE_HEIGHT
        block = rect.top_part(height) if top else rect_around(rect.centre, rect.w, height)
        for line, row in zip(lines, block.rows(len(lines)), strict=True):
            self.label(line, row, size, bold=bold, colour=colour, align=align)
        return rect.without_top(block.bottom - rect.y)

    def remark(
        self, text: str, rect: Rect, size: float = 14, align: float = LEFT, top: bool = False
    ) -> Rect:
        """Write a paragraph in the muted colour, and return the room that is left under it."""
        return self.paragraph(text, rect, size, colour=self.theme.muted, align=align, top=top)

    def symbol_of(self, player: str) -> Symbol:
        """Return the symbol that "X" or "O" plays with."""
        return symbol_of(self.symbols, player)

    def piece(self, player: str, rect: Rect, opacity: float = 1) -> None:
        """Paint a player's symbol in that player's colour."""
        self.symbol(self.symbol_of(player), self.theme.player(player), rect, opacity)

    def piece_rect(self, player: str, cell: Rect) -> Rect:
        """Return where a player's piece goes in a cell."""
        return symbol_rect(self.symbol_of(player), cell)

    def symbol(self, symbol: Symbol, colour: int, rect: Rect, opacity: float = 1) -> None:
        """Paint a symbol of any kind: a picture, a character or a built-in shape."""
        if symbol.png:
            self._picture(symbol, colour, rect, opacity)
        elif symbol.is_character:
            self.canvas.character(symbol.name, rect.inset(rect.w * 0.08), colour, opacity)
        else:
            tint = 0xFFFFFF if symbol.name in CHIPS else colour  # a chip has colours of its own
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
    """Return where a symbol goes in a cell. A photo nearly fills it; the rest get a margin."""
    if symbol.is_photo:
        return cell.inset(cell.w * 0.04)
    margin = 0.12 if symbol.png else 0.19
    return cell.inset(cell.w * margin)
