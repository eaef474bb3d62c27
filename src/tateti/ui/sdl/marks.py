"""What a frame is made of, in pixels. Marks are values, so that two frames can be compared."""

from typing import Any, NamedTuple

from tateti.ui.sdl.library import sdl2
from tateti.ui.sdl.textures import Texture
from tateti.ui.toolkit.theme import channels

Pixels = tuple[int, int, int, int]  # left, top, width and height
OPAQUE = 255


class Stamp(NamedTuple):
    """A texture, or a part of one, with its white in `colour`."""

    place: Pixels
    texture: Texture
    colour: int
    alpha: int
    part: Pixels | None = None

    def draw(self, renderer: Any) -> None:
        handle = _tinted(self.texture, self.colour, self.alpha)
        source = sdl2.SDL_Rect(*self.part) if self.part else None
        sdl2.SDL_RenderCopy(renderer, handle, source, sdl2.SDL_Rect(*self.place))


class Box(NamedTuple):
    """The quarters of a disc in the corners, and plain rectangles between them."""

    place: Pixels
    disc: Texture | None
    edge: int  # 0 fills it
    colour: int
    alpha: int

    def draw(self, renderer: Any) -> None:
        diameter = self.disc.width if self.disc else 0
        if self.disc and self.place[2:] == (diameter, diameter):
            Stamp(self.place, self.disc, self.colour, self.alpha).draw(renderer)
            return
        if self.disc:
            self._draw_corners(renderer, self.disc, diameter // 2)
        self._draw_between(renderer, diameter // 2)

    def _draw_corners(self, renderer: Any, disc: Texture, r: int) -> None:
        (x, y, w, h), handle = self.place, _tinted(disc, self.colour, self.alpha)
        for right, low in ((0, 0), (0, 1), (1, 0), (1, 1)):
            quarter = sdl2.SDL_Rect(right * r, low * r, r, r)
            corner = sdl2.SDL_Rect(x + right * (w - r), y + low * (h - r), r, r)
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
