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
        handle = self.texture.handle
        sdl2.SDL_SetTextureColorMod(handle, *channels(self.colour))
        sdl2.SDL_SetTextureAlphaMod(handle, self.alpha)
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
        x, y, w, h = self.place
        r, edge = self.disc.width // 2 if self.disc else 0, self.edge
        if self.disc:
            for right, low in ((0, 0), (0, 1), (1, 0), (1, 1)):
                corner = (x + right * (w - r), y + low * (h - r), r, r)
                quarter = (right * r, low * r, r, r)
                Stamp(corner, self.disc, self.colour, self.alpha, quarter).draw(renderer)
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
