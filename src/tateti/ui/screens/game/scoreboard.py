"""The players' cards, with the score or the match's pips."""

from collections.abc import Sequence

from tateti.learn.phrases import name_in_game
from tateti.play.game import COMPUTER
from tateti.play.match import Match
from tateti.players.levels import Level
from tateti.ui.screens.level_bars import draw_level_bars
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import RIGHT, Painter

_PIP = 12  # from one to the next
_PIPS_IN_A_ROW = 5


def seat_label(match: Match, player: str) -> str:
    game, words = match.game, match.words
    if game.guest and game.seats[player] is game.guest:
        return game.guest.name
    if game.mode == COMPUTER and not game.is_person(player):
        return words("player.computer")
    if game.mode == COMPUTER and not match.settings.names[0]:
        return words("player.you")
    return name_in_game(words, match.settings, game, player)


def tally_text(match: Match) -> str:
    """What the cards leave out."""
    game, words, draws = match.game, match.words, match.score["draw"]
    if game.series.first_to:
        return words("game.first_to", wins=game.series.first_to)
    if not game.scored:
        return words("game.not_scored")
    return words.counted("game.draws", draws) if draws else ""


def draw_seats(painter: Painter, match: Match, cards: Sequence[Rect]) -> None:
    game = match.game
    leader = game.outcome.winner if game.outcome else game.position.turn
    for player, card in zip("XO", cards, strict=True):
        painter.card(card, edge=painter.theme.player(player) if player == leader else None)
        painter.piece(player, around((card.x + 26, card.centre[1]), 26))
        room = card.after(48).before(12)
        if game.series.first_to:
            room = room.before(_draw_pips(painter, match, player, room) + 4)
        elif game.scored:
            count = painter.label(str(match.score[player]), room, 22, bold=True, align=RIGHT)
            room = room.before(count.w + 6)
        if isinstance(seat := game.seats[player], Level):
            bars = around((room.x + 11, room.centre[1] + 10), 22, 10)
            draw_level_bars(painter, seat.name, bars, painter.theme.player(player))
            room = room.moved(0, -7)
        painter.label(seat_label(match, player), room, 15, bold=True)


def _draw_pips(painter: Painter, match: Match, player: str, room: Rect) -> float:
    """One for each win that the match takes, filled if won. Returns their width."""
    series = match.game.series
    rows = 1 if series.first_to <= _PIPS_IN_A_ROW else 2
    across = -(-series.first_to // rows)
    block = around(room.right_part(across * _PIP).centre, across * _PIP, rows * _PIP)
    slots = [slot for row in block.rows(rows) for slot in row.columns(across)]
    for number, slot in enumerate(slots[: series.first_to]):
        stroke = 0 if number < series.wins_of(player) else 1.5
        painter.disc(slot.centre, 9.5, painter.theme.player(player), stroke)
    return block.w
