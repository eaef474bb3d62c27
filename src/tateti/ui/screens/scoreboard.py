"""The players' cards beside the board, with the score and its reset."""

from tateti.play.game import COMPUTER, Game
from tateti.play.match import Match
from tateti.text.language import Language
from tateti.ui.toolkit.geometry import Rect, around, side_panel
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.widgets import Control, button

_CARDS = {"X": side_panel(76, 46), "O": side_panel(128, 46)}
_DRAWS = side_panel(180, 26)


def seat_name(words: Language, mode: str, player: str) -> str:
    """You and Computer, or Player 1 and Player 2."""
    if mode == COMPUTER:
        return words("player.you" if player == "X" else "player.computer")
    return words(f"player.{player}")


class Scoreboard:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.confirming = False

    def controls(self) -> list[Control]:
        match = self._match
        if not (match.game.scored and match.score.total()):
            return []
        label = match.words("button.confirm_reset" if self.confirming else "button.reset")
        rect = _DRAWS._replace(w=78)
        return [button("reset", rect, label, self._reset, strong=self.confirming, size=13)]

    def _reset(self) -> None:
        if self.confirming:
            self._match.reset_score()
        self.confirming = not self.confirming

    def draw(self, painter: Painter) -> None:
        game, words, score = self._match.game, self._match.words, self._match.score
        for player, card in _CARDS.items():
            painter.card(card, edge=painter.theme.player(player) if _leads(game, player) else None)
            painter.piece(player, around((card.x + 24, card.centre[1]), 26))
            name = seat_name(words, game.mode, player)
            painter.label(name, Rect(card.x + 45, card.y, 94, card.h), 16, bold=True)
            if game.scored:
                painter.label(str(score[player]), _count(card), 22, bold=True, align=RIGHT)
        if game.scored:
            painter.note(words("game.draws"), Rect(510, _DRAWS.y, 60, _DRAWS.h), 14, RIGHT)
            painter.note(str(score["draw"]), _count(_DRAWS), 17, RIGHT)
        else:
            painter.note(words("game.not_scored"), _DRAWS.inset(10, 0))


def _leads(game: Game, player: str) -> bool:
    """Is it this player's turn, or their win?"""
    return player == (game.outcome.winner if game.outcome else game.position.turn)


def _count(row: Rect) -> Rect:
    return Rect(row.right - 48, row.y, 36, row.h)
