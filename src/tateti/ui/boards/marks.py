"""What is written over the big board to teach: move values and suggested moves."""

import math
from collections.abc import Mapping

from tateti.analysis import Value
from tateti.learn.phrases import value_text
from tateti.rules.notation import read_move
from tateti.text.language import Language
from tateti.ui.boards.input import CELL_RECTS
from tateti.ui.toolkit.geometry import Point, Rect, around, between
from tateti.ui.toolkit.painter import CENTRE, Painter


def draw_suggestion(painter: Painter, move: str) -> None:
    source, target = read_move(move)
    end = CELL_RECTS[target].centre
    if source is None:
        painter.canvas.box(around(end, 38), 19, painter.theme.ink)
        painter.label("✓", around(end, 38), 20, colour=painter.theme.card, align=CENTRE)
    else:
        start = CELL_RECTS[source].centre
        length = math.dist(start, end)
        _arrow(painter, between(start, end, 50 / length), between(end, start, 25 / length), 5, 13)


def draw_values(
    painter: Painter, words: Language, values: Mapping[str, Value], selected: int | None
) -> None:
    """Each on its target. Up to three slides share one, so they also show their direction."""
    drawn = [0] * 9
    for move, value in values.items():
        source, target = read_move(move)
        if selected not in (None, source):
            continue
        x, y = CELL_RECTS[target].centre
        offset = 41 if source is None else (29, -29, 51)[drawn[target]]
        drawn[target] += 1
        pill = around((x, y + offset), 92 if source is None else 104, 21)
        wins = value.result == "win"
        painter.card(pill, painter.theme.highlight if wins else painter.theme.paper, radius=10.5)
        if source is not None:
            _direction(painter, source, target, (pill.x + 14, pill.centre[1]))
            pill = Rect(pill.x + 16, pill.y, pill.w - 16, pill.h)
        colour = painter.theme.muted if value.result == "loss" else painter.theme.ink
        text = value_text(words, value)
        painter.label(text, pill.inset(5, 0), 13, bold=wins, colour=colour, align=CENTRE)


def _direction(painter: Painter, source: int, target: int, centre: Point) -> None:
    dx, dy = target % 3 - source % 3, target // 3 - source // 3
    reach = 5 / math.hypot(dx, dy)
    tail, head = ((centre[0] + way * dx, centre[1] + way * dy) for way in (-reach, reach))
    _arrow(painter, tail, head, 1.5, 5)


def _arrow(painter: Painter, tail: Point, head: Point, width: float, barb: float) -> None:
    back = math.atan2(tail[1] - head[1], tail[0] - head[0])
    left, right = (
        (head[0] + barb * math.cos(back + turn), head[1] + barb * math.sin(back + turn))
        for turn in (-0.7, 0.7)
    )
    painter.canvas.line([tail, head, left, head, right], width, painter.theme.ink)
