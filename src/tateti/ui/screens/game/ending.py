"""The card that ends a game: its words, its picture, its button and its confetti.

The picture alone tells who won, for a child who cannot read.
"""

import math
from collections.abc import Callable
from functools import partial
from random import Random

from tateti.game.game import COMPUTER, WATCH, Game
from tateti.game.matched import MATCHED
from tateti.game.phrases import ending_text, level_name, side_label
from tateti.game.seat import lone_person
from tateti.playing.controller import GameController
from tateti.position import opponent
from tateti.ui.boards.snapshot import eased
from tateti.ui.screen import ScreenStack
from tateti.ui.screens.game.scoreboard import score_note
from tateti.ui.screens.popups import show_report
from tateti.ui.screens.sharing import copy_game
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import CENTRE, LINE_HEIGHT, Painter, wrap
from tateti.ui.toolkit.widgets import Control, button

CONFETTI_SECONDS = 1.0

_LONGEST_DETAIL = 130  # characters
_OFFER_HEIGHT = 34
_TITLE_HEIGHT = 30
_TITLE_MARGIN = 8
_SMALLEST_PICTURE, _LARGEST_PICTURE = 44, 120
_GOLD = 0xE0A100


def mood(game: Game) -> str:
    """Return how a finished game should look and sound: "win", "loss" or "draw".

    It is a loss only when the one person at this computer has been beaten.
    """
    winner = game.outcome.winner if game.outcome else None
    if winner is None:
        return "draw"
    return "win" if lone_person(game.seats) in (None, winner) else "loss"


def celebrates(game: Game) -> bool:
    """Say whether the game ends with confetti: a person has won it on the board."""
    return game.mode != WATCH and mood(game) == "win" and not game.was_given_up


def must_be_sent(game: Game) -> bool:
    """Say whether a finished game by message was ended here, so that the friend must be told."""
    return (game.resigned or opponent(game.position.turn)) == game.side_here


def _long_reason(controller: GameController) -> str | None:
    """Return why a program forfeited, if that is too long for the card, or else None."""
    game = controller.game
    reason = ending_text(controller.translate, controller.seats_for(game), game)
    return reason if reason and len(reason) > _LONGEST_DETAIL else None


def title_text(controller: GameController, winner: str | None) -> str:
    """Return the card's title, such as "You win!" or "Ana wins the match!"."""
    game, translate = controller.game, controller.translate
    if winner is None:
        return translate("state.draw")
    who = "named" if celebrates(game) else "other"
    seats = controller.seats_for(game)
    if winner == lone_person(seats) and not seats[winner].name:
        who = "you"
    elif game.mode == COMPUTER and not game.is_person(winner) and not game.bot:
        who = "computer"
    prize = "match" if game.series.winner else "game"
    return translate(f"end.{who}_{prize}", player=side_label(translate, seats, winner))


def detail_text(controller: GameController, winner: str | None) -> str:
    """Return the lines under the title: how the game ended, and what follows from it."""
    sequel = _step_text(controller)
    if winner is None and sequel and not controller.game.drawn_by_repetition:
        return sequel  # the number of draws matters less
    return "\n".join(filter(None, [_result_text(controller, winner), sequel]))


def _step_text(controller: GameController) -> str:
    """Return where a game against Matched has left the step, or "" after any other game."""
    game = controller.game
    if not (game.mode == COMPUTER and game.level == MATCHED and game.scored):
        return ""
    step = controller.standing(game.seats[game.person_side].name, game.start.rules).step
    if mood(game) == "win" and game.helped:
        change = "helped"
    elif mood(game) == "win" and step > game.step:
        change = "up"
    elif mood(game) == "loss" and step < game.step:
        change = "down"
    else:
        change = "same"
    return controller.translate(f"end.step_{change}", step=step)


def _result_text(controller: GameController, winner: str | None) -> str:
    """Return why the game ended, or how the score stands."""
    game, translate, series = controller.game, controller.translate, controller.game.series
    if reason := ending_text(translate, controller.seats_for(game), game):
        return translate("end.forfeit") if _long_reason(controller) else reason
    if winner is None:
        return score_note(controller)
    if series.winner:
        return translate(
            "end.result", won=series.wins_of(winner), lost=series.wins_of(opponent(winner))
        )
    if series.first_to:
        return translate.plural("end.to_go", series.first_to - series.wins_of(winner))
    return ""


def _card(room: Rect) -> Rect:
    return room.bottom_part(min(room.h, 260))


def _is_wide(card: Rect) -> bool:
    return card.w > 1.7 * card.h


def _body(card: Rect) -> Rect:
    """Return the room for the words and the button. A wide card's left end is for the picture."""
    return card.inset(GAP).without_left(card.w * 0.36 if _is_wide(card) else 0)


def card_buttons(
    stack: ScreenStack, room: Rect, change_level: Callable[[str], None]
) -> list[Control]:
    """Return the button at the foot of the card, in a list that is empty if it has none.

    The button offers a level that may suit the person better, opens a program's long error, or
    sends a friend the move that ended the game.
    """
    controller, translate = stack.controller, stack.controller.translate
    rect = _body(_card(room)).bottom_part(_OFFER_HEIGHT)
    if level := controller.suggested_level:
        game, accept = controller.game, partial(change_level, level)
        if level == MATCHED:
            label, icon = translate("end.offer_matched"), "scales"
        else:
            icon = "up" if game.series.streak > 0 else "down"
            name = level_name(translate, game.start.rules, level)
            label = translate(f"end.offer_{icon}", level=name)
        return [button("offer", rect, label, accept, icon=icon, strong=level == MATCHED, size=14)]
    if reason := _long_reason(controller):
        show = partial(show_report, stack, reason)
        return [button("report", rect, translate("end.report"), show, icon="question")]
    if must_be_sent(controller.game):
        send = partial(copy_game, stack, controller.game)
        return [button("send", rect, translate("sharing.send"), send, icon="send", strong=True)]
    return []


def draw_ending(painter: Painter, controller: GameController, room: Rect, age: float) -> None:
    """Draw the card at the foot of `room`. `age` is the seconds since the game ended."""
    game, theme, card = controller.game, painter.theme, _card(room)
    winner = game.outcome.winner if game.outcome else None
    if winner and mood(game) == "win":
        painter.card(card, theme.tint(winner), theme.player(winner), radius=14)
    else:
        painter.card(card, None if winner else theme.hover, radius=14)
    has_button = controller.suggested_level or _long_reason(controller) or must_be_sent(game)
    room = _body(card).without_bottom(_OFFER_HEIGHT + 4 if has_button else 0)
    title, detail = title_text(controller, winner), detail_text(controller, winner)
    beside = card.inset(GAP).without_right(room.w) if _is_wide(card) else None
    picture, line, foot = _arrange(painter, room, beside, title, detail)
    if celebrates(game):
        draw_confetti(painter, picture, age, is_grand=bool(game.series.winner))
    _draw_picture(painter, game, winner, picture)
    painter.paragraph(title, line.inset(_TITLE_MARGIN, 0), 21, bold=True, align=CENTRE)
    painter.paragraph(detail, foot, 13, align=CENTRE)


def _arrange(
    painter: Painter, room: Rect, beside: Rect | None, title: str, detail: str
) -> tuple[Rect, Rect, Rect]:
    """Return the places of the picture, the title and the detail.

    The words take the room that they need, and the picture gets what is left, unless it has a
    place `beside` them.
    """
    lines = len(wrap(painter.canvas, detail, room.w, 13)) if detail else 0
    detail_height = min(lines * 13 * LINE_HEIGHT, room.h - _TITLE_HEIGHT)
    is_short = painter.width(title, 18, bold=True) <= room.w - 2 * _TITLE_MARGIN
    title_height = _TITLE_HEIGHT * (1 if is_short else 1.6)
    if beside:
        text = rect_around(room.centre, room.w, min(room.h, title_height + detail_height))
        return beside, text.without_bottom(detail_height), text.bottom_part(detail_height)
    head, foot = room.without_bottom(detail_height), room.bottom_part(detail_height)
    if head.h >= title_height + _SMALLEST_PICTURE:
        return head.without_bottom(title_height), head.bottom_part(title_height), foot
    picture, line = head.weighted_columns([2, 5], 2)
    return picture, line, foot


def _draw_picture(painter: Painter, game: Game, winner: str | None, room: Rect) -> None:
    """Draw both symbols for a draw, or else the winner's, with a robot or a trophy."""
    size = min(_LARGEST_PICTURE, room.h * 0.8, max(_SMALLEST_PICTURE, room.w * 0.48))
    if winner is None:
        size = min(size * 0.75, room.w / 3.2)
        left, middle, right = rect_around(room.centre, 3 * size, size).columns(3)
        painter.piece("X", left)
        painter.note("=", middle, size * 0.8, CENTRE)
        painter.piece("O", right)
        return
    rect = rect_around(room.centre, size)
    painter.piece(winner, rect)
    is_loss = mood(game) == "loss" and not game.is_person(winner)
    if is_loss or game.series.winner:
        icon = "robot" if is_loss else "trophy"
        badge = rect_around((rect.right - size * 0.04, rect.bottom - size * 0.18), size * 0.48)
        painter.disc(badge.centre, badge.w, painter.theme.ink)
        painter.icon(icon, badge.inset(badge.w * 0.18), painter.theme.card)


def draw_confetti(painter: Painter, room: Rect, age: float, is_grand: bool) -> None:
    """Draw confetti that bursts from the middle of `room`, as it is after `age` seconds.

    A match's end, which `is_grand`, gets more. The seed is fixed, so each frame moves the same
    scraps.
    """
    count = round(min(room.w * room.h, 16_000) / (260 if is_grand else 480))
    rng = Random(count)
    flown = eased(age / CONFETTI_SECONDS)  # from 0 at the burst to 1 at rest
    x, y = room.centre
    colours = painter.theme.first, painter.theme.second, _GOLD
    for number in range(count):
        angle = math.tau * (number + rng.random()) / count
        reach = flown * rng.uniform(0.62, 1)
        lift = math.sin(math.pi * flown) * 0.08
        across, down = reach * math.cos(angle), reach * math.sin(angle) - lift
        centre = x + across * (room.w / 2 - 3), y + down * (room.h / 2 - 3)
        scrap = rect_around(centre, *rng.choice([(7, 3.5), (3.5, 7), (5, 5)]))
        painter.canvas.box(scrap, 1.75, colours[number % 3])
