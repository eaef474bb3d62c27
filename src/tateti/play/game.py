"""One game: its history, undo and redo, and the draw by repetition. No SDL and no clock."""

import random
from collections import Counter

from tateti.analysis import Value, move_values
from tateti.errors import IllegalMoveError
from tateti.players.levels import candidates
from tateti.position import Outcome, Position

MODES = (COMPUTER, TWO_PLAYERS, WATCH) = ("computer", "two-players", "watch")
REPETITIONS = 3


class Game:
    """History is a list and a cursor: the first `played` moves stand, the rest can be redone."""

    def __init__(self, start: Position, mode: str, level: str, *, scored: bool = False) -> None:
        self.mode = mode
        self.level = level
        self.scored = scored
        self.counted: str | None = None  # the result that the score holds for this game
        self.moves: list[str] = []
        self.positions = [start]
        self.played = 0
        self._times_seen = Counter([start])

    @property
    def start(self) -> Position:
        return self.positions[0]

    @property
    def position(self) -> Position:
        return self.positions[self.played]

    @property
    def last_move(self) -> str | None:
        return self.moves[self.played - 1] if self.played else None

    @property
    def drawn_by_repetition(self) -> bool:
        return self._times_seen[self.position] >= REPETITIONS

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(None, ()) if self.drawn_by_repetition else self.position.outcome

    def is_person(self, player: str) -> bool:
        return self.mode == TWO_PLAYERS or (self.mode == COMPUTER and player == "X")

    @property
    def person_to_move(self) -> bool:
        return not self.outcome and self.is_person(self.position.turn)

    @property
    def computer_to_move(self) -> bool:
        return not self.outcome and not self.is_person(self.position.turn)

    def values(self) -> dict[str, Value]:
        """Exact for this game: a forced win repeats nothing, so only the past can spoil it."""
        if self.drawn_by_repetition:
            return {}
        one_more_draws = (p for p, times in self._times_seen.items() if times == REPETITIONS - 1)
        return move_values(self.position, frozenset(one_more_draws))

    def computer_move(self, rng: random.Random) -> str:
        return rng.choice(candidates(self.position, self.values(), self.level))

    def play(self, move: str) -> None:
        if self.drawn_by_repetition:
            raise IllegalMoveError.because("move.over")
        after = self.position.play(move)
        self.moves[self.played :] = [move.lower()]
        self.positions[self.played + 1 :] = [after]
        self.go_to(self.played + 1)

    def go_to(self, played: int) -> None:
        self._times_seen.update(self.positions[self.played + 1 : played + 1])
        self._times_seen.subtract(self.positions[played + 1 : self.played + 1])
        self.played = played

    @property
    def undo_point(self) -> int | None:
        return next(filter(self._is_stop, reversed(range(self.played))), None)

    @property
    def redo_point(self) -> int | None:
        ahead = range(self.played + 1, len(self.moves) + 1)
        return next(filter(self._is_stop, ahead), ahead[-1] if ahead else None)

    def _is_stop(self, played: int) -> bool:
        """Against the computer, undo and redo stop only at the person's turns."""
        return self.mode != COMPUTER or self.is_person(self.positions[played].turn)

    def copy(self) -> "Game":
        """The moves that stand, in a game of their own that is not scored."""
        game = Game(self.start, self.mode, self.level)
        for move in self.moves[: self.played]:
            game.play(move)
        return game
