"""Going back over a finished game. It works on a copy, so the game and score stay as they are."""

from collections.abc import Mapping
from typing import NamedTuple

from tateti.errors import StoppedError
from tateti.learn.phrases import about, name_in_game
from tateti.learn.ratings import Rating, chance, percent, rate, sure_result
from tateti.play.game import COMPUTER, Game
from tateti.play.settings import Settings
from tateti.players.base import NEVER_STOP, Stop
from tateti.players.estimates import Outlook
from tateti.position import rules_of
from tateti.rules.results import Value
from tateti.text.language import Language

SWING = 0.15  # the fall in chances that makes a mistake; an exact result falls by 0.5 at least
AS_GOOD = 0.05  # estimates closer than this cannot be told apart
MOST_SWINGS = 3  # that are marked for each side


class Mistake(NamedTuple):
    """A move that worsened its player's exact result, or seems to have cost many chances."""

    player: str
    move: str
    ratings: Mapping[str, Rating]  # of every move that there was

    @property
    def could_have(self) -> Rating:
        return max(self.ratings.values(), key=chance)

    @property
    def got(self) -> Rating:
        return self.ratings[self.move]

    @property
    def cost(self) -> float:
        return chance(self.could_have) - chance(self.got)

    @property
    def better_moves(self) -> tuple[str, ...]:
        enough = chance(self.could_have) - AS_GOOD
        return tuple(move for move, rating in self.ratings.items() if chance(rating) >= enough)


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

    def judge(self, stop: Stop = NEVER_STOP) -> "Review":
        """Raises StoppedError soon after `stop` is set."""
        game, found = self._replay, {}
        arrival: Rating | None = None  # this position, as the side that just moved saw it
        for played in range(self.total + 1):
            if stop.is_set():
                raise StoppedError
            game.go_to(played)
            ratings = rate(game, stop, quickly=True)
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


def _chances_of_x(game: Game, ratings: Mapping[str, Rating], arrival: Rating | None) -> float:
    """The best of several short searches flatters its side, so both sides' views are averaged."""
    if game.outcome:
        return {"X": 1, "O": 0, None: 0.5}[game.outcome.winner]
    best = max(ratings.values(), key=chance)
    own = chance(best)
    if arrival and not sure_result(best):
        own = (own + 1 - chance(arrival)) / 2
    return own if game.position.turn == "X" else 1 - own


def _worst_swings(found: dict[int, Mistake]) -> dict[int, Mistake]:
    worst_first = sorted(found, key=lambda number: -found[number].cost)
    by_side = ([n for n in worst_first if found[n].player == side] for side in "XO")
    kept = sorted(number for numbers in by_side for number in numbers[:MOST_SWINGS])
    return {number: found[number] for number in kept}


def review_lines(words: Language, settings: Settings, review: Review) -> list[str]:
    """The summary, and a line for each mistake."""
    lines = [summary_text(words, settings, review)]
    for number, mistake in review.mistakes.items():
        what = mistake_text(words, settings, review.game, mistake)
        better = ", ".join(mistake.better_moves)
        lines.append(words("review.line", number=number, mistake=what, better=better))
    return lines


def summary_text(words: Language, settings: Settings, review: Review) -> str:
    game, section = review.game, "mistakes" if review.is_exact else "swings"
    if not review.mistakes and game.mode != COMPUTER:
        return words(f"{section}.none")
    sentences = []
    for side in "XO":
        count = sum(mistake.player == side for mistake in review.mistakes.values())
        is_you = game.mode == COMPUTER and game.is_person(side)
        if count:
            who = "yours" if is_you else "theirs"
            name = name_in_game(words, settings, game, side)
            sentences.append(words.counted(f"{section}.{who}", count, player=name))
        elif is_you:
            sentences.append(words(f"{section}.yours_none"))
    return " ".join(sentences)


def mistake_text(words: Language, settings: Settings, game: Game, mistake: Mistake) -> str:
    before, after = mistake.could_have, mistake.got
    if isinstance(before, Value) or isinstance(after, Value):
        kind, details = f"{sure_result(before)}_to_{sure_result(after)}", {}
    elif before.proven or after.proven:
        kind, details = "swing", {"was": _standing(words, before), "now": _standing(words, after)}
    else:
        kind, details = "fall", {"was": str(percent(before)), "now": str(percent(after))}
    key = f"review.{kind}"
    return about(words, settings, game, key, mistake.player, move=mistake.move, **details)


def _standing(words: Language, outlook: Outlook) -> str:
    return words(f"standing.{outlook.proven or 'chance'}", percent=percent(outlook))
