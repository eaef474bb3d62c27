"""Controls. A screen lists its controls afresh whenever asked, so they hold no state."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from tateti.text.language import Language
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import CENTRE, RADIUS, RIGHT, Painter
from tateti.ui.toolkit.theme import mix

Action = Callable[[], object]


class Control(NamedTuple):
    name: str
    rect: Rect
    paint: Callable[[Painter, bool], None]  # told whether the pointer is over it
    action: Action | None  # on a click, Enter, Space or its key; None disables it
    key: str = ""
    tip: str = ""
    radius: float = RADIUS
    ring_gap: float = 3.5  # from its edge out to the focus ring
    drag: Callable[[Pointer], None] | None = None  # takes the pointer from press to release


def button(
    name: str,
    rect: Rect,
    label: str,
    action: Action | None,
    *,
    key: str = "",
    key_label: str | None = None,
    icon: str = "",
    tip: str = "",
    strong: bool = False,
    size: float = 14,
) -> Control:
    """`strong` is for the main action, or a switch that is on."""
    key_text = key.title() if key_label is None else key_label

    def paint(painter: Painter, hovered: bool) -> None:
        ink, muted = paint_face(painter, rect, hovered, strong, enabled=action is not None)
        room = rect.inset(min(10, rect.w / 8), 0)
        if key_text:
            painter.label(key_text, room, 12, colour=muted, align=RIGHT)
            room = room._replace(w=room.w - painter.canvas.text_width(key_text, 12, False) - 3)
        if icon:
            painter.canvas.image(f"icons/{icon}", around(room.centre, 16), ink)
        else:
            align = 0 if key_text else CENTRE
            painter.label(label, room, size, bold=action is not None, colour=ink, align=align)

    return Control(name, rect, paint, action, key, tip)


def paint_face(
    painter: Painter, rect: Rect, hovered: bool, strong: bool, enabled: bool = True
) -> tuple[int, int]:
    """A button's background. Returns the colours for its main and its lesser text."""
    theme = painter.theme
    if not enabled:
        painter.canvas.box(rect, RADIUS, mix(theme.paper, theme.lines, 0.5), stroke=1.25)
        return theme.muted, theme.muted
    if strong:
        painter.canvas.box(rect, RADIUS, mix(theme.ink, theme.card, 0.16 * hovered))
        return theme.card, mix(theme.card, theme.ink, 0.2)
    paint_tile(painter, rect, hovered)
    return theme.ink, theme.muted


def paint_tile(
    painter: Painter, rect: Rect, hovered: bool, edge: int | None = None, radius: float = RADIUS
) -> None:
    painter.card(rect, painter.theme.hover if hovered else None, edge, radius)
    if hovered and edge is None:
        painter.canvas.box(rect, radius, painter.theme.muted, stroke=1.25)


def segments(
    name: str,
    rect: Rect,
    labels: Mapping[str, str],
    chosen: str,
    choose: Callable[[str], object] | None,
) -> list[Control]:
    """A row of choices, to be drawn over a card at `rect`."""

    def paint(value: str, area: Rect, painter: Painter, hovered: bool) -> None:
        theme, on = painter.theme, value == chosen and choose is not None
        colour = theme.ink if choose else theme.muted
        if on:
            colour, _ = paint_face(painter, area, hovered, strong=True)
        elif hovered:
            painter.canvas.box(area, RADIUS, theme.hover)
        painter.label(labels[value], area.inset(4, 0), bold=on, colour=colour, align=CENTRE)

    return [
        Control(
            f"{name}:{value}", area, partial(paint, value, area), choose and partial(choose, value)
        )
        for value, area in zip(labels, rect.inset(3).columns(len(labels), 2), strict=True)
    ]


def step_buttons(
    words: Language, rect: Rect, number: int, last: int, go_to: Callable[[int], object]
) -> list[Control]:
    """First, previous, next and last, each labelled with its key."""
    steps = {
        "home": (words("key.home"), 0),
        "left": ("←", number - 1),
        "right": ("→", number + 1),
        "end": (words("key.end"), last),
    }
    return [
        button(
            key,
            area,
            label,
            partial(go_to, target) if 0 <= target <= last and target != number else None,
            key=key,
            key_label="",
            tip=words(f"tip.{key}"),
            size=13 if len(label) > 1 else 19,
        )
        for (key, (label, target)), area in zip(steps.items(), rect.columns(4, 4), strict=True)
    ]


def slider(name: str, rect: Rect, value: int, last: int, go_to: Callable[[int], object]) -> Control:
    track = around(rect.centre, rect.w - 20, 4)

    def paint(painter: Painter, hovered: bool) -> None:
        done = track._replace(w=track.w * value / last)
        knob = around((done.right, rect.centre[1]), 18 if hovered else 14)
        painter.canvas.box(track, 2, painter.theme.lines)
        painter.canvas.box(done, 2, painter.theme.ink)
        painter.canvas.box(knob, knob.w / 2, painter.theme.ink)

    def drag(pointer: Pointer) -> None:
        go_to(round(last * (pointer.point[0] - track.x) / track.w))

    def leap() -> None:
        go_to(0 if value == last else value + 1 + last // 10)

    return Control(name, rect, paint, leap, drag=drag)
