"""Makes a picture fit to be a piece: a photo is cropped square, and a drawing stays whole."""

import io

from PIL import Image, ImageFilter, ImageOps, ImageStat
from PIL.PngImagePlugin import PngInfo

SIDE = 512  # pixels, at most
_NEARLY_OPAQUE = 240  # of 255
# A drawing whose mean brightness is outside these would be hard to see in a dark or a light theme.
_DARK, _PALE = 70, 225


def framed(image: Image.Image, title: str = "") -> bytes | None:
    """Return an RGBA picture as a piece's PNG, or None if the picture is wholly transparent.

    A picture with transparent parts counts as a drawing. `title` is stored inside the PNG.
    """
    opacity = image.getchannel("A")
    visible_box = opacity.getbbox()
    if not visible_box:
        return None
    has_transparent_parts = any(opacity.histogram()[:_NEARLY_OPAQUE])
    if has_transparent_parts:
        piece = _fitted_drawing(image.crop(visible_box))
    else:
        side = min(SIDE, *image.size)
        piece = ImageOps.fit(image.convert("RGB"), (side, side), Image.Resampling.LANCZOS)
    png, notes = io.BytesIO(), PngInfo()
    if title:
        notes.add_itxt("Title", title)
    piece.save(png, "PNG", pnginfo=notes, icc_profile=None)
    return png.getvalue()


def _fitted_drawing(image: Image.Image) -> Image.Image:
    """Shrink a drawing to a piece's size, and outline it if it is very dark or very pale."""
    brightness = ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean[0]
    if not _DARK <= brightness <= _PALE:
        image = _outlined(image, "white" if brightness < _DARK else "#22262E")
    image.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    return image


def _outlined(image: Image.Image, colour: str) -> Image.Image:
    """Return a drawing with a thin edge of `colour` all round it, as a sticker has."""
    width = max(1, max(image.size) // 50)
    padded = ImageOps.expand(image, 2 * width)
    spread = padded.getchannel("A").filter(ImageFilter.GaussianBlur(width / 1.5))
    edge = Image.new("RGBA", padded.size, colour)
    edge.putalpha(spread.point(lambda level: min(255, 8 * level)))
    return Image.alpha_composite(edge, padded)
