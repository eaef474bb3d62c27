"""Keeps the textures that the last frame used and no others, so they cannot pile up."""

from collections.abc import Callable, Hashable
from typing import Any

from tateti.ui.sdl.library import checked, sdl2


class Texture:
    """Equal only to itself, since SDL may give a new texture the address of a freed one."""

    def __init__(self, handle: Any, width: int, height: int) -> None:
        self.handle, self.width, self.height = handle, width, height


class Textures:
    def __init__(self, renderer: Any) -> None:
        self._renderer = renderer
        self._last_frame: dict[Hashable, Texture] = {}
        self._this_frame: dict[Hashable, Texture] = {}

    def __len__(self) -> int:
        return len(self._last_frame) + len(self._this_frame)

    def load_texture(self, make_surface: Callable[..., Any], *arguments: Hashable) -> Texture:
        """The texture of `make_surface(*arguments)`."""
        key = (make_surface, arguments)
        if not (texture := self._this_frame.get(key)):
            kept = self._last_frame.pop(key, None)
            texture = self._this_frame[key] = kept or self._upload(make_surface(*arguments))
        return texture

    def _upload(self, surface: Any) -> Texture:
        try:
            handle = checked(sdl2.SDL_CreateTextureFromSurface(self._renderer, surface))
            sdl2.SDL_SetTextureBlendMode(handle, sdl2.SDL_BLENDMODE_BLEND)
            return Texture(handle, surface.contents.w, surface.contents.h)
        finally:
            sdl2.SDL_FreeSurface(surface)

    def end_frame(self) -> None:
        for texture in self._last_frame.values():
            sdl2.SDL_DestroyTexture(texture.handle)
        self._last_frame, self._this_frame = self._this_frame, {}
