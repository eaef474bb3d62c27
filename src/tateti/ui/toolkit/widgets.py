"""Controls. A screen lists its controls afresh whenever asked, so they hold no state."""

from collections.abc import Callable
from typing import NamedTuple

from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import CENTRE, RADIUS, Painter
from tateti.ui.toolkit.theme import mix

Action = Callable[[], object]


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
        ink = paint_face(painter, rect, hovered, strong, enabled=action is not None)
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
) -> int:
    """A button's background. Returns the colour for its text."""
    theme = painter.theme
    if not enabled:
        painter.canvas.box(rect, RADIUS, mix(theme.paper, theme.lines, 0.5), stroke=1.25)
        return theme.muted
    if strong:
        return paint_strong(painter, rect, RADIUS, hovered)
    paint_tile(painter, rect, hovered)
    return theme.ink


def paint_strong(painter: Painter, rect: Rect, radius: float, hovered: bool) -> int:
    painter.canvas.box(rect, radius, mix(painter.theme.ink, painter.theme.card, 0.16 * hovered))
    return painter.theme.card


def paint_tile(
    painter: Painter, rect: Rect, hovered: bool, edge: int | None = None, radius: float = RADIUS
) -> None:
    painter.card(rect, painter.theme.hover if hovered else None, edge, radius)
    if hovered and edge is None:
        painter.canvas.box(rect, radius, painter.theme.muted, stroke=1.25)
