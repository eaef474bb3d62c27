"""A best move, with a true reason for it."""

from typing import NamedTuple

from tateti.play.game import Game
from tateti.position import rules_of, state_of
from tateti.rules.base import other
from tateti.rules.results import Value, best_moves


class Hint(NamedTuple):
    move: str
    value: Value
    reason: str  # a key in the catalogues' [hint] section


def find_hint(game: Game) -> Hint:
    values = game.values()
    moves = best_moves(values)
    value = values[moves[0]]
    rules, state = rules_of(game.position), state_of(game.position)
    after = rules.after(state, moves[0])

    if value == ("win", 1):
        reason = "wins_now"
    elif value == ("win", 3) and len(rules.threats(after, state.player)) > 1:
        reason = "fork"
    elif value.result == "win":
        reason = "wins"
    elif rules.threats(state, other(state.player)) == {moves[0][-2:]} and value != ("loss", 2):
        reason = "blocks"
    else:
        reason = "draws" if value.result == "draw" else "resists"
    return Hint(moves[0], value, reason)
