"""The explorer's page, and its controls for choosing a search."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tateti.analysis import METHODS
from tateti.learn.exploration import Exploration
from tateti.text.language import Language
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP, Layout
from tateti.ui.toolkit.painter import CENTRE, RADIUS, Painter
from tateti.ui.toolkit.segments import paint_segment
from tateti.ui.toolkit.theme import mix
from tateti.ui.toolkit.widgets import Control

_HORIZON_WIDTH = 176


class Places(NamedTuple):
    methods: Rect
    tree: Rect
    sentence: Rect
    slider: Rect
    transport: Rect
    horizon: Rect


def places(layout: Layout, slot: Rect) -> Places:
    """`slot` is the heading's, where a wide window has the methods."""
    room, roomy = layout.content, layout.content.h > 450
    methods, row, gap = slot, 40 if roomy else 34, GAP if roomy else 3
    transport, room = room.bottom_part(row), room.above(row + gap)
    slider, room = room.bottom_part(20), room.above(20 + gap)
    if layout.tall:
        methods, room = room.top(42), room.below(42 + 12)
    sentence_height = min(150, 0.29 * room.h) if layout.tall else 84 if roomy else 78
    sentence, room = room.bottom_part(sentence_height), room.above(sentence_height + gap + 2)
    if layout.tall:
        horizon, room = room.bottom_part(34).left(_HORIZON_WIDTH), room.above(34 + GAP)
    else:
        horizon = transport.right_part(_HORIZON_WIDTH)
        transport = transport.left(min(420, transport.w - _HORIZON_WIDTH - 2 * GAP))
    return Places(methods, room, sentence, slider, transport, horizon)


def method_controls(
    words: Language, rect: Rect, exploration: Exploration, choose: Callable[[str], object]
) -> list[Control]:
    """Segments that also say how many positions each method visits."""

    def paint(method: str, area: Rect, painter: Painter, hovered: bool) -> None:
        theme, count = painter.theme, exploration.nodes_by_method[method]
        chosen = method == exploration.recording.method
        ink = paint_segment(painter, area, radius, chosen, hovered)
        muted = mix(theme.card, theme.ink, 0.15) if chosen else theme.muted
        name, number = area.inset(2, area.h / 2 - 15).rows(2)
        painter.label(words(f"method.{method}"), name, 14, bold=chosen, colour=ink, align=CENTRE)
        text = words.counted("explorer.positions", count)
        longest = words.counted("explorer.positions", max(exploration.nodes_by_method.values()))
        if painter.width(longest, 11.5) > number.w - 4:
            text = words.number(count)
        painter.label(text, number, 11.5, colour=muted, align=CENTRE)

    radius = RADIUS - 2
    return [
        Control(f"method:{m}", area, partial(paint, m, area), partial(choose, m), radius=radius)
        for m, area in zip(METHODS, rect.inset(2).columns(len(METHODS)), strict=True)
    ]
