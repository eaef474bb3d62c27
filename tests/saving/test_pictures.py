import io
import struct
import zlib

import pytest
from PIL import Image

from tateti.errors import SymbolError
from tateti.saving.pictures import import_picture


@pytest.fixture
def through(tmp_path):
    """Saves an image as a paint program would, and gives back the game's copy."""

    def convert(image, name="mi foto ñ.png", **options):
        image.save(tmp_path / name, **options)
        return Image.open(io.BytesIO(import_picture(tmp_path / name).png))

    return convert


@pytest.mark.parametrize(
    ("mode", "suffix"),
    [
        *[(mode, "png") for mode in ("RGB", "RGBA", "P", "L", "LA", "1")],
        *[(mode, "jpg") for mode in ("RGB", "CMYK", "L")],
        *[("RGB", "webp"), ("RGBA", "webp"), ("P", "gif"), ("RGB", "bmp"), ("P", "bmp")],
    ],
)
def test_colours_and_proportions_survive(through, mode, suffix):
    original = Image.new("RGB", (1024, 512), (255, 0, 0) if mode != "1" else 0).convert(mode)
    copy = through(original, f"a.{suffix}")
    assert copy.size == (512, 256)
    assert copy.getpixel((9, 9)) == pytest.approx(original.convert("RGB").getpixel((9, 9)), abs=4)


def test_sixteen_bit_grey_is_scaled_not_clipped(through):
    grey = Image.new("I;16", (600, 600), 0x8080)
    assert through(grey).getpixel((0, 0)) == (128, 128, 128)
    assert through(grey, transparency=0x8080).getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_a_photo_is_turned_upright(through, suffix):
    photo, exif = Image.new("RGB", (1200, 600), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 600, 600))
    exif[0x0112] = 6
    copy = through(photo, f"a.{suffix}", exif=exif)
    assert copy.size == (256, 512)
    assert copy.getpixel((128, 9)) == pytest.approx((255, 0, 0), abs=4)


@pytest.mark.parametrize(("ink", "backing"), [("black", (255, 255, 255)), ("white", (34, 38, 46))])
def test_a_transparent_drawing_stays_visible(through, ink, backing):
    drawing = Image.new("RGBA", (40, 40))
    drawing.paste(ink, (10, 10, 30, 30))
    assert through(drawing).getpixel((0, 0)) == backing


def test_a_very_wide_picture_keeps_a_row(through):
    assert through(Image.new("RGB", (9000, 2))).size == (512, 1)


def png_claiming(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a PNG"),
        (b"<svg/>", "not a PNG"),
        (b"P6 1 1 255 abc", "not a PNG"),
        (png_claiming(10, 10), "damaged"),
        (png_claiming(12_001, 10_000), "120 megapixels"),
        (png_claiming(90_000, 90_000), "120 megapixels"),
    ],
    ids=["empty", "svg", "ppm", "cut short", "just too large", "huge"],
)
def test_anything_else_names_its_cause(tmp_path, content, cause):
    (tmp_path / "a.png").write_bytes(content)
    with pytest.raises(SymbolError, match=cause):
        import_picture(tmp_path / "a.png")


def test_files_that_are_not_opened(tmp_path):
    with (tmp_path / "big.png").open("wb") as file:
        file.truncate(50 * 10**6 + 1)
    for name, cause in [("big.png", "50 MB"), ("gone.png", "no file"), (".", "not a PNG")]:
        with pytest.raises(SymbolError, match=cause):
            import_picture(tmp_path / name)
