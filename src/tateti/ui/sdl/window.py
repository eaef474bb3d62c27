"""The SDL window, with its renderer, clipboard and speaker.

Together with `display.video`, it does what `init` and `clean_up` do in the original C program.
"""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from ctypes import byref, c_int
from functools import cached_property
from typing import Self

from tateti.game.settings import WindowState
from tateti.ui.sdl import display, surfaces
from tateti.ui.sdl.canvas import SdlCanvas
from tateti.ui.sdl.fonts import Fonts
from tateti.ui.sdl.library import checked, quiet_stderr, sdl2
from tateti.ui.toolkit.events import NOWHERE
from tateti.ui.toolkit.geometry import Point
from tateti.ui.toolkit.layout import SMALLEST_SIZE

_FLAGS = sdl2.SDL_WINDOW_RESIZABLE | sdl2.SDL_WINDOW_ALLOW_HIGHDPI | sdl2.SDL_WINDOW_HIDDEN


class Window:
    """The `Desktop` that SDL provides. The window is open for a `with` block."""

    def __init__(self, fonts: Fonts, state: WindowState | None = None) -> None:
        self._fonts = fonts
        self._saved_state = state
        self._title = "Tateti"

    def __enter__(self) -> Self:
        with ExitStack() as clean_up, quiet_stderr():
            self._desktop_scale = display.desktop_scale()
            self._create()
            clean_up.callback(sdl2.SDL_DestroyWindow, self.handle)
            renderer = checked(sdl2.SDL_CreateRenderer(self.handle, -1, 0))
            clean_up.callback(sdl2.SDL_DestroyRenderer, renderer)  # and with it every texture
            self.canvas = SdlCanvas(self.handle, renderer, self._fonts)

            icon = surfaces.asset("icons/tateti", 128)
            sdl2.SDL_SetWindowIcon(self.handle, icon)
            sdl2.SDL_FreeSurface(icon)
            self._show()
            self.accept_text(False)
            self.measure()
            self._clean_up = clean_up.pop_all()
        return self

    def _create(self) -> None:
        scale = self._desktop_scale
        state = self._saved_state or WindowState(*display.first_size(scale))
        width, height = max(state.width, SMALLEST_SIZE[0]), max(state.height, SMALLEST_SIZE[1])
        place = display.place_on_display(width, height, scale)
        # Wayland ends a program whose maximised window has the wrong size, and SDL gets it right
        # only for a window that was plain and showing just before.
        at_once = state.maximised and not state.full_screen and display.driver() != "wayland"
        self._maximise_later = state.maximised and not at_once  # when shown, or after full screen
        flags = _FLAGS | (sdl2.SDL_WINDOW_MAXIMIZED if at_once else 0)
        self.handle = checked(sdl2.SDL_CreateWindow(self._title.encode(), *place, flags))
        least = display.place_on_display(*SMALLEST_SIZE, scale)[2:]
        sdl2.SDL_SetWindowMinimumSize(self.handle, *least)
        width, height = self._in_points(*place[2:])
        self._settled = state._replace(width=width, height=height)

    def _show(self) -> None:
        sdl2.SDL_ShowWindow(self.handle)
        if self._settled.full_screen:
            sdl2.SDL_SetWindowFullscreen(self.handle, sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP)
        else:
            self._maximise_if_due()

    def __exit__(self, *_: object) -> None:
        self._clean_up.close()

    def measure(self) -> None:
        """Read the window's size again, and fit the page to it."""
        width, _ = self._size
        self._pixels_per_unit = self.canvas.frames.size[0] / width
        self.canvas.fit_page(self._pixels_per_unit * self._desktop_scale)

    @property
    def _size(self) -> tuple[int, int]:
        width, height = c_int(), c_int()
        sdl2.SDL_GetWindowSize(self.handle, byref(width), byref(height))
        return max(1, width.value), max(1, height.value)

    def _in_points(self, width: int, height: int) -> tuple[int, int]:
        return round(width / self._desktop_scale), round(height / self._desktop_scale)

    @property
    def state(self) -> WindowState:
        """What to save so that the window opens like this next time.

        A window that is maximised or fills the screen gives the size that it had at `settle`.
        """
        if self._has_flag(sdl2.SDL_WINDOW_MINIMIZED):  # SDL then forgets that it was maximised
            return self._settled
        if self.is_full_screen:
            return self._settled._replace(maximised=self._maximise_later, full_screen=True)
        if self._has_flag(sdl2.SDL_WINDOW_MAXIMIZED):
            return self._settled._replace(maximised=True, full_screen=False)
        return WindowState(*self._in_points(*self._size))

    def settle(self) -> WindowState:
        """Remember the present state, and return it. Call this once it has stopped changing.

        A window may grow, in several steps, before the desktop says that it is maximised. None of
        those sizes is the one to come back to.
        """
        self._settled = self.state
        return self._settled

    def _has_flag(self, flag: int) -> bool:
        return bool(sdl2.SDL_GetWindowFlags(self.handle) & flag)

    @property
    def page_size(self) -> Point:
        return self.canvas.to_page(self.canvas.size)

    def to_page(self, x: int, y: int) -> Point:
        """Return the point on the page that is at this position of the mouse."""
        pixels = self._pixels_per_unit
        return self.canvas.to_page(((x + 0.5) * pixels, (y + 0.5) * pixels))

    def pointer_on_page(self) -> Point:
        """Ask where the pointer is. We get no events from it while a file is being dragged in."""
        if display.driver() == "wayland":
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
        """Turn the typing of text on or off. Left on, an input method would take our shortcuts."""
        if wanted != bool(sdl2.SDL_IsTextInputActive()):
            switch = sdl2.SDL_StartTextInput if wanted else sdl2.SDL_StopTextInput
            switch()

    def can_draw(self, character: str) -> bool:
        return self._fonts.has(character)

    def play_sound(self, name: str) -> None:
        """Ask for the sound "move", "win", "loss" or "draw", and return at once."""
        with suppress(OSError):  # if the process cannot start, the game goes on in silence
            self._send_to_speaker(name)

    @cached_property
    def _send_to_speaker(self) -> Callable[[str], None]:
        """The first sound starts the process that plays them all. It ends with the window."""
        from tateti.processes import child, family  # the launch need not wait for these

        speaker = child.Child(family.own_module("tateti.ui.sdl.speaker"))
        return self._clean_up.enter_context(speaker).send

    def copy(self, text: str) -> None:
        sdl2.SDL_SetClipboardText(text.encode())

    def paste(self) -> str:
        return bytes(sdl2.SDL_GetClipboardText() or b"").decode(errors="replace")

    @property
    def is_full_screen(self) -> bool:
        return self._has_flag(sdl2.SDL_WINDOW_FULLSCREEN)

    def wake(self) -> None:
        """Make the main loop take a turn. Any thread may call this."""
        event = sdl2.SDL_Event()
        event.type = sdl2.SDL_USEREVENT
        # SDL_PushEvent would wait for an event watch, which may be waiting for this very thread.
        sdl2.SDL_PeepEvents(event, 1, sdl2.SDL_ADDEVENT, 0, 0)

    def toggle_full_screen(self) -> None:
        if self.is_full_screen:
            sdl2.SDL_SetWindowFullscreen(self.handle, 0)
            self._maximise_if_due()
            return
        # On X11, a window that leaves the full screen is no longer maximised unless we ask again.
        self._maximise_later = self._has_flag(sdl2.SDL_WINDOW_MAXIMIZED)
        if self._maximise_later and display.driver() == "wayland":
            sdl2.SDL_RestoreWindow(self.handle)
        sdl2.SDL_SetWindowFullscreen(self.handle, sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP)

    def _maximise_if_due(self) -> None:
        if self._maximise_later:
            self._maximise_later = False
            sdl2.SDL_MaximizeWindow(self.handle)
