"""The players' cards on the game screen, with the score or, in a match, a pip for each win."""

import math
from collections.abc import Sequence

from tateti.game.phrases import side_label
from tateti.players.levels import STEPS, Level
from tateti.playing.controller import GameController
from tateti.ui.screens.pictograms import draw_level_bars
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import RIGHT, Painter

_PIP = 12  # the distance from one pip's centre to the next
_PIPS_IN_A_ROW = 5


def score_note(controller: GameController) -> str:
    """Return the line under the cards: the match's length, "Not scored", or the draws."""
    game, translate, draws = controller.game, controller.translate, controller.score["draw"]
    if game.series.first_to:
        return translate("game.first_to", wins=game.series.first_to)
    if not game.scored:
        return translate("game.not_scored")
    return translate.plural("game.draws", draws) if draws else ""


def draw_player_cards(painter: Painter, controller: GameController, cards: Sequence[Rect]) -> None:
    """Draw X's card and O's. The side to move, or the winner, has a coloured edge."""
    game, seats, score = controller.game, controller.seats_for(controller.game), controller.score
    marked = game.outcome.winner if game.outcome else game.position.turn
    for player, card in zip("XO", cards, strict=True):
        painter.card(card, edge=painter.theme.player(player) if player == marked else None)
        painter.piece(player, rect_around((card.x + 26, card.centre[1]), 26))
        room = card.without_left(48).without_right(12)
        if game.series.first_to:
            room = room.without_right(_draw_pips(painter, controller, player, room) + 4)
        elif game.scored:
            count = painter.label(str(score[player]), room, 22, bold=True, align=RIGHT)
            room = room.without_right(count.w + 6)
        if isinstance(seat := seats[player].player, Level):
            bars = rect_around((room.x + 11, room.centre[1] + 10), 22, 10)
            draw_level_bars(painter, seat.name, bars, painter.theme.player(player))
            if seat.name in STEPS:
                step = controller.translate("level.step", step=seat.name)
                painter.note(step, Rect(bars.right + 5, bars.y, room.w - 27, bars.h), 12)
            room = room.moved(0, -7)
        painter.label(side_label(controller.translate, seats, player), room, 15, bold=True)


def _draw_pips(painter: Painter, controller: GameController, player: str, room: Rect) -> float:
    """Draw a dot for each win that the match takes, filled if won, and return their width."""
    series = controller.game.series
    rows = 1 if series.first_to <= _PIPS_IN_A_ROW else 2
    across = math.ceil(series.first_to / rows)
    block = rect_around(room.right_part(across * _PIP).centre, across * _PIP, rows * _PIP)
    slots = [slot for row in block.rows(rows) for slot in row.columns(across)]
    for number, slot in enumerate(slots[: series.first_to]):
        stroke = 0 if number < series.wins_of(player) else 1.5
        painter.disc(slot.centre, 9.5, painter.theme.player(player), stroke)
    return block.w
