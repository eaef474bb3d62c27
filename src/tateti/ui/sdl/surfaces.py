"""Makes SDL surfaces at an exact pixel size. Shapes go through SVG, which smooths their edges."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from tateti.text.resources import AssetError, read_asset
from tateti.ui.sdl.library import checked, sdl2, sdlimage
from tateti.ui.toolkit.geometry import Point

_read_once = cache(read_asset)


def asset(name: str, side: int) -> Any:
    """Return the asset `NAME.svg` as a square of `side` pixels. Raises AssetError."""
    surface = _svg(_read_once(f"{name}.svg"), side, side)
    if not surface:
        raise AssetError(f"assets/{name}.svg")
    return surface


def disc(radius: int, stroke: int) -> Any:
    """Return a white disc, or a ring if `stroke` is not 0."""
    paint = f'fill="none" stroke="#fff" stroke-width="{stroke}"' if stroke else 'fill="#fff"'
    circle = f'<circle cx="{radius}" cy="{radius}" r="{radius - stroke / 2}" {paint}/>'
    return _shape(circle, 2 * radius, 2 * radius)


def dashes(width: int, height: int, radius: int, stroke: int) -> Any:
    """Return a dashed white frame: four whole corners, with dashes between them.

    The dashes are placed here because SDL draws stray lines for SVG's `stroke-dasharray`.
    """
    near = stroke / 2
    right, low = width - near, height - near
    r = max(near, min(radius, width / 2, height / 2) - near)
    path = [
        f"M{x},{y + r * down}Q{x},{y} {x + r * across},{y}"
        for x, across in ((near, 1), (right, -1))
        for y, down in ((near, 1), (low, -1))
    ]
    path += [f"M{a},{y}H{b}" for a, b in _spans(near + r, right - r, stroke) for y in (near, low)]
    path += [f"M{x},{a}V{b}" for a, b in _spans(near + r, low - r, stroke) for x in (near, right)]
    paint = f'fill="none" stroke="#fff" stroke-width="{stroke}"'
    return _shape(f'<path d="{"".join(path)}" {paint}/>', width, height)


def _spans(start: float, end: float, stroke: int) -> list[tuple[int, int]]:
    """Return where each dash of one side starts and ends.

    A dash is about three strokes long, with a gap of two before, between and after the dashes.
    """
    count = round((end - start - 2 * stroke) / (5 * stroke))
    unit = (end - start) / (5 * max(count, 0) + 2)
    return [
        (round(start + (5 * n + 2) * unit), round(start + (5 * n + 5) * unit)) for n in range(count)
    ]


def polyline(points: Sequence[Point], stroke: float, width: int, height: int) -> Any:
    """Return a white line through the points, with round ends and corners."""
    path = " ".join(f"{x},{y}" for x, y in points)
    paint = f'stroke="#fff" stroke-width="{stroke}" stroke-linecap="round" stroke-linejoin="round"'
    return _shape(f'<polyline points="{path}" fill="none" {paint}/>', width, height)


def picture(png: bytes, width: int, height: int) -> Any:
    """Return a PNG picture, scaled to this size."""
    loaded = checked(sdlimage.IMG_Load_RW(sdl2.SDL_RWFromConstMem(png, len(png)), True))
    surface = sdl2.SDL_ConvertSurfaceFormat(loaded, sdl2.SDL_PIXELFORMAT_ARGB8888, 0)
    sdl2.SDL_FreeSurface(loaded)
    # Shrinking by more than half at once would skip pixels, and look grainy.
    while (checked(surface).contents.w, surface.contents.h) != (width, height):
        size = max(width, surface.contents.w // 2), max(height, surface.contents.h // 2)
        scaled = sdl2.SDL_CreateRGBSurfaceWithFormat(0, *size, 32, sdl2.SDL_PIXELFORMAT_ARGB8888)
        checked(sdl2.SDL_SoftStretchLinear(surface, None, checked(scaled), None))
        sdl2.SDL_FreeSurface(surface)
        surface = scaled
    return surface


def _shape(element: str, width: int, height: int) -> Any:
    return checked(_svg(f'<svg width="{width}" height="{height}">{element}</svg>', width, height))


def _svg(text: str, width: int, height: int) -> Any:
    data = text.encode()
    stream = sdl2.SDL_RWFromConstMem(data, len(data))
    if not stream:
        return None
    try:
        return sdlimage.IMG_LoadSizedSVG_RW(stream, width, height)
    finally:
        sdl2.SDL_RWclose(stream)
