"""Puts frames in the window, drawing only the part that differs from the frame before."""

from ctypes import byref, c_int
from functools import reduce
from typing import Any

from tateti.ui.sdl.library import checked, sdl2
from tateti.ui.sdl.marks import Mark, Pixels

_MOST_PATCHES = 6  # more are drawn as one


class Frames:
    def __init__(self, window: Any, renderer: Any) -> None:
        self._window = window
        self._renderer = renderer
        self._shown: list[Mark] = []
        about = sdl2.SDL_RendererInfo()
        checked(sdl2.SDL_GetRendererInfo(renderer, about))
        # A graphics card does not keep the last frame, and needs no sparing.
        self._keeps_pixels = bool(about.flags & sdl2.SDL_RENDERER_SOFTWARE)

    @property
    def size(self) -> tuple[int, int]:
        width, height = c_int(), c_int()
        checked(sdl2.SDL_GetRendererOutputSize(self._renderer, byref(width), byref(height)))
        return max(1, width.value), max(1, height.value)

    def forget(self) -> None:
        """The window's pixels are lost, so the next frame is drawn whole."""
        self._shown = []

    def show(self, marks: list[Mark]) -> None:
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
    """Rectangles within `whole` that hold every pixel in which the two frames may differ."""
    kept = set(before) & set(after)
    if [mark for mark in before if mark in kept] != [mark for mark in after if mark in kept]:
        return [whole]  # the same marks, lying on each other in another order
    places: list[Pixels] = []
    for place in dict.fromkeys(mark.place for mark in (*before, *after) if mark not in kept):
        if _overlap(place, whole):
            touched = [other for other in places if _overlap(place, other)]
            places = [other for other in places if other not in touched]
            places.append(reduce(_union, touched, _within(place, whole)))
    return [reduce(_union, places)] if len(places) > _MOST_PATCHES else places


def _overlap(a: Pixels, b: Pixels) -> bool:
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


def _union(a: Pixels, b: Pixels) -> Pixels:
    left, top = min(a[0], b[0]), min(a[1], b[1])
    return left, top, max(a[0] + a[2], b[0] + b[2]) - left, max(a[1] + a[3], b[1] + b[3]) - top


def _within(a: Pixels, b: Pixels) -> Pixels:
    left, top = max(a[0], b[0]), max(a[1], b[1])
    return left, top, min(a[0] + a[2], b[0] + b[2]) - left, min(a[1] + a[3], b[1] + b[3]) - top
