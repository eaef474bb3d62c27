"""The rule sets as a row of pictures, for the set-up and the help.

A level's strength as rising bars, for those who cannot read its name.
"""

from collections.abc import Callable
from functools import partial

from tateti.game.symbols import DEFAULT_PAIR
from tateti.players.levels import LEVELS
from tateti.rules import RULES
from tateti.text.language import Translator
from tateti.ui.boards.views import draw_thumbnail
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control, paint_tile

# ---- The rule sets as a row of pictures, for the set-up and the help.


_CAPTION = 28
_TWO_ROWS_FROM = 0.42  # height over width


def rule_tiles(
    translate: Translator, rect: Rect, chosen: str, choose: Callable[[str], object]
) -> list[Control]:
    def paint(rules: str, tile: Rect, painter: Painter, hovered: bool) -> None:
        paint_tile(painter, tile, hovered, painter.theme.ink if rules == chosen else None)
        room = tile.inset(10).without_bottom(_CAPTION - 8)
        draw_rules(painter, rules, room)
        caption = tile.inset(3).bottom_part(_CAPTION)
        painter.label(translate(f"rules.{rules}"), caption, 14, bold=rules == chosen, align=CENTRE)

    return [
        Control(f"rules:{rules}", tile, partial(paint, rules, tile), partial(choose, rules))
        for rules, tile in zip(RULES, _places(rect, len(RULES)), strict=True)
    ]


def draw_rules(painter: Painter, rules: str, room: Rect) -> None:
    """With plain pieces, since the players' own pictures would be specks."""
    plain = Painter(painter.canvas, painter.theme, DEFAULT_PAIR)
    draw_thumbnail(plain, rules, rect_around(room.centre, min(room.w, room.h)))


def _places(rect: Rect, count: int) -> list[Rect]:
    if rect.h < _TWO_ROWS_FROM * rect.w:
        return rect.columns(count, GAP)
    upper, lower = rect.rows(2, GAP)
    return upper.columns(count // 2, GAP) + lower.columns(count - count // 2, GAP)


# ---- A level's strength as rising bars, for those who cannot read its name.


def draw_level_bars(painter: Painter, level: str, rect: Rect, colour: int) -> None:
    for index, column in enumerate(rect.columns(len(LEVELS), 2)):
        bar = column.bottom_part(rect.h * (index + 1) / len(LEVELS))
        painter.canvas.box(bar, 1, colour, opacity=1 if index <= LEVELS.index(level) else 0.2)
