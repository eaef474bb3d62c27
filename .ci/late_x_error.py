"""A message that reaches the X server after the window has gone must not end the program."""

import ctypes

from tateti.ui.sdl.display import video
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.window import Window

NO_SUCH_WINDOW = ctypes.c_ulong(0x7FFFFF)

with video(), Fonts() as fonts, Window(fonts):
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    second_connection = ctypes.c_void_p(x11.XOpenDisplay(None))
x11.XMapWindow(second_connection, NO_SUCH_WINDOW)
x11.XCloseDisplay(second_connection)
print("A late X error did no harm")
