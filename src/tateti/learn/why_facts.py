"""What there is to know about a computer's move, and the way to a sentence about it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tateti.learn.phrases import level_name
from tateti.learn.truth import stands_for
from tateti.players.estimates import Outlook
from tateti.players.levels import Weighing
from tateti.position import Position
from tateti.rules.results import Value
from tateti.text.language import Language

_FEW = 3


class Why(NamedTuple):
    position: Position  # before the move
    move: str
    player: str  # a level's name, or a guest program's
    weighing: Weighing | None  # None for a guest, whose reasons are its own
    horizon: int | None = None  # None if it hid nothing
    values: Mapping[str, Value] = {}  # the true ones in this game, if it is solved
    scores: Mapping[str, int] = {}  # minimax's, where there is a tree
    outlooks: Mapping[str, Outlook] = {}  # if it is not solved: the level's, else a quick look's

    @property
    def reason(self) -> str:
        if self.weighing is None:
            return "guest"
        if self.move not in self.weighing.candidates:
            return "not_its_move"
        if len(self.position.legal_moves) == 1:
            return "forced"
        if len(self.weighing.candidates) > len(self.weighing.best):
            return "good_enough"
        if len(self.weighing.best) == 1:
            return "only_best"
        return "traps" if len(self.weighing.candidates) < len(self.weighing.best) else "random"

    @property
    def wins_now(self) -> bool:
        outcome = self.position.play(self.move).outcome
        return outcome is not None and outcome.winner == self.position.turn

    @property
    def runners_up(self) -> list[str]:
        """In a game that is not solved: the other moves worth naming."""
        others = [move for move in self.outlooks if move != self.move]
        return [] if self.wins_now else others[:_FEW]

    @property
    def scoring_edited(self) -> bool:
        return not all(
            stands_for(score, self.values[move], self.horizon)
            for move, score in self.scores.items()
        )


def chooser_name(words: Language, why: Why) -> str:
    return level_name(words, why.position.rules, why.player) if why.weighing else why.player


class Teller:
    def __init__(self, words: Language, why: Why) -> None:
        self._words = words
        self._why = why

    def say(self, key: str, moves: Sequence[str] = ("",), /, **details: object) -> str:
        words, why = self._words, self._why
        *others, last = moves
        listed = words("why.list", others=", ".join(others), last=last) if others else last
        name = chooser_name(words, why)
        return words(f"why.{key}", name=name, move=why.move, moves=listed, **details)
