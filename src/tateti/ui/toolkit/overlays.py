"""What is drawn over any screen: the focus ring, tooltips, popups, notices and signs of work."""

import math
import textwrap

from tateti.text.language import Translator
from tateti.ui.toolkit.events import key_text
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, LETTER_WIDTH, LINE_HEIGHT, Painter
from tateti.ui.toolkit.tasks import BUSY_FRAME
from tateti.ui.toolkit.theme import mix
from tateti.ui.toolkit.widgets import Control

_POPUP_RADIUS = 14
_TIP_HEIGHT = 24
_NOTICE_MARGIN = 12
_MOST_NOTICE_LINES = 4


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


def notice_height(text: str, page_width: float) -> float:
    """Return the height that a notice needs, judged by its length. No text needs none."""
    size = _notice_size(page_width)
    letters_in_a_line = int((page_width - 2 * _NOTICE_MARGIN) / (size * LETTER_WIDTH))
    wrapper = textwrap.TextWrapper(letters_in_a_line, break_on_hyphens=False)
    lines = sum(len(wrapper.wrap(part)) for part in text.splitlines())
    return min(lines, _MOST_NOTICE_LINES) * size * LINE_HEIGHT + 2 if lines else 0


def _notice_size(page_width: float) -> float:
    return 14 if page_width >= 600 else 12


def paint_notice(painter: Painter, foot: Rect, text: str) -> None:
    """Paint a notice in the page's foot, where it covers nothing."""
    painter.canvas.box(foot, 0, painter.theme.ink)
    room, size = foot.inset(_NOTICE_MARGIN, 0), _notice_size(foot.w)
    painter.paragraph(text, room, size, colour=painter.theme.card, align=CENTRE)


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
