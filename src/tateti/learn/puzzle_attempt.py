"""One person's attempt at one puzzle, which the terminal and the window both drive.

The person moves, and the computer defends to the end. A wrong move stays on the board with the
reply that refutes it, until the person tries again.
"""

from enum import Enum
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import IllegalMoveError
from tateti.learn.puzzles import Puzzle, shortest_win
from tateti.players.base import History
from tateti.players.ratings import QUICK_NODES, RatedMove, best_rated, look_ahead, rate_moves
from tateti.position import Position, opponent, rules_of
from tateti.text.language import Translator


class Verdict(Enum):
    """What a move turned out to be. The value names its sentence in the catalogue."""

    SOLVED = "solved"  # the game is won, by this move or (in misère) by the forced reply
    RIGHT = "right"  # it wins within the moves left, and the puzzle goes on
    SLOWER = "slower"  # it wins by force, but not within the moves left
    DRAWS = "draws"
    LOSES = "loses"
    TOO_LATE = "too_late"  # it does not win within the moves left; no more than that is proven
    WORSE = "worse"  # where one move is asked for, and not a win: the review prefers another


class Turn(NamedTuple):
    """A move of the person's, the computer's reply, and what they show."""

    before: Position
    move: str
    reply: str | None  # None if the move ended the game
    verdict: Verdict
    moves_left: int  # that the person has after this one

    @property
    def is_right(self) -> bool:
        return self.verdict in (Verdict.SOLVED, Verdict.RIGHT)

    @property
    def after(self) -> Position:
        """The position after the move and the reply."""
        position = self.before.play(self.move)
        return position.play(self.reply) if self.reply else position

    def explain(self, translate: Translator, defender: str | None = None) -> str:
        """Return the verdict in a short sentence. `defender` names the computer's side."""
        key = f"puzzle_verdict.{self.verdict.value}"
        player = defender or opponent(self.before.turn)
        if self.verdict is Verdict.RIGHT:
            return translate.plural(key, self.moves_left)
        if self.verdict in (Verdict.SLOWER, Verdict.TOO_LATE):
            return translate.plural(key, self.moves_left + 1, move=self.move, reply=self.reply)
        if self.verdict is not Verdict.SOLVED and self.after.outcome:
            key += "_after_reply" if self.reply else "_at_once"
        return translate(key, move=self.move, reply=self.reply, player=player)


class Attempt:
    """The turns played so far in a puzzle, and whether the person has needed help."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.turns: list[Turn] = []  # only the last one can be wrong
        self.mistakes = 0
        self.saw_answer = False

    @property
    def position(self) -> Position:
        """The position to show. After a wrong move, it holds that move and its refutation."""
        return self.turns[-1].after if self.turns else self.puzzle.position

    @property
    def moves_left(self) -> int:
        """The moves in which the person must still win. A wrong move uses none."""
        return self.puzzle.moves - sum(turn.is_right for turn in self.turns)

    @property
    def is_solved(self) -> bool:
        return bool(self.turns) and self.turns[-1].verdict is Verdict.SOLVED

    @property
    def is_refuted(self) -> bool:
        """True from a wrong move until `try_again`."""
        return bool(self.turns) and not self.turns[-1].is_right

    @property
    def is_solved_unaided(self) -> bool:
        """True if it was solved with no wrong move, and without asking for the answer."""
        return self.is_solved and not self.mistakes and not self.saw_answer

    def task_text(self, translate: Translator) -> str:
        """Tell the person what to find."""
        return translate.plural("practice_task.win_in", self.moves_left)

    def verdict_text(self, translate: Translator, defender: str) -> str:
        """Say what the last turn showed. `defender` names the computer's side."""
        return self.turns[-1].explain(translate, defender)

    def play(self, move: str) -> Turn:
        """Play the person's move and the computer's reply. Raises IllegalMoveError."""
        turn = self.judge(move)
        self.record(turn)
        return turn

    def judge(self, move: str, stop: StopSignal = NEVER_STOP) -> Turn:
        """Do the thinking of `play` and change nothing, so that another thread can do it.

        Raises IllegalMoveError, and StoppedError if `stop` is set while the engine searches.
        """
        if self.is_refuted:
            raise IllegalMoveError.because("puzzle.refuted")
        return _judge(self.position, move, self.moves_left - 1, stop)

    def record(self, turn: Turn) -> None:
        """Put on the board a turn that `judge` has given for the present position."""
        self.turns.append(turn)
        if not turn.is_right:
            self.mistakes += 1

    def try_again(self) -> None:
        """Take back the wrong move and its refutation, if there is one. The right moves stay."""
        if self.is_refuted:
            self.turns.pop()

    def show_answer(self) -> str:
        """Take back any wrong move, and return a right one, which is left for the person to play.

        Raises IllegalMoveError if the puzzle is solved.
        """
        self.try_again()
        answer = self.find_answer()
        self.saw_answer = True
        return answer

    def find_answer(self) -> str:
        """Do the thinking of `show_answer` and change nothing. Take back any wrong move first."""
        if self.is_solved:
            raise IllegalMoveError.because("move.over")
        if not self.turns:
            return self.puzzle.answer
        position, moves_left = self.position, self.moves_left - 1
        return next(
            move for move in position.legal_moves if winning_turn(position, move, moves_left)
        )


def _judge(before: Position, move: str, moves_left: int, stop: StopSignal) -> Turn:
    """Judge `move`, after which the person has `moves_left` to win, and choose the reply."""
    if turn := winning_turn(before, move, moves_left):
        return turn
    after = before.play(move)
    if outcome := after.outcome:
        verdict = Verdict.LOSES if outcome.winner else Verdict.DRAWS
        return Turn(before, move, None, verdict, moves_left)

    best = _best_reply(after, stop)
    if best.proven in ("win", "draw"):
        verdict = Verdict.LOSES if best.proven == "win" else Verdict.DRAWS
        return Turn(before, move, best.move, verdict, moves_left)

    # The reply must hold out past the moves left, and the engine's choice is not sure to.
    replies = [best.move, *after.legal_moves]
    reply = next(one for one in replies if _moves_to_win(after, one, moves_left) is None)
    verdict = Verdict.SLOWER if best.proven == "loss" else Verdict.TOO_LATE
    return Turn(before, move, reply, verdict, moves_left)


def winning_turn(before: Position, move: str, moves_left: int) -> Turn | None:
    """Return the turn with the longest defence if `move` wins in time, else None."""
    after = before.play(move)
    if outcome := after.outcome:
        is_won = outcome.winner == before.turn
        return Turn(before, move, None, Verdict.SOLVED, moves_left) if is_won else None
    lengths: dict[str, int] = {}
    for reply in after.legal_moves:
        length = _moves_to_win(after, reply, moves_left)
        if length is None:
            return None
        lengths[reply] = length
    longest = max(lengths, key=lambda reply: lengths[reply])
    verdict = Verdict.RIGHT if lengths[longest] else Verdict.SOLVED
    return Turn(before, move, longest, verdict, moves_left)


def _moves_to_win(position: Position, reply: str, most_moves: int) -> int | None:
    """Return the moves that the person needs after `reply`, or None if `most_moves` are too few."""
    after = position.play(reply)
    if outcome := after.outcome:
        return 0 if outcome.winner == after.turn else None  # in misère, a reply can lose at once
    return shortest_win(after, most_moves)


def _best_reply(position: Position, stop: StopSignal) -> RatedMove:
    if rules_of(position).solved:
        return best_rated(rate_moves(History.of(position)).values())
    return look_ahead(position, QUICK_NODES, stop)  # one search proves more than one for each move
