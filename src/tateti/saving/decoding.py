"""Turns a picture file into a small, upright PNG in the screen's colours.

As a program, it writes that PNG, or the reason for refusing the file.
"""

import io
import sys
import warnings
from contextlib import suppress
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from tateti.saving.framing import SIDE, framed
from tateti.saving.pictures import MAX_MEGAPIXELS
from tateti.saving.webp import decoded_once

_FORMATS = ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF"]
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_STRIP_PIXELS = 10**6
_ORIENTATION_TAG = 0x0112
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def png_or_reason(path: Path) -> bytes:
    try:
        with Image.open(path, formats=_formats_for(path)) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            leaner = decoded_once(path, image.size) if image.format == "WEBP" else None
            small = _in_srgb(_reduced(leaner or image), image.info.get("icc_profile"))
            return framed(_upright(small, image)) or b"blank"
    except Image.DecompressionBombError:
        return b"too_large"
    except UnidentifiedImageError:
        return b"not_picture"
    except PermissionError:
        return b"forbidden"
    except ImportError:
        return b"no_heic"
    except Exception as error:  # each decoder fails in its own way
        return b"no_memory" if _ran_out_of_memory(error) else b"damaged"


def _ran_out_of_memory(error: Exception) -> bool:
    if "could not create decoder" in str(error):  # WebP's words for either fault
        try:
            bytes(8 * MAX_MEGAPIXELS * 10**6)  # the most that it asks for; reserved, never filled
        except MemoryError:
            return True
    return isinstance(error, MemoryError) or "out of memory" in str(error).lower()


def _formats_for(path: Path) -> list[str]:
    with path.open("rb") as file:
        header = file.read(32)
    if header[8:12] not in _HEIC_BRANDS or b"avif" in header:
        return _FORMATS
    from pi_heif.as_plugin import register_heif_opener

    register_heif_opener()
    return ["HEIF"]


def _reduced(image: Image.Image) -> Image.Image:
    """A strip at a time, so that no second copy of the whole picture is ever made."""
    image.draft(None, (2 * SIDE, 2 * SIDE))  # a JPEG can be decoded at a fraction of its size
    image.load()
    width, height = image.size
    factor = max(1, min(width, height) // (2 * SIDE), max(width, height) // (16 * SIDE))
    rows = factor * max(1, _STRIP_PIXELS // (width * factor))
    mode = "CMYK" if image.mode == "CMYK" else "RGBA"
    small = Image.new(mode, (-(-width // factor), -(-height // factor)))
    for top in range(0, height, rows):
        strip = _eight_bit(image.crop((0, top, width, min(top + rows, height))))
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small


def _eight_bit(image: Image.Image) -> Image.Image:
    """A plain conversion would clip 16-bit grey to white."""
    if not image.mode.startswith("I"):
        return image
    wide = image.convert("I")
    grey = wide.point(lambda level: level / 257).convert("L")
    if (clear := grey.info.pop("transparency", None)) is not None:
        opacity = bytearray(b"\xff" * 65536)
        opacity[clear] = 0
        grey.putalpha(wide.point(opacity, "L"))
    return grey


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """A profile that is faulty, or is for another kind of picture, is ignored."""
    plain = image.convert("RGBA")
    if not profile:
        return plain
    from PIL import ImageCms

    mode = {b"GRAY": "L", b"CMYK": "CMYK"}.get(profile[16:20], "RGB")
    with suppress(ImageCms.PyCMSError, OSError):
        if (mode == "CMYK") == (image.mode == "CMYK"):
            profiles = ImageCms.getOpenProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
            converted = ImageCms.buildTransform(*profiles, mode, "RGB").apply(image.convert(mode))
            converted.putalpha(plain.getchannel("A"))
            return converted
    return plain


def _upright(image: Image.Image, original: Image.Image) -> Image.Image:
    try:
        turn = _TURNS[original.getexif()[_ORIENTATION_TAG]]
    except Exception:  # no such tag, or a faulty one, which does the picture no harm
        return image
    return image.transpose(turn)


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # even if the user has made them errors
    sys.stdout.buffer.write(png_or_reason(Path(sys.argv[1])))
