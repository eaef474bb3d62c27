"""Where each part of the explorer goes, in a window of any size."""

from typing import NamedTuple

from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP, Layout

_HORIZON_WIDTH = 168
_CODE_FROM = 960  # the least width of the content at which the code is shown too


class Places(NamedTuple):
    """The rectangle of each part of the explorer."""

    methods: Rect
    tree: Rect
    sentence: Rect
    overview: Rect
    transport: Rect  # for the playback buttons
    cut_off: Rect  # for the button that goes to the next one
    horizon: Rect
    code: Rect | None  # only a wide window has it


def explorer_places(layout: Layout, slot: Rect) -> Places:
    """Divide the page. `slot` is the heading's free room, where a wide window puts the methods."""
    room, roomy = layout.content, layout.content.h > 450 and not layout.tall
    row, gap = (40, GAP) if roomy else (32, 4)
    methods, code = slot, None
    # Each part is cut from an edge of `room`, and the tree gets what is left.
    if room.w >= _CODE_FROM and not layout.tall:
        code = room.right_part(min(600, 0.43 * room.w))
        room = room.without_right(code.w + 2 * GAP)
    if layout.tall:
        methods, room = room.top_part(42), room.without_top(42 + GAP)
        last_row, room = room.bottom_part(row), room.without_bottom(row + gap)
    transport, room = room.bottom_part(row), room.without_bottom(row + gap)
    if not layout.tall:
        transport, last_row = transport.weighted_columns([1, 1], 6)
    horizon = last_row.right_part(_HORIZON_WIDTH)
    cut_off = last_row.without_right(_HORIZON_WIDTH + 12)
    spare = room.h - (310 if layout.tall else 212)  # beyond the least that the rest can do with
    overview = room.bottom_part(max(42, min(170, 0.42 * spare)))
    room = room.without_bottom(overview.h + gap)
    sentence = room.bottom_part(92 if layout.tall else 72 if roomy else 62)
    room = room.without_bottom(sentence.h + gap)
    return Places(methods, room, sentence, overview, transport, cut_off, horizon, code)
