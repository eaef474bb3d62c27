"""An exercise, which is a position with something to find, and one person's attempt at it.

Try again, Practice, the puzzles and the lessons are all exercises, in the window and in the
terminal. They differ only in what they ask, and in how they judge a move.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.learn import reasons, tactics
from tateti.learn.marks import Marks
from tateti.learn.puzzles import shortest_win
from tateti.learn.reasons import Ratings, Reason
from tateti.learn.tactics import Drawn
from tateti.learn.voice import Voice
from tateti.players import ratings as engine
from tateti.players.ratings import RatedMove
from tateti.position import Position, rules_of


class Turn(NamedTuple):
    """A move of the person's, and what came of it."""

    before: Position
    move: str
    is_right: bool
    reason: Reason  # why it is right or wrong
    reply: str | None = None  # the computer's, if the exercise has one to give
    moves_left: int = 0  # that are still to be found after this one

    @property
    def after(self) -> Position:
        """The position after the move and the reply."""
        position = self.before.play(self.move)
        return position.play(self.reply) if self.reply else position


class Exercise(ABC):
    """A position in which the side to move is to find something."""

    moves = 1  # how many moves of their own the person must find
    last_move: str | None = None  # the move that led to the position, if it should be marked
    goal_board: int | None = None  # in Ultimate, a small board that the task points at

    def __init__(self, position: Position, played: str | None = None) -> None:
        """`played` is the mistake that was made here in a game, if the exercise comes from one."""
        self.position, self.played = position, played
        self.marks = Marks(worse=played)  # what to draw beside the task

    def task(self, voice: Voice) -> str:
        """Tell the person what to find, after any move that was played in its place."""
        if self.played is None:
            return self.goal(voice)
        return f"{voice.translate('task.played', move=self.played)} {self.goal(voice)}"

    @abstractmethod
    def goal(self, voice: Voice) -> str:
        """Return the sentence that says what to find."""

    @abstractmethod
    def answer(self, before: Position, moves_left: int) -> str:
        """Return a right move. After it, `moves_left` are still to be found."""

    @abstractmethod
    def judge(self, before: Position, move: str, moves_left: int, stop: StopSignal) -> Turn:
        """Judge a legal move. Raises StoppedError if `stop` is set while the engine searches."""

    def praise(self, voice: Voice, turn: Turn) -> str:
        """Return what to say of a right move."""
        return f"{voice.translate('exercise.yes')} {turn.reason.describe(voice)}"


class Attempt:
    """The right moves that have been played in an exercise, and whether the person needed help."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.turns: list[Turn] = []
        self.made_a_mistake = False
        self.saw_answer = False

    @property
    def position(self) -> Position:
        """The position in which the person is to move, or the last one once it is solved."""
        return self.turns[-1].after if self.turns else self.exercise.position

    @property
    def moves_left(self) -> int:
        return self.turns[-1].moves_left if self.turns else self.exercise.moves

    @property
    def is_solved(self) -> bool:
        return self.moves_left == 0

    @property
    def is_solved_unaided(self) -> bool:
        """True if it was solved with no wrong move, and without asking for the answer."""
        return self.is_solved and not self.made_a_mistake and not self.saw_answer

    def judge(self, move: str, stop: StopSignal = NEVER_STOP) -> Turn:
        """Judge a move and change nothing, so that another thread can do it.

        Raises IllegalMoveError, and StoppedError if `stop` is set while the engine searches.
        """
        self.position.play(move)
        return self.exercise.judge(self.position, move.lower(), self.moves_left - 1, stop)

    def record(self, turn: Turn) -> Turn:
        """Take a turn that `judge` has given, and return it. A wrong one leaves the position."""
        if turn.is_right:
            self.turns.append(turn)
        else:
            self.made_a_mistake = True
        return turn

    def find_answer(self, stop: StopSignal = NEVER_STOP) -> Turn:
        """Return the turn of a right move, and change nothing. It must not be solved yet."""
        return self.judge(self.exercise.answer(self.position, self.moves_left - 1), stop)

    def comment(self, voice: Voice, turn: Turn) -> str:
        """Say what a turn showed."""
        return self.exercise.praise(voice, turn) if turn.is_right else turn.reason.describe(voice)


# ---- Doing better than a mistake ----------------------------------------------------------------


class BetterMove(Exercise):
    """Find any of the moves that a review accepts in the place of one that was played."""

    def __init__(
        self,
        position: Position,
        ratings: Ratings,
        better: Sequence[str],
        played: str | None = None,
        drawn: Drawn = frozenset(),
    ) -> None:
        """`ratings` has every legal move, and `better` the right ones, with the best first."""
        super().__init__(position, played)
        self._ratings, self._better, self._drawn = ratings, better, drawn

    def goal(self, voice: Voice) -> str:
        best = self._ratings[self._better[0]]
        return voice.translate(f"task.{best.proven if best.is_exact else 'better'}")

    def answer(self, before: Position, moves_left: int) -> str:
        return self._better[0]

    def judge(self, before: Position, move: str, moves_left: int, stop: StopSignal) -> Turn:
        ratings, is_right = self._ratings, move in self._better
        if is_right:
            reason = reasons.explain_choice(before, move, ratings, self._drawn, self.played)
        else:
            got = tactics.with_best_play(before, ratings[move], self._drawn)
            reason = reasons.explain_mistake(before, got, self._better[0], ratings)
        return Turn(before, move, is_right, reasons.with_worth(reason, ratings[move]))


# ---- Playing a forced win to its end ------------------------------------------------------------


class WinIn(Exercise):
    """Win within so many moves, against the longest defence. A puzzle is one of these."""

    def __init__(self, position: Position, moves: int, played: str | None = None) -> None:
        super().__init__(position, played)
        self.moves = moves

    def goal(self, voice: Voice) -> str:
        return voice.translate.plural("task.win_in", self.moves)

    def answer(self, before: Position, moves_left: int) -> str:
        return next(move for move in before.legal_moves if wins_in_time(before, move, moves_left))

    def praise(self, voice: Voice, turn: Turn) -> str:
        if turn.moves_left:
            return voice.translate.plural("exercise.right", turn.moves_left)
        return voice.translate("exercise.solved")

    def judge(self, before: Position, move: str, moves_left: int, stop: StopSignal) -> Turn:
        needed = _moves_needed(before, move, moves_left)
        if needed is None:
            line, reason = self._refute(before, move, moves_left, stop)
            return Turn(before, move, False, reason, line[1] if line[1:] else None)
        reply = max(needed, key=lambda one: needed[one], default=None)
        left = needed[reply] if reply else 0
        if rules_of(before).solved:
            reason = reasons.explain_choice(
                before, move, tactics.exact_ratings(before, frozenset())
            )
        elif reply:
            reason = reasons.explain_line(before, (move, reply), "good.forces_win")
        else:
            reason = reasons.explain_line(before, (move,), "good.wins_now")
        return Turn(before, move, True, reason, reply, moves_left if left else 0)

    def _refute(
        self, before: Position, move: str, moves_left: int, stop: StopSignal
    ) -> tuple[tuple[str, ...], Reason]:
        """Return the play that follows a move that does not win in time, and the reason."""
        answer = self.answer(before, moves_left)
        if rules_of(before).solved:
            ratings = tactics.exact_ratings(before, frozenset())
            got = tactics.with_best_play(before, ratings[move], frozenset())
            return got.line, reasons.explain_mistake(before, got, answer, ratings)

        got = engine.estimate_move(before, move, engine.QUICK_NODES, stop)
        if got.proven in ("loss", "draw"):
            sure_win = {answer: RatedMove(answer, 1.0, "win", 1, 1, (answer,))}
            reason = reasons.explain_mistake(before, got, answer, sure_win)
            return got.line, reasons.with_worth(reason, got)
        # The reply must hold out past the moves left, and the engine's choice is not sure to.
        after = before.play(move)
        replies = [got.line[1], *after.legal_moves]
        reply = next(one for one in replies if _moves_to_win(after, one, moves_left) is None)
        key = "bad.slower" if got.proven == "win" else "bad.too_late"
        return (move, reply), reasons.explain_line(before, (move, reply), key, reply=reply)


def wins_in_time(before: Position, move: str, moves_left: int) -> bool:
    """Say whether a move wins by force, with at most `moves_left` more of its player's."""
    return _moves_needed(before, move, moves_left) is not None


def _moves_needed(before: Position, move: str, moves_left: int) -> dict[str, int] | None:
    """Return the moves that the win still takes after each reply, or None if it is not in time."""
    after = before.play(move)
    if after.outcome:
        return {} if after.outcome.winner == before.turn else None
    needed = {}
    for reply in after.legal_moves:
        length = _moves_to_win(after, reply, moves_left)
        if length is None:
            return None
        needed[reply] = length
    return needed


def _moves_to_win(position: Position, reply: str, most_moves: int) -> int | None:
    """Return the moves that the person needs after `reply`, or None if `most_moves` are too few."""
    after = position.play(reply)
    if outcome := after.outcome:
        return 0 if outcome.winner == after.turn else None  # in misère, a reply can lose at once
    return shortest_win(after, most_moves)
