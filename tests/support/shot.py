"""Draws a driver's screen with real SDL, for a test or a person to look at."""

from contextlib import contextmanager

from PIL import Image

from support import sdl_events
from tateti.ui.sdl.display import video
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.library import sdl2
from tateti.ui.sdl.window import Window


@contextmanager
def camera():
    """Give a function that takes a driver and returns a picture of its screen.

    With SDL_VIDEODRIVER=dummy, it needs no display.
    """
    with video(), Fonts() as fonts, Window(fonts) as window:
        yield lambda driver: picture_of(driver, window)


def picture_of(driver, window):
    sdl2.SDL_SetWindowSize(window.handle, *driver.desktop.size)
    window.measure()
    with window.canvas.frame():
        driver.app.draw(window.canvas)
    return Image.frombytes("RGB", window.canvas.size, sdl_events.pixels(window))
