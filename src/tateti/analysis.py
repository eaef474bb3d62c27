"""Exact values of moves, from the compiled searches."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tateti import _minimax
from tateti.errors import IllegalMoveError, check_name
from tateti.position import Position, check_is_position
from tateti.rules import MISERE, THREE_PIECES, _three_pieces, after_move, is_over, other, winner
from tateti.rules.notation import CELLS

METHODS = ("minimax", "alpha-beta", "cached")
WIN_SCORE = 10  # `WIN` in _context.pxd


class Value(NamedTuple):
    """What a move is worth to its player: "win", "draw" or "loss", and the plies to the end."""

    result: str
    plies: int | None


class Search(NamedTuple):
    """A best move, its value, and the positions visited, the root included."""

    move: str
    value: Value
    nodes: int


DRAW = Value("draw", None)


def search(position: Position, method: str = "minimax") -> Search:
    """Run one tree search from nothing: "minimax", "alpha-beta" or "cached"."""
    cell, score, nodes = _minimax.solve(*search_arguments(position, method))
    return Search(CELLS[cell], value_of_score(score), nodes)


def analyse(position: Position) -> dict[str, Value]:
    """The exact value of every legal move, for the player who makes it."""
    check_is_position(position)
    return move_values(position, frozenset())


def best_move(position: Position) -> str:
    """The fastest win, else a draw, else the slowest loss; among equals, the first."""
    check_unfinished(position)
    return best_moves(analyse(position))[0]


def move_values(position: Position, drawn: frozenset[Position]) -> dict[str, Value]:
    """`analyse`, in a game where reaching any position in `drawn` is a draw by repetition."""
    cells, player, rules = position._key()
    values = {}
    for move in position.legal_moves:
        after = after_move(cells, player, move)
        if rules == THREE_PIECES:
            values[move] = _value_of_slide_game(after, other(player), drawn)
        else:
            values[move] = _value_of_tree_game(after, other(player), rules)
    return values


def rank(value: Value) -> tuple[int, int]:
    """Higher is better: the result first, then a sooner win or a later loss."""
    sign = {"win": 1, "draw": 0, "loss": -1}[value.result]
    return sign, -sign * (value.plies or 0)


def best_moves(values: Mapping[str, Value]) -> list[str]:
    best = max(values.values(), key=rank, default=None)
    return [move for move, value in values.items() if value == best]


def value_of_score(score: int, plies_before: int = 0) -> Value:
    if score == 0:
        return DRAW
    return Value("win" if score > 0 else "loss", WIN_SCORE - abs(score) + plies_before)


def check_unfinished(position: Position) -> None:
    check_is_position(position)
    if is_over(position._cells):
        raise IllegalMoveError.because("move.over")


def search_arguments(position: Position, method: str) -> tuple[bytes, int, bool, str]:
    """Check that `position` has a tree to search, and put it in the compiled core's terms."""
    check_is_position(position)
    check_name("method", method, METHODS)
    cells, player, rules = position._key()
    if rules == THREE_PIECES:
        raise ValueError("three-pieces has no finite tree to search, because slides can repeat")
    check_unfinished(position)
    return cells, player, rules == MISERE, str(method)


def _value_of_tree_game(cells: bytes, replier: int, rules: str) -> Value:
    if is_over(cells):
        won_by = winner(cells, rules)
        return Value("loss" if won_by == replier else "win", 1) if won_by else DRAW
    _, score, _ = _minimax.solve(cells, replier, rules == MISERE, "cached")
    return value_of_score(-score, plies_before=1)


def _value_of_slide_game(cells: bytes, replier: int, drawn: frozenset[Position]) -> Value:
    plies = _solution(drawn).plies_left(cells, replier)
    return DRAW if plies is None else Value("loss" if plies % 2 else "win", plies + 1)


@lru_cache(maxsize=4)
def _solution(drawn: frozenset[Position]) -> _three_pieces.Solution:
    return _three_pieces.Solution((position._cells, position._player) for position in drawn)
