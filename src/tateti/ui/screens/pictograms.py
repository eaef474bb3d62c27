"""Pictures for those who cannot read: of the rule sets, of the levels, and on buttons."""

from collections.abc import Callable
from functools import partial

from tateti.game.matched import MATCHED
from tateti.game.symbols import DEFAULT_PAIR
from tateti.players.ladder import TOP_STEP
from tateti.players.levels import LEVELS
from tateti.position import Position
from tateti.rules import RULES_WITH_TILES
from tateti.text.language import Translator
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.views import view_of
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control, paint_face, paint_tile

_CAPTION = 28  # the height of the name under a tile's picture
_TWO_ROWS_FROM = 0.42  # the height, as a share of the width
_NARROW_BUTTON = 130  # below this width, a button's label has no room beside its icon


def rule_tiles(
    translate: Translator, rect: Rect, chosen: str, choose: Callable[[str], object]
) -> list[Control]:
    """Return a tile for each rule set, filling `rect`. Pressing one calls `choose` with it."""

    def paint(rules: str, tile: Rect, painter: Painter, hovered: bool) -> None:
        paint_tile(painter, tile, hovered, painter.theme.ink if rules == chosen else None)
        room = tile.inset(10).without_bottom(_CAPTION - 8)
        draw_rules(painter, rules, room)
        caption = tile.inset(3).bottom_part(_CAPTION)
        painter.label(translate(f"rules.{rules}"), caption, 14, bold=rules == chosen, align=CENTRE)

    tiles = _tile_rects(rect, len(RULES_WITH_TILES))
    return [
        Control(f"rules:{rules}", tile, partial(paint, rules, tile), partial(choose, rules))
        for rules, tile in zip(RULES_WITH_TILES, tiles, strict=True)
    ]


def draw_rules(painter: Painter, rules: str, room: Rect) -> None:
    """Draw a small board of that rule set, with X and O: a person's photo would be a speck."""
    plain = Painter(painter.canvas, painter.theme, DEFAULT_PAIR)
    view = view_of(rules, rect_around(room.centre, min(room.w, room.h)))
    view.draw_small(plain, BoardSnapshot(Position(view.sample, rules=rules)))


def _tile_rects(rect: Rect, count: int) -> list[Rect]:
    """Divide `rect` into one row of tiles or, if it is tall enough, two."""
    if rect.h < _TWO_ROWS_FROM * rect.w:
        return rect.columns(count, GAP)
    upper, lower = rect.rows(2, GAP)
    return upper.columns(count // 2, GAP) + lower.columns(count - count // 2, GAP)


def draw_level_bars(painter: Painter, level: str, rect: Rect, colour: int) -> None:
    """Draw rising bars, lit up to `level` or to the like of a step. Matched is a pair of scales."""
    if level == MATCHED:
        painter.icon("scales", rect_around(rect.centre, min(rect.w, rect.h + 6)), colour)
        return
    if level in LEVELS:
        lit = LEVELS.index(level) + 1
    else:  # only the top step, which plays as the top level does, lights them all
        lit = 1 + (len(LEVELS) - 1) * int(level) // TOP_STEP
    for index, column in enumerate(rect.columns(len(LEVELS), 2)):
        bar = column.bottom_part(rect.h * (index + 1) / len(LEVELS))
        painter.canvas.box(bar, 1, colour, opacity=1 if index < lit else 0.2)


def icon_button(command: Command, rect: Rect, label: str, strong: bool) -> Control:
    """Make a command's button, with its icon beside its label or, if it is narrow, above it."""
    strong = strong or bool(command.checked)
    side_by_side = command.button(rect, label, strong=strong)
    if rect.w >= _NARROW_BUTTON:
        return side_by_side

    def paint_stacked(painter: Painter, hovered: bool) -> None:
        enabled = command.action is not None
        ink = paint_face(painter, rect, hovered, strong, enabled=enabled)
        upper, lower = rect_around(rect.centre, rect.w - 8, min(35, rect.h - 4)).rows(2)
        painter.icon(command.icon, rect_around(upper.centre, upper.h - 1), ink)
        painter.label(label, lower, 13, bold=enabled, colour=ink, align=CENTRE)

    return side_by_side._replace(paint=paint_stacked)
