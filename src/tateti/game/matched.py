"""Finding the level that suits a person. Matched follows them so that they win half their games."""

from typing import NamedTuple

from tateti.players.ladder import TOP_STEP
from tateti.players.levels import LEVELS

MATCHED = "matched"
FIRST_STEP = 6  # low, because Matched is offered to someone who has just lost
# How far the step moves after each of the first games that are won or lost, and then by one. Four
# wins reach the top, and two losses the bottom.
STRIDES = (4, 4, 3, 3, 2)
WINS_TO_GO_UP = 3
LOSSES_TO_GO_DOWN = 2
DRAWS_TO_OFFER_MATCHED = 5  # against the top level, which may be one that nobody can beat


class Standing(NamedTuple):
    """Where Matched has put one person, in one rule set."""

    step: int = FIRST_STEP
    games: int = 0  # how many games have moved the step

    def after(self, result: str, helped: bool = False) -> "Standing":
        """Return the standing after the person's "win", "draw" or "loss".

        A win with the help of hints or undo says little about the person, so it moves nothing.
        """
        if result == "draw" or (result == "win" and helped):
            return self
        stride = STRIDES[self.games] if self.games < len(STRIDES) else 1
        step = self.step + stride if result == "win" else self.step - stride
        return Standing(min(max(step, 1), TOP_STEP), self.games + 1)


def level_to_offer(level: str, streak: int, draws: int) -> str | None:
    """Return a level to offer after so many draws or wins in a row. Losses are negative wins."""
    if level not in LEVELS:
        return None
    if streak >= WINS_TO_GO_UP and level != LEVELS[-1]:
        return LEVELS[LEVELS.index(level) + 1]
    if streak <= -LOSSES_TO_GO_DOWN and level != LEVELS[0]:
        return LEVELS[LEVELS.index(level) - 1]
    is_stuck = level == LEVELS[-1] and draws >= DRAWS_TO_OFFER_MATCHED
    return MATCHED if streak < 0 or is_stuck else None
