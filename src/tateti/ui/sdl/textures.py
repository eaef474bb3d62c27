"""Keeps the textures that the last frame used and no others, so they cannot pile up."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from tateti.ui.sdl.library import checked, sdl2


class Texture(NamedTuple):
    handle: Any
    width: int
    height: int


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
        for texture in self._last_frame.values():
            sdl2.SDL_DestroyTexture(texture.handle)
        self._last_frame, self._this_frame = self._this_frame, {}
