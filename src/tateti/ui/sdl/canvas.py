"""The canvas on an SDL renderer. Page units become pixels here, and nowhere else."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import byref, c_int
from typing import Any

from tateti.ui.sdl import surfaces
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.library import checked, sdl2
from tateti.ui.sdl.textures import Texture, Textures
from tateti.ui.toolkit.geometry import Point, Rect
from tateti.ui.toolkit.layout import page_scale
from tateti.ui.toolkit.theme import channels

Pixels = tuple[int, int, int, int]
_THIN = 5


class SdlCanvas:
    def __init__(self, renderer: Any, fonts: Fonts) -> None:
        self.renderer = renderer
        self.textures = Textures(renderer)
        self._fonts = fonts
        sdl2.SDL_SetRenderDrawBlendMode(renderer, sdl2.SDL_BLENDMODE_BLEND)
        self._fit_page()

    def _fit_page(self) -> None:
        width, height = c_int(), c_int()
        checked(sdl2.SDL_GetRendererOutputSize(self.renderer, byref(width), byref(height)))
        self.size = (max(1, width.value), max(1, height.value))
        self._scale = page_scale(*self.size)
        self.page_size = self.to_page(self.size)

    def to_page(self, pixel: Point) -> Point:
        return pixel[0] / self._scale, pixel[1] / self._scale

    def to_pixel(self, point: Point) -> Point:
        return point[0] * self._scale, point[1] * self._scale

    @contextmanager
    def frame(self) -> Iterator[None]:
        self._fit_page()
        yield
        sdl2.SDL_RenderPresent(self.renderer)
        self.textures.end_frame()

    def clear(self, colour: int) -> None:
        sdl2.SDL_SetRenderDrawColor(self.renderer, *channels(colour), 255)
        sdl2.SDL_RenderClear(self.renderer)

    def box(
        self, rect: Rect, radius: float, colour: int, stroke: float = 0, opacity: float = 1
    ) -> None:
        """The quarters of a disc in the corners, and plain rectangles between them."""
        x, y, w, h = self._snap(rect)
        r = min(round(radius * self._scale), w // 2, h // 2)
        edge = self._length(stroke) if stroke else 0
        if r:
            disc = self.textures.load_texture(surfaces.disc, r, min(edge, r))
            for right, low in ((0, 0), (0, 1), (1, 0), (1, 1)):
                place = (x + right * (w - r), y + low * (h - r), r, r)
                self._copy(disc, place, colour, opacity, part=(right * r, low * r, r, r))
        if edge:
            parts = [(x + r, top, w - 2 * r, edge) for top in (y, y + h - edge)]
            parts += [(left, y + r, edge, h - 2 * r) for left in (x, x + w - edge)]
        else:
            parts = [(x + r, top, w - 2 * r, r) for top in (y, y + h - r)]
            parts.append((x, y + r, w, h - 2 * r))
        sdl2.SDL_SetRenderDrawColor(self.renderer, *channels(colour), round(255 * opacity))
        for part in parts:
            if part[2] and part[3]:  # some renderers draw an empty rectangle as a line
                sdl2.SDL_RenderFillRect(self.renderer, sdl2.SDL_Rect(*part))

    def dashes(self, rect: Rect, radius: float, colour: int, stroke: float) -> None:
        place = self._snap(rect)
        sizes = self._length(radius), self._length(stroke)
        self._copy(self.textures.load_texture(surfaces.dashes, *place[2:], *sizes), place, colour)

    def line(self, points: Sequence[Point], width: float, colour: int, opacity: float = 1) -> None:
        stroke = width * self._scale
        xs, ys = zip(*map(self.to_pixel, points), strict=True)
        x, y = math.floor(min(xs) - stroke), math.floor(min(ys) - stroke)
        w, h = math.ceil(max(xs) + stroke) - x, math.ceil(max(ys) + stroke) - y
        local = tuple((round(px - x, 2), round(py - y, 2)) for px, py in zip(xs, ys, strict=True))
        texture = self.textures.load_texture(surfaces.polyline, local, round(stroke, 2), w, h)
        self._copy(texture, (x, y, texture.width, texture.height), colour, opacity)

    def text(self, text: str, at: Point, size: float, bold: bool, colour: int) -> None:
        if text.strip():
            texture = self.textures.load_texture(self._fonts.render, text, self._length(size), bold)
            x, y = self.to_pixel(at)
            place = (round(x), round(y - texture.height / 2), texture.width, texture.height)
            self._copy(texture, place, colour)

    def text_width(self, text: str, size: float, bold: bool) -> float:
        return self._fonts.width(text, self._length(size), bold) / self._scale

    def image(self, name: str, rect: Rect, colour: int, opacity: float = 1) -> None:
        texture = self.textures.load_texture(surfaces.asset, name, self._length(rect.w))
        self._copy(texture, self._centred(rect, texture.width, texture.height), colour, opacity)

    def character(self, character: str, rect: Rect, colour: int, opacity: float) -> None:
        pixels, ink = self._fonts.fit(character, self._length(rect.w))
        texture = self.textures.load_texture(self._fonts.render, character, pixels, True)
        self._copy(texture, self._centred(rect, ink.w, ink.h), colour, opacity, part=ink)

    def picture(self, png: bytes, rect: Rect, opacity: float) -> None:
        place = self._snap(rect)
        texture = self.textures.load_texture(surfaces.picture, png, *place[2:])
        self._copy(texture, place, 0xFFFFFF, opacity)

    def _length(self, length: float) -> int:
        return max(1, round(length * self._scale))

    def _snap(self, rect: Rect) -> Pixels:
        left, top = map(round, self.to_pixel((rect.x, rect.y)))
        right, bottom = map(round, self.to_pixel((rect.right, rect.bottom)))
        # Thin bars are rounded by their thickness, or equal ones would come out unequal.
        width = right - left if rect.w > _THIN else self._length(rect.w)
        height = bottom - top if rect.h > _THIN else self._length(rect.h)
        return left, top, width, height

    def _centred(self, rect: Rect, width: int, height: int) -> Pixels:
        x, y = self.to_pixel(rect.centre)
        return round(x - width / 2), round(y - height / 2), width, height

    def _copy(
        self,
        texture: Texture,
        place: Pixels,
        colour: int,
        opacity: float = 1,
        part: Pixels | None = None,
    ) -> None:
        sdl2.SDL_SetTextureColorMod(texture.handle, *channels(colour))
        sdl2.SDL_SetTextureAlphaMod(texture.handle, round(255 * opacity))
        source = sdl2.SDL_Rect(*part) if part else None
        sdl2.SDL_RenderCopy(self.renderer, texture.handle, source, sdl2.SDL_Rect(*place))
