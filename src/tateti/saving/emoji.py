"""Draws an emoji from the system's font into a picture, which is kept even if the font is removed.

HarfBuzz does the drawing. Pillow cannot paint the newer kind of colour font, and it joins several
characters into one emoji only with the library FriBiDi, which Windows and macOS lack.

Both libraries are imported only where they are used, so that the game goes on without either.
"""

import io
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from tateti.errors import SymbolError, quoted
from tateti.game.symbols import Symbol, picture_symbol
from tateti.text.characters import is_emoji

if TYPE_CHECKING:
    from PIL import Image

# Each font's file, and a size at which Pillow can open it. A font of bitmaps has only a few sizes.
FONTS = {
    "NotoColorEmoji.ttf": 109,
    "Noto-COLRv1.ttf": 109,
    "seguiemj.ttf": 109,
    "Apple Color Emoji.ttc": 160,
}
_EM = 200  # the size at which emoji are drawn, in pixels
_WIDEST = 1.5  # times an ordinary emoji
_ORDINARY = "\U0001f600"  # a smiling face
_UNKNOWN_FLAG = "\U0001f1ff\U0001f1ff"  # ZZ, which is no country's code


class _Glyph(NamedTuple):
    """One of a font's drawings, placed on a line of text."""

    number: int  # 0 is the empty box that stands for a missing character
    x: int
    y: int
    advance: int  # how far to the right the next glyph starts


def lack_of_emoji() -> str:
    """Return the key of the catalogue's line that says why this computer can draw no emoji."""
    for library, module in {"pillow": "PIL.Image", "harfbuzz": "uharfbuzz"}.items():
        try:
            import_module(module)
        except ImportError:
            return f"symbol_error.no_{library}"
    return "symbol_error.no_emoji_font"


@cache
def emoji_symbol(text: str) -> Symbol:
    """Return the symbol for the emoji `text`. Raises SymbolError if it cannot be drawn here."""
    font = _font()
    if not font:
        raise SymbolError.because(lack_of_emoji())
    from tateti.saving.framing import framed

    png = None
    if is_emoji(text) and _font_has(font, text):
        # The title keeps two emoji that look alike from sharing a file.
        png = framed(_draw_emoji(font, text), title=text)
    if not png:
        raise SymbolError.because("symbol_error.emoji_lacking", text=quoted(text))
    return picture_symbol(png, emoji=text)


@cache
def _font() -> Any:
    """Return the first of FONTS that the system has, as a HarfBuzz font, or None."""
    for name, size in FONTS.items():
        with suppress(ImportError, OSError):
            import uharfbuzz
            from PIL import ImageFont

            path = ImageFont.truetype(name, size).path  # Pillow knows the system's font folders
            font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path)))
            font.scale = (_EM, _EM)
            return font
    return None


def _shaped(font: Any, text: str) -> list[_Glyph]:
    """Return the glyphs with which `font` writes `text`. Choosing them is called shaping."""
    import uharfbuzz

    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    uharfbuzz.shape(font, buffer)
    glyphs, pen = [], 0
    for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        x, y = pen + place.x_offset, place.y_offset
        glyphs.append(_Glyph(glyph.codepoint, x, y, place.x_advance))
        pen += place.x_advance
    return glyphs


def _font_has(font: Any, text: str) -> bool:
    """Say whether `font` has the emoji `text`.

    A font cannot be asked that. It draws an emoji that it lacks as an empty box, as a blank flag,
    as its first part alone, or as its parts in a row, so this looks for each of those.
    """
    glyphs = _shaped(font, text)
    stand_ins = [_shaped(font, _UNKNOWN_FLAG)]
    if len(text.rstrip("\ufe0f")) > 1:  # U+FE0F is not a part: it only asks for colour
        stand_ins.append(_shaped(font, text[0]))
    is_flag = "\U0001f1e6" <= text[0] <= "\U0001f1ff"
    width = sum(glyph.advance for glyph in glyphs)
    too_wide = width > _WIDEST * _shaped(font, _ORDINARY)[0].advance
    in_parts = len(glyphs) > 1 and (is_flag or too_wide)
    has_empty_box = any(glyph.number == 0 for glyph in glyphs)
    return not (has_empty_box or in_parts or glyphs in stand_ins)


def _draw_emoji(font: Any, text: str) -> "Image.Image":
    """Return a picture of the emoji, with wide transparent margins."""
    from PIL import Image

    image = Image.new("RGBA", (3 * _EM, 2 * _EM))
    left, baseline = _EM // 2, 3 * _EM // 2
    for glyph in _shaped(font, text):
        box = font.get_glyph_extents(glyph.number)
        if box and box.width and box.height:
            corner = (left + glyph.x + box.x_bearing, baseline - glyph.y - box.y_bearing)
            image.alpha_composite(_draw_glyph(font, glyph.number, box), corner)
    return image


def _draw_glyph(font: Any, number: int, box: Any) -> "Image.Image":
    """Return a picture of one glyph, which the font holds as a PNG or as coloured outlines."""
    import uharfbuzz
    from PIL import Image

    if png := font.get_glyph_color_png(number).data:
        bitmap = Image.open(io.BytesIO(png)).convert("RGBA")
        height = round(bitmap.height * box.width / bitmap.width)  # the box's own is inexact
        return bitmap.resize((box.width, height), Image.Resampling.LANCZOS)
    painter = uharfbuzz.RasterPaint()
    painter.set_glyph_extents(box)
    painter.paint_glyph(font, number)
    raster = painter.render()
    size = (raster.extents.width, raster.extents.height)
    bottom_up = -1  # the order of HarfBuzz's rows
    layout = ("BGRa", raster.extents.stride, bottom_up)
    return Image.frombytes("RGBA", size, raster.buffer, "raw", *layout)
