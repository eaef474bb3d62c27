"""All that the screens need from the outside world. `sdl/` provides it; tests can fake it."""

from collections.abc import Sequence
from typing import Protocol

from tateti.ui.toolkit.geometry import Point, Rect


class Canvas(Protocol):
    """Draws in page units, with smooth edges, at the display's real resolution."""

    def clear(self, colour: int) -> None: ...

    def box(
        self, rect: Rect, radius: float, colour: int, stroke: float = 0, opacity: float = 1
    ) -> None:
        """A rounded rectangle: filled, or with `stroke` only its edge."""

    def dashes(self, rect: Rect, radius: float, colour: int, stroke: float) -> None:
        """A rounded rectangle's edge, dashed."""

    def line(
        self, points: Sequence[Point], width: float, colour: int, opacity: float = 1
    ) -> None: ...

    def text(self, text: str, at: Point, size: float, bold: bool, colour: int) -> None:
        """`at` is the middle of the text's left edge."""

    def text_width(self, text: str, size: float, bold: bool) -> float: ...

    def image(self, name: str, rect: Rect, colour: int, opacity: float = 1) -> None:
        """An SVG asset, with its white parts in `colour`."""

    def character(self, character: str, rect: Rect, colour: int, opacity: float) -> None:
        """One character, as large as fits, centred by its ink."""

    def picture(self, png: bytes, rect: Rect, opacity: float) -> None: ...


class Desktop(Protocol):
    @property
    def page_size(self) -> tuple[float, float]: ...

    @property
    def is_full_screen(self) -> bool: ...

    def can_draw(self, character: str) -> bool: ...

    def play_sound(self, name: str) -> None: ...

    def copy(self, text: str) -> None: ...

    def paste(self) -> str: ...

    def toggle_full_screen(self) -> None: ...
