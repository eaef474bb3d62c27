"""What is drawn over any screen: the focus ring, tooltips, popups, notices and signs of work."""

import math

from tateti.text.language import Translator
from tateti.ui.toolkit.events import key_text
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import Layout
from tateti.ui.toolkit.painter import CENTRE, SMALLEST_TEXT, Painter
from tateti.ui.toolkit.tasks import BUSY_FRAME
from tateti.ui.toolkit.theme import mix
from tateti.ui.toolkit.widgets import Control, paint_tile

_POPUP_RADIUS = 14
_TIP_HEIGHT = 24


def paint_ring(painter: Painter, control: Control) -> None:
    """Paint the ring that shows which control has the keyboard's focus."""
    # It has a colour and a width of its own, so that it is not taken for the edge of a choice.
    gap = control.ring_gap + 1.5
    ring = control.rect.inset(-gap)
    painter.canvas.box(ring, control.radius + gap, painter.theme.focus, stroke=3.5)


def paint_tip(painter: Painter, translate: Translator, page: Rect, control: Control) -> None:
    """Paint a control's tooltip, if it has one, on the side nearer the middle of the page."""
    if not control.tip:
        return
    text = f"{control.tip} ({key_text(translate, control.key)})" if control.key else control.tip
    room, rect = page.inset(4), control.rect
    width = min(room.w, painter.width(text, 13) + 18)
    x = max(room.x, min(rect.centre[0] - width / 2, room.right - width))
    y = rect.bottom + 7 if rect.y < page.centre[1] else rect.y - 7 - _TIP_HEIGHT
    tip = Rect(x, y, width, _TIP_HEIGHT)
    painter.canvas.box(tip.inset(-1), 7, painter.theme.card)  # or it would melt into a dark button
    painter.canvas.box(tip, 6, painter.theme.ink)
    painter.label(text, tip.inset(4, 0), 13, colour=painter.theme.card, align=CENTRE)


def paint_popup(painter: Painter, page: Rect, card: Rect, dims: bool) -> None:
    """Paint a popup's empty card. The page behind is dimmed, or else the card gets a shadow."""
    theme = painter.theme
    if dims:
        painter.canvas.box(page, 0, 0x14161B, opacity=0.4)
    else:
        for spread in (2, 5):
            shadow = card.inset(-spread).moved(0, 2)
            painter.canvas.box(shadow, _POPUP_RADIUS + spread, 0x000000, opacity=0.06)
    painter.canvas.box(card, _POPUP_RADIUS, theme.card)
    painter.canvas.box(card, _POPUP_RADIUS, mix(theme.lines, theme.muted, 0.2), stroke=1.25)


def notice_rect(layout: Layout) -> Rect:
    """Return where a notice is shown, which is over the heading."""
    heading = layout.heading
    return rect_around(heading.centre, min(heading.w + 12, 700), heading.h + 8)


def paint_notice(painter: Painter, layout: Layout, text: str, hovered: bool) -> None:
    rect = notice_rect(layout)
    paint_tile(painter, rect, hovered, edge=painter.theme.ink)
    painter.paragraph(text, rect.inset(14, 3).without_right(20), 14)
    painter.icon("close", rect_around((rect.right - 20, rect.centre[1]), 16), painter.theme.muted)


def paint_not_saved(painter: Painter, layout: Layout, text: str) -> None:
    """Paint a strip that says why nothing is being saved. It lies in the page's bottom margin."""
    margin = layout.page.bottom - layout.content.bottom
    strip = layout.page.bottom_part(min(19, margin - 1))
    painter.canvas.box(strip, 0, painter.theme.ink)
    size = max(SMALLEST_TEXT, strip.h - 6)
    painter.label(text, strip.inset(8, 0), size, bold=True, colour=painter.theme.card, align=CENTRE)


def paint_busy(painter: Painter, rect: Rect, now: float) -> None:
    """Paint the turning ring of dots that shows that work is going on."""
    dots, size = 8, rect.w / 4.5
    (x, y), reach = rect.centre, (rect.w - size) / 2
    for dot in range(dots):
        angle = math.tau * dot / dots
        age = (int(now / BUSY_FRAME) - dot) % dots  # the frames since it was the darkest dot
        centre = x + reach * math.cos(angle), y + reach * math.sin(angle)
        painter.disc(centre, size, painter.theme.ink, opacity=1 - age / (dots + 1))


def paint_progress(painter: Painter, rect: Rect, fraction: float) -> None:
    """Paint a progress bar, filled up to `fraction`."""
    track = rect_around(rect.centre, rect.w, 6)
    painter.canvas.box(track, 3, painter.theme.lines)
    painter.canvas.box(track.left_part(max(6, track.w * fraction)), 3, painter.theme.ink)
