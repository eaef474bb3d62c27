"""What the game screen says in its heading and beside the board."""

from typing import NamedTuple

from tateti.game import phrases
from tateti.game.seat import lone_person
from tateti.learn.hints import hint_text
from tateti.learn.voice import Voice
from tateti.players.ladder import TOP_STEP
from tateti.playing.controller import GameController
from tateti.position import opponent, rules_of
from tateti.ui.boards.board import InteractiveBoard
from tateti.ui.screens.game.ending import celebrates
from tateti.ui.screens.game.thinking import HintsAndValues
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, LINE_HEIGHT, Painter, wrap
from tateti.ui.toolkit.theme import mix


class Message(NamedTuple):
    """The text beside the board."""

    text: str
    is_answer: bool = False  # it answers something that the person has just done


def headline(controller: GameController) -> str:
    """Return whose turn it is or, once the game is over, how it ended."""
    game, translate = controller.game, controller.translate
    if game.outcome:
        if not game.outcome.cells:
            return translate("end.over")
        if rules_of(game.start).line_loses:
            return translate("end.losing_line")
        return translate("end.line_cheer" if celebrates(game) else "end.line")
    seats, turn = controller.seats_for(game), game.position.turn
    name = seats[turn].name
    if game.awaits_reply:
        return translate("sharing.waiting_named" if name else "sharing.waiting", player=name)
    if not lone_person(seats):
        return phrases.turn_text(translate, turn, phrases.side_name(translate, seats, turn))
    if game.person_to_move:
        return translate("game.your_turn_named" if name else "game.your_turn", player=name)
    if game.bot:
        return translate("game.guest_thinking", player=game.bot.name)
    return translate("game.thinking")


def subtitle(controller: GameController, board: InteractiveBoard) -> str:
    """Return the rules and the opponent, followed by the board's reminder if it has one."""
    setup = phrases.setup_text(controller.translate, controller.game)
    reminder = None if controller.game.outcome else board.view.reminder(board.snapshot)
    return f"{setup} · {controller.translate(reminder)}" if reminder else setup


def message(
    controller: GameController, board: InteractiveBoard, hints: HintsAndValues, paused: bool
) -> Message:
    """Return the most important thing to say beside the board. Its text may be empty."""
    game, translate = controller.game, controller.translate
    if board.refusal:
        return Message(board.refusal.explain(translate), is_answer=True)
    rival = phrases.side_name(translate, controller.seats_for(game), opponent(game.position.turn))
    if hints.hint:
        voice = Voice.of(translate, controller.seats_for(game))
        return Message(hint_text(voice, hints.hint), is_answer=True)
    if any(not rating.is_exact for rating in hints.ratings.values()):
        return Message(translate("game.estimates"))
    if game.awaits_reply:
        return Message(translate("sharing.send_advice"))
    if paused:
        return Message(translate("game.paused"))
    if game.step and game.played < 2:  # Matched may be new to someone who has taken its offer
        return Message(translate("game.matched", step=game.step, top=TOP_STEP))
    if game.person_to_move and (lesson := board.view.lesson(board.snapshot)):
        return Message(translate(lesson, player=rival))
    has_news = game.side_here and game.played
    return Message(board.advice or (translate("sharing.their_move") if has_news else ""))


def draw_message(painter: Painter, message: Message, room: Rect) -> None:
    """Write the message in `room`: an answer on a highlighted card, and advice in grey."""
    theme, text = painter.theme, message.text
    if not message.is_answer:
        painter.remark(text, room.inset(4, 0), 14, CENTRE)
        return
    needed = len(wrap(painter.canvas, text, room.w - 16, 14)) * 14 * LINE_HEIGHT + 18
    card = rect_around(room.centre, room.w, min(room.h, needed))
    painter.card(card, mix(theme.card, theme.highlight, 0.7))
    painter.paragraph(text, card.inset(8, 3), 14, align=CENTRE)
