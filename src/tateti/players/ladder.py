"""The ladder of 20 steps: how much each step sees.

A step never picks a move that it thinks is worse. It errs as a person does, by not seeing: a low
step does not notice some of its moves, and a higher one does not look far enough ahead.
`benchmarks/ladder.py` measures each step against the one below.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tateti.players.ratings import TOP_NODES


class Sight(NamedTuple):
    """How much a step sees on each of its turns."""

    reach: int | None  # plies in a solved game, with None for all of them; else positions to visit
    notices: float = 1.0  # the probability that it notices each legal move
    misses_best: float = 0.0  # the probability that it notices none of the moves that look best


# To notice few moves makes a step as weak as chance, but no weaker. So the lowest steps also have a
# blind spot for the very moves that matter: the win, and the block.
SOLVED_LADDER = (
    Sight(2, notices=0.0, misses_best=1.0),
    Sight(2, notices=0.0, misses_best=0.7),
    Sight(2, notices=0.0, misses_best=0.35),
    Sight(2, notices=0.0),
    Sight(2, notices=0.3),
    Sight(2, notices=0.4),
    Sight(2, notices=0.5),
    Sight(2, notices=0.6),
    Sight(2, notices=0.7),
    Sight(2, notices=0.8),
    Sight(2, notices=0.9),
    Sight(2),
    Sight(3),
    Sight(4),
    Sight(5),
    Sight(6),
    Sight(7),
    Sight(9),
    Sight(12),
    Sight(None),
)
ULTIMATE_LADDER = (
    Sight(1, notices=0.0, misses_best=1.0),
    Sight(1, notices=0.0, misses_best=0.45),
    Sight(1, notices=0.0),
    Sight(1, notices=0.14),
    Sight(1, notices=0.23),
    Sight(1, notices=0.32),
    Sight(1, notices=0.43),
    Sight(1, notices=0.55),
    Sight(1, notices=0.7),
    Sight(1, notices=0.85),
    Sight(18),
    Sight(40),
    Sight(110),
    Sight(300),
    Sight(900),
    Sight(2_800),
    Sight(9_000),
    Sight(30_000),
    Sight(100_000),  # far below the top, since at this strength most games are drawn
    Sight(TOP_NODES),
)
TOP_STEP = len(SOLVED_LADDER)


def noticed_moves(
    sight: Sight, legal: Sequence[str], best: Sequence[str], luck: Random
) -> list[str]:
    """Return the moves that a step notices on one turn, in the order of `legal`. It is never empty.

    `best` are the moves that would look best to it if it noticed them all.
    """
    visible = list(legal)
    if luck.random() < sight.misses_best and len(best) < len(legal):
        visible = [move for move in legal if move not in best]
    noticed = [move for move in visible if luck.random() < sight.notices]
    return noticed or [luck.choice(visible)]
