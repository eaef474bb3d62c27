"""Turns a player's picture file into a small, upright PNG. Imported only when one is brought in."""

import io
import stat
import warnings
from pathlib import Path

from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from tateti.errors import SymbolError, quoted
from tateti.play.symbols import Symbol, picture_symbol

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
MAX_MEGABYTES = 50
MAX_MEGAPIXELS = 120
SIDE = 512


def import_picture(path: Path) -> Symbol:
    def refusal(reason: str) -> SymbolError:
        return SymbolError.because(
            f"symbol_error.{reason}",
            file=quoted(path.name or str(path)),
            megabytes=MAX_MEGABYTES,
            megapixels=MAX_MEGAPIXELS,
        )

    try:
        status = path.stat()
    except (OSError, ValueError):
        raise refusal("missing") from None
    if not stat.S_ISREG(status.st_mode):
        raise refusal("not_picture")
    if status.st_size > MAX_MEGABYTES * 10**6:
        raise refusal("too_heavy")

    try:
        # Pillow warns about sizes under our limit, and about odd metadata that does no harm.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            small = _on_backing(_shrunk(image))
    except Image.DecompressionBombError:
        raise refusal("too_large") from None
    except UnidentifiedImageError:
        raise refusal("not_picture") from None
    except PermissionError:
        raise refusal("forbidden") from None
    except Exception as error:  # each of Pillow's decoders fails in its own way
        raise refusal("damaged") from error

    png = io.BytesIO()
    small.save(png, "PNG")
    return picture_symbol(png.getvalue())


def _shrunk(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        wide = image.convert("I")
        image = wide.point(lambda level: level / 257).convert("L")
        if (clear := image.info.pop("transparency", None)) is not None:
            image.putalpha(wide.point([255 * (level != clear) for level in range(65536)], "L"))
    elif image.mode in ("1", "P") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((SIDE, SIDE))
    return (ImageOps.exif_transpose(image) or image).convert("RGBA")


def _on_backing(image: Image.Image) -> Image.Image:
    """Fill transparent parts so that the picture shows in every theme: white, unless it is pale."""
    alpha = image.getchannel("A")
    pale = alpha.getbbox() and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 225
    backed = Image.new("RGB", image.size, "#22262E" if pale else "white")
    backed.paste(image, mask=alpha)
    return backed
