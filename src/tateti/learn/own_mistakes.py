"""A person's own mistakes, turned into exercises.

A missed win of a few moves becomes a puzzle, which is played to the end. For any other mistake the
person is asked for one move, and the review's ratings judge it.
"""

import datetime

from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import IllegalMoveError
from tateti.game.game import Game
from tateti.learn.mistakes import Mistake
from tateti.learn.puzzle_attempt import Attempt, Turn, Verdict, winning_turn
from tateti.learn.puzzles import Puzzle, shortest_win
from tateti.learn.reasons import find_reasons
from tateti.learn.review import Review
from tateti.players.base import History
from tateti.players.ratings import best_rated, rate_moves
from tateti.position import Position
from tateti.saving.practice import LONGEST_PLAYED_OUT, OwnMistake
from tateti.text.language import Translator


def find_own_mistakes(game: Game, day: datetime.date, stop: StopSignal) -> list[OwnMistake]:
    """Review a game played on `day`, and return the mistakes that people made in it.

    Raises StoppedError soon after `stop` is set.
    """
    names = zip("XO", game.names, strict=True)
    people = {side: name for side, name in names if game.is_person(side)}
    if len(people) == 2 and people["X"] == people["O"]:
        del people["O"]  # two people with no names: the one who practises is on the first card

    found = []
    for mistake in Review(game).judge(stop).mistakes.values():
        if mistake.player not in people:
            continue
        mistake = _without_its_past(mistake)
        position, played, better = mistake.position, mistake.move, mistake.better_moves
        win_in, better = _short_win(mistake) or (0, better)
        if played not in better:
            person, ply, ratings = people[mistake.player], mistake.ply, mistake.ratings
            found.append(OwnMistake(person, day, ply, position, played, better, ratings, win_in))
    return found


def _without_its_past(mistake: Mistake) -> Mistake:
    """Rate a mistake as its position alone shows it. In the game, repetition may have counted."""
    if not mistake.got.is_exact:
        return mistake
    ratings = rate_moves(History.of(mistake.position))
    best = best_rated(ratings.values())
    return mistake._replace(got=ratings[mistake.move], could_have=best, ratings=ratings)


def _short_win(mistake: Mistake) -> tuple[int, tuple[str, ...]] | None:
    """Return the length of the win that was missed, and the moves that begin it, if it is short."""
    position = mistake.position
    if mistake.could_have.proven != "win":
        return None
    length = shortest_win(position, LONGEST_PLAYED_OUT)
    if length is None:
        return None
    moves = [move for move in position.legal_moves if winning_turn(position, move, length - 1)]
    return length, tuple(moves)


def attempt_at(mistake: OwnMistake) -> Attempt:
    """Return a fresh attempt at doing better than the mistake."""
    if mistake.win_in:
        return Attempt(Puzzle(mistake.position, mistake.win_in, mistake.better[0]))
    return OneMoveAttempt(mistake)


class OneMoveAttempt(Attempt):
    """An attempt at finding any of the moves that the review accepts in the place of a mistake."""

    def __init__(self, mistake: OwnMistake) -> None:
        super().__init__(Puzzle(mistake.position, 1, mistake.better[0]))
        self._mistake = mistake
        self._best = mistake.ratings[mistake.better[0]]

    def judge(self, move: str, stop: StopSignal = NEVER_STOP) -> Turn:
        if self.is_refuted:
            raise IllegalMoveError.because("puzzle.refuted")
        before, after = self.position, self.position.play(move)
        if move in self._mistake.better:
            return Turn(before, move, None, Verdict.SOLVED, 0)
        reply = None if after.outcome else self._reply_to(move, after, stop)
        return Turn(before, move, reply, Verdict.WORSE, 0)

    def _reply_to(self, move: str, after: Position, stop: StopSignal) -> str:
        """Return the reply that the move's rating rests on."""
        line = self._mistake.ratings[move].line
        if len(line) > 1 and line[1] in after.legal_moves:
            return line[1]
        return best_rated(rate_moves(History.of(after), stop, quickly=True).values()).move

    def task_text(self, translate: Translator) -> str:
        return translate(f"practice_task.{self._goal}")

    @property
    def _goal(self) -> str:
        """The result to play for if it is certain, or else "better"."""
        return (self._best.proven or "better") if self._best.is_exact else "better"

    def verdict_text(self, translate: Translator, defender: str) -> str:
        turn = self.turns[-1]
        if turn.is_right:
            sentences = self._why_right(translate, turn, defender)
        else:
            sentences = self._why_wrong(translate, turn, defender)
        return " ".join(sentences)

    def _why_right(self, translate: Translator, turn: Turn, defender: str) -> list[str]:
        """Say what the move achieves, and what sets it apart from the one played in the game."""
        played = self._mistake.played
        sentences = [translate(f"practice_right.{self._goal}", move=turn.move)]
        if reasons := find_reasons(turn.before, better=turn.move, worse=played):
            sentences.append(reasons[0].describe(translate, defender))
        elif self._goal == "better":
            now, was = (self._mistake.ratings[move] for move in (turn.move, played))
            if now.proven:
                sentences.append(translate(f"practice_right.{now.proven}_is_sure"))
            elif was.proven != "loss" and now.percent > was.percent:
                details = {"now": now.percent, "was": was.percent, "played": played}
                sentences.append(translate("practice_right.chances", **details))
            else:
                sentences.append(translate("practice_right.chance", now=now.percent))
        return sentences

    def _why_wrong(self, translate: Translator, turn: Turn, defender: str) -> list[str]:
        """Say what is wrong with the move, without giving away the right one."""
        rating, best = self._mistake.ratings[turn.move], self._best
        if best.proven == "loss":
            return [translate("practice_wrong.sooner", move=turn.move)]
        if rating.proven == "loss":
            return [turn._replace(verdict=Verdict.LOSES).explain(translate, defender)]
        if rating.proven == "draw" and best.proven == "win":
            return [turn._replace(verdict=Verdict.DRAWS).explain(translate, defender)]

        sentences = []
        if reasons := find_reasons(turn.before, better=best.move, worse=turn.move):
            fact = reasons[0].fact
            board = translate(f"small_board.{fact.boards[0] + 1}")
            words = translate(f"fact.{fact.kind}", other=defender, board=board)
            key = "own_fact" if reasons[0].move == turn.move else "other_fact"
            sentences.append(translate(f"practice_wrong.{key}", move=turn.move, fact=words))
        key = "only_draws" if rating.proven == "draw" else "chances"
        sentences.append(translate(f"practice_wrong.{key}", move=turn.move, now=rating.percent))
        return sentences
