"""Five points of strategy for Ultimate, each as a kind of move to look for or to avoid.

The help shows them, and benchmarks/strategy.py checks that the engine's own games bear them out.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tateti.learn.reasons import facts_about
from tateti.position import Position
from tateti.rules import RULE_SETS
from tateti.rules.ultimate import place_of

_CENTRE_BOARD = 4


class Advice(NamedTuple):
    """A kind of move, and a position in which some moves are of that kind and some are not."""

    is_of_kind: Callable[[Position, str], bool]
    is_good: bool  # whether such a move is to be looked for, or to be avoided
    example: str

    @property
    def position(self) -> Position:
        """The example, under the rule set that has small boards."""
        name = next(name for name, rules in RULE_SETS.items() if rules.has_small_boards)
        return Position(self.example, rules=name)

    def moves_in(self, position: Position) -> list[str]:
        """Return the legal moves that are of this kind."""
        return [move for move in position.legal_moves if self.is_of_kind(position, move)]


def _has_fact(kind: str, position: Position, move: str) -> bool:
    return kind in facts_about(position, move)


def _can_win_board(position: Position, board: int) -> bool:
    """Say whether the side to move can win this small board at once."""
    moves_there = [move for move in position.legal_moves if place_of(move)[0] == board]
    return any(_has_fact("wins_board", position, move) for move in moves_there)


def _makes_a_first_threat(position: Position, move: str) -> bool:
    """Say whether a move makes two in a row in a board that its player cannot win yet."""
    board, _ = place_of(move)
    return _has_fact("threatens_board", position, move) and not _can_win_board(position, board)


def _lets_them_win_the_centre(position: Position, move: str) -> bool:
    return _can_win_board(position.play(move), _CENTRE_BOARD)


# Each name is a key in the catalogues' [strategy] section.
STRATEGY = {
    "stay": Advice(
        partial(_has_fact, "keeps_in_board"),
        is_good=True,
        example=(
            "........./...XX..../........./.O......./.O.X...../"
            "...O...../........./........./......... X 7"
        ),
    ),
    "two": Advice(
        _makes_a_first_threat,
        is_good=True,
        example=(
            "O..O...../X......../........./.X.X...../O......../"
            "........./........./........./......... X 1"
        ),
    ),
    "free": Advice(
        partial(_has_fact, "free_choice"),
        is_good=False,
        example=(
            "........./..O....../X......../......X../O.O...X../"
            "..X...X../........./XO......O/O........ X 5"
        ),
    ),
    "centre": Advice(
        _lets_them_win_the_centre,
        is_good=False,
        example=(
            "........./.O......./........./...X.O.../........./"
            "...O.X.../........./.X.....X./........O X 3"
        ),
    ),
    "line": Advice(
        partial(_has_fact, "allows_lining_up"),
        is_good=False,
        example=(
            "....X..../...OO..../....X..../.X......./O......../"
            ".X..X..../....O..../...XO..../....O.... X 5"
        ),
    ),
}
