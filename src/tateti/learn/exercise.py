"""An exercise: a position with something to find, and one person's attempt at it.

Try again, Practice, the puzzles and the lessons are all exercises, in the window and in the
terminal. They are of two kinds: to find one move, or to play a forced win to its end.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.learn import reasons
from tateti.learn.marks import Marks
from tateti.learn.puzzles import shortest_win
from tateti.learn.reasons import Reason
from tateti.learn.tactics import Ratings, exact_ratings
from tateti.learn.voice import Phrase, Voice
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
    """A position in which the side to move is to find something, and how far they have come."""

    title = Phrase("practice.title")  # where it comes from, such as "Today's puzzle"
    goal_board: int | None = None  # in Ultimate, a small board that the task points at

    def __init__(self, start: Position, goal: Phrase, moves: int, played: str | None) -> None:
        """`played` is the mistake that was made here in a game, if the exercise comes from one."""
        self.start, self._goal = start, goal
        self.marks = Marks(worse=played)  # what to draw beside the task
        self.position = start  # where the person is to move, or the last one once it is solved
        self.moves_left = moves  # that the person must still find
        self.turns: list[Turn] = []  # the right ones
        self.went_wrong = self.saw_answer = False

    @abstractmethod
    def right_moves(self) -> Iterator[str]:
        """Yield each move that is right in the present position, the best first."""

    @abstractmethod
    def judge(self, move: str, stop: StopSignal = NEVER_STOP) -> Turn:
        """Judge a legal move, and change nothing. Raises StoppedError soon after `stop` is set."""

    def find_answer(self, stop: StopSignal = NEVER_STOP) -> Turn:
        """Return the turn of a right move, and change nothing. It must not be solved yet."""
        return self.judge(next(self.right_moves()), stop)

    def record(self, turn: Turn) -> Turn:
        """Take a turn that `judge` has given, and return it. A wrong one leaves the position."""
        if turn.is_right:
            self.turns.append(turn)
            self.position, self.moves_left = turn.after, turn.moves_left
        else:
            self.went_wrong = True
        return turn

    @property
    def is_solved(self) -> bool:
        return self.moves_left == 0

    @property
    def is_solved_unaided(self) -> bool:
        """Whether it was solved with no wrong move, and without asking for the answer."""
        return self.is_solved and not self.went_wrong and not self.saw_answer

    def task(self, voice: Voice) -> str:
        """Tell the person what to find, after any move that was played in its place."""
        goal, played = voice.tell(self._goal), self.marks.worse
        return f"{voice.translate('task.played', move=played)} {goal}" if played else goal

    def comment(self, voice: Voice, turn: Turn) -> str:
        """Say what a turn showed."""
        reason = turn.reason.describe(voice)
        return f"{voice.translate('exercise.yes')} {reason}" if turn.is_right else reason


class FindMove(Exercise):
    """Find any one of the `right` moves. `explain` gives the reason for a move, right or wrong."""

    def __init__(
        self,
        start: Position,
        goal: Phrase,
        right: Sequence[str],
        explain: Callable[[str], Reason],
        played: str | None = None,
    ) -> None:
        super().__init__(start, goal, 1, played)
        self._right, self._explain = right, explain

    def right_moves(self) -> Iterator[str]:
        return iter(self._right)

    def judge(self, move: str, stop: StopSignal = NEVER_STOP) -> Turn:
        return Turn(self.start, move, move in self._right, self._explain(move))


def better_move(
    start: Position,
    ratings: Ratings,
    better: Sequence[str],
    played: str | None = None,
    goal: Phrase | None = None,
) -> FindMove:
    """Return the exercise of finding one of the `better` moves, of which the first is the best."""

    def explain(move: str) -> Reason:
        if move in better:
            reason = reasons.explain_choice(start, move, ratings, rival=played)
        else:
            reason = reasons.explain_mistake(start, move, better[0], ratings)
        return reasons.with_worth(reason, ratings[move])

    best = ratings[better[0]]
    goal = goal or Phrase(f"task.{best.proven if best.is_exact else 'better'}")
    return FindMove(start, goal, better, explain, played)


class WinIn(Exercise):
    """Win within so many moves, against the longest defence. A puzzle is one of these."""

    def __init__(self, start: Position, moves: int, played: str | None = None) -> None:
        key = "task.win_in_one" if moves == 1 else "task.win_in_many"
        super().__init__(start, Phrase(key, details={"count": moves}), moves, played)

    def right_moves(self) -> Iterator[str]:
        return (move for move in self.position.legal_moves if self._defences(move) is not None)

    def comment(self, voice: Voice, turn: Turn) -> str:
        if not turn.is_right:
            return turn.reason.describe(voice)
        if turn.moves_left:
            return voice.translate.plural("exercise.right", turn.moves_left)
        return voice.translate("exercise.solved")

    def judge(self, move: str, stop: StopSignal = NEVER_STOP) -> Turn:
        before, defences = self.position, self._defences(move)
        if defences is None:
            return self._refute(move, stop)
        reply = max(defences, key=lambda one: defences[one], default=None)
        if rules_of(before).solved:
            reason = reasons.explain_choice(before, move, exact_ratings(before))
        elif reply:
            reason = reasons.explain_line(before, (move, reply), "good.forces_win")
        else:
            reason = reasons.explain_line(before, (move,), "good.wins_now")
        moves_left = self.moves_left - 1 if reply and defences[reply] else 0
        return Turn(before, move, True, reason, reply, moves_left)

    def _refute(self, move: str, stop: StopSignal) -> Turn:
        """Return the turn of a move that does not win in time, with the reply that shows it."""
        before, answer = self.position, next(self.right_moves())
        if rules_of(before).solved:
            ratings = exact_ratings(before)
        else:
            got = engine.estimate_move(before, move, engine.QUICK_NODES, stop)
            ratings = {move: got, answer: RatedMove(answer, 1.0, "win", 1, 1, (answer,))}
        got = ratings[move]
        if got.is_exact or got.proven in ("loss", "draw"):
            reason = reasons.with_worth(reasons.explain_mistake(before, move, answer, ratings), got)
            return Turn(before, move, False, reason, got.line[1] if got.line[1:] else None)
        # The reply must hold out past the moves left, and the engine's choice is not sure to.
        after = before.play(move)
        replies = [got.line[1], *after.legal_moves]
        reply = next(one for one in replies if self._moves_to_win(after.play(one)) is None)
        key = "bad.slower" if got.proven == "win" else "bad.too_late"
        reason = reasons.explain_line(before, (move, reply), key, reply=reply)
        return Turn(before, move, False, reason, reply)

    def _defences(self, move: str) -> dict[str, int] | None:
        """Return the moves that the win still takes after each reply, or None if one holds out."""
        after, needed = self.position.play(move), {}
        if after.outcome:
            return {} if after.outcome.winner == self.start.turn else None
        for reply in after.legal_moves:
            length = self._moves_to_win(after.play(reply))
            if length is None:
                return None
            needed[reply] = length
        return needed

    def _moves_to_win(self, replied: Position) -> int | None:
        """Return the moves that the win takes after a move and its reply, or None if too many."""
        if outcome := replied.outcome:  # in misère, a reply can lose at once
            return 0 if outcome.winner == self.start.turn else None
        return shortest_win(replied, self.moves_left - 1)
