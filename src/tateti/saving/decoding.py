"""Turns a picture file into a small, upright PNG in the screen's colours.

pictures.py runs this module as a program, with the file's path as its argument. The program
prints the PNG, or else the reason for refusing the file.
"""

import io
import sys
import warnings
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from tateti.saving.framing import SIDE, framed
from tateti.saving.pictures import MAX_MEGAPIXELS

_FORMATS = ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF"]
# A HEIC file has one of these at its ninth byte.
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


def png_or_reason(path: Path) -> bytes:
    """Return the picture as a small PNG, or else the reason for refusing it, such as b"damaged".

    A reason is the name of a line under [symbol_error] in the language catalogues.
    """
    try:
        with Image.open(path, formats=_formats_for(path)) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            small = _reduced(image)
            with suppress(Exception):  # a camera's faulty notes do the picture no harm
                ImageOps.exif_transpose(small, in_place=True)
            return framed(_in_srgb(small, image.info.get("icc_profile"))) or b"blank"
    except Image.DecompressionBombError:
        return b"too_large"
    except UnidentifiedImageError:
        return b"not_picture"
    except PermissionError:
        return b"forbidden"
    except ImportError:
        return b"no_heic"
    except MemoryError:
        return b"no_memory"
    except Exception:  # each decoder fails in its own way
        return b"damaged"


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
    """Return the picture made smaller, but sharp enough for a piece. It may change `image`."""
    image = _eight_bit(image)
    if image.mode in ("1", "P") or "transparency" in image.info:  # Pillow would not blend these
        image = image.convert("RGBA")
    # A photo is cropped square, so its short side must stay large. The long one limits a banner.
    scale = max(min(image.size) / (2 * SIDE), max(image.size) / (16 * SIDE))
    longest = round(max(image.size) / scale)
    image.thumbnail((longest, longest))
    image.load()  # a picture that was small already has not been decoded yet
    return image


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


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # the user's PYTHONWARNINGS could make them errors
    sys.stdout.buffer.write(png_or_reason(Path(sys.argv[1])))
