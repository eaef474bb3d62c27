"""The card that ends a game. Its picture alone tells who won."""

from collections.abc import Callable
from functools import partial

from tateti.learn.phrases import ending_text, level_name, name_in_game
from tateti.play.game import COMPUTER, WATCH, Game
from tateti.play.match import Match
from tateti.position import opponent
from tateti.ui.screen import Stage
from tateti.ui.screens.confetti import draw_confetti
from tateti.ui.screens.report import Report
from tateti.ui.screens.scoreboard import tally_text
from tateti.ui.toolkit.fitting import LINE_HEIGHT, wrap
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control, button

_OFFER_HEIGHT = 34
_TITLE_HEIGHT = 30
_SMALLEST_PICTURE, _LARGEST_PICTURE = 44, 120
_LONGEST_DETAIL = 130


def mood(game: Game) -> str:
    """How a finished game looks and sounds: "win", "loss" or "draw"."""
    winner = game.outcome.winner if game.outcome else None
    if winner is None:
        return "draw"
    return "win" if game.is_person(winner) or game.mode == WATCH else "loss"


def celebrates(game: Game) -> bool:
    return game.mode != WATCH and mood(game) == "win"


def card_rect(room: Rect) -> Rect:
    return room.bottom_part(min(room.h, 260))


def card_buttons(stage: Stage, room: Rect, change_level: Callable[[str], None]) -> list[Control]:
    """At most one, at its foot: a level that may suit better, or the whole of a program's error."""
    match, words = stage.match, stage.match.words
    rect = card_rect(room).inset(GAP).bottom_part(_OFFER_HEIGHT)
    if level := match.suggested_level:
        label = words("end.offer", level=level_name(words, match.game.start.rules, level))
        icon = "up" if match.game.series.streak > 0 else "down"
        return [button("offer", rect, label, partial(change_level, level), icon=icon)]
    if reason := long_reason(match):
        report = Report(stage, reason)
        return [button("report", rect, words("end.report"), partial(stage.pop_up, report))]
    return []


def long_reason(match: Match) -> str | None:
    """A program's error, if it needs more room than the card has."""
    reason = ending_text(match.words, match.settings, match.game)
    return reason if reason and len(reason) > _LONGEST_DETAIL else None


def _title(match: Match, winner: str | None) -> str:
    game, words = match.game, match.words
    if winner is None:
        return words("state.draw")
    who = "named"
    if game.mode == COMPUTER and game.is_person(winner):
        who = "named" if match.settings.names[0] else "you"
    elif not celebrates(game):
        who = "computer" if game.mode == COMPUTER and not game.guest else "other"
    is_guest = game.guest is not None and game.seats[winner] is game.guest
    name = name_in_game(words, match.settings, game, winner)
    prize = "match" if game.series.winner else "game"
    return words(f"end.{who}_{prize}", player=game.guest.name if game.guest and is_guest else name)


def _detail(match: Match, winner: str | None) -> str:
    game, words, series = match.game, match.words, match.game.series
    if reason := ending_text(words, match.settings, game):
        return words("end.forfeit") if long_reason(match) else reason
    if winner is None:
        return tally_text(match)
    if series.winner:
        return words(
            "end.result", won=series.wins_of(winner), lost=series.wins_of(opponent(winner))
        )
    if series.first_to:
        return words.counted("end.to_go", series.first_to - series.wins_of(winner))
    return ""


def draw_ending(painter: Painter, match: Match, room: Rect, age: float) -> None:
    game, theme, card = match.game, painter.theme, card_rect(room)
    winner = game.outcome.winner if game.outcome else None
    if winner and mood(game) == "win":
        painter.card(card, theme.tint(winner), theme.player(winner), radius=14)
    else:
        painter.card(card, None if winner else theme.hover, radius=14)
    has_button = match.suggested_level or long_reason(match)
    room = card.inset(10, GAP).above(_OFFER_HEIGHT + 4 if has_button else 0)
    if detail := _detail(match, winner):
        needed = len(wrap(painter.canvas, detail, room.w, 13)) * 13 * LINE_HEIGHT + 2
        foot = room.bottom_part(min(needed, room.h - _TITLE_HEIGHT))
        painter.paragraph(detail, foot, 13, align=CENTRE)
        room = room.above(foot.h)
    title = _title(match, winner)
    height = _TITLE_HEIGHT * (1 if painter.width(title, 18, bold=True) <= room.w else 1.6)
    if room.h >= height + _SMALLEST_PICTURE:
        picture, line = room.above(height), room.bottom_part(height)
    else:
        picture, line = room.shares([1, 3], 2)
    if celebrates(game):
        draw_confetti(painter, picture, age, 60 if game.series.winner else 28)
    _draw_picture(painter, game, winner, picture)
    painter.paragraph(title, line, 21, bold=True, align=CENTRE)


def _draw_picture(painter: Painter, game: Game, winner: str | None, room: Rect) -> None:
    size = min(_LARGEST_PICTURE, room.h * 0.84, room.w * 0.8)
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
