"""What the game screen says in its heading and beside the board."""

from tateti.learn import phrases
from tateti.play.game import COMPUTER
from tateti.play.match import Match
from tateti.position import opponent, rules_of
from tateti.ui.boards.board import Board
from tateti.ui.screens.game.coach import Coach
from tateti.ui.screens.game.ending_text import celebrates
from tateti.ui.toolkit.fitting import LINE_HEIGHT, wrap
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.theme import mix


def headline(match: Match) -> str:
    game, words = match.game, match.words
    if game.outcome:
        if not game.outcome.cells:
            return words("end.over")
        if rules_of(game.start).line_loses:
            return words("end.losing_line")
        return words("end.line_cheer" if celebrates(game) else "end.line")
    if game.mode != COMPUTER:
        turn = game.position.turn
        name = phrases.name_in_game(words, match.settings, game, turn)
        is_number = name == words(f"player.{turn}")
        return words(f"game.{turn}_to_move" if is_number else "state.to_move", player=name)
    if game.person_to_move:
        name = match.settings.names[0]
        return words("game.your_turn_named", player=name) if name else words("game.your_turn")
    if game.guest:
        return words("game.guest_thinking", player=game.guest.name)
    return words("game.thinking")


def subtitle(match: Match, board: Board) -> str:
    setup = phrases.setup_text(match.words, match.game)
    reminder = None if match.game.outcome else board.view.reminder(board.scene)
    return f"{setup} · {match.words(reminder)}" if reminder else setup


def message(match: Match, board: Board, coach: Coach, paused: bool) -> tuple[str, bool]:
    """The most pressing thing to say, and whether it answers something that the player did."""
    game, words = match.game, match.words
    if board.input.refusal:
        return board.input.refusal.explain(words), True
    if coach.hint:
        return phrases.hint_text(words, coach.hint), True
    if coach.ratings and not rules_of(game.start).solved:
        return words("game.estimates"), False
    if paused:
        return words("game.paused"), False
    if game.person_to_move and (lesson := board.view.lesson(board.scene)):
        rival = phrases.name_in_game(words, match.settings, game, opponent(game.position.turn))
        return words(lesson, player=rival), False
    return board.advice or "", False


def draw_message(painter: Painter, text: str, room: Rect, urgent: bool) -> None:
    theme = painter.theme
    if not urgent:
        painter.paragraph(text, room.inset(4, 0), 14, colour=theme.muted, align=CENTRE)
        return
    needed = len(wrap(painter.canvas, text, room.w - 16, 14)) * 14 * LINE_HEIGHT + 18
    card = around(room.centre, room.w, min(room.h, needed))
    painter.card(card, mix(theme.card, theme.highlight, 0.7))
    painter.paragraph(text, card.inset(8, 3), 14, align=CENTRE)
