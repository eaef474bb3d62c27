"""Puts events in SDL's own queue, as a desktop would."""

import ctypes
import sys

from tateti.ui.sdl.library import sdl2

COMMAND = sdl2.KMOD_LGUI if sys.platform == "darwin" else sdl2.KMOD_LCTRL


def push(kind, part=None, **fields):
    event = sdl2.SDL_Event()
    event.type = kind
    for name, value in fields.items():
        setattr(getattr(event, part), name, value)
    assert sdl2.SDL_PushEvent(event) == 1


def key(name, mod=0, repeat=0, sym=None):
    scancode = sdl2.SDL_GetScancodeFromName(name.encode())
    assert scancode, name
    keysym = sdl2.SDL_Keysym(scancode, sym or sdl2.SDL_GetKeyFromScancode(scancode), mod)
    push(sdl2.SDL_KEYDOWN, "key", keysym=keysym, repeat=repeat)


def move(x, y):
    push(sdl2.SDL_MOUSEMOTION, "motion", x=x, y=y)


def mouse_button(down, x, y, button=sdl2.SDL_BUTTON_LEFT):
    kind = sdl2.SDL_MOUSEBUTTONDOWN if down else sdl2.SDL_MOUSEBUTTONUP
    push(kind, "button", x=x, y=y, button=button, clicks=1)


def click(x, y, button=sdl2.SDL_BUTTON_LEFT):
    for down in (True, False):
        mouse_button(down, x, y, button)


def text(typed):
    push(sdl2.SDL_TEXTINPUT, "text", text=typed.encode())


def drop(path):
    name = str(path).encode() + b"\0"
    owned = sdl2.SDL_malloc(len(name))  # the receiver frees it
    ctypes.memmove(owned, name, len(name))
    push(sdl2.SDL_DROPFILE, "drop", file=owned)


def pixels(window):
    """The frame last drawn, as RGB bytes."""
    width, height = window.canvas.size
    data = ctypes.create_string_buffer(3 * width * height)
    renderer, layout = window.canvas.renderer, sdl2.SDL_PIXELFORMAT_RGB24
    assert sdl2.SDL_RenderReadPixels(renderer, None, layout, data, 3 * width) == 0
    return data.raw
