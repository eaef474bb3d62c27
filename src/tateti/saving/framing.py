"""Makes a picture fit to be a piece: a photo is cropped square, and a drawing stays whole."""

import io

from PIL import Image, ImageFilter, ImageOps, ImageStat
from PIL.PngImagePlugin import PngInfo

SIDE = 512  # pixels, at most
_NEARLY_OPAQUE = 240  # of 255
_DARK, _PALE = 70, 225  # a drawing's mean brightness, beyond which some theme would hide it


def framed(image: Image.Image, title: str = "") -> bytes | None:
    """The PNG for an RGBA picture, or None if there is nothing to see in it."""
    opacity = image.getchannel("A")
    if not (visible := opacity.getbbox()):
        return None
    if any(opacity.histogram()[:_NEARLY_OPAQUE]):
        piece = _drawing(image.crop(visible))
    else:
        side = min(SIDE, *image.size)
        piece = ImageOps.fit(image.convert("RGB"), (side, side), Image.Resampling.LANCZOS)
    png, notes = io.BytesIO(), PngInfo()
    if title:
        notes.add_itxt("Title", title)
    piece.save(png, "PNG", pnginfo=notes, icc_profile=None)
    return png.getvalue()


def _drawing(image: Image.Image) -> Image.Image:
    brightness = ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean[0]
    if not _DARK <= brightness <= _PALE:
        image = _outlined(image, "white" if brightness < _DARK else "#22262E")
    image.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    return image


def _outlined(image: Image.Image, colour: str) -> Image.Image:
    """With a thin edge all round, as a sticker has."""
    width = max(1, max(image.size) // 50)
    padded = ImageOps.expand(image, 2 * width)
    spread = padded.getchannel("A").filter(ImageFilter.GaussianBlur(width / 1.5))
    edge = Image.new("RGBA", padded.size, colour)
    edge.putalpha(spread.point(lambda level: min(255, 8 * level)))
    return Image.alpha_composite(edge, padded)
