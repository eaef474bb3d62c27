"""How a game ended, and what a move is worth."""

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
    best = max(values.values(), key=_rank, default=None)
    return [move for move, value in values.items() if value == best]


def limit_to_horizon(horizon: int | None, value: Value) -> Value:
    """As a search that sees so many plies takes it."""
    return DRAW if horizon and (value.plies or 0) > horizon else value


def value_of_ending(outcome: Outcome, mover: str) -> Value:
    """Of the move that ended a game so, for the side that made it."""
    if outcome.winner is None:
        return DRAW
    return Value("win" if outcome.winner == mover else "loss", 1)


def value_of_score(score: int, plies_before: int = 0) -> Value:
    """From a score of `_minimax.pyx`."""
    if score == 0:
        return DRAW
    return Value("win" if score > 0 else "loss", WIN_SCORE - abs(score) + plies_before)


def _is_value(other: object) -> TypeGuard[tuple[str, int | None]]:
    """A plain pair counts, since it equals the value."""
    return isinstance(other, tuple) and len(other) == 2 and other[0] in _SIGNS


def _rank(value: tuple[str, int | None]) -> tuple[int, int]:
    result, plies = value
    return _SIGNS[result], -_SIGNS[result] * (plies or 0)
