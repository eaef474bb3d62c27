"""Points and rectangles, in page units."""

from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]


class Rect(NamedTuple):
    """A rectangle, by its top left corner and its size. Its methods return new rectangles."""

    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Rect":
        """Return it with a margin taken off each side. A negative margin makes it larger."""
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def moved(self, across: float, down: float) -> "Rect":
        return Rect(self.x + across, self.y + down, self.w, self.h)

    def top_part(self, height: float) -> "Rect":
        return Rect(self.x, self.y, self.w, height)

    def bottom_part(self, height: float) -> "Rect":
        return Rect(self.x, self.bottom - height, self.w, height)

    def left_part(self, width: float) -> "Rect":
        return Rect(self.x, self.y, width, self.h)

    def right_part(self, width: float) -> "Rect":
        return Rect(self.right - width, self.y, width, self.h)

    def without_bottom(self, height: float) -> "Rect":
        """Return what is left when a strip of this height is cut off the bottom."""
        return self.top_part(self.h - height)

    def without_left(self, width: float) -> "Rect":
        return self.right_part(self.w - width)

    def without_right(self, width: float) -> "Rect":
        return self.left_part(self.w - width)

    def without_top(self, height: float) -> "Rect":
        """Return what is left when a strip of this height is cut off the top."""
        return self.bottom_part(self.h - height)

    def above(self, other: "Rect", gap: float) -> "Rect":
        """Return the part of it that ends `gap` above the top of `other`."""
        return self.top_part(other.y - gap - self.y)

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        """Divide it into equal columns, with `gap` between them."""
        width = (self.w - gap * (count - 1)) / count
        return [Rect(self.x + i * (width + gap), self.y, width, self.h) for i in range(count)]

    def weighted_columns(self, weights: Sequence[float], gap: float = 0) -> list["Rect"]:
        """Divide it into columns whose widths are in the proportion of `weights`."""
        unit = (self.w - gap * (len(weights) - 1)) / sum(weights)
        columns = []
        for index, weight in enumerate(weights):
            left = self.x + unit * sum(weights[:index]) + gap * index
            columns.append(Rect(left, self.y, unit * weight, self.h))
        return columns

    def rows(self, count: int, gap: float = 0) -> list["Rect"]:
        """Divide it into equal rows, with `gap` between them."""
        height = (self.h - gap * (count - 1)) / count
        return [Rect(self.x, self.y + i * (height + gap), self.w, height) for i in range(count)]

    def stretched_rows(self, *heights: tuple[float, float]) -> list["Rect"]:
        """Return rows from the top, one for each pair of a least and a greatest height.

        All the rows stretch from the one towards the other, as far as there is room.
        """
        least, most = map(sum, zip(*heights, strict=True))
        stretch = min(1, (self.h - least) / (most - least))
        rows, room = [], self
        for low, high in heights:
            rows.append(room.top_part(low + (high - low) * stretch))
            room = room.without_top(rows[-1].h)
        return rows

    def grid(self, gap: float = 0) -> list["Rect"]:
        """Divide it into three by three cells, in reading order."""
        return [cell for row in self.rows(3, gap) for cell in row.columns(3, gap)]


def rect_around(centre: Point, width: float, height: float | None = None) -> Rect:
    """Return the rectangle with this centre and size. With no `height` it is a square."""
    height = width if height is None else height
    return Rect(centre[0] - width / 2, centre[1] - height / 2, width, height)


def point_between(start: Point, end: Point, fraction: float) -> Point:
    """Return the point that lies `fraction` of the way from `start` to `end`."""
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction
