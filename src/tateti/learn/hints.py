"""A best move, with a true reason for it."""

from typing import NamedTuple

from tateti.learn.ratings import Rating, outlooks
from tateti.play.game import Game
from tateti.players.base import NEVER_STOP, Stop
from tateti.position import rules_of, state_of
from tateti.rules.base import other
from tateti.rules.results import best_moves

_PROVEN_REASONS = {"win": "forces_win", "draw": "draws", "loss": "all_lose", None: "looks_best"}


class Hint(NamedTuple):
    move: str
    value: Rating
    reason: str  # a key in the catalogues' [hint] section


def find_hint(game: Game, stop: Stop = NEVER_STOP) -> Hint:
    hint = _exact_hint(game) if rules_of(game.start).solved else _estimated_hint(game, stop)
    compares = hint.reason in ("resists", "all_lose", "looks_best")
    is_forced = len(game.position.legal_moves) == 1
    return hint._replace(reason="only_move") if compares and is_forced else hint


def _estimated_hint(game: Game, stop: Stop) -> Hint:
    """The best of the values, so that the two never disagree."""
    outlook = next(iter(outlooks(game.position, stop).values()))
    ends = game.position.play(outlook.move).outcome
    reason = "wins_now" if ends and ends.winner else _PROVEN_REASONS[outlook.proven]
    return Hint(outlook.move, outlook, reason)


def _exact_hint(game: Game) -> Hint:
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
