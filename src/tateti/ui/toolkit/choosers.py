"""Controls that choose one value: a row of segments, and a stepper."""

from collections.abc import Callable, Mapping
from functools import partial

from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, LETTER_WIDTH, RADIUS, Painter
from tateti.ui.toolkit.widgets import Control, button, paint_caption, paint_strong


def segments(
    name: str,
    rect: Rect,
    labels: Mapping[str, str],
    chosen: str,
    choose: Callable[[str], object],
    size: float = 14,
    icons: Mapping[str, str] = {},
    sign: Callable[[Painter, str, Rect, int], None] | None = None,  # paints over a label
) -> list[Control]:
    """Return a row of choices, of which `chosen` is on, after the card that they lie on.

    `labels` gives each value its text, and a longer text gets more room. Pressing a segment calls
    `choose` with its value.
    """

    def paint(value: str, area: Rect, painter: Painter, hovered: bool) -> None:
        on, icon = value == chosen, icons.get(value, "")
        colour = paint_segment(painter, area, radius, on, hovered)
        if sign:
            sign(painter, value, rect_around((area.centre[0], area.centre[1] - 7), 20, 8), colour)
            area = area.moved(0, 5)
        paint_caption(painter, area.inset(3, 0), icon, labels[value], size, on, colour)

    radius = RADIUS - 3
    text_widths = [len(label) * size * LETTER_WIDTH for label in labels.values()]
    padding = max(size, (rect.w - sum(text_widths)) / len(labels))
    areas = rect.inset(3).weighted_columns([width + padding for width in text_widths])
    track = Control(name, rect, lambda painter, hovered: painter.card(rect), None)
    return [track] + [
        Control(
            f"{name}:{value}",
            area,
            partial(paint, value, area),
            partial(choose, value),
            radius=radius,
        )
        for value, area in zip(labels, areas, strict=True)
    ]


def paint_segment(painter: Painter, area: Rect, radius: float, on: bool, hovered: bool) -> int:
    """Paint a segment's background, and return the colour for its text."""
    if on:
        return paint_strong(painter, area, radius, hovered)
    if hovered:
        painter.canvas.box(area, radius, painter.theme.hover)
    return painter.theme.ink


def stepper(
    name: str,
    rect: Rect,
    label: str,
    tips: tuple[str, str],
    value: int,
    span: range,
    go_to: Callable[[int], object],
    bold: bool = False,
) -> list[Control]:
    """Return a label between a minus and a plus, which call `go_to` with a number in `span`."""

    def end_button(icon: str, area: Rect, target: int, tip: str) -> Control:
        action = partial(go_to, target) if target in span else None
        return button(f"{name}:{icon}", area, "", action, icon=icon, tip=tip)

    def paint(painter: Painter, hovered: bool) -> None:
        painter.label(label, middle, 14, bold=bold, align=CENTRE)

    middle = rect.inset(rect.h + 2, 0)
    return [
        Control(name, middle, paint, None),
        end_button("minus", rect.left_part(rect.h), value - 1, tips[0]),
        end_button("plus", rect.right_part(rect.h), value + 1, tips[1]),
    ]
