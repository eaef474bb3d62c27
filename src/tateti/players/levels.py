"""What the computer plays."""

import random
from collections.abc import Mapping

from tateti.analysis import DRAW, Value, analyse, best_moves, check_unfinished
from tateti.errors import check_name
from tateti.players import _traps
from tateti.position import Position
from tateti.rules import CLASSIC
from tateti.rules.notation import CELL_NUMBERS

PLIES_SEEN = {"easy": 1, "medium": 2, "hard": 5}
LEVELS = (*PLIES_SEEN, "perfect")


def choose_move(
    position: Position, level: str = "perfect", rng: random.Random | None = None
) -> str:
    """The computer's move at "easy", "medium", "hard" or "perfect". `rng` makes it repeatable."""
    check_name("level", level, LEVELS)
    check_unfinished(position)
    return (rng or random).choice(candidates(position, analyse(position), level))


def candidates(position: Position, values: Mapping[str, Value], level: str) -> list[str]:
    """The moves that `level` picks from, evenly."""
    if level == "perfect":
        appeal = _trap_appeal(position, best_moves(values))
        most = max(appeal.values())
        return [move for move in appeal if appeal[move] == most]
    sight = PLIES_SEEN[level]
    return best_moves(
        {move: value if (value.plies or 0) <= sight else DRAW for move, value in values.items()}
    )


def _trap_appeal(position: Position, moves: list[str]) -> dict[str, int]:
    """Among equal moves, higher for those that a fallible opponent is likelier to lose against."""
    if position.rules == CLASSIC:
        chances = _traps.winning_chances(position._cells, position._player)
        return {move: chances[CELL_NUMBERS[move]] for move in moves}
    return {
        move: sum(reply.result == "loss" for reply in analyse(position.play(move)).values())
        for move in moves
    }
