"""Going back over a finished game: the review, what it says, and another try at a mistake.

A review works on a copy, so the game and the score stay as they are. `mistakes.py` does the
judging.
"""

from tateti.background import NEVER_STOP, StopSignal
from tateti.game.game import COMPUTER, Game
from tateti.game.settings import Settings
from tateti.learn.mistakes import Mistake, judge_game
from tateti.learn.phrases import name_in_game, sentence_about
from tateti.learn.reasons import short_line_text
from tateti.players.ratings import RatedMove, best_rated
from tateti.position import opponent, rules_of
from tateti.text.language import Translator


class Review:
    """A game to step through, and what has been found out about it so far.

    `judge` may run on another thread, while this one steps through `game` and reads the results.
    """

    def __init__(self, game: Game) -> None:
        self.game = game.copy()
        self.winner = game.outcome.winner if game.outcome else None  # even by a resignation
        self.is_exact = rules_of(game.start).solved
        self.total = game.played
        self.game.go_to(self.total)  # this takes back a resignation, so that moves can be tried
        self.progress = 0.0  # the share of the judging that is done, from 0 to 1
        self.chances: list[float] = []  # X's, after 0, 1, 2... moves; it grows during the judging
        self.mistakes: dict[int, Mistake] = {}  # by the move's number, from 1
        # The loser was provably lost from this move on. It is 0 if that was so from the start.
        self.lost_after: int | None = None

    def judge(self, stop: StopSignal = NEVER_STOP) -> "Review":
        """Find the mistakes, and return this review. Raises StoppedError if `stop` is set."""
        found = judge_game(self.game.positions, self.game.moves, self.winner, stop, self._note)
        self.chances, self.mistakes, self.lost_after = found
        self.progress = 1.0
        return self

    def _note(self, chances: list[float], progress: float) -> None:
        self.chances, self.progress = chances, progress

    @property
    def judged(self) -> int:
        """The progress, as a number of moves from 0 to `total`."""
        return int(self.progress * self.total)

    def go_to(self, number: int) -> None:
        """Show the position after so many moves, or the nearest that there is."""
        self.game.go_to(max(0, min(number, self.total)))

    @property
    def mistake(self) -> Mistake | None:
        """What was wrong with the move just shown, if anything."""
        return self.mistakes.get(self.game.played)

    @property
    def turning_points(self) -> list[int]:
        """The numbers of the mistakes, and of the move after which the game was lost, in order."""
        return sorted({*self.mistakes, self.lost_after} if self.lost_after else self.mistakes)

    @property
    def known_line(self) -> tuple[str, ...]:
        """The play that the judging expects from here, if a mistake was or is about to be made."""
        if self.mistake:
            return self.mistake.line_played[1:]
        coming = self.mistakes.get(self.game.played + 1)
        return coming.line_better if coming else ()

    @property
    def opening_move(self) -> int:
        """The move to open the review at: a person's first mistake, or else the last move."""
        own = (number for number, one in self.mistakes.items() if self.game.is_person(one.player))
        return min(own, default=self.total)


# ---- What a review says -------------------------------------------------------------------------


def review_lines(translate: Translator, settings: Settings, review: Review) -> list[str]:
    """Return the whole review as text: the summary, and then a line for each mistake."""
    lines = [summary_text(translate, settings, review)]
    for number, mistake in review.mistakes.items():
        what = mistake_text(translate, settings, review.game, mistake)
        better = ", ".join(mistake.better_moves)
        lines.append(translate("review.line", number=number, mistake=what, better=better))
    return lines


def summary_text(translate: Translator, settings: Settings, review: Review) -> str:
    """Say how many mistakes each side made, and when the game was lost."""
    sentences = _counts_of_mistakes(translate, settings, review)
    if lost := lost_text(translate, settings, review):
        sentences.append(lost)
    return " ".join(sentences)


def lost_text(translate: Translator, settings: Settings, review: Review) -> str | None:
    """Say after which move the game was provably lost, or return None if it never was."""
    number, game = review.lost_after, review.game
    if number is None or review.winner is None:
        return None
    if number == 0:
        return sentence_about(translate, settings, game, "review.won_from_start", review.winner)
    details = {"number": number, "move": game.moves[number - 1]}
    return sentence_about(translate, settings, game, "review.won_after", review.winner, **details)


def _counts_of_mistakes(translate: Translator, settings: Settings, review: Review) -> list[str]:
    game, section = review.game, "mistakes" if review.is_exact else "swings"
    if not review.mistakes and game.mode != COMPUTER:
        return [translate(f"{section}.none")]
    sentences = []
    for side in "XO":
        count = sum(mistake.player == side for mistake in review.mistakes.values())
        is_you = game.mode == COMPUTER and game.is_person(side)
        if count:
            who = "yours" if is_you else "theirs"
            name = name_in_game(translate, settings, game, side)
            sentences.append(translate.plural(f"{section}.{who}", count, player=name))
        elif is_you:
            sentences.append(translate(f"{section}.yours_none"))
    return sentences


def mistake_text(translate: Translator, settings: Settings, game: Game, mistake: Mistake) -> str:
    """Say what was wrong with a move. In Ultimate the board comes first, and the chances second."""
    before, after = mistake.could_have, mistake.got
    if before.is_exact:
        key = f"review.{before.proven}_to_{after.proven}"
        details = {"move": mistake.move, "was": before.moves_to_end, "now": after.moves_to_end}
        return sentence_about(translate, settings, game, key, mistake.player, **details)

    if mistake.reasons:
        other = name_in_game(translate, settings, game, opponent(mistake.player))
        on_the_board = mistake.reasons[0].describe(translate, other)
    else:
        line = short_line_text(mistake.line_played[1:] or mistake.line_played)
        moves = {"better": before.move, "move": mistake.move}
        on_the_board = translate("review.no_reason", **moves, line=line)
    return f"{on_the_board} {_cost_text(translate, mistake)}"


def _cost_text(translate: Translator, mistake: Mistake) -> str:
    """Say how large an estimated mistake was, and how the chances changed."""
    before, after = mistake.could_have, mistake.got
    # It names the move, since the sentence before it may be about the better one.
    verdict = translate(f"size.{mistake.size}", move=mistake.move)
    if before.proven or after.proven:
        was, now = _standing(translate, before), _standing(translate, after)
        return translate("review.swing", size=verdict, was=was, now=now)
    if before.percent == after.percent:
        return translate("review.tiny_fall", size=verdict)
    return translate("review.fall", size=verdict, was=before.percent, now=after.percent)


def _standing(translate: Translator, rating: RatedMove) -> str:
    return translate(f"standing.{rating.proven or 'chance'}", percent=rating.percent)


# ---- Trying a move again ------------------------------------------------------------------------


class Retry:
    """Another try at the position before the mistake that a review is showing.

    `game` shows the last guess and, if that was wrong, the reply that beats it.
    """

    def __init__(self, review: Review) -> None:
        self.number = review.game.played  # of the mistaken move
        self.mistake = review.mistakes[self.number]
        self.puzzle = self.mistake.position
        self.game = review.game.copy()
        self.revealed = False
        self.take_back()

    def take_back(self) -> None:
        """Go back to the position before the guess."""
        self.guessed: str | None = None
        self.reply: str | None = None
        self.game.go_to(self.number - 1)

    @property
    def solved(self) -> bool:
        """True if the last guess was one of the better moves."""
        return self.guessed in self.mistake.better_moves

    def guess(self, move: str) -> None:
        """Play a guess in place of the last one. Raises IllegalMoveError, and changes nothing."""
        self.puzzle.play(move)
        self.take_back()
        self.guessed = move
        self.game.play(move)
        if not self.solved and not self.game.outcome:
            self.reply = self._best_reply(self.mistake.ratings[move])
            self.game.play(self.reply)

    def _best_reply(self, guess: RatedMove) -> str:
        """Return the reply that the guess's rating rests on."""
        if len(guess.line) > 1:
            return guess.line[1]
        return best_rated(self.game.rate_moves().values()).move

    def reveal(self) -> None:
        """Give up, and show the answer."""
        self.take_back()
        self.revealed = True

    def comment(self, translate: Translator) -> str:
        """Return what to say now: the task, the verdict on a guess, or the answer."""
        best = self.mistake.could_have
        goal = best.proven if best.is_exact else "better"
        if self.solved:
            return translate(f"retry.keeps_{goal}")
        if self.guessed:
            return self._why_not(translate, self.mistake.ratings[self.guessed])
        if self.revealed:
            key = "retry.answer" if goal in ("win", "draw") else "retry.likely_answer"
            return translate.plural(key, len(self.mistake.better_moves))
        return translate(f"retry.find_{goal}")

    def _why_not(self, translate: Translator, rating: RatedMove) -> str:
        if self.mistake.could_have.proven == "loss":
            return translate("retry.loses_sooner")
        kind = rating.proven or "worse"
        verdict = translate(f"retry.only_{kind}", worth=rating.describe(translate).lower())
        if not self.reply:
            return verdict
        return f"{verdict} {translate(f'retry.reply_{kind}', reply=self.reply)}"
