"""A line of play: moves from a position, which can be undone and redone. It has no players."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from typing import Self

from tateti.errors import ForfeitError, IllegalMoveError
from tateti.position import Position, opponent, rules_of, state_of
from tateti.rules.base import State
from tateti.rules.results import Outcome, Value

REPETITIONS = 3  # a position that comes up so many times is a draw


class Line:
    """A list of moves and a cursor: the first `played` moves stand, and the rest can be redone.

    `positions[n]` is the position after n moves.
    """

    def __init__(self, start: Position, moves: Iterable[str] = ()) -> None:
        """Play the moves. Raises IllegalMoveError if one of them cannot be played."""
        self.moves: list[str] = []
        self.positions = [start]
        self.played = 0
        self.resigned: str | None = None  # the side that gave up
        self.forfeit: ForfeitError | None = None  # why a program could not move, and so has lost
        self._times_seen = Counter(self.positions)
        for move in moves:
            self.play(move)

    def copy(self) -> Self:
        """Return a copy with the moves that stand, which changes independently of this one."""
        twin = copy(self)
        twin.moves = self.moves[: self.played]
        twin.positions = self.positions[: self.played + 1]
        twin._times_seen = self._times_seen.copy()
        return twin

    @property
    def start(self) -> Position:
        return self.positions[0]

    @property
    def position(self) -> Position:
        return self.positions[self.played]

    @property
    def standing_moves(self) -> tuple[str, ...]:
        """The moves that are on the board, without those that were undone."""
        return tuple(self.moves[: self.played])

    @property
    def last_move(self) -> str | None:
        return self.moves[self.played - 1] if self.played else None

    @property
    def drawn_by_repetition(self) -> bool:
        return self._times_seen[self.position] >= REPETITIONS

    @property
    def states_seen_twice(self) -> frozenset[State]:
        """The states that would draw by repetition if they came up once more."""
        seen = self._times_seen.items()
        return frozenset(state_of(position) for position, times in seen if times == REPETITIONS - 1)

    @property
    def was_given_up(self) -> bool:
        """Whether it ended without a last move: by a resignation, or a program's failure."""
        return bool(self.resigned or self.forfeit)

    @property
    def outcome(self) -> Outcome | None:
        """How it has ended, on the board or off it, or None while it goes on."""
        if self.was_given_up:
            return Outcome(opponent(self.resigned or self.position.turn), ())
        return Outcome(None, ()) if self.drawn_by_repetition else self.position.outcome

    @property
    def winner(self) -> str | None:
        """The side that has won. It is None for a draw, and while play goes on."""
        outcome = self.outcome
        return outcome.winner if outcome else None

    def values(self) -> dict[str, Value]:
        """Return the exact value of each legal move in a solved game, where repeating can draw.

        A forced win never repeats a position, so only positions from the past can spoil one.
        """
        if self.outcome:
            return {}
        return rules_of(self.position).values(state_of(self.position), self.states_seen_twice)

    def play(self, move: str) -> None:
        """Make a move, and forget any that could be redone. Raises IllegalMoveError."""
        if self.was_given_up or self.drawn_by_repetition:  # the position knows of other endings
            raise IllegalMoveError.because("move.over")
        after = self.position.play(move)
        self.moves[self.played :] = [move.lower()]
        self.positions[self.played + 1 :] = [after]
        self.played += 1
        self._times_seen[after] += 1

    def resign(self, side: str) -> None:
        """End the line as a loss for `side`. Raises IllegalMoveError if it is already over."""
        if self.outcome:
            raise IllegalMoveError.because("move.over")
        del self.moves[self.played :]
        del self.positions[self.played + 1 :]
        self.resigned = side

    def go_to(self, played: int) -> None:
        """Undo or redo until `played` moves stand. This also takes back a resignation."""
        self.forfeit = self.resigned = None
        while self.played < played:
            self.played += 1
            self._times_seen[self.position] += 1
        while self.played > played:
            self._times_seen[self.position] -= 1
            self.played -= 1
