"""The card that ends a game. Its picture alone tells who won."""

from collections.abc import Callable
from functools import partial

from tateti.learn.phrases import level_name
from tateti.play.game import Game
from tateti.play.match import Match
from tateti.ui.screen import Stage
from tateti.ui.screens.game.confetti import draw_confetti
from tateti.ui.screens.game.ending_text import (
    celebrates,
    detail_text,
    long_reason,
    mood,
    title_text,
)
from tateti.ui.screens.game.report import Report
from tateti.ui.screens.level_bars import draw_level_bars
from tateti.ui.toolkit.fitting import LINE_HEIGHT, wrap
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Action, Control, button, paint_caption, paint_face

_OFFER_HEIGHT = 34
_TITLE_HEIGHT = 30
_TITLE_MARGIN = 8
_SMALLEST_PICTURE, _LARGEST_PICTURE = 44, 120


def _card(room: Rect) -> Rect:
    return room.bottom_part(min(room.h, 260))


def _is_wide(card: Rect) -> bool:
    return card.w > 1.7 * card.h


def _body(card: Rect) -> Rect:
    """A wide card keeps its left end for the picture."""
    return card.inset(GAP).after(card.w * 0.36 if _is_wide(card) else 0)


def card_buttons(stage: Stage, room: Rect, change_level: Callable[[str], None]) -> list[Control]:
    """At most one, at its foot: a level that may suit better, or the whole of a program's error."""
    match, words = stage.match, stage.match.words
    rect = _body(_card(room)).bottom_part(_OFFER_HEIGHT)
    if level := match.suggested_level:
        return [_offer(match, level, rect, partial(change_level, level))]
    if reason := long_reason(match):
        report = Report(stage, reason)
        return [button("report", rect, words("end.report"), partial(stage.pop_up, report))]
    return []


def _offer(match: Match, level: str, rect: Rect, action: Action) -> Control:
    way = "up" if match.game.series.streak > 0 else "down"
    name = level_name(match.words, match.game.start.rules, level)

    def paint(painter: Painter, hovered: bool) -> None:
        ink = paint_face(painter, rect, hovered, strong=False)
        room = around(rect.centre, min(rect.w - 14, 190), rect.h)
        draw_level_bars(painter, level, around(room.right_part(20).centre, 20, 15), ink)
        label = match.words(f"end.offer_{way}", level=name)
        paint_caption(painter, room.before(24), way, label, 14, True, ink)

    return Control("offer", rect, paint, action)


def draw_ending(painter: Painter, match: Match, room: Rect, age: float) -> None:
    game, theme, card = match.game, painter.theme, _card(room)
    winner = game.outcome.winner if game.outcome else None
    if winner and mood(game) == "win":
        painter.card(card, theme.tint(winner), theme.player(winner), radius=14)
    else:
        painter.card(card, None if winner else theme.hover, radius=14)
    has_button = match.suggested_level or long_reason(match)
    room = _body(card).above(_OFFER_HEIGHT + 4 if has_button else 0)
    title, detail = title_text(match, winner), detail_text(match, winner)
    picture, line, foot = _arrange(painter, card, room, title, detail)
    if celebrates(game):
        draw_confetti(painter, picture, age, is_grand=bool(game.series.winner))
    _draw_picture(painter, game, winner, picture)
    painter.paragraph(title, line.inset(_TITLE_MARGIN, 0), 21, bold=True, align=CENTRE)
    painter.paragraph(detail, foot, 13, align=CENTRE)


def _arrange(
    painter: Painter, card: Rect, room: Rect, title: str, detail: str
) -> tuple[Rect, Rect, Rect]:
    """The places of the picture, the title and the detail. The words come first."""
    lines = len(wrap(painter.canvas, detail, room.w, 13)) if detail else 0
    detail_height = min(lines * 13 * LINE_HEIGHT, room.h - _TITLE_HEIGHT)
    is_short = painter.width(title, 18, bold=True) <= room.w - 2 * _TITLE_MARGIN
    title_height = _TITLE_HEIGHT * (1 if is_short else 1.6)
    if _is_wide(card):
        text = around(room.centre, room.w, min(room.h, title_height + detail_height))
        picture = card.inset(GAP).before(room.w)
        return picture, text.above(detail_height), text.bottom_part(detail_height)
    head, foot = room.above(detail_height), room.bottom_part(detail_height)
    if head.h >= title_height + _SMALLEST_PICTURE:
        return head.above(title_height), head.bottom_part(title_height), foot
    picture, line = head.shares([2, 5], 2)
    return picture, line, foot


def _draw_picture(painter: Painter, game: Game, winner: str | None, room: Rect) -> None:
    size = min(_LARGEST_PICTURE, room.h * 0.8, max(_SMALLEST_PICTURE, room.w * 0.48))
    if winner is None:
        size = min(size * 0.75, room.w / 3.2)
        left, middle, right = around(room.centre, 3 * size, size).columns(3)
        painter.piece("X", left)
        painter.note("=", middle, size * 0.8, CENTRE)
        painter.piece("O", right)
        return
    rect = around(room.centre, size)
    painter.piece(winner, rect)
    icon = "robot" if mood(game) == "loss" else "trophy" if game.series.winner else None
    if icon:
        badge = around((rect.right - size * 0.04, rect.bottom - size * 0.18), size * 0.48)
        painter.disc(badge.centre, badge.w, painter.theme.ink)
        painter.icon(icon, badge.inset(badge.w * 0.18), painter.theme.card)
