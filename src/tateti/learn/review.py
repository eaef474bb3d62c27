"""Going back over a finished game. It works on a copy, so the game and score stay as they are."""

from collections.abc import Mapping
from typing import NamedTuple

from tateti.errors import StoppedError
from tateti.learn.ratings import Rating, chance, rate, sure_result
from tateti.play.game import Game
from tateti.players.base import NEVER_STOP, Stop
from tateti.position import rules_of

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
