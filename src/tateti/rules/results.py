"""How a game ended (`Outcome`), and what a move is worth when both sides play their best (`Value`).

A ply is one move by one side.
"""

from collections.abc import Mapping
from typing import NamedTuple, TypeGuard

from tateti._minimax import WIN_SCORE

_SIGNS = {"win": 1, "draw": 0, "loss": -1}
POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class Outcome(NamedTuple):
    """How a game ended: "X", "O" or None for a draw, and the cells of every completed line."""

    winner: str | None
    cells: tuple[str, ...]


class Value(NamedTuple):
    """What a move is worth to its player: "win", "draw" or "loss", and the plies to the end.

    A better value is the greater: the result first, then a sooner win or a later loss.
    """

    result: str
    plies: int | None

    def __lt__(self, other: object) -> bool:
        return _rank(self) < _rank(other) if _is_value(other) else NotImplemented

    def __le__(self, other: object) -> bool:
        return _rank(self) <= _rank(other) if _is_value(other) else NotImplemented

    def __gt__(self, other: object) -> bool:
        return _rank(self) > _rank(other) if _is_value(other) else NotImplemented

    def __ge__(self, other: object) -> bool:
        return _rank(self) >= _rank(other) if _is_value(other) else NotImplemented


DRAW = Value("draw", None)


def best_moves(values: Mapping[str, Value]) -> list[str]:
    """Return the moves that share the best value, in the order in which they were given."""
    best = max(values.values(), key=_rank, default=None)
    return [move for move, value in values.items() if value == best]


def limit_to_horizon(horizon: int | None, value: Value) -> Value:
    """Return a draw if the result lies beyond `horizon` plies, else `value`."""
    return DRAW if horizon and (value.plies or 0) > horizon else value


def value_of_ending(outcome: Outcome, mover: str) -> Value:
    """Return the value of a move that ends the game with `outcome`, for `mover`, who made it."""
    if outcome.winner is None:
        return DRAW
    return Value("win" if outcome.winner == mover else "loss", 1)


def value_before(best_reply: Value) -> Value:
    """Return a move's value, given that of the opponent's best reply: the opposite, a ply later."""
    if best_reply.plies is None:
        return DRAW
    return Value("loss" if best_reply.result == "win" else "win", best_reply.plies + 1)


def value_of_score(score: int) -> Value:
    """Return the value that a score of `_minimax.pyx` stands for. +7 is a win in 3 plies."""
    if score == 0:
        return DRAW
    return Value("win" if score > 0 else "loss", WIN_SCORE - abs(score))


def _is_value(other: object) -> TypeGuard[tuple[str, int | None]]:
    """Say whether `other` is a value, or a plain pair such as ("win", 3), which equals one."""
    return isinstance(other, tuple) and len(other) == 2 and other[0] in _SIGNS


def _rank(value: tuple[str, int | None]) -> tuple[int, int]:
    """Return a key that is higher for a better value."""
    result, plies = value
    sign = _SIGNS[result]
    return sign, -sign * (plies or 0)
