"""Puts each frame in the window, and draws only the part that differs from the frame before.

A frame is a list of marks, each a `Stamp` or a `Box`, measured in pixels. Marks are plain values,
so two frames can be compared.
"""

from collections.abc import Callable, Hashable
from ctypes import byref, c_int
from functools import reduce
from typing import Any, NamedTuple

from tateti.ui.sdl.library import checked, sdl2
from tateti.ui.toolkit.theme import channels


class Texture:
    """An SDL texture and its size.

    It is equal only to itself, because SDL may give a new texture the address of a freed one.
    """

    def __init__(self, handle: Any, width: int, height: int) -> None:
        self.handle, self.width, self.height = handle, width, height


class Textures:
    """A cache that keeps the textures of the last frame and no others, so they cannot pile up."""

    def __init__(self, renderer: Any) -> None:
        self._renderer = renderer
        self._last_frame: dict[Hashable, Texture] = {}
        self._this_frame: dict[Hashable, Texture] = {}

    def __len__(self) -> int:
        return len(self._last_frame) + len(self._this_frame)

    def load_texture(self, make_surface: Callable[..., Any], *arguments: Hashable) -> Texture:
        """Return the texture of `make_surface(*arguments)`, which is called only if it is new."""
        key = (make_surface, arguments)
        if key not in self._this_frame:
            kept = self._last_frame.pop(key, None)
            self._this_frame[key] = kept or self._upload(make_surface(*arguments))
        return self._this_frame[key]

    def _upload(self, surface: Any) -> Texture:
        try:
            handle = checked(sdl2.SDL_CreateTextureFromSurface(self._renderer, surface))
            sdl2.SDL_SetTextureBlendMode(handle, sdl2.SDL_BLENDMODE_BLEND)
            return Texture(handle, surface.contents.w, surface.contents.h)
        finally:
            sdl2.SDL_FreeSurface(surface)

    def end_frame(self) -> None:
        """Destroy the textures that the frame just drawn did not use."""
        for texture in self._last_frame.values():
            sdl2.SDL_DestroyTexture(texture.handle)
        self._last_frame, self._this_frame = self._this_frame, {}


Pixels = tuple[int, int, int, int]  # left, top, width and height
OPAQUE = 255


class Stamp(NamedTuple):
    """A texture, drawn with its white in `colour`."""

    place: Pixels
    texture: Texture
    colour: int
    alpha: int

    def draw(self, renderer: Any) -> None:
        handle = _tinted(self.texture, self.colour, self.alpha)
        sdl2.SDL_RenderCopy(renderer, handle, None, sdl2.SDL_Rect(*self.place))


class Box(NamedTuple):
    """A rounded rectangle, drawn as a quarter of a disc in each corner and rectangles between."""

    place: Pixels
    disc: Texture | None
    edge: int  # 0 fills it
    colour: int
    alpha: int

    def draw(self, renderer: Any) -> None:
        radius = self.disc.width // 2 if self.disc else 0
        if self.disc:
            self._draw_corners(renderer, self.disc, radius)
        self._draw_between(renderer, radius)

    def _draw_corners(self, renderer: Any, disc: Texture, r: int) -> None:
        (x, y, w, h), handle = self.place, _tinted(disc, self.colour, self.alpha)
        for column, row in ((0, 0), (0, 1), (1, 0), (1, 1)):
            quarter = sdl2.SDL_Rect(column * r, row * r, r, r)
            corner = sdl2.SDL_Rect(x + column * (w - r), y + row * (h - r), r, r)
            sdl2.SDL_RenderCopy(renderer, handle, quarter, corner)

    def _draw_between(self, renderer: Any, r: int) -> None:
        (x, y, w, h), edge = self.place, self.edge
        if edge:
            parts = [(x + r, top, w - 2 * r, edge) for top in (y, y + h - edge)]
            parts += [(left, y + r, edge, h - 2 * r) for left in (x, x + w - edge)]
        else:
            parts = [(x + r, top, w - 2 * r, r) for top in (y, y + h - r)]
            parts.append((x, y + r, w, h - 2 * r))
        # In software, blending is many times slower than filling, even with an opaque colour.
        blending = sdl2.SDL_BLENDMODE_NONE if self.alpha == OPAQUE else sdl2.SDL_BLENDMODE_BLEND
        sdl2.SDL_SetRenderDrawBlendMode(renderer, blending)
        sdl2.SDL_SetRenderDrawColor(renderer, *channels(self.colour), self.alpha)
        for part in parts:
            if part[2] > 0 and part[3] > 0:  # some renderers draw an empty rectangle as a line
                sdl2.SDL_RenderFillRect(renderer, sdl2.SDL_Rect(*part))


Mark = Stamp | Box


def _tinted(texture: Texture, colour: int, alpha: int) -> Any:
    sdl2.SDL_SetTextureColorMod(texture.handle, *channels(colour))
    sdl2.SDL_SetTextureAlphaMod(texture.handle, alpha)
    return texture.handle


_MOST_PATCHES = 6  # if more rectangles than this have changed, one around them all is drawn


class Frames:
    """Shows frames in one window, and remembers the last to compare the next with it."""

    def __init__(self, window: Any, renderer: Any) -> None:
        self._window = window
        self._renderer = renderer
        self._shown: list[Mark] = []
        info = sdl2.SDL_RendererInfo()
        checked(sdl2.SDL_GetRendererInfo(renderer, info))
        # A graphics card does not keep the last frame, but is quick enough to draw it all.
        self._keeps_pixels = bool(info.flags & sdl2.SDL_RENDERER_SOFTWARE)

    @property
    def size(self) -> tuple[int, int]:
        """The window's width and height, in pixels."""
        width, height = c_int(), c_int()
        checked(sdl2.SDL_GetRendererOutputSize(self._renderer, byref(width), byref(height)))
        return max(1, width.value), max(1, height.value)

    def forget(self) -> None:
        """Have the next frame drawn whole, because the window's pixels have been lost."""
        self._shown = []

    def show(self, marks: list[Mark]) -> None:
        """Show the frame that is made of these marks, the first at the bottom."""
        before, self._shown = self._shown, marks
        if marks == before:
            return
        whole = (0, 0, *self.size)
        if self._keeps_pixels and before:
            self._patch(marks, changed_places(before, marks, whole))
        else:
            if not self._keeps_pixels:  # or on Wayland the first mark may be cut to the old size
                sdl2.SDL_RenderClear(self._renderer)
            for mark in marks:
                mark.draw(self._renderer)
            sdl2.SDL_RenderPresent(self._renderer)

    def _patch(self, marks: list[Mark], places: list[Pixels]) -> None:
        """Draw again only the marks that touch these places, and only inside them."""
        rects = (sdl2.SDL_Rect * len(places))(*(sdl2.SDL_Rect(*place) for place in places))
        for place, rect in zip(places, rects, strict=True):
            sdl2.SDL_RenderSetClipRect(self._renderer, rect)
            for mark in marks:
                if _overlap(mark.place, place):
                    mark.draw(self._renderer)
        sdl2.SDL_RenderSetClipRect(self._renderer, None)
        sdl2.SDL_RenderFlush(self._renderer)
        sdl2.SDL_UpdateWindowSurfaceRects(self._window, rects, len(places))


def changed_places(before: list[Mark], after: list[Mark], whole: Pixels) -> list[Pixels]:
    """Return rectangles within `whole` that hold every pixel in which two frames may differ."""
    kept = set(before) & set(after)
    if [mark for mark in before if mark in kept] != [mark for mark in after if mark in kept]:
        return [whole]  # the same marks, lying on each other in another order
    places: list[Pixels] = []
    changed = [mark.place for mark in (*before, *after) if mark not in kept]
    for place in dict.fromkeys(changed):  # each once, in order
        if _overlap(place, whole):  # join it with the rectangles that it touches
            touched = [other for other in places if _overlap(place, other)]
            places = [other for other in places if other not in touched]
            places.append(reduce(_union, touched, _intersection(place, whole)))
    return [reduce(_union, places)] if len(places) > _MOST_PATCHES else places


def _overlap(a: Pixels, b: Pixels) -> bool:
    (ax, ay, aw, ah), (bx, by, bw, bh) = a, b
    return ax < bx + bw and bx < ax + aw and ay < by + bh and by < ay + ah


def _union(a: Pixels, b: Pixels) -> Pixels:
    """Return the smallest rectangle that holds both."""
    (ax, ay, aw, ah), (bx, by, bw, bh) = a, b
    left, top = min(ax, bx), min(ay, by)
    return left, top, max(ax + aw, bx + bw) - left, max(ay + ah, by + bh) - top


def _intersection(a: Pixels, b: Pixels) -> Pixels:
    (ax, ay, aw, ah), (bx, by, bw, bh) = a, b
    left, top = max(ax, bx), max(ay, by)
    return left, top, min(ax + aw, bx + bw) - left, min(ay + ah, by + bh) - top
