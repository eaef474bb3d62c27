"""Turns SDL's events into the plain ones of `toolkit/events.py`."""

import math
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from ctypes import c_void_p, string_at
from enum import Enum, auto
from typing import Any

from tateti.ui.sdl.library import sdl2
from tateti.ui.sdl.window import Window
from tateti.ui.toolkit.events import NOWHERE, Dropped, Event, Key, Pointer, Scrolled, Typed


class Signal(Enum):
    """An event for the main loop itself, which no screen sees."""

    QUIT = auto()
    WAKE = auto()  # another thread has news
    REDRAW = auto()  # the window has changed its size, or lost its pixels


# The keypad has 7, 8 and 9 on top. Each of its keys picks the cell in the same place on the board.
_KEYPAD = {sdl2.SDL_SCANCODE_KP_1 + at: digit for at, digit in enumerate("789456123")}
_TOP_ROW = {sdl2.SDL_SCANCODE_1 + at: digit for at, digit in enumerate("123456789")}
_ARROWS_AND_PAGES = {"left", "right", "up", "down", "pageup", "pagedown"}
_EDITING = {"home", "end", "space", "tab", "backspace", "delete"}
# The other keys that the game uses. It calls most by SDL's name for them, in lower case.
_NAMED_KEYS = {name: name for name in (*_ARROWS_AND_PAGES, *_EDITING, "f1", "f10", "f11")}
_NAMED_KEYS |= {"return": "enter", "keypad enter": "enter", "escape": "esc"}
_LAST_LATIN = 0x2FF  # in Unicode
# These keys act again and again while they are held down.
_REPEATING = {*_ARROWS_AND_PAGES, "backspace", "tab", "shift+tab", "u", "r", "ctrl+z", "ctrl+y"}
_CONTROL = sdl2.KMOD_GUI if sys.platform == "darwin" else sdl2.KMOD_CTRL
_OTHER_MODIFIERS = (sdl2.KMOD_ALT | sdl2.KMOD_GUI | sdl2.KMOD_CTRL) & ~_CONTROL
# While a window is being resized, Windows does not let SDL's wait for an event return.
RESIZING_BLOCKS = sys.platform == "win32"
_RESIZING = (sdl2.SDL_WINDOWEVENT_EXPOSED, sdl2.SDL_WINDOWEVENT_SIZE_CHANGED)
_REDRAWING = (
    *_RESIZING,
    sdl2.SDL_WINDOWEVENT_DISPLAY_CHANGED,
    sdl2.SDL_WINDOWEVENT_MAXIMIZED,
    sdl2.SDL_WINDOWEVENT_RESTORED,
)


def read_events(
    window: Window, timeout: float, redraw: Callable[[], object] = lambda: None
) -> Iterator[Event | Signal]:
    """Sleep until something happens or `timeout` seconds pass, then yield every waiting event.

    Where resizing the window holds up the events, `redraw` is called for each new size meanwhile.
    """
    raw, milliseconds = sdl2.SDL_Event(), math.ceil(timeout * 1000)
    while True:
        with _redrawing_on_resize(window, redraw) if RESIZING_BLOCKS else nullcontext():
            has_event = sdl2.SDL_WaitEventTimeout(raw, milliseconds)
        if not has_event:
            return
        if event := _translate(raw, window):
            yield event
        milliseconds = 0  # after the first, take only those that are already waiting


@contextmanager
def _redrawing_on_resize(window: Window, redraw: Callable[[], object]) -> Iterator[None]:
    """Call `redraw` from an event watch: a function that SDL calls as each event arises."""
    errors: list[BaseException] = []

    def watch(_: object, pointer: Any) -> int:
        raw = pointer.contents
        if raw.type == sdl2.SDL_WINDOWEVENT and raw.window.event in _RESIZING and not errors:
            try:
                _redraw_all(window)
                redraw()
            except BaseException as error:  # it cannot pass through SDL, so it is raised below
                errors.append(error)
        return 0

    callback = sdl2.SDL_EventFilter(watch)
    sdl2.SDL_AddEventWatch(callback, None)
    try:
        yield
    finally:
        sdl2.SDL_DelEventWatch(callback, None)
    if errors:
        raise errors[0]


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
        case sdl2.SDL_MOUSEWHEEL if raw.wheel.y:
            return Scrolled(-raw.wheel.y)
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
            return _redraw_all(window)
        case sdl2.SDL_RENDER_TARGETS_RESET | sdl2.SDL_RENDER_DEVICE_RESET:
            window.canvas.textures.end_frame()  # an empty frame keeps none of the lost textures
            return _redraw_all(window)
    return None


def _redraw_all(window: Window) -> Signal:
    window.measure()
    window.canvas.frames.forget()
    return Signal.REDRAW


def _key_name(key: Any) -> str | None:
    """Return a key's name with its modifiers, such as "ctrl+z", or None if it is not ours."""
    if key.mod & _OTHER_MODIFIERS:  # the desktop's shortcuts, and AltGr
        return None
    name = _plain_name(key)
    if name == "tab" and key.mod & sdl2.KMOD_SHIFT:
        return "shift+tab"
    if name and key.mod & _CONTROL:
        return f"ctrl+shift+{name}" if key.mod & sdl2.KMOD_SHIFT else f"ctrl+{name}"
    return name


def _plain_name(key: Any) -> str | None:
    """Return a key's name without modifiers.

    A key is named by what it types. If that is no Latin letter or digit, as in the top row of a
    French keyboard, it is named by its place.
    """
    sdl_name = sdl2.SDL_GetKeyName(key.sym).decode(errors="replace").lower()
    if name := _KEYPAD.get(key.scancode) or _NAMED_KEYS.get(sdl_name):
        return name
    if sdl2.SDLK_a <= key.sym <= sdl2.SDLK_z or sdl2.SDLK_1 <= key.sym <= sdl2.SDLK_9:
        return chr(key.sym)
    if key.sym > _LAST_LATIN and sdl2.SDL_SCANCODE_A <= key.scancode <= sdl2.SDL_SCANCODE_Z:
        return chr(sdl2.SDLK_a + key.scancode - sdl2.SDL_SCANCODE_A)  # a layout with no Latin
    return _TOP_ROW.get(key.scancode)


def _take_dropped(raw: Any) -> str:
    """Return a drop event's text, and free it.

    SDL leaves the freeing to us, but PySDL2 gives only a copy, so we read the pointer ourselves.
    """
    pointer = c_void_p.from_buffer(raw.drop, sdl2.SDL_DropEvent.file.offset)
    text = os.fsdecode(string_at(pointer))
    sdl2.SDL_free(pointer)
    return text
