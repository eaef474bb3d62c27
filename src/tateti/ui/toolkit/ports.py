"""What the screens need from the outside world. `sdl/` provides it, and the tests fake it."""

from collections.abc import Sequence
from typing import Protocol

from tateti.ui.toolkit.geometry import Point, Rect


class Canvas(Protocol):
    """Draws in page units, with smooth edges, at the display's real resolution."""

    def clear(self, colour: int) -> None:
        """Fill the whole page."""

    def box(
        self, rect: Rect, radius: float, colour: int, stroke: float = 0, opacity: float = 1
    ) -> None:
        """Fill a rounded rectangle or, if `stroke` is a width, draw only its edge."""

    def dashes(self, rect: Rect, radius: float, colour: int, stroke: float) -> None:
        """Draw a rounded rectangle's edge in dashes."""

    def line(
        self, points: Sequence[Point], width: float, colour: int, opacity: float = 1
    ) -> None: ...

    def text(self, text: str, at: Point, size: float, bold: bool, colour: int) -> None:
        """Write one line of text. `at` is the middle of its left edge."""

    def text_width(self, text: str, size: float, bold: bool) -> float: ...

    def image(self, name: str, rect: Rect, colour: int, opacity: float = 1) -> None:
        """Draw the asset `NAME.svg`, with its white parts in `colour`."""

    def character(self, character: str, rect: Rect, colour: int, opacity: float) -> None:
        """Draw one character as large as fits, with its visible shape centred."""

    def picture(self, png: bytes, rect: Rect, opacity: float) -> None:
        """Draw a PNG picture, stretched to fill `rect`."""


class Desktop(Protocol):
    """The window, the clipboard and the speaker."""

    @property
    def page_size(self) -> tuple[float, float]:
        """The window's width and height, in page units."""

    @property
    def is_full_screen(self) -> bool: ...

    def can_draw(self, character: str) -> bool:
        """Say whether the font has this character."""

    def play_sound(self, name: str) -> None: ...

    def copy(self, text: str) -> None: ...

    def paste(self) -> str: ...

    def toggle_full_screen(self) -> None: ...
