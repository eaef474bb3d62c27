"""A box to type in."""

from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import RADIUS, Painter
from tateti.ui.toolkit.widgets import Control, Field, paint_tile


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
