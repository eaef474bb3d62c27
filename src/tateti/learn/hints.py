"""A best move, with a true reason for it."""

from typing import NamedTuple

from tateti.analysis import Value, best_moves
from tateti.play.game import Game
from tateti.rules import other, threats
from tateti.rules.notation import read_move


class Hint(NamedTuple):
    move: str
    value: Value
    reason: str  # a key in the catalogues' [hint] section


def find_hint(game: Game) -> Hint:
    values = game.values()
    moves = best_moves(values)
    value = values[moves[0]]
    cells, player, rules = game.position._key()
    after = game.position.play(moves[0])._cells

    if value == ("win", 1):
        reason = "wins_now"
    elif value == ("win", 3) and len(threats(after, player, rules)) > 1:
        reason = "fork"
    elif value.result == "win":
        reason = "wins"
    elif threats(cells, other(player), rules) == {read_move(moves[0])[1]} and value != ("loss", 2):
        reason = "blocks"
    else:
        reason = "draws" if value.result == "draw" else "resists"
    return Hint(moves[0], value, reason)
