"""SDL's window, as a context manager: the original's `init` and `clean_up`."""

import os
from contextlib import ExitStack
from ctypes import byref, c_int
from typing import Self

from tateti.errors import FatalError
from tateti.ui.sdl import surfaces
from tateti.ui.sdl.canvas import SdlCanvas
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.library import checked, quiet_stderr, sdl2
from tateti.ui.sdl.speaker import Speaker
from tateti.ui.toolkit.events import NOWHERE
from tateti.ui.toolkit.geometry import Point
from tateti.ui.toolkit.layout import FIRST_SIZE, SMALLEST_SIZE

_HINTS = {
    b"SDL_APP_NAME": b"Tateti",
    b"SDL_VIDEO_ALLOW_SCREENSAVER": b"1",
    b"SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": b"0",
    b"SDL_WINDOWS_DPI_SCALING": b"1",  # sizes in points and drawing in real pixels, as on macOS
    b"SDL_IME_SHOW_UI": b"1",
}
_UNSEEN_DRIVERS = (b"offscreen", b"dummy", b"evdev")


class Window:
    def __init__(self, fonts: Fonts) -> None:
        self._fonts = fonts
        self._title = "Tateti"
        self.speaker = Speaker()

    def __enter__(self) -> Self:
        with ExitStack() as clean_up, quiet_stderr():
            clean_up.callback(sdl2.SDL_Quit)
            _start_video()
            flags = (
                sdl2.SDL_WINDOW_RESIZABLE | sdl2.SDL_WINDOW_ALLOW_HIGHDPI | sdl2.SDL_WINDOW_HIDDEN
            )
            place = (sdl2.SDL_WINDOWPOS_CENTERED, sdl2.SDL_WINDOWPOS_CENTERED)
            self.handle = checked(
                sdl2.SDL_CreateWindow(self._title.encode(), *place, *FIRST_SIZE, flags)
            )
            clean_up.callback(sdl2.SDL_DestroyWindow, self.handle)
            renderer = checked(sdl2.SDL_CreateRenderer(self.handle, -1, 0))
            clean_up.callback(sdl2.SDL_DestroyRenderer, renderer)  # and with it every texture

            icon = surfaces.asset("icons/tateti", 128)
            sdl2.SDL_SetWindowIcon(self.handle, icon)
            sdl2.SDL_FreeSurface(icon)
            sdl2.SDL_SetWindowMinimumSize(self.handle, *SMALLEST_SIZE)
            sdl2.SDL_ShowWindow(self.handle)
            self.accept_text(False)
            self.canvas = SdlCanvas(renderer, self._fonts)
            self._clean_up = clean_up.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._clean_up.close()

    def to_page(self, x: int, y: int) -> Point:
        """The mouse is reported in points, and a dense display has several pixels to each."""
        width = c_int()
        sdl2.SDL_GetWindowSize(self.handle, byref(width), None)
        density = self.canvas.size[0] / max(1, width.value)
        return self.canvas.to_page(((x + 0.5) * density, (y + 0.5) * density))

    def pointer_on_page(self) -> Point:
        """Where the pointer is, even while another program's drag keeps its events from us."""
        if sdl2.SDL_GetCurrentVideoDriver() == b"wayland":
            return NOWHERE  # it would answer with the last place that we saw
        x, y, left, top = c_int(), c_int(), c_int(), c_int()
        sdl2.SDL_GetGlobalMouseState(byref(x), byref(y))
        sdl2.SDL_GetWindowPosition(self.handle, byref(left), byref(top))
        return self.to_page(x.value - left.value, y.value - top.value)

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            sdl2.SDL_SetWindowTitle(self.handle, title.encode())

    def accept_text(self, wanted: bool) -> None:
        """Left on, an input method would swallow the letter shortcuts."""
        if wanted != bool(sdl2.SDL_IsTextInputActive()):
            (sdl2.SDL_StartTextInput if wanted else sdl2.SDL_StopTextInput)()

    def can_draw(self, character: str) -> bool:
        return self._fonts.has(character)

    def play_sound(self, name: str) -> None:
        self.speaker.play(name)

    def copy(self, text: str) -> None:
        sdl2.SDL_SetClipboardText(text.encode())

    def paste(self) -> str:
        return bytes(sdl2.SDL_GetClipboardText() or b"").decode(errors="replace")

    @property
    def page_size(self) -> Point:
        self.canvas._fit_page()
        return self.canvas.page_size

    @property
    def is_full_screen(self) -> bool:
        return bool(sdl2.SDL_GetWindowFlags(self.handle) & sdl2.SDL_WINDOW_FULLSCREEN)

    def wake(self) -> None:
        """From any thread: have the loop take a turn."""
        event = sdl2.SDL_Event()
        event.type = sdl2.SDL_USEREVENT
        sdl2.SDL_PushEvent(event)

    def toggle_full_screen(self) -> None:
        full = self.is_full_screen
        sdl2.SDL_SetWindowFullscreen(self.handle, 0 if full else sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP)


def _start_video() -> None:
    for hint, value in _HINTS.items():
        sdl2.SDL_SetHint(hint, value)
    for variable in ("SDL_VIDEO_X11_WMCLASS", "SDL_VIDEO_WAYLAND_WMCLASS"):
        os.environ.setdefault(variable, "tateti")  # or task bars would file us under Python
    chosen = os.environ.get("SDL_VIDEODRIVER", "").lower().encode().split(b",")
    started = sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO) == 0
    # With no display SDL falls back on a driver that shows nothing, and we would wait for ever.
    driver = sdl2.SDL_GetCurrentVideoDriver()
    if not started or (driver in _UNSEEN_DRIVERS and driver not in chosen):
        raise FatalError.because("fatal.no_display")
