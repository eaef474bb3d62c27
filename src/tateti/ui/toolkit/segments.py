"""A row of choices, one of which is on."""

from collections.abc import Callable, Mapping
from functools import partial

from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import RADIUS, Painter
from tateti.ui.toolkit.widgets import Control, paint_caption, paint_strong

_LETTER_WIDTH = 0.45  # roughly, as a share of the text's size


def segments(
    name: str,
    rect: Rect,
    labels: Mapping[str, str],
    chosen: str,
    choose: Callable[[str], object],
    size: float = 14,
    icons: Mapping[str, str] = {},
    sign: Callable[[Painter, str, Rect, int], None] | None = None,  # paints one over each label
) -> list[Control]:
    """To be drawn over `paint_track`. Longer labels get more room."""

    def paint(value: str, area: Rect, painter: Painter, hovered: bool) -> None:
        on, icon = value == chosen, icons.get(value, "")
        colour = paint_segment(painter, area, radius, on, hovered)
        if sign:
            sign(painter, value, around((area.centre[0], area.centre[1] - 7), 20, 8), colour)
            area = area.moved(0, 5)
        paint_caption(painter, area.inset(3, 0), icon, labels[value], size, on, colour)

    radius = RADIUS - 3
    needs = [len(label) * size * _LETTER_WIDTH for label in labels.values()]
    spare = max(size, (rect.w - sum(needs)) / len(needs))
    areas = rect.inset(3).shares([need + spare for need in needs])
    return [
        Control(f"{name}:{v}", area, partial(paint, v, area), partial(choose, v), radius=radius)
        for v, area in zip(labels, areas, strict=True)
    ]


def paint_track(painter: Painter, rect: Rect) -> None:
    """What the row lies on."""
    painter.card(rect)


def paint_segment(painter: Painter, area: Rect, radius: float, on: bool, hovered: bool) -> int:
    """Its background. Returns the colour for its text."""
    if on:
        return paint_strong(painter, area, radius, hovered)
    if hovered:
        painter.canvas.box(area, radius, painter.theme.hover)
    return painter.theme.ink
