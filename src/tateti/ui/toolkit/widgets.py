"""Controls. A screen lists its controls afresh whenever asked, so they hold no state.

A box to type in.

Where Tab and the arrow keys move the focus.
"""

from collections.abc import Callable
from typing import NamedTuple

from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, RADIUS, Painter
from tateti.ui.toolkit.theme import mix

# ---- Controls. A screen lists its controls afresh whenever asked, so they hold no state.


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
        room = rect_around(room.centre, width, room.h)
        painter.icon(icon, rect_around(room.left_part(side).centre, side), colour)
        room = room.without_left(side + 6)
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


# ---- A box to type in.


def text_field(name: str, rect: Rect, field: Field, placeholder: str, focus: str) -> Control:
    """Typing adds to the end of its text. `focus` is the screen's."""

    def paint(painter: Painter, hovered: bool) -> None:
        editing, room = focus == name, rect.inset(10, 0)
        paint_tile(painter, rect, hovered, painter.theme.ink if editing else None, RADIUS - 2)
        caret = painter.label(field.text, room, bold=True).right
        if not field.text:
            painter.note(placeholder, room.without_left(3 * editing), 15)
        if editing:
            painter.canvas.box(
                rect_around((caret + 1, rect.centre[1]), 1.5, 18), 0, painter.theme.ink
            )

    return Control(name, rect, paint, lambda: None, radius=RADIUS - 2, ring_gap=1, field=field)


# ---- Where Tab and the arrow keys move the focus.


DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def moved_focus(controls: list[Control], focus: str, key: str) -> str:
    usable = [control for control in controls if control.action or control.name == focus]
    current = next((control for control in usable if control.name == focus), None)
    if current is None:
        return usable[0].name
    if key not in DIRECTIONS:
        usable = [control for control in usable if control.tab_stop or control is current]
        step = 1 if key == "tab" else -1
        return usable[(usable.index(current) + step) % len(usable)].name

    dx, dy = DIRECTIONS[key]
    here = current.rect

    def distance(control: Control) -> tuple[float, float] | None:
        there = control.rect
        gap_x = max(there.x - here.right, here.x - there.right)
        gap_y = max(there.y - here.bottom, here.y - there.bottom)
        off_x, off_y = there.centre[0] - here.centre[0], there.centre[1] - here.centre[1]
        ahead, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
        # Sideways it keeps to its row; up and down it may also drift across.
        if ahead < -1 or off_x * dx + off_y * dy <= 0 or (dx and aside >= 0):
            return None
        return round(ahead + 2 * max(aside, 0)), abs(off_y if dx else off_x)

    reachable = {far: control.name for control in reversed(usable) if (far := distance(control))}
    return reachable[min(reachable)] if reachable else focus
