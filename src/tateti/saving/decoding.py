"""Turns a picture file into a small, upright PNG in the screen's colours.

pictures.py runs this module as a program, with the file's path as its argument. The program
prints the PNG, or else the reason for refusing the file.
"""

import io
import math
import sys
import warnings
from pathlib import Path

from PIL import Image, ImageCms, UnidentifiedImageError

from tateti.saving.framing import SIDE, framed
from tateti.saving.pictures import MAX_MEGAPIXELS

_FORMATS = ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF"]
# A HEIC file has one of these at its ninth byte.
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_STRIP_PIXELS = 10**6
_ORIENTATION_TAG = 0x0112
# A camera saves a photo as the sensor saw it, with a number that says how to turn it upright.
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
    """Return the picture as a small PNG, or else the reason for refusing it, such as b"damaged".

    A reason is the name of a line under [symbol_error] in the language catalogues.
    """
    try:
        with Image.open(path, formats=_formats_for(path)) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            small = _reduced(image)
            small = _in_srgb(small, image.info.get("icc_profile"))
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
    """Say whether a decoder's error comes from a lack of memory, and not from a damaged file."""
    # WebP's decoder has one message for both causes. To tell them apart, ask for the most memory
    # that it could have asked for. That is quick, because the memory is never filled.
    if "could not create decoder" in str(error):
        try:
            bytes(8 * MAX_MEGAPIXELS * 10**6)
        except MemoryError:
            return True
    return isinstance(error, MemoryError) or "out of memory" in str(error).lower()


def _formats_for(path: Path) -> list[str]:
    """Return the formats that Pillow may try. Raises ImportError if HEIC's library is missing."""
    with path.open("rb") as file:
        header = file.read(32)
    if header[8:12] not in _HEIC_BRANDS or b"avif" in header:
        return _FORMATS
    from pillow_heif import register_heif_opener

    register_heif_opener()
    return ["HEIF"]


def _reduced(image: Image.Image) -> Image.Image:
    """Return a smaller copy of a picture, in RGBA or CMYK, that is still sharp enough for a piece.

    It works a strip at a time, so that no second copy of the whole picture is made.
    """
    image.draft(None, (2 * SIDE, 2 * SIDE))  # a JPEG can be decoded at a fraction of its size
    image.load()
    width, height = image.size
    factor_for_short_side = min(width, height) // (2 * SIDE)
    factor_for_long_side = max(width, height) // (16 * SIDE)  # it decides only for a thin banner
    factor = max(1, factor_for_short_side, factor_for_long_side)
    rows = factor * max(1, _STRIP_PIXELS // (width * factor))  # a multiple, or seams would show
    mode = "CMYK" if image.mode == "CMYK" else "RGBA"
    small = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, rows):
        strip = _eight_bit(image.crop((0, top, width, min(top + rows, height))))
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small


def _eight_bit(image: Image.Image) -> Image.Image:
    """Scale 16-bit grey down to 8 bits. Pillow's own conversion would turn most of it white."""
    if not image.mode.startswith("I"):
        return image
    wide = image.convert("I")
    grey = wide.point(lambda level: level / 257).convert("L")
    transparent_level = grey.info.pop("transparency", None)
    if transparent_level is not None:
        opacity = bytearray(b"\xff" * 65536)
        opacity[transparent_level] = 0
        grey.putalpha(wide.point(opacity, "L"))
    return grey


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Return the picture in RGBA, with its colours converted from its ICC `profile` to sRGB.

    A profile that is faulty, or is for another kind of picture, is ignored.
    """
    plain = image.convert("RGBA")
    if not profile:
        return plain
    colour_space = profile[16:20]
    mode = {b"GRAY": "L", b"CMYK": "CMYK"}.get(colour_space, "RGB")
    if (mode == "CMYK") != (image.mode == "CMYK"):
        return plain
    try:
        source = ImageCms.getOpenProfile(io.BytesIO(profile))
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
        converted = transform.apply(image.convert(mode))
    except (ImageCms.PyCMSError, OSError):
        return plain
    converted.putalpha(plain.getchannel("A"))
    return converted


def _upright(image: Image.Image, original: Image.Image) -> Image.Image:
    """Return `image`, turned as the camera's notes in `original` ask."""
    try:
        turn = _TURNS[original.getexif()[_ORIENTATION_TAG]]
    except Exception:  # no such tag, or a faulty one, which does the picture no harm
        return image
    return image.transpose(turn)


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # the user's PYTHONWARNINGS could make them errors
    sys.stdout.buffer.write(png_or_reason(Path(sys.argv[1])))
