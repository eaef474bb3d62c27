"""Draws one game of the list: its last position, its players, its level, its result and its day."""

import datetime

from tateti.game.game import Game
from tateti.game.phrases import setup_text, side_label
from tateti.game.seat import lone_person
from tateti.playing.controller import GameController
from tateti.saving.library import KeptGame
from tateti.text.language import Translator
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.views import view_of
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import RIGHT, Painter

_NARROW = 420  # a row that is narrower than this takes three lines, and has no word for its action
_ACTION_WIDTH = 92
_PIECE = 13


def player_text(translate: Translator, game: Game, side: str) -> str:
    """Return who played a side. Beside its symbol, one of two with no name is "Player 1" or 2."""
    if game.seats[side].name or lone_person(game.seats):
        return side_label(translate, game.seats, side)
    return translate(f"player.{side}")


def result_text(translate: Translator, game: Game) -> str:
    """Return how the game ended, such as "Ana won", or for one by message, whose turn it is."""
    side = game.winner or game.position.turn
    seat, is_yours = game.seats[side], side == lone_person(game.seats)
    if not game.outcome and game.side_here:
        waiting = "my_games.turn_of" if seat.name else "my_games.friends_turn"
        return translate("game.your_turn") if is_yours else translate(waiting, player=seat.name)
    if not game.winner:
        return translate("state.draw" if game.outcome else "my_games.unfinished")
    if not seat.is_person:
        return translate("my_games.computer_won")
    if seat.name:
        return translate("my_games.won", player=seat.name)
    who = "you" if is_yours else "friend" if seat.is_remote else side
    return translate(f"my_games.{who}_won")


def day_text(translate: Translator, day: datetime.date, today: datetime.date) -> str:
    """Return "Today", "Yesterday", or a date such as "3 Nov 2026"."""
    if day == today:
        return translate("day.today")
    if (today - day).days == 1:
        return translate("day.yesterday")
    month = translate("day.months").split()[day.month - 1]
    return translate("day.date", day=day.day, month=month, year=str(day.year))


def draw_row(
    painter: Painter, controller: GameController, kept: KeptGame, game: Game, row: Rect
) -> None:
    """Draw what a row says about its game, with the symbols of those who played it."""
    translate = controller.translate
    painter = Painter(painter.canvas, painter.theme, controller.preferences.symbols_for(kept.saved))
    picture = row.left_part(row.h).inset(5)
    view_of(game.start.rules, picture).draw_small(painter, BoardSnapshot(game.position))
    result = result_text(translate, game)
    date = game.date if game.date and not game.moved_here else kept.last_played.date()
    day = day_text(translate, date, controller.today())
    room = row.without_left(row.h + 6).without_right(10)

    if row.w < _NARROW:
        players, setup, last = rect_around(room.centre, room.w, 57).rows(3)
        day_place = painter.note(day, last, 13, RIGHT)
        painter.label(result, last.without_right(day_place.w + 8), 13, bold=not game.outcome)
    else:
        _draw_action(painter, translate, game, room.right_part(_ACTION_WIDTH))
        room = room.without_right(_ACTION_WIDTH + 12)
        players, setup = rect_around(room.centre, room.w, 40).rows(2)
        result_room = players.right_part(players.w * 0.42)
        result_place = painter.label(result, result_room, 14, bold=not game.outcome, align=RIGHT)
        players = players.without_right(result_place.w + 8)
        setup = setup.without_right(painter.note(day, setup, 13, RIGHT).w + 8)
    _draw_players(painter, translate, game, players)
    painter.note(setup_text(translate, game), setup)


def _draw_players(painter: Painter, translate: Translator, game: Game, line: Rect) -> None:
    """Write each side's symbol and name. If they do not fit, the longer name gives way first."""
    labels = [player_text(translate, game, side) for side in "XO"]
    sign, gap = _PIECE + 4, 10
    for_names = line.w - 2 * sign - gap
    first_width = max(for_names / 2, for_names - painter.width(labels[1], 15, bold=True))
    for side, label in zip("XO", labels, strict=True):
        painter.piece(side, rect_around(line.left_part(_PIECE).centre, _PIECE))
        line = line.without_left(sign)
        room = line.left_part(first_width) if side == "X" else line
        line = line.without_left(painter.label(label, room, 15, bold=True).w + gap)


def _draw_action(painter: Painter, translate: Translator, game: Game, room: Rect) -> None:
    """Write what pressing the row does."""
    painter.canvas.box(room.left_part(1).inset(0, 10), 0, painter.theme.lines)
    icon, key = ("magnifier", "end.review") if game.outcome else ("play", "setup.continue")
    room = room.without_left(10)
    painter.icon(icon, rect_around(room.left_part(15).centre, 15))
    painter.label(translate(key), room.without_left(20), 14, bold=True)
