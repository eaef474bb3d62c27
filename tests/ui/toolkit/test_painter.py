"""With the real font: text must fit everywhere, in every language."""

from itertools import combinations

import pytest

from support.driver import FakeCanvas
from support.tour import tour
from tateti.play.symbols import Symbol
from tateti.text.language import load_language, shipped_languages
from tateti.ui.sdl.library import sdl2
from tateti.ui.toolkit.geometry import PAGE, Rect


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


@pytest.mark.parametrize("size", [(480, 360), (640, 480), (1920, 1440)])
@pytest.mark.parametrize("code", shipped_languages())
def test_no_text_is_tiny_off_the_page_or_over_other_text(window, code, size):
    sdl2.SDL_SetWindowSize(window.handle, *size)
    measure = window.canvas.text_width
    with window.canvas.frame():
        assert window.canvas.size == size
    for driver in tour(lang=code, symbols=(Symbol("triangle"), Symbol("square"))):
        canvas = FakeCanvas()
        canvas.text_width = measure
        driver.app.draw(canvas)
        boxes = []
        for method, *details in canvas.calls:
            if method == "box" and len(details) == 3:  # what it covers is no longer seen
                boxes = [(text, box) for text, box in boxes if not overlap(box, details[0])]
            elif method == "text":
                text, (x, y), points, bold, _ = details
                box = Rect(x, y - points / 2, measure(text, points, bold), points)
                assert points >= 11, text
                assert PAGE.holds((box.x, box.y)), text
                assert PAGE.holds((box.right, box.bottom)), text
                boxes.append((text, box))
        assert [(a, b) for (a, p), (b, q) in combinations(boxes, 2) if overlap(p, q)] == []


@pytest.mark.parametrize("code", shipped_languages())
def test_the_font_has_every_character_of_the_catalogue(window, code):
    characters = set("".join(load_language(code).entries.values())) - set(" \n")
    assert [character for character in characters if not window.can_draw(character)] == []
