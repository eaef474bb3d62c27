"""The canvas on an SDL renderer. Page units become pixels here, and nowhere else."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tateti.ui.sdl import surfaces
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.frames import OPAQUE, Box, Frames, Mark, Pixels, Stamp, Texture, Textures
from tateti.ui.toolkit.geometry import Point, Rect
from tateti.ui.toolkit.layout import page_scale

_THIN = 5  # a bar up to this many page units across keeps its exact thickness


class SdlCanvas:
    """The `Canvas` that draws with SDL. Its methods collect marks, and `frame` shows them."""

    def __init__(self, window: Any, renderer: Any, fonts: Fonts) -> None:
        self.renderer = renderer
        self.textures = Textures(renderer)
        self.frames = Frames(window, renderer)
        self._fonts = fonts
        self._marks: list[Mark] = []

    def fit_page(self, density: float) -> None:
        """Set the scale for the window's present size. `density` is the pixels in a point."""
        width, height = self.size = self.frames.size
        self._scale = density * page_scale(width / density, height / density)

    def to_page(self, pixel: Point) -> Point:
        return pixel[0] / self._scale, pixel[1] / self._scale

    def to_pixel(self, point: Point) -> Point:
        return point[0] * self._scale, point[1] * self._scale

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Collect what is drawn inside the `with` block, and then show it as one frame."""
        self._marks = []
        yield
        self.frames.show(self._marks)
        self.textures.end_frame()

    def clear(self, colour: int) -> None:
        self._marks.append(Box((0, 0, *self.size), None, 0, colour, OPAQUE))

    def box(
        self, rect: Rect, radius: float, colour: int, stroke: float = 0, opacity: float = 1
    ) -> None:
        place = _, _, w, h = self._snap(rect)
        r = min(round(radius * self._scale), w // 2, h // 2)
        edge = self._length(stroke) if stroke else 0
        disc = self.textures.load_texture(surfaces.disc, r, min(edge, r)) if r > 0 else None
        self._marks.append(Box(place, disc, edge, colour, _alpha(opacity)))

    def dashes(self, rect: Rect, radius: float, colour: int, stroke: float) -> None:
        x, y, w, h = self._snap(rect)
        sizes = self._length(radius), self._length(stroke)
        self._stamp(self.textures.load_texture(surfaces.dashes, w, h, *sizes), (x, y), colour)

    def line(self, points: Sequence[Point], width: float, colour: int, opacity: float = 1) -> None:
        stroke = width * self._scale
        xs, ys = zip(*map(self.to_pixel, points), strict=True)
        margin = stroke / 2 + 1
        x, y = math.floor(min(xs) - margin), math.floor(min(ys) - margin)
        w, h = math.ceil(max(xs) + margin) - x, math.ceil(max(ys) + margin) - y
        inside = tuple((round(px - x, 2), round(py - y, 2)) for px, py in zip(xs, ys, strict=True))
        texture = self.textures.load_texture(surfaces.polyline, inside, round(stroke, 2), w, h)
        self._stamp(texture, (x, y), colour, opacity)

    def text(self, text: str, at: Point, size: float, bold: bool, colour: int) -> None:
        if text.strip():
            texture = self.textures.load_texture(self._fonts.render, text, self._length(size), bold)
            x, y = self.to_pixel(at)
            self._stamp(texture, (x, y - texture.height / 2), colour)

    def text_width(self, text: str, size: float, bold: bool) -> float:
        return self._fonts.width(text, self._length(size), bold) / self._scale

    def image(self, name: str, rect: Rect, colour: int, opacity: float = 1) -> None:
        texture = self.textures.load_texture(surfaces.asset, name, self._length(rect.w))
        x, y = self.to_pixel(rect.centre)
        self._stamp(texture, (x - texture.width / 2, y - texture.height / 2), colour, opacity)

    def character(self, character: str, rect: Rect, colour: int, opacity: float) -> None:
        pixels, (middle_x, middle_y) = self._fonts.fit(character, self._length(rect.w))
        texture = self.textures.load_texture(self._fonts.render, character, pixels, True)
        x, y = self.to_pixel(rect.centre)
        self._stamp(texture, (x - middle_x, y - middle_y), colour, opacity)

    def picture(self, png: bytes, rect: Rect, opacity: float) -> None:
        x, y, w, h = self._snap(rect)
        texture = self.textures.load_texture(surfaces.picture, png, w, h)
        self._stamp(texture, (x, y), 0xFFFFFF, opacity)

    def _length(self, length: float) -> int:
        """Return a length in whole pixels, and never less than one."""
        return max(1, round(length * self._scale))

    def _snap(self, rect: Rect) -> Pixels:
        """Return a rectangle in whole pixels."""
        x, y, w, h = rect
        scale = self._scale
        left, top = round(x * scale), round(y * scale)
        # Thin bars are rounded by their thickness, or equal ones would come out unequal.
        width = round((x + w) * scale) - left if w > _THIN else self._length(w)
        height = round((y + h) * scale) - top if h > _THIN else self._length(h)
        return left, top, width, height

    def _stamp(self, texture: Texture, corner: Point, colour: int, opacity: float = 1) -> None:
        """Add a texture to the frame at its own size. `corner` is its top left, in pixels."""
        place = round(corner[0]), round(corner[1]), texture.width, texture.height
        self._marks.append(Stamp(place, texture, colour, _alpha(opacity)))


def _alpha(opacity: float) -> int:
    return round(OPAQUE * min(1, max(0, opacity)))
