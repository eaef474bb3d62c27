"""A hint: one of the best moves, with a true reason for it."""

from collections.abc import Sequence
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.game.game import Game
from tateti.learn.reasons import (
    Reason,
    find_reasons,
    move_to_compare,
    searched_line,
    short_line_text,
)
from tateti.players.ratings import RatedMove, best_rated
from tateti.position import Position, opponent, threats
from tateti.text.language import Translator

# The engine tells whether a move wins, but not always how soon, so its reasons say less.
_ESTIMATED_REASONS = {
    "win": "forces_win",
    "draw": "forces_draw",
    "loss": "all_lose",
    None: "looks_best",
}
# A fact on the board may explain each of these.
_REASONS_FROM_THE_BOARD = ("forces_win", "forces_draw", "looks_best")
_REASONS_THAT_COMPARE_MOVES = ("resists", "all_lose", *_REASONS_FROM_THE_BOARD)


class Hint(NamedTuple):
    """A move to suggest, and why."""

    rating: RatedMove
    reason: str  # a key in the catalogues' [hint] section
    board_reasons: Sequence[Reason] = ()  # in Ultimate, what sets it apart, weightiest first

    @property
    def move(self) -> str:
        return self.rating.move

    @property
    def line(self) -> tuple[str, ...]:
        """The moves that the engine expects, starting with this one. A solved game has only it."""
        return searched_line(self.rating)

    def describe(self, translate: Translator, opponent_name: str | None = None) -> str:
        """Return the hint in words. If a fact on the board explains it, that comes first."""
        rating = self.rating
        figures = {"moves": rating.moves_to_end, "percent": rating.percent}
        if self.board_reasons:
            on_the_board = self.board_reasons[0].describe(translate, opponent_name)
            worth = translate(f"hint_worth.{self.reason}", move=self.move, **figures)
            return f"{on_the_board} {worth}"
        verdict = translate(f"hint.{self.reason}", **figures)
        if self.reason in _REASONS_FROM_THE_BOARD:
            return f"{verdict} {translate('hint.no_reason', line=short_line_text(self.line))}"
        return verdict


def find_hint(game: Game, stop: StopSignal = NEVER_STOP) -> Hint:
    """Return a hint for the side to move. It rates the moves as Values does, so the two agree."""
    ratings = game.rate_moves(stop)
    best = best_rated(ratings.values())
    reason = _reason_for(best, game.position)
    rival = move_to_compare(best.move, ratings)
    if rival is None:
        return Hint(best, "only_move" if reason in _REASONS_THAT_COMPARE_MOVES else reason)
    if reason in _REASONS_FROM_THE_BOARD:
        return Hint(best, reason, find_reasons(game.position, better=best.move, worse=rival))
    return Hint(best, reason)


def _reason_for(best: RatedMove, position: Position) -> str:
    """Return the key of the most telling thing that is true of the best move."""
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
