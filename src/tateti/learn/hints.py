"""A hint: one of the best moves, with a true reason for it."""

from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.game.line import Line
from tateti.learn.reasons import Reason, explain_choice, with_worth
from tateti.learn.tactics import drawn_states, natural_best
from tateti.learn.voice import Voice
from tateti.players.ratings import RatedMove, best_rated
from tateti.text.language import LowercasePhrase


class Hint(NamedTuple):
    """A move to suggest, and why."""

    rating: RatedMove
    reason: Reason

    @property
    def move(self) -> str:
        return self.rating.move

    def describe(self, voice: Voice) -> str:
        """Return the reason and, in Ultimate, the chances. It calls the move "this move"."""
        return self.reason.describe(voice, LowercasePhrase(voice.translate("reason.this_move")))


def find_hint(line: Line, stop: StopSignal = NEVER_STOP) -> Hint:
    """Return a hint for the side to move. It rates the moves as Values does, so the two agree."""
    position, ratings = line.position, line.rate_moves(stop)
    best = best_rated(ratings.values())
    if best.is_exact:
        best = natural_best(position, ratings)
    reason = explain_choice(position, best.move, ratings, drawn_states(line.history))
    return Hint(best, with_worth(reason, best))
