"""A hint: one of the best moves, with a true reason for it."""

from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.game.line import Line
from tateti.learn.explaining import Reason, explain_choice
from tateti.learn.tactics import drawn_states, natural_best
from tateti.learn.voice import Voice
from tateti.players.ratings import RatedMove, best_rated
from tateti.text.language import LowercasePhrase, Translator


class Hint(NamedTuple):
    """A move to suggest, and why."""

    rating: RatedMove
    reason: Reason

    @property
    def move(self) -> str:
        return self.rating.move

    def describe(self, voice: Voice) -> str:
        """Return the reason and, in Ultimate, the chances. It calls the move "this move"."""
        this_move = LowercasePhrase(voice.translate("reason.this_move"))
        reason = self.reason.describe(voice, this_move)
        return f"{reason} {worth_text(voice.translate, self.rating, self.reason)}".strip()


def find_hint(line: Line, stop: StopSignal = NEVER_STOP) -> Hint:
    """Return a hint for the side to move. It rates the moves as Values does, so the two agree."""
    position, ratings = line.position, line.rate_moves(stop)
    best = best_rated(ratings.values())
    if best.is_exact:
        best = natural_best(position, ratings)
    return Hint(best, explain_choice(position, best.move, ratings, drawn_states(line.history)))


def worth_text(translate: Translator, rating: RatedMove, reason: Reason) -> str:
    """Say what an estimated move is worth, or return "" if its reason has said so already."""
    if rating.is_exact or (rating.proven and reason.theme in ("line", "wins-game")):
        return ""
    return translate(f"worth.{rating.proven or 'chance'}", percent=rating.percent)
