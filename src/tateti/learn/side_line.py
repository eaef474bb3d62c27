"""A side line: what might have happened, from some point of a reviewed game.

The person moves for both sides. After their last move, the line goes on with the moves that the
engine expects, so that stepping forward shows how the game would probably have continued.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.game.game import Game
from tateti.game.settings import Settings
from tateti.learn.mistakes import best_move, expected_line
from tateti.learn.phrases import ending_text, name_in_game, state_text
from tateti.learn.reasons import CLEARLY_WORSE, Reason, find_reasons
from tateti.learn.review import Review
from tateti.players.base import History
from tateti.players.ratings import RatedMove
from tateti.position import opponent
from tateti.text.language import Translator


class Forecast(NamedTuple):
    """What the engine thinks of one position of a side line."""

    best: RatedMove  # for the side to move
    line: tuple[str, ...]  # the moves that it expects from here
    reasons: Sequence[Reason]  # in Ultimate, why the last move was worse than another, if it was


class SideLine:
    """A copy of a game that goes on differently after its first `start` moves.

    The moves up to number `tried` are the person's. Those after them are the engine's, and wait in
    `game` as moves that can be redone.
    """

    def __init__(self, review: Review) -> None:
        """Begin at the position that the review is showing."""
        self.game = review.game.copy()
        self.start = self.tried = self.game.played
        self.forecast: Forecast | None = None  # for the position shown, once it is known
        self._append(review.known_line)

    def play(self, move: str) -> None:
        """Try a move in the position shown. Raises IllegalMoveError, and changes nothing."""
        game = self.game
        is_the_next_move = game.moves[game.played : game.played + 1] == [move]
        if is_the_next_move:
            game.go_to(game.played + 1)
            self.tried = max(self.tried, game.played)
        else:
            game.play(move)
            self.tried = game.played
        self.forecast = None

    def go_to(self, played: int) -> None:
        """Show the position after so many moves of the whole game, or the nearest in this line."""
        self.game.go_to(max(self.start, min(played, len(self.game.moves))))
        self.forecast = None

    def note(self, forecast: Forecast) -> None:
        """Take the forecast for the position shown. If the line ends there, it now goes on."""
        self.forecast = forecast
        if self.game.played == len(self.game.moves):
            self._append(forecast.line)

    def _append(self, moves: Sequence[str]) -> None:
        shown = self.game.played
        for move in moves:
            self.game.play(move)
        self.game.go_to(shown)

    @property
    def shows_a_tried_move(self) -> bool:
        """Whether the last move on the board is one that the person made in this line."""
        return self.start < self.game.played <= self.tried

    def comment(self, translate: Translator, settings: Settings) -> str:
        """Say what was wrong with the move just tried, if anything, and how the game stands."""
        game, forecast = self.game, self.forecast
        if game.outcome:
            result = f"{state_text(translate, settings, game)}."
            return " ".join(filter(None, [result, ending_text(translate, settings, game)]))
        if forecast is None:
            return ""
        standing = _standing_text(translate, settings, game, forecast.best)
        if not forecast.reasons:
            return standing
        to_move = name_in_game(translate, settings, game, game.position.turn)
        return f"{forecast.reasons[0].describe(translate, to_move)} {standing}"


def find_forecast(game: Game, judges_last_move: bool, stop: StopSignal = NEVER_STOP) -> Forecast:
    """Search the position of an unfinished game. Raises StoppedError soon after `stop` is set."""
    # It searches as long as Values does, since the two figures are shown side by side.
    best = best_move(game.history, stop, quickly=False)
    reasons: Sequence[Reason] = ()
    if judges_last_move and game.last_move and not best.is_exact:
        before = History.of(*game.positions[: game.played])
        could_have, got = best_move(before, stop, quickly=False), 1 - best.chance
        if could_have.chance - got >= CLEARLY_WORSE:
            reasons = find_reasons(before.position, better=could_have.move, worse=game.last_move)
    return Forecast(best, expected_line(game.history, best), reasons)


def _standing_text(translate: Translator, settings: Settings, game: Game, best: RatedMove) -> str:
    """Say who has a sure win or, if nothing is proven, what X's chances are."""
    to_move = game.position.turn
    if best.proven == "draw":
        return translate("side_line.draw")
    if best.proven:
        winner = to_move if best.proven == "win" else opponent(to_move)
        return translate("side_line.win", player=name_in_game(translate, settings, game, winner))
    # The figure is always for the same side, so that it can be compared from move to move.
    side = game.person_side
    percent = best.percent if to_move == side else 100 - best.percent
    name = name_in_game(translate, settings, game, side)
    return translate("side_line.chance", player=name, percent=percent)
