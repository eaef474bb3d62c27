"""The signs that work is going on."""

import math

from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.tasks import BUSY_FRAME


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
