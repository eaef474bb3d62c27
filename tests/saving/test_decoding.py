import io
import struct
import sys
import zlib
from importlib.util import find_spec
from pathlib import Path

import pytest
from PIL import Image, ImageCms, ImageFile, ImageOps

from tateti.game.symbols import picture_symbol
from tateti.saving.decoding import png_or_reason

HEIC = Path(__file__).parents[1] / "samples/red-then-blue.heic"
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


@pytest.fixture
def through(tmp_path):
    """Saves an image as a camera or a paint program would, and gives back the game's copy."""

    def convert(image, suffix="png", **options):
        image.save(tmp_path / f"a.{suffix}", **options)
        return Image.open(io.BytesIO(png_or_reason(tmp_path / f"a.{suffix}")))

    return convert


def near(colour):
    return pytest.approx(colour, abs=8)


def quarters():
    image = Image.new("RGB", (96, 64), "white")
    for colour, corner in [(RED, (0, 0)), (GREEN, (48, 0)), (BLUE, (0, 32))]:
        image.paste(Image.new("RGB", (48, 32), colour), corner)
    return image


def corners(image):
    far = image.width - 9, image.height - 9
    return [level for x in (8, far[0]) for y in (8, far[1]) for level in image.getpixel((x, y))]


@pytest.mark.parametrize(
    ("mode", "suffix"),
    [
        *[(mode, "png") for mode in ("RGB", "RGBA", "P", "L", "LA", "1")],
        *[(mode, suffix) for mode in ("RGB", "CMYK", "L") for suffix in ("jpg", "tif")],
        *[(mode, suffix) for mode in ("RGB", "RGBA") for suffix in ("webp", "avif")],
        *[("P", "gif"), ("RGB", "bmp"), ("P", "bmp")],
    ],
)
def test_colours_survive(through, mode, suffix):
    original = Image.new("RGB", (64, 32), RED if mode != "1" else 0).convert(mode)
    copy = through(original, suffix)
    assert copy.mode == "RGB"
    assert copy.size == (32, 32)
    assert copy.getpixel((9, 9)) == near(original.convert("RGB").getpixel((9, 9)))


@pytest.mark.skipif(not find_spec("pillow_heif"), reason="pillow-heif has no wheel here")
def test_a_phones_heic():
    copy = Image.open(io.BytesIO(png_or_reason(HEIC)))
    assert corners(copy) == near([*RED, *RED, *BLUE, *BLUE])


def test_without_its_library_a_heic_is_refused_as_such(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert png_or_reason(HEIC) == b"no_heic"


def test_a_large_photo_gives_its_middle_square_with_no_seams(through):
    photo = Image.new("RGB", (2600, 2050), RED)
    photo.paste(GREEN, (260, 0, 2340, 2050))
    copy = through(photo, "bmp")
    assert copy.getcolors() == [(512 * 512, GREEN)]


def test_sixteen_bit_grey_is_scaled_not_clipped(through):
    grey = Image.new("I;16", (60, 60), 0x8080)
    assert through(grey).getpixel((0, 0)) == (128, 128, 128)
    grey.paste(Image.new("I;16", (20, 20), 0x8081), (20, 20))
    copy = through(grey, transparency=0x8081)
    assert copy.getpixel((0, 0)) == (128, 128, 128, 255)
    assert copy.getpixel((30, 30))[3] == 0


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif", "avif"])
def test_a_photo_is_turned_upright(through, suffix, orientation):
    photo = quarters()
    photo.getexif()[0x0112] = orientation
    upright = corners(ImageOps.exif_transpose(photo))
    copy = through(quarters(), suffix, exif=photo.getexif(), speed=10)
    assert corners(copy) == pytest.approx(upright, abs=60)


def exif_of(*entries):
    table = b"".join(struct.pack(">HHI4s", *entry) for entry in entries)
    return b"Exif\0\0MM\0*\0\0\0\x08" + struct.pack(">H", len(entries)) + table + bytes(4)


def test_a_faulty_tag_does_not_damage_a_photo(through):
    upside_down, resolution_as_text = (0x0112, 3, 1, b"\0\3"), (0x011A, 2, 3, b"72")
    copy = through(quarters(), "jpg", exif=exif_of(upside_down, resolution_as_text))
    assert copy.getpixel((55, 55)) == near(RED)
    for exif in (exif_of((0x0112, 2, 3, b"up")), b"Exif\0\0nonsense"):
        assert through(quarters(), "png", exif=exif).getpixel((8, 8)) == RED


def profile_with_red_and_green_swapped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"----").replace(b"gXYZ", b"rXYZ").replace(b"----", b"gXYZ")


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif", "avif"])
def test_colours_are_converted_from_the_embedded_profile(through, suffix):
    profile = profile_with_red_and_green_swapped()
    copy = through(Image.new("RGB", (32, 32), RED), suffix, icc_profile=profile)
    assert copy.getpixel((9, 9)) == near(GREEN)
    assert "icc_profile" not in copy.info


def test_a_profile_keeps_transparency_and_a_faulty_one_is_ignored(through):
    glass, profile = Image.new("RGBA", (9, 9), (*RED, 99)), profile_with_red_and_green_swapped()
    assert through(glass, icc_profile=profile).getpixel((4, 4)) == near((*GREEN, 99))
    assert through(glass, icc_profile=profile[:90]).getpixel((4, 4)) == (*RED, 99)


@pytest.mark.parametrize("suffix", ["png", "gif", "tif", "webp"])
def test_a_transparent_drawing_stays_whole_and_transparent(through, tmp_path, suffix):
    frame = Image.new("RGBA", (100, 60))
    frame.paste("orange", (10, 10, 90, 40))
    frame.paste((0, 0, 0, 0), (20, 20, 80, 30))
    copy = through(frame, suffix, lossless=True)
    assert copy.size == (80, 30)
    assert copy.getpixel((0, 0)) == (255, 165, 0, 255)
    assert copy.getpixel((40, 15))[3] == 0
    assert not picture_symbol(png_or_reason(tmp_path / f"a.{suffix}")).is_photo


@pytest.mark.parametrize(("ink", "edge"), [("black", (255, 255, 255)), ("white", (34, 38, 46))])
def test_a_drawing_that_a_theme_would_hide_gets_an_edge(through, ink, edge):
    drawing = Image.new("RGBA", (140, 140))
    drawing.paste(ink, (20, 20, 120, 120))
    copy = through(drawing)
    assert copy.getpixel((3, 50)) == (*edge, 255)
    assert copy.getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("suffix", ["gif", "webp"])
def test_an_animation_gives_its_first_frame(through, suffix):
    first, second = (Image.new("RGB", (32, 32), colour) for colour in (RED, BLUE))
    copy = through(first, suffix, save_all=True, append_images=[second])
    assert copy.getpixel((9, 9)) == near(RED)


def test_a_very_wide_drawing_keeps_a_row(through):
    assert through(Image.new("RGBA", (20_000, 2), (*RED, 99))).size == (512, 1)


def png_claiming(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


REFUSED = {
    "empty": (b"", b"not_picture"),
    "svg": (b"<svg/>", b"not_picture"),
    "ppm": (b"P6 1 1 255 abc", b"not_picture"),
    "cut short": (png_claiming(10, 10), b"damaged"),
    "just too large": (png_claiming(12_001, 10_000), b"too_large"),
    "huge": (png_claiming(90_000, 90_000), b"too_large"),
}


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("kind", REFUSED)
def test_anything_else_names_its_cause(tmp_path, kind):
    content, reason = REFUSED[kind]
    (tmp_path / "a.png").write_bytes(content)
    assert png_or_reason(tmp_path / "a.png") == reason


def test_a_picture_with_nothing_to_see(tmp_path):
    Image.new("RGBA", (9, 9)).save(tmp_path / "a.png")
    assert png_or_reason(tmp_path / "a.png") == b"blank"


def test_running_out_of_memory_is_not_called_damage(tmp_path, monkeypatch):
    def exhaust(_):
        raise MemoryError

    quarters().save(tmp_path / "a.png")
    monkeypatch.setattr(ImageFile.ImageFile, "load", exhaust)
    assert png_or_reason(tmp_path / "a.png") == b"no_memory"
