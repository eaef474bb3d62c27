"""Turns SDL's events into plain ones."""

import math
import os
import sys
from collections.abc import Iterator
from ctypes import c_void_p, string_at
from enum import Enum, auto
from typing import Any

from tateti.ui.sdl.library import sdl2
from tateti.ui.sdl.window import Window
from tateti.ui.toolkit.events import NOWHERE, Dropped, Event, Key, Pointer, Typed


class Signal(Enum):
    QUIT = auto()
    WAKE = auto()  # another thread has news
    REDRAW = auto()


_KEYPAD = {
    sdl2.SDL_SCANCODE_KP_1 + at: digit for at, digit in enumerate("789456123")
}  # as the board
_TOP_ROW = {sdl2.SDL_SCANCODE_1 + at: digit for at, digit in enumerate("123456789")}
_BY_MEANING = {
    sdl2.SDLK_RETURN: "enter",
    sdl2.SDLK_KP_ENTER: "enter",
    sdl2.SDLK_ESCAPE: "esc",
    **{
        getattr(sdl2, f"SDLK_{name.upper()}"): name
        for name in (
            "space",
            "tab",
            "left",
            "right",
            "up",
            "down",
            "home",
            "end",
            "f1",
            "f10",
            "f11",
            "backspace",
            "delete",
        )
    },
}
_REPEATING = (
    "backspace",
    "left",
    "right",
    "up",
    "down",
    "tab",
    "shift+tab",
    "u",
    "r",
    "ctrl+z",
    "ctrl+y",
)
_CONTROL = sdl2.KMOD_GUI if sys.platform == "darwin" else sdl2.KMOD_CTRL
_OTHER_MODIFIERS = (sdl2.KMOD_ALT | sdl2.KMOD_GUI | sdl2.KMOD_CTRL) & ~_CONTROL
_REDRAWING = (
    sdl2.SDL_WINDOWEVENT_EXPOSED,
    sdl2.SDL_WINDOWEVENT_SIZE_CHANGED,
    sdl2.SDL_WINDOWEVENT_DISPLAY_CHANGED,
    sdl2.SDL_WINDOWEVENT_MAXIMIZED,
    sdl2.SDL_WINDOWEVENT_RESTORED,
)


def read_events(window: Window, timeout: float) -> Iterator[Event | Signal]:
    """Sleep until something happens or `timeout` seconds pass, then give all that is queued."""
    raw = sdl2.SDL_Event()
    waiting = sdl2.SDL_WaitEventTimeout(raw, math.ceil(timeout * 1000))
    while waiting:
        if event := _translate(raw, window):
            yield event
        waiting = sdl2.SDL_PollEvent(raw)


def _translate(raw: Any, window: Window) -> Event | Signal | None:
    match raw.type:
        case sdl2.SDL_QUIT:
            return Signal.QUIT
        case sdl2.SDL_MOUSEMOTION:
            return Pointer("move", window.to_page(raw.motion.x, raw.motion.y))
        case sdl2.SDL_MOUSEBUTTONDOWN if raw.button.button == sdl2.SDL_BUTTON_LEFT:
            point = window.to_page(raw.button.x, raw.button.y)
            return Pointer("press", point, repeated=raw.button.clicks > 1)
        case sdl2.SDL_MOUSEBUTTONUP if raw.button.button == sdl2.SDL_BUTTON_LEFT:
            return Pointer("release", window.to_page(raw.button.x, raw.button.y))
        case sdl2.SDL_KEYDOWN:
            name = _key_name(raw.key.keysym)
            return Key(name) if name and (not raw.key.repeat or name in _REPEATING) else None
        case sdl2.SDL_TEXTINPUT:
            return Typed(raw.text.text.decode(errors="replace"))
        case sdl2.SDL_DROPFILE:
            return Dropped(_take_dropped(raw), window.pointer_on_page())
        case sdl2.SDL_DROPTEXT:
            _take_dropped(raw)
        case sdl2.SDL_WINDOWEVENT if raw.window.event == sdl2.SDL_WINDOWEVENT_LEAVE:
            return Pointer("move", NOWHERE)
        case sdl2.SDL_USEREVENT:
            return Signal.WAKE
        case sdl2.SDL_WINDOWEVENT if raw.window.event in _REDRAWING:
            return _start_afresh(window)
        case sdl2.SDL_RENDER_TARGETS_RESET | sdl2.SDL_RENDER_DEVICE_RESET:
            window.canvas.textures.end_frame()  # an empty frame keeps none of the lost textures
            return _start_afresh(window)
    return None


def _start_afresh(window: Window) -> Signal:
    window.measure()
    window.canvas.frames.forget()
    return Signal.REDRAW


def _key_name(key: Any) -> str | None:
    if key.mod & _OTHER_MODIFIERS:  # the desktop's shortcuts, and AltGr
        return None
    name = _plain_name(key)
    if name == "tab" and key.mod & sdl2.KMOD_SHIFT:
        return "shift+tab"
    if name and key.mod & _CONTROL:
        return f"ctrl+shift+{name}" if key.mod & sdl2.KMOD_SHIFT else f"ctrl+{name}"
    return name


def _plain_name(key: Any) -> str | None:
    """By what the key types; by its place where that is no Latin letter or digit, as on AZERTY."""
    if name := _KEYPAD.get(key.scancode) or _BY_MEANING.get(key.sym):
        return name
    if sdl2.SDLK_a <= key.sym <= sdl2.SDLK_z or sdl2.SDLK_1 <= key.sym <= sdl2.SDLK_9:
        return chr(key.sym)
    if key.sym > 0x2FF and sdl2.SDL_SCANCODE_A <= key.scancode <= sdl2.SDL_SCANCODE_Z:
        return chr(sdl2.SDLK_a + key.scancode - sdl2.SDL_SCANCODE_A)  # a layout with no Latin
    return _TOP_ROW.get(key.scancode)


def _take_dropped(raw: Any) -> str:
    """The event's text is ours to free, but PySDL2 hands out a copy and hides the pointer."""
    pointer = c_void_p.from_buffer(raw.drop, sdl2.SDL_DropEvent.file.offset)
    text = os.fsdecode(string_at(pointer))
    sdl2.SDL_free(pointer)
    return text
