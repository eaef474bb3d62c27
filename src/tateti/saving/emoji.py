"""Draws an emoji from the system's font, as a picture that outlives the font."""

import re
import threading
from contextlib import suppress
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from tateti.errors import SymbolError, quoted
from tateti.play.symbols import Symbol, is_emoji, picture_symbol
from tateti.saving.framing import framed

# Pillow looks for these in the system's font folders. A font of bitmaps loads only at their size.
_FONTS = {"NotoColorEmoji.ttf": 109, "seguiemj.ttf": 256, "Apple Color Emoji.ttc": 160}
_UNKNOWN = ("\U0010fffd", "\U0001f1ff\U0001f1ff")  # a character and a flag that no font has
_UNSEEN = "[\u200d\ufe0f\u20e3\U000e0000-\U000e007f]"  # these only change their neighbours
_one_at_a_time = threading.Lock()


def has_emoji_font() -> bool:
    return _font() is not None


@cache
def emoji_symbol(text: str) -> Symbol:
    if not (font := _font()):
        raise SymbolError.because("symbol_error.no_emoji_font")
    with _one_at_a_time:
        png = is_emoji(text) and _has(font, text) and framed(_drawn(font, text), title=text)
    if not png:
        raise SymbolError.because("symbol_error.emoji_lacking", text=quoted(text))
    return picture_symbol(png, emoji=text)


@cache
def _font() -> ImageFont.FreeTypeFont | None:
    for name, size in _FONTS.items():
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return None


def _has(font: ImageFont.FreeTypeFont, text: str) -> bool:
    """What a font lacks comes out as a box, as a blank flag, or as its parts side by side."""
    parts = re.sub(_UNSEEN, "", text)
    if len(parts) > 1 and font.getlength(text) >= sum(map(font.getlength, parts)):
        return False
    return all(_drawn(font, text) != _drawn(font, unknown) for unknown in _UNKNOWN)


def _drawn(font: ImageFont.FreeTypeFont, text: str) -> Image.Image:
    image = Image.new("RGBA", (int(font.size * 3), int(font.size * 2)))
    ImageDraw.Draw(image).text((font.size / 4, font.size / 4), text, font=font, embedded_color=True)
    return image
