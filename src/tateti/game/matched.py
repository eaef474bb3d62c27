"""The Matched level, which follows a person along the ladder so that they win half their games."""

from typing import NamedTuple

from tateti.players.ladder import TOP_STEP

MATCHED = "matched"
FIRST_STEP = 6  # low, because Matched is offered to someone who has just lost
# How far the step moves after each of the first games that are won or lost, and then by one. Four
# wins reach the top, and two losses the bottom.
STRIDES = (4, 4, 3, 3, 2)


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
