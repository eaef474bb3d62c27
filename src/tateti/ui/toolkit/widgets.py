"""Controls. A screen lists its controls afresh whenever asked, so they hold no state."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from tateti.text.language import Language
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import CENTRE, RADIUS, Painter
from tateti.ui.toolkit.tasks import BUSY_FRAME
from tateti.ui.toolkit.theme import mix

Action = Callable[[], object]

_LETTER_WIDTH = 0.45  # roughly, as a share of the text's size


class Field(NamedTuple):
    text: str
    change: Callable[[str], object]


class Control(NamedTuple):
    name: str
    rect: Rect
    paint: Callable[[Painter, bool], None]  # told whether the pointer is over it
    action: Action | None  # on a click, Enter, Space or its key; None disables it
    key: str = ""
    tip: str = ""  # shown with the key
    radius: float = RADIUS
    ring_gap: float = 3.5  # from its edge out to the focus ring
    drag: Callable[[Pointer], None] | None = None  # takes the pointer from press to release
    field: Field | None = None  # takes what is typed while it has the focus
    tab_stop: bool = True  # if not, only the arrows reach it


def button(
    name: str,
    rect: Rect,
    label: str,
    action: Action | None,
    *,
    key: str = "",
    icon: str = "",
    tip: str = "",
    strong: bool = False,
    size: float = 15,
) -> Control:
    """`strong` is for the main action, or a switch that is on."""

    def paint(painter: Painter, hovered: bool) -> None:
        ink, _ = paint_face(painter, rect, hovered, strong, enabled=action is not None)
        room = rect.inset(min(8, rect.w / 10), 0)
        paint_caption(painter, room, icon, label, size, action is not None, ink)

    return Control(name, rect, paint, action, key, tip or (label if key else ""))


def paint_caption(
    painter: Painter, room: Rect, icon: str, label: str, size: float, bold: bool, colour: int
) -> None:
    """An icon, a label or both, in the middle."""
    if icon:
        side = size + 3
        width = min(room.w, side + 6 + painter.width(label, size, bold)) if label else side
        room = around(room.centre, width, room.h)
        painter.icon(icon, around(room.left(side).centre, side), colour)
        room = room.after(side + 6)
    if label:
        painter.label(label, room, size, bold=bold, colour=colour, align=CENTRE)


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


def paint_track(painter: Painter, rect: Rect) -> None:
    """What a row of segments lies on."""
    painter.card(rect)


def segments(
    name: str,
    rect: Rect,
    labels: Mapping[str, str],
    chosen: str,
    choose: Callable[[str], object] | None,
    size: float = 14,
    icons: Mapping[str, str] = {},
    sign: Callable[[Painter, str, Rect, int], None] | None = None,  # paints one over each label
) -> list[Control]:
    """A row of choices, to be drawn over `paint_track`. Longer labels get more room."""

    def paint(value: str, area: Rect, painter: Painter, hovered: bool) -> None:
        theme, on = painter.theme, value == chosen and choose is not None
        colour = theme.ink if choose else theme.muted
        if on:
            colour = theme.card
            painter.canvas.box(area, radius, mix(theme.ink, theme.card, 0.16 * hovered))
        elif hovered:
            painter.canvas.box(area, radius, theme.hover)
        if sign:
            sign(painter, value, around((area.centre[0], area.centre[1] - 7), 20, 8), colour)
            area = area.moved(0, 5)
        paint_caption(
            painter, area.inset(3, 0), icons.get(value, ""), labels[value], size, on, colour
        )

    radius = RADIUS - 3
    needs = [len(label) * size * _LETTER_WIDTH for label in labels.values()]
    spare = max(size, (rect.w - sum(needs)) / len(needs))
    areas = rect.inset(3).shares([need + spare for need in needs])
    return [
        Control(
            f"{name}:{value}",
            area,
            partial(paint, value, area),
            choose and partial(choose, value),
            radius=radius,
        )
        for value, area in zip(labels, areas, strict=True)
    ]


def step_buttons(
    words: Language, rect: Rect, number: int, last: int, go_to: Callable[[int], object]
) -> list[Control]:
    """First, previous, next and last, each named after its key."""
    targets = {"home": 0, "left": number - 1, "right": number + 1, "end": last}
    return [
        button(
            key,
            area,
            "",
            partial(go_to, target) if 0 <= target <= last and target != number else None,
            key=key,
            icon=key,
            tip=words(f"tip.{key}"),
        )
        for (key, target), area in zip(targets.items(), rect.columns(4, 4), strict=True)
    ]


def slider(name: str, rect: Rect, value: int, last: int, go_to: Callable[[int], object]) -> Control:
    track = around(rect.centre, rect.w - 20, 4)

    def paint(painter: Painter, hovered: bool) -> None:
        done = track._replace(w=track.w * value / max(1, last))
        knob = around((done.right, rect.centre[1]), 18 if hovered else 14)
        painter.canvas.box(track, 2, painter.theme.lines)
        painter.canvas.box(done, 2, painter.theme.ink)
        painter.canvas.box(knob, knob.w / 2, painter.theme.ink)

    def drag(pointer: Pointer) -> None:
        go_to(round(last * min(1, max(0, (pointer.point[0] - track.x) / track.w))))

    def leap() -> None:
        go_to(0 if value == last else min(last, value + 1 + last // 10))

    return Control(name, rect, paint, leap, drag=drag)


def paint_busy(painter: Painter, rect: Rect, now: float) -> None:
    """A ring of dots that turns."""
    dots, size = 8, rect.w / 4.5
    (x, y), reach = rect.centre, (rect.w - size) / 2
    for dot in range(dots):
        angle, age = math.tau * dot / dots, (int(now / BUSY_FRAME) - dot) % dots
        centre = x + reach * math.cos(angle), y + reach * math.sin(angle)
        painter.disc(centre, size, painter.theme.ink, opacity=1 - age / (dots + 1))


def paint_progress(painter: Painter, rect: Rect, fraction: float) -> None:
    track = around(rect.centre, rect.w, 6)
    painter.canvas.box(track, 3, painter.theme.lines)
    painter.canvas.box(track.left(max(6, track.w * fraction)), 3, painter.theme.ink)
