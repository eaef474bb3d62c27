"""Going back over a finished game. It works on a copy, so the game and score stay as they are.

What a review says about a game, and about each mistake in it.

Another go at the position before a mistake.
"""

from collections.abc import Mapping
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import StoppedError
from tateti.game.game import COMPUTER, Game
from tateti.game.settings import Settings
from tateti.learn.phrases import name_in_game, sentence_about
from tateti.players.ratings import RatedMove, best_rated
from tateti.position import rules_of
from tateti.text.language import Translator

# ---- Going back over a finished game. It works on a copy, so the game and score stay as th


SWING = 0.15  # the fall in chances that makes a mistake; an exact result falls by 0.5 at least
AS_GOOD = 0.05  # estimates closer than this cannot be told apart
MOST_SWINGS = 3  # that are marked for each side


class Mistake(NamedTuple):
    """A move that worsened its player's exact result, or seems to have cost many chances."""

    player: str
    move: str
    ratings: Mapping[str, RatedMove]  # of every move that there was

    @property
    def could_have(self) -> RatedMove:
        return max(self.ratings.values(), key=lambda rating: rating.chance)

    @property
    def got(self) -> RatedMove:
        return self.ratings[self.move]

    @property
    def cost(self) -> float:
        return self.could_have.chance - self.got.chance

    @property
    def better_moves(self) -> tuple[str, ...]:
        enough = self.could_have.chance - AS_GOOD
        return tuple(move for move, rating in self.ratings.items() if rating.chance >= enough)


class Review:
    """`judge` may run on another thread, while this one steps through `game`."""

    def __init__(self, game: Game) -> None:
        self.game = game.copy()
        self.is_exact = rules_of(game.start).solved
        self.total = game.played
        self.chances: list[float] = []  # X's, after 0, 1, 2... moves
        self.mistakes: dict[int, Mistake] = {}  # by move number, from 1
        self._replay = game.copy()

    @property
    def judged(self) -> int:
        return min(len(self.chances), self.total)

    def judge(self, stop: StopSignal = NEVER_STOP) -> "Review":
        """Raises StoppedError soon after `stop` is set."""
        game, found = self._replay, {}
        arrival: RatedMove | None = None  # this position, as the side that just moved saw it
        for played in range(self.total + 1):
            if stop.is_set():
                raise StoppedError
            game.go_to(played)
            ratings = game.rate_moves(stop, quickly=True)
            self.chances[played:] = [_chances_of_x(game, ratings, arrival)]
            if played < self.total:
                suspect = Mistake(game.position.turn, game.moves[played], ratings)
                arrival = suspect.could_have  # a small cost is mostly the estimates' noise
                if suspect.cost >= SWING:
                    found[played + 1], arrival = suspect, suspect.got
        self.mistakes = found if self.is_exact else _worst_swings(found)
        return self

    def go_to(self, number: int) -> None:
        self.game.go_to(max(0, min(number, self.total)))

    @property
    def mistake(self) -> Mistake | None:
        """What was wrong with the move just shown, if anything."""
        return self.mistakes.get(self.game.played)

    @property
    def opening_move(self) -> int:
        """Where there is most to learn: a person's first mistake, else the end."""
        own = (number for number, one in self.mistakes.items() if self.game.is_person(one.player))
        return min(own, default=self.total)


def _chances_of_x(game: Game, ratings: Mapping[str, RatedMove], arrival: RatedMove | None) -> float:
    """The best of several short searches flatters its side, so both sides' views are averaged."""
    if game.outcome:
        return {"X": 1, "O": 0, None: 0.5}[game.outcome.winner]
    best = max(ratings.values(), key=lambda rating: rating.chance)
    own = best.chance
    if arrival and not best.proven:
        own = (own + 1 - arrival.chance) / 2
    return own if game.position.turn == "X" else 1 - own


def _worst_swings(found: dict[int, Mistake]) -> dict[int, Mistake]:
    worst_first = sorted(found, key=lambda number: -found[number].cost)
    by_side = ([n for n in worst_first if found[n].player == side] for side in "XO")
    kept = sorted(number for numbers in by_side for number in numbers[:MOST_SWINGS])
    return {number: found[number] for number in kept}


# ---- What a review says about a game, and about each mistake in it.


def review_lines(translate: Translator, settings: Settings, review: Review) -> list[str]:
    """The summary, and a line for each mistake."""
    lines = [summary_text(translate, settings, review)]
    for number, mistake in review.mistakes.items():
        what = mistake_text(translate, settings, review.game, mistake)
        better = ", ".join(mistake.better_moves)
        lines.append(translate("review.line", number=number, mistake=what, better=better))
    return lines


def summary_text(translate: Translator, settings: Settings, review: Review) -> str:
    game, section = review.game, "mistakes" if review.is_exact else "swings"
    if not review.mistakes and game.mode != COMPUTER:
        return translate(f"{section}.none")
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
    return " ".join(sentences)


def mistake_text(translate: Translator, settings: Settings, game: Game, mistake: Mistake) -> str:
    before, after = mistake.could_have, mistake.got
    if before.is_exact:
        kind, details = f"{before.proven}_to_{after.proven}", {}
    elif before.proven or after.proven:
        kind, details = (
            "swing",
            {"was": _standing(translate, before), "now": _standing(translate, after)},
        )
    else:
        kind, details = "fall", {"was": str(before.percent), "now": str(after.percent)}
    key = f"review.{kind}"
    return sentence_about(
        translate, settings, game, key, mistake.player, move=mistake.move, **details
    )


def _standing(translate: Translator, rating: RatedMove) -> str:
    return translate(f"standing.{rating.proven or 'chance'}", percent=rating.percent)


# ---- Another go at the position before a mistake.


class Retry:
    """`game` shows the last guess, and after a wrong one, the reply that beats it."""

    def __init__(self, review: Review) -> None:
        self.mistake = review.mistakes[review.game.played]
        self.game = review.game.copy()
        self.revealed = False
        self.number = review.game.played  # of the mistaken move
        self._is_exact = review.is_exact
        self.take_back()
        self.puzzle = self.game.position

    def take_back(self) -> None:
        self.guessed: str | None = None
        self.reply: str | None = None
        self.game.go_to(self.number - 1)

    @property
    def solved(self) -> bool:
        return self.guessed in self.mistake.better_moves

    def guess(self, move: str) -> None:
        self.puzzle.play(move)  # an illegal move raises, with its reason
        self.take_back()
        self.guessed = move
        self.game.play(move)
        if not self.solved and not self.game.outcome:
            self.reply = self._best_reply(self.mistake.ratings[move])
        if self.reply:
            self.game.play(self.reply)

    def _best_reply(self, guess: RatedMove) -> str:
        """Return the reply that the guess's rating rests on."""
        if len(guess.line) > 1:
            return guess.line[1]
        return best_rated(self.game.rate_moves().values()).move

    def reveal(self) -> None:
        self.take_back()
        self.revealed = True

    def comment(self, translate: Translator) -> str:
        goal = self.mistake.could_have.proven if self._is_exact else "better"
        if self.solved:
            return translate(f"retry.keeps_{goal}")
        if self.guessed:
            return self._why_not(translate, self.mistake.ratings[self.guessed])
        if self.revealed:
            key = "retry.answer" if self._is_exact else "retry.likely_answer"
            return translate.plural(key, len(self.mistake.better_moves))
        return translate(f"retry.find_{goal}")

    def _why_not(self, translate: Translator, rating: RatedMove) -> str:
        kind = rating.proven or "worse"
        verdict = translate(f"retry.only_{kind}", worth=rating.describe(translate).lower())
        if not self.reply:
            return verdict
        return f"{verdict} {translate(f'retry.reply_{kind}', reply=self.reply)}"
