"""Controls: what one is, the button, the text field, and how keys move the focus among them.

A screen makes its list of controls anew whenever it is asked, so a control holds no state.
"""

from collections.abc import Callable
from typing import NamedTuple

from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Point, Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, RADIUS, Painter
from tateti.ui.toolkit.theme import mix

Action = Callable[[], object]


class Field(NamedTuple):
    """The text in a text field, and the function to call with its new text."""

    text: str
    change: Callable[[str], object]


class Control(NamedTuple):
    """Anything on a screen that can be pressed or take the focus. Its name identifies it."""

    name: str
    rect: Rect
    paint: Callable[[Painter, bool], None]  # told whether the pointer is over it
    action: Action | None  # on a click, Enter or Space; None disables it
    tip: str = ""
    key: str = ""  # that of its command, to show with the tip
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
    icon: str = "",
    tip: str = "",
    strong: bool = False,
    size: float = 15,
) -> Control:
    """Return a button. `strong` fills it, for the main action or for a switch that is on."""

    def paint(painter: Painter, hovered: bool) -> None:
        ink = paint_face(painter, rect, hovered, strong, enabled=action is not None)
        room = rect.inset(min(8, rect.w / 10), 0)
        paint_caption(painter, room, icon, label, size, action is not None, ink)

    return Control(name, rect, paint, action, tip)


def paint_caption(
    painter: Painter, room: Rect, icon: str, label: str, size: float, bold: bool, colour: int
) -> None:
    """Paint an icon, a label or both in the middle of `room`."""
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
    """Paint a button's background, and return the colour for its text."""
    theme = painter.theme
    if not enabled:
        painter.canvas.box(rect, RADIUS, mix(theme.paper, theme.lines, 0.5), stroke=1.25)
        return theme.muted
    if strong:
        return paint_strong(painter, rect, RADIUS, hovered)
    paint_tile(painter, rect, hovered)
    return theme.ink


def paint_strong(painter: Painter, rect: Rect, radius: float, hovered: bool) -> int:
    """Paint the filled background of something chosen, and return the colour for its text."""
    painter.canvas.box(rect, radius, mix(painter.theme.ink, painter.theme.card, 0.16 * hovered))
    return painter.theme.card


def paint_tile(
    painter: Painter, rect: Rect, hovered: bool, edge: int | None = None, radius: float = RADIUS
) -> None:
    """Paint a card that changes when the pointer is over it."""
    painter.card(rect, painter.theme.hover if hovered else None, edge, radius)
    if hovered and edge is None:
        painter.canvas.box(rect, radius, painter.theme.muted, stroke=1.25)


def text_field(name: str, rect: Rect, field: Field, placeholder: str, focus: str) -> Control:
    """Return a box to type in. `focus` names the control that has the screen's focus.

    What is typed is added at the end of the text.
    """

    def paint(painter: Painter, hovered: bool) -> None:
        editing, room = focus == name, rect.inset(10, 0)
        paint_tile(painter, rect, hovered, painter.theme.ink if editing else None, RADIUS - 2)
        text_end = painter.label(field.text, room, bold=True).right
        if not field.text:
            painter.note(placeholder, room.without_left(3 * editing), 15)
        if editing:
            paint_caret(painter, (text_end + 1, rect.centre[1]))

    return Control(name, rect, paint, lambda: None, radius=RADIUS - 2, ring_gap=1, field=field)


def paint_caret(painter: Painter, centre: Point) -> None:
    painter.canvas.box(rect_around(centre, 1.5, 18), 0, painter.theme.ink)


DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def moved_focus(controls: list[Control], focus: str, key: str) -> str:
    """Return the name of the control that gets the focus after Tab, Shift+Tab or an arrow."""
    usable = [control for control in controls if control.action or control.name == focus]
    current = next((control for control in usable if control.name == focus), None)
    if current is None:
        return usable[0].name
    if key not in DIRECTIONS:
        usable = [control for control in usable if control.tab_stop or control is current]
        step = 1 if key == "tab" else -1
        return usable[(usable.index(current) + step) % len(usable)].name

    distances = {}
    for control in usable:
        if distance := _distance(current.rect, control.rect, key):
            distances[control.name] = distance
    return min(distances, key=lambda name: distances[name], default=focus)


def _distance(here: Rect, there: Rect, direction: str) -> tuple[float, float] | None:
    """Return how far an arrow key would move the focus, or None if `there` is not that way.

    The first number is the gap to cross. The second, which breaks ties, is how far the two centres
    are out of line.
    """
    dx, dy = DIRECTIONS[direction]
    gap_x = max(there.x - here.right, here.x - there.right)
    gap_y = max(there.y - here.bottom, here.y - there.bottom)
    offset_x, offset_y = there.centre[0] - here.centre[0], there.centre[1] - here.centre[1]
    gap_ahead, gap_aside = (gap_x, gap_y) if dx else (gap_y, gap_x)

    is_ahead = gap_ahead >= -1 and offset_x * dx + offset_y * dy > 0
    leaves_the_row = dx != 0 and gap_aside >= 0  # up and down may change column, though
    if not is_ahead or leaves_the_row:
        return None
    return round(gap_ahead + 2 * max(gap_aside, 0)), abs(offset_y if dx else offset_x)
