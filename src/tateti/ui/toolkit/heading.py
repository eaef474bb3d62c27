"""The strip at the top of every screen: back, a headline, a subtitle and the menu."""

from tateti.text.language import Language
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.progress import paint_busy
from tateti.ui.toolkit.widgets import Action, Control, button

_BUTTON = 36
_BUSY = 18


def back_button(words: Language, heading: Rect, action: Action) -> Control:
    rect = around(heading.left(_BUTTON).centre, _BUTTON)
    return button("back", rect, "", action, key="esc", icon="left", tip=words("heading.back"))


def menu_button(words: Language, heading: Rect, action: Action) -> Control:
    tip = words("heading.menu")
    return button("menu", menu_rect(heading), "", action, key="f10", icon="more", tip=tip)


def menu_rect(heading: Rect) -> Rect:
    return around(heading.right_part(_BUTTON).centre, _BUTTON)


def slot_rect(heading: Rect, width: float) -> Rect:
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
    """`busy_at` is the time, if there is work to show."""
    left = heading.x + has_back * (_BUTTON + 10)
    room = heading._replace(x=left, w=slot_rect(heading, slot_width).x - left - 4)
    line = room.top(28) if subtitle else room
    if busy_at is not None:
        line = line.left(line.w - _BUSY - GAP)
    written = painter.label(headline, line, 23 if has_back else 30, bold=True)
    painter.note(subtitle, room.below(28))
    if busy_at is not None:
        centre = written.right + GAP + _BUSY / 2, line.centre[1] + 1
        paint_busy(painter, around(centre, _BUSY), busy_at)
