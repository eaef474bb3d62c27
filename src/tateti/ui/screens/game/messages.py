"""What the game screen says in its heading and beside the board."""

from tateti.game.controller import GameController
from tateti.game.game import COMPUTER
from tateti.learn import phrases
from tateti.position import opponent, rules_of
from tateti.ui.boards.board import InteractiveBoard
from tateti.ui.screens.game.ending import celebrates
from tateti.ui.screens.game.thinking import HintsAndValues
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, LINE_HEIGHT, Painter, wrap
from tateti.ui.toolkit.theme import mix


def headline(controller: GameController) -> str:
    game, translate = controller.game, controller.translate
    if game.outcome:
        if not game.outcome.cells:
            return translate("end.over")
        if rules_of(game.start).line_loses:
            return translate("end.losing_line")
        return translate("end.line_cheer" if celebrates(game) else "end.line")
    if game.mode != COMPUTER:
        turn = game.position.turn
        name = phrases.name_in_game(translate, controller.settings, game, turn)
        is_number = name == translate(f"player.{turn}")
        return translate(f"game.{turn}_to_move" if is_number else "state.to_move", player=name)
    if game.person_to_move:
        name = controller.settings.names[0]
        return (
            translate("game.your_turn_named", player=name) if name else translate("game.your_turn")
        )
    if game.bot:
        return translate("game.guest_thinking", player=game.bot.name)
    return translate("game.thinking")


def subtitle(controller: GameController, board: InteractiveBoard) -> str:
    setup = phrases.setup_text(controller.translate, controller.game)
    reminder = None if controller.game.outcome else board.view.reminder(board.snapshot)
    return f"{setup} · {controller.translate(reminder)}" if reminder else setup


def message(
    controller: GameController, board: InteractiveBoard, coach: HintsAndValues, paused: bool
) -> tuple[str, bool]:
    """The most pressing thing to say, and whether it answers something that the player did."""
    game, translate = controller.game, controller.translate
    if board.input.refusal:
        return board.input.refusal.explain(translate), True
    if coach.hint:
        return coach.hint.describe(translate), True
    if any(not rating.is_exact for rating in coach.ratings.values()):
        return translate("game.estimates"), False
    if paused:
        return translate("game.paused"), False
    if game.person_to_move and (lesson := board.view.lesson(board.snapshot)):
        rival = phrases.name_in_game(
            translate, controller.settings, game, opponent(game.position.turn)
        )
        return translate(lesson, player=rival), False
    return board.advice or "", False


def draw_message(painter: Painter, text: str, room: Rect, urgent: bool) -> None:
    theme = painter.theme
    if not urgent:
        painter.paragraph(text, room.inset(4, 0), 14, colour=theme.muted, align=CENTRE)
        return
    needed = len(wrap(painter.canvas, text, room.w - 16, 14)) * 14 * LINE_HEIGHT + 18
    card = rect_around(room.centre, room.w, min(room.h, needed))
    painter.card(card, mix(theme.card, theme.highlight, 0.7))
    painter.paragraph(text, card.inset(8, 3), 14, align=CENTRE)
