"""The strip at the top of every screen: back, a headline, a subtitle and the menu."""

from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.overlays import paint_busy
from tateti.ui.toolkit.painter import Painter

_BUTTON = 36  # the side of the back and menu buttons
_BUSY = 18  # the side of the busy sign


def back_rect(heading: Rect) -> Rect:
    return rect_around(heading.left_part(_BUTTON).centre, _BUTTON)


def menu_rect(heading: Rect) -> Rect:
    return rect_around(heading.right_part(_BUTTON).centre, _BUTTON)


def slot_rect(heading: Rect, width: float) -> Rect:
    """Return the room, to the left of the menu button, for a screen's own controls."""
    menu = menu_rect(heading)
    return menu._replace(x=menu.x - GAP - width, w=width)


def paint_heading(
    painter: Painter,
    heading: Rect,
    headline: str,
    subtitle: str,
    *,
    has_back: bool,
    slot_width: float,
    busy_at: float | None,
) -> None:
    """Paint the headline and the subtitle. If `busy_at` is a time, paint the busy sign too."""
    left = heading.x + _BUTTON + 10 if has_back else heading.x
    room = heading._replace(x=left, w=slot_rect(heading, slot_width).x - left - 4)
    line = room.top_part(28) if subtitle else room
    if busy_at is not None:
        line = line.left_part(line.w - _BUSY - GAP)
    written = painter.label(headline, line, 23 if has_back else 30, bold=True)
    painter.note(subtitle, room.without_top(28))
    if busy_at is not None:
        centre = written.right + GAP + _BUSY / 2, line.centre[1] + 1
        paint_busy(painter, rect_around(centre, _BUSY), busy_at)
