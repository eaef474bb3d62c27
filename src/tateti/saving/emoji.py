"""Draws an emoji from the system's font, as a picture that outlives the font.

HarfBuzz does the drawing. Pillow joins emoji only where the system has FriBiDi, as Windows and
macOS do not, and it cannot paint the newer kind of colour font.
"""

import io
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from PIL import Image, ImageFont

from tateti.errors import SymbolError, quoted
from tateti.game.symbols import Symbol, picture_symbol
from tateti.saving.framing import framed
from tateti.text.characters import is_emoji

# Each with a size that it loads at, since a font of bitmaps has only a few.
FONTS = {
    "NotoColorEmoji.ttf": 109,
    "Noto-COLRv1.ttf": 109,
    "seguiemj.ttf": 109,
    "Apple Color Emoji.ttc": 160,
}
_EM = 200  # pixels
_WIDEST = 1.5  # times an ordinary emoji
_ORDINARY = "\U0001f600"
_FLAG_OF_NOWHERE = "\U0001f1ff\U0001f1ff"


class _Glyph(NamedTuple):
    number: int  # 0 is the box for what a font lacks
    x: int
    y: int
    advance: int


def lack_of_emoji() -> str:
    """The catalogue's line for why there are none."""
    return "symbol_error.no_emoji_font" if find_spec("uharfbuzz") else "symbol_error.no_harfbuzz"


@cache
def emoji_symbol(text: str) -> Symbol:
    if not (font := _font()):
        raise SymbolError.because(lack_of_emoji())
    # The title keeps two emoji that look alike from sharing a file.
    png = is_emoji(text) and _has(font, text) and framed(_drawn(font, text), title=text)
    if not png:
        raise SymbolError.because("symbol_error.emoji_lacking", text=quoted(text))
    return picture_symbol(png, emoji=text)


@cache
def _font() -> Any:
    if not find_spec("uharfbuzz"):  # it is installed only where it has a wheel
        return None
    import uharfbuzz

    for name, size in FONTS.items():
        with suppress(OSError):
            path = ImageFont.truetype(name, size).path  # Pillow knows the system's font folders
            font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path)))
            font.scale = (_EM, _EM)
            return font
    return None


def _shaped(font: Any, text: str) -> list[_Glyph]:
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


def _has(font: Any, text: str) -> bool:
    """What a font lacks comes out as a box, a blank flag, its first part, or its parts in a row."""
    glyphs = _shaped(font, text)
    stand_ins = [_shaped(font, _FLAG_OF_NOWHERE)]
    if len(text.rstrip("\ufe0f")) > 1:
        stand_ins.append(_shaped(font, text[0]))
    is_flag = "\U0001f1e6" <= text[0] <= "\U0001f1ff"
    width = sum(glyph.advance for glyph in glyphs)
    too_wide = width > _WIDEST * _shaped(font, _ORDINARY)[0].advance
    in_parts = len(glyphs) > 1 and (is_flag or too_wide)
    return all(glyph.number for glyph in glyphs) and glyphs not in stand_ins and not in_parts


def _drawn(font: Any, text: str) -> Image.Image:
    image, left, baseline = Image.new("RGBA", (3 * _EM, 2 * _EM)), _EM // 2, 3 * _EM // 2
    for glyph in _shaped(font, text):
        box = font.get_glyph_extents(glyph.number)
        if box and box.width and box.height:
            corner = (left + glyph.x + box.x_bearing, baseline - glyph.y - box.y_bearing)
            image.alpha_composite(_painted(font, glyph.number, box), corner)
    return image


def _painted(font: Any, number: int, box: Any) -> Image.Image:
    """A font holds each glyph as a PNG, or as outlines to fill with colour."""
    import uharfbuzz

    if png := font.get_glyph_color_png(number).data:
        bitmap = Image.open(io.BytesIO(png)).convert("RGBA")
        height = round(bitmap.height * box.width / bitmap.width)  # the box is only roughly so
        return bitmap.resize((box.width, height), Image.Resampling.LANCZOS)
    painter = uharfbuzz.RasterPaint()
    painter.set_glyph_extents(box)
    painter.paint_glyph(font, number)
    raster = painter.render()
    size, bottom_up = (raster.extents.width, raster.extents.height), -1
    layout = ("BGRa", raster.extents.stride, bottom_up)
    return Image.frombytes("RGBA", size, raster.buffer, "raw", *layout)
