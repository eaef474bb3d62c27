"""The typeface, opened at each pixel size that is needed."""

import os
from ctypes import byref, c_int
from pathlib import Path
from typing import Any, Self

from font_source_sans_pro import font_directory

from tateti.resources import AssetError
from tateti.ui.sdl.library import checked, sdl2, sdlttf

_WHITE = sdl2.SDL_Color(255, 255, 255, 255)
_MEASURING_SIZE = 200
_MOST_OPEN = 32


class Fonts:
    def __enter__(self) -> Self:
        self._open: dict[tuple[int, bool], Any] = {}
        checked(sdlttf.TTF_Init())
        return self

    def __exit__(self, *_: object) -> None:
        self._close_all()
        sdlttf.TTF_Quit()

    def has(self, character: str) -> bool:
        """Is it there, with some ink?"""
        provided = sdlttf.TTF_GlyphIsProvided32(self._font(_MEASURING_SIZE, True), ord(character))
        return bool(provided) and self._ink(character, _MEASURING_SIZE).w > 0

    def width(self, text: str, pixels: int, bold: bool) -> int:
        width = c_int()
        checked(sdlttf.TTF_SizeUTF8(self._font(pixels, bold), text.encode(), byref(width), None))
        return width.value

    def render(self, text: str, pixels: int, bold: bool) -> Any:
        """A surface with the text in white."""
        return checked(
            sdlttf.TTF_RenderUTF8_Blended(self._font(pixels, bold), text.encode(), _WHITE)
        )

    def fit(self, character: str, side: int) -> tuple[int, Any]:
        """The pixel size at which a character fills a square, and its ink's place when rendered."""
        ink = self._ink(character, _MEASURING_SIZE)
        # A full stop is not blown up to fill the cell.
        pixels = max(1, side * _MEASURING_SIZE // max(ink.w, ink.h, _MEASURING_SIZE // 2))
        return pixels, self._ink(character, pixels)

    def _ink(self, character: str, pixels: int) -> Any:
        font = self._font(pixels, True)
        bounds = left, right, bottom, top = c_int(), c_int(), c_int(), c_int()
        checked(sdlttf.TTF_GlyphMetrics32(font, ord(character), *map(byref, bounds), None))
        y = max(0, sdlttf.TTF_FontAscent(font) - top.value)
        return sdl2.SDL_Rect(
            max(0, left.value), y, right.value - left.value, top.value - bottom.value
        )

    def _font(self, pixels: int, bold: bool) -> Any:
        if (pixels, bold) not in self._open:
            if len(self._open) >= _MOST_OPEN:  # resizing the window passes through many sizes
                self._close_all()
            self._open[pixels, bold] = _open_font(pixels, bold)
        return self._open[pixels, bold]

    def _close_all(self) -> None:
        while self._open:
            sdlttf.TTF_CloseFont(self._open.popitem()[1])


def _open_font(pixels: int, bold: bool) -> Any:
    name = f"SourceSansPro-{'Semibold' if bold else 'Regular'}.ttf"
    font = sdlttf.TTF_OpenFont(os.fsencode(Path(font_directory) / name), pixels)
    if not font:
        raise AssetError(name)
    sdlttf.TTF_SetFontHinting(font, sdlttf.TTF_HINTING_LIGHT_SUBPIXEL)
    return font
