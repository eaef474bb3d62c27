"""A hint: one of the best moves, with a true reason for it."""

from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.game.game import Game
from tateti.players.ratings import RatedMove, best_rated
from tateti.position import Position, opponent, threats
from tateti.text.language import Translator

# The engine tells whether a move wins, but not always how soon, so its reasons say less.
_ESTIMATED_REASONS = {"win": "forces_win", "draw": "draws", "loss": "all_lose", None: "looks_best"}
_REASONS_THAT_COMPARE_MOVES = ("resists", "all_lose", "looks_best")


class Hint(NamedTuple):
    """A move to suggest, and why."""

    rating: RatedMove
    reason: str  # a key in the catalogues' [hint] section

    @property
    def move(self) -> str:
        return self.rating.move

    def describe(self, translate: Translator) -> str:
        """Return the reason as a sentence."""
        rating = self.rating
        return translate(f"hint.{self.reason}", moves=rating.moves_to_end, percent=rating.percent)


def find_hint(game: Game, stop: StopSignal = NEVER_STOP) -> Hint:
    """Return a hint for the side to move. It rates the moves as Values does, so the two agree."""
    best = best_rated(game.rate_moves(stop).values())
    reason = _reason_for(best, game.position)
    if reason in _REASONS_THAT_COMPARE_MOVES and len(game.position.legal_moves) == 1:
        reason = "only_move"
    return Hint(best, reason)


def _reason_for(best: RatedMove, position: Position) -> str:
    side, after = position.turn, position.play(best.move)
    if after.outcome and after.outcome.winner == side:
        return "wins_now"
    if not best.is_exact:
        return _ESTIMATED_REASONS[best.proven]
    if best.proven == "win":
        is_fork = best.depth == 3 and len(threats(after, side)) > 1
        return "fork" if is_fork else "wins"

    target_cell = best.move[-2:]
    loses_to_the_reply = best.proven == "loss" and best.depth == 2
    if threats(position, opponent(side)) == {target_cell} and not loses_to_the_reply:
        return "blocks"
    return "draws" if best.proven == "draw" else "resists"
