"""Controls that hold a value of the player's own: some text, or a number."""

from collections.abc import Callable
from functools import partial

from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import CENTRE, RADIUS, Painter
from tateti.ui.toolkit.widgets import Control, Field, button, paint_tile


def text_field(name: str, rect: Rect, field: Field, placeholder: str, focus: str) -> Control:
    """Typing adds to the end of its text. `focus` is the screen's."""

    def paint(painter: Painter, hovered: bool) -> None:
        editing, room = focus == name, rect.inset(10, 0)
        paint_tile(painter, rect, hovered, painter.theme.ink if editing else None, RADIUS - 2)
        caret = painter.label(field.text, room, bold=True).right
        if not field.text:
            painter.note(placeholder, room.after(3 * editing), 15)
        if editing:
            painter.canvas.box(around((caret + 1, rect.centre[1]), 1.5, 18), 0, painter.theme.ink)

    return Control(name, rect, paint, lambda: None, radius=RADIUS - 2, ring_gap=1, field=field)


def stepper(
    name: str,
    rect: Rect,
    label: str,
    tips: tuple[str, str],
    value: int,
    most: int,
    choose: Callable[[int], object],
) -> list[Control]:
    """A number from 0 to `most`, between a minus and a plus."""
    side = min(rect.h, 34)

    def end(icon: str, area: Rect, target: int, tip: str) -> Control:
        action = partial(choose, target) if 0 <= target <= most else None
        return button(f"{name}:{icon}", around(area.centre, side), "", action, icon=icon, tip=tip)

    def paint(painter: Painter, hovered: bool) -> None:
        painter.label(label, rect.inset(side + 2, 0), 14, bold=bool(value), align=CENTRE)

    return [
        Control(name, rect, paint, None),
        end("minus", rect.left(side), value - 1, tips[0]),
        end("plus", rect.right_part(side), value + 1, tips[1]),
    ]
