import io
from contextlib import suppress

import pytest
from PIL import Image

from support import sdl_events
from tateti.errors import SymbolError
from tateti.game.symbols import BUILT_IN, named_symbol
from tateti.ui.sdl.library import sdl2
from tateti.ui.toolkit.geometry import Rect

AREA = Rect(100, 100, 100, 100)
WHITE = 0xFFFFFF


def drawn(window, draw):
    with window.canvas.frame():
        window.canvas.clear(0)
        draw(window.canvas)
    return Image.frombytes("RGB", window.canvas.size, sdl_events.pixels(window)).convert("L")


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize(
    "draw",
    [
        lambda canvas: canvas.box(AREA, 20, WHITE),
        lambda canvas: canvas.box(AREA, 20, WHITE, stroke=2),
        lambda canvas: canvas.dashes(AREA, 20, WHITE, 2),
        lambda canvas: canvas.line([(104, 104), (150, 196), (196, 104)], 8, WHITE),
        lambda canvas: canvas.character("W", AREA, WHITE, 1),
        lambda canvas: canvas.character("j", AREA, WHITE, 1),
        lambda canvas: canvas.character("Å", AREA, WHITE, 1),
        *(lambda c, name=name: c.image(f"pieces/{name}", AREA, WHITE) for name in BUILT_IN),
    ],
)
def test_shapes_are_centred_smooth_and_sharp_at_any_size(window, draw, scale):
    sdl2.SDL_SetWindowSize(window.handle, 640 * scale, 480 * scale)
    window.canvas.fit_page(scale)
    image = drawn(window, draw)
    left, top, right, bottom = (edge / scale for edge in image.getbbox())
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((150, 150), abs=2)
    assert 78 <= max(right - left, bottom - top) <= 102
    assert len(image.getcolors()) > 10


def test_the_pieces_differ_in_shape_not_only_in_colour(window):
    def outline(name):
        image = drawn(window, lambda canvas: canvas.image(f"pieces/{name}", AREA, WHITE))
        return image.point(lambda level: level > 220).tobytes()

    assert len(set(map(outline, BUILT_IN))) == len(BUILT_IN)


def test_a_picture_shrinks_without_grain(window):
    stripes, png = Image.frombytes("L", (512, 512), b"\0\xff" * 256 * 512), io.BytesIO()
    stripes.convert("RGB").save(png, "PNG")
    image = drawn(window, lambda canvas: canvas.picture(png.getvalue(), AREA, 1))
    assert image.crop((100, 100, 200, 200)).getextrema() == pytest.approx((127, 127), abs=4)


def test_only_the_last_frames_textures_are_kept(window):
    for number in range(20):
        with window.canvas.frame():
            window.canvas.text(str(number), (0, 20), 15, False, WHITE)
    assert len(window.canvas.textures) == 1


def test_what_the_font_can_draw(window):
    assert [window.can_draw(character) for character in "ñЖ★♥😀"] == [True, True] + [False] * 3


def test_text_that_the_font_lacks_is_never_a_box(window):
    def written(text):
        return drawn(window, lambda canvas: canvas.text(text, (9, 50), 20, False, WHITE))

    assert written("写真ñ.png") == written("??ñ.png")


def test_every_character_that_can_be_chosen_can_be_drawn(window, sweep):
    chosen, codes = 0, sweep(range(0x3000), 1500)
    for code in codes:
        with suppress(SymbolError):
            symbol = named_symbol(chr(code))
            if window.can_draw(symbol.name[0]):
                chosen += 1
                with window.canvas.frame():
                    window.canvas.character(symbol.name[0], Rect(0, 0, 5, 5), WHITE, 1)
                    window.canvas.character(symbol.name[0], AREA, WHITE, 1)
    assert chosen > len(codes) / 25


def test_a_dashed_edge_has_gaps_and_nothing_inside_it(window):
    for side in (40, 123, 257, 269, 304):
        image = drawn(window, lambda c, side=side: c.dashes(Rect(0, 0, side, side), 6, WHITE, 2))
        assert image.crop((5, 5, side - 5, side - 5)).getbbox() is None
        assert image.crop((5, 0, side - 5, 1)).getextrema() == (0, 255)
