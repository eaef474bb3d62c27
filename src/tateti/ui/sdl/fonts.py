"""Measures and renders text in the game's font, which has a regular and a bold weight."""

import os
from ctypes import byref, c_int
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from font_source_sans_pro import font_directory

from tateti.text.resources import AssetError
from tateti.ui.sdl.library import checked, sdl2, sdlttf
from tateti.ui.toolkit.geometry import Point, Rect

_WHITE = sdl2.SDL_Color(255, 255, 255, 255)
_MEASURING_SIZE = 200  # pixels


class Fonts:
    """The two weights, open for a `with` block.

    Each is opened once and resized as needed, because a font for each size takes much memory.
    """

    def __enter__(self) -> Self:
        checked(sdlttf.TTF_Init())
        self._weights = {False: _open_font("Regular"), True: _open_font("Semibold")}
        self._sizes = dict.fromkeys(self._weights, _MEASURING_SIZE)
        self.width = lru_cache(maxsize=4096)(self._width)
        self.fit = lru_cache(maxsize=64)(self._fit)
        return self

    def __exit__(self, *_: object) -> None:
        for font in self._weights.values():
            sdlttf.TTF_CloseFont(font)
        sdlttf.TTF_Quit()

    def has(self, character: str) -> bool:
        """Say whether the font has a visible shape for this character."""
        provided = sdlttf.TTF_GlyphIsProvided32(self._font(_MEASURING_SIZE, True), ord(character))
        return bool(provided) and self._ink(character, _MEASURING_SIZE).w > 0

    def writable(self, text: str) -> str:
        """Return the text without the characters that the font lacks."""
        return "".join(c for c in text if c == " " or self.has(c))

    def _width(self, text: str, pixels: int, bold: bool) -> int:
        width, font = c_int(), self._font(pixels, bold)
        checked(sdlttf.TTF_SizeUTF8(font, _drawable(text, font), byref(width), None))
        return width.value

    def render(self, text: str, pixels: int, bold: bool) -> Any:
        """Return a new SDL surface with the text in white."""
        font = self._font(pixels, bold)
        return checked(sdlttf.TTF_RenderUTF8_Blended(font, _drawable(text, font), _WHITE))

    def _fit(self, character: str, side: int) -> tuple[int, Point]:
        """Return the font size at which a character fills a square, and the middle of its ink."""
        ink = self._ink(character, _MEASURING_SIZE)
        # A full stop is not blown up to fill the cell.
        pixels = max(1, int(side * _MEASURING_SIZE / max(ink.w, ink.h, _MEASURING_SIZE / 2)))
        return pixels, self._ink(character, pixels).centre

    def _ink(self, character: str, pixels: int) -> Rect:
        """Return the rectangle, in a rendered character, that holds its visible pixels."""
        font = self._font(pixels, True)
        bounds = left, right, bottom, top = c_int(), c_int(), c_int(), c_int()
        checked(sdlttf.TTF_GlyphMetrics32(font, ord(character), *map(byref, bounds), None))
        y = max(0, sdlttf.TTF_FontAscent(font) - top.value)
        return Rect(max(0, left.value), y, right.value - left.value, top.value - bottom.value)

    def _font(self, pixels: int, bold: bool) -> Any:
        if pixels != self._sizes[bold]:  # setting it throws away the glyphs drawn so far
            checked(sdlttf.TTF_SetFontSize(self._weights[bold], pixels))
            self._sizes[bold] = pixels
        return self._weights[bold]


def _drawable(text: str, font: Any) -> bytes:
    """Return the text in UTF-8, with "?" for each character that the font would draw as a box."""
    provided = sdlttf.TTF_GlyphIsProvided32
    return "".join(c if c.isascii() or provided(font, ord(c)) else "?" for c in text).encode()


def _open_font(weight: str) -> Any:
    name = f"SourceSansPro-{weight}.ttf"
    font = sdlttf.TTF_OpenFont(os.fsencode(Path(font_directory) / name), _MEASURING_SIZE)
    if not font:
        raise AssetError(name)
    sdlttf.TTF_SetFontHinting(font, sdlttf.TTF_HINTING_LIGHT_SUBPIXEL)
    return font
