"""SDL's libraries for text and pictures. They are apart so that they can load while SDL starts."""

from tateti.ui.sdl.library import loading

__all__ = ["sdlimage", "sdlttf"]

with loading():
    from sdl2 import sdlimage, sdlttf
