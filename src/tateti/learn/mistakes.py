"""Finding the mistakes of a game, and the move after which it was lost.

In a solved game a mistake is a move that makes its player's result worse. Ultimate has only
estimates, and the largest of many estimated falls is often just noise. So it is judged in two
passes: a quick search of every position picks out some suspects, and a deeper one tries each.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import StoppedError
from tateti.game.line import Line
from tateti.learn import tactics
from tateti.learn.reasons import Ratings, Reason, explain_mistake
from tateti.learn.tactics import Drawn
from tateti.players import ratings as engine
from tateti.players.base import REPETITIONS
from tateti.players.ratings import RatedMove, best_rated
from tateti.position import Position, opponent, rules_of, state_of
from tateti.rules.results import POINTS

# A cost is a fall in a player's chance, which runs from 0 to 1.
SWING = 0.15  # the least cost that is marked for a side that did not lose
SLIGHT = 0.03  # the least that is marked for the loser, unless no move cost that much
SIZES = {"slip": 0.0, "mistake": 0.07, "blunder": 0.2}  # the least cost of each size
AS_GOOD = 0.05  # a move that is this close to the best is accepted in its place
MOST_SWINGS = 3  # the estimated mistakes that are marked for each side

_SUSPECTS_OF_THE_LOSER = 5
_SUSPECTED_FALL = 0.1  # for a side that did not lose
_DEEPER = 4  # a suspect and its rival each get so many times the nodes of the quick search


@dataclass(frozen=True)
class Mistake:
    """A move that cost its player a result, or some of their chances."""

    ply: int  # the move's number in the game, from 1
    position: Position  # before the move
    move: str
    better: str  # the best move
    ratings: Ratings  # of every legal move; that of `move` has the line that follows it

    @property
    def player(self) -> str:
        return self.position.turn

    @property
    def got(self) -> RatedMove:
        return self.ratings[self.move]

    @property
    def could_have(self) -> RatedMove:
        return self.ratings[self.better]

    @cached_property
    def reason(self) -> Reason:
        return explain_mistake(self.position, self.got, self.better, self.ratings)

    @property
    def cost(self) -> float:
        """The points that the move gave away, where a win is 1 and a draw is 0.5."""
        return round(self.could_have.chance - self.got.chance, 3)

    @property
    def size(self) -> str:
        """One of SIZES."""
        return [size for size, least in SIZES.items() if self.cost >= least][-1]

    @property
    def was_hopeless(self) -> bool:
        """Whether even the best move left almost no chance, by an estimate."""
        return not self.got.is_exact and self.could_have.chance < SLIGHT

    @property
    def better_moves(self) -> tuple[str, ...]:
        """The best move, and then those that are about as good."""
        others = [rating for rating in self.ratings.values() if rating.move != self.better]
        others.sort(key=lambda rating: rating.rank, reverse=True)
        return (self.better, *(rating.move for rating in others if self._is_as_good(rating)))

    def _is_as_good(self, rating: RatedMove) -> bool:
        best = self.could_have
        if best.proven == "loss":  # then all that is left is to hold out
            return rating.rank == best.rank
        # After a slip, a move must at least be nearer to the best than to the move played.
        return rating.chance > best.chance - min(AS_GOOD, self.cost / 2)


class Judgement(NamedTuple):
    """All that judging a game finds."""

    chances: list[float]  # X's, after 0, 1, 2... moves
    mistakes: dict[int, Mistake]  # by ply, in order
    # The plies after which the loser was provably lost to the end. It is 0 if that was so from
    # the start, and otherwise always the ply of a mistake.
    lost_after: int | None


# It is told X's chances as far as they are known, and the share of the work that is done. The
# list is always the same one, and grows.
Report = Callable[[list[float], float], None]


def ignore_progress(chances: list[float], done: float) -> None:
    """The `Report` for a caller that only wants the result."""


def judge_game(
    game: Line, stop: StopSignal = NEVER_STOP, report: Report = ignore_progress
) -> Judgement:
    """Judge every move that stands. The time and the memory grow in step with their number.

    Raises StoppedError soon after `stop` is set. Each search counts nodes and has its own table,
    so the result does not depend on how many cores share the work.
    """
    judge = _ExactJudge if rules_of(game.start).solved else _EstimateJudge
    return judge(game, stop, report).judge()


class _Judge:
    """What the two ways of judging share. An index counts the moves made before a position."""

    def __init__(self, game: Line, stop: StopSignal, report: Report) -> None:
        self.positions, self.moves = game.positions[: game.played + 1], game.standing_moves
        self.loser = opponent(game.winner) if game.winner else None
        self.stop, self._report = stop, report
        self.best: list[RatedMove] = []  # in each position, for the side to move
        self._chances: list[float] = []

    def note(self, best: RatedMove, share_of_the_work: float) -> None:
        """Take the best move of the next position, and report it."""
        self.best.append(best)
        self._chances.append(self._chance_of_x(len(self.best) - 1))
        self.report(share_of_the_work * len(self.best) / len(self.positions))

    def report(self, done: float) -> None:
        self._report(self._chances, done)

    def _chance_of_x(self, index: int) -> float:
        chance = self.best[index].chance
        return chance if self.positions[index].turn == "X" else round(1 - chance, 3)

    def lost_after(self) -> int | None:
        """Return the fewest plies after which every position is a proven loss for the loser.

        Return None if not even the last one is, as when someone resigns too soon.
        """
        lost_after = None
        for index in reversed(range(len(self.positions)) if self.loser else ()):
            result = "loss" if self.positions[index].turn == self.loser else "win"
            if self.best[index].proven != result:
                break
            lost_after = index
        return lost_after

    def judgement(self, mistakes: Sequence[Mistake]) -> Judgement:
        by_ply = {mistake.ply: mistake for mistake in sorted(mistakes, key=lambda one: one.ply)}
        chances = [self._chance_of_x(index) for index in range(len(self.positions))]
        return Judgement(chances, by_ply, self.lost_after())


def _rating_of_the_end(position: Position) -> RatedMove:
    """Rate the position in which a game ended, on the board or else by repetition."""
    winner = position.outcome.winner if position.outcome else None
    result = {position.turn: "win", None: "draw"}.get(winner, "loss")
    return RatedMove("", POINTS[result], result, depth=0, nodes=0, line=())


def _largest(amounts: Mapping[int, float], count: int) -> list[int]:
    """Return the keys of the `count` largest amounts."""
    return sorted(amounts, key=lambda key: amounts[key], reverse=True)[:count]


class _ExactJudge(_Judge):
    """Judges a solved game, in one pass."""

    def judge(self) -> Judgement:
        mistakes: list[Mistake] = []
        hasty: list[Mistake] = []  # the loser's moves that lost sooner than they had to
        times_seen: Counter[Position] = Counter()
        drawn: Drawn = frozenset()
        for index, position in enumerate(self.positions):
            if self.stop.is_set():
                raise StoppedError
            times_seen[position] += 1
            if times_seen[position] == REPETITIONS - 1:
                drawn |= {state_of(position)}
            if position.outcome or times_seen[position] == REPETITIONS:
                self.note(_rating_of_the_end(position), 1)
                break
            ratings = tactics.exact_ratings(position, drawn)
            best = best_rated(ratings.values())
            self.note(best, 1)
            if index == len(self.moves):
                break
            got = ratings[self.moves[index]]
            is_hasty = position.turn == self.loser and got.proven == "loss" and got.rank < best.rank
            if got.chance < best.chance or is_hasty:
                ratings[got.move] = tactics.with_best_play(position, got, drawn)
                mistake = Mistake(index + 1, position, got.move, best.move, ratings)
                (mistakes if mistake.cost else hasty).append(mistake)

        if not any(mistake.player == self.loser for mistake in mistakes):
            hasty.sort(key=lambda one: one.got.depth - one.could_have.depth)
            mistakes += hasty[:MOST_SWINGS]
        return self.judgement(mistakes)


class _EstimateJudge(_Judge):
    """Judges a game of Ultimate, with a search on each core."""

    def judge(self) -> Judgement:
        examined: list[Mistake] = []
        with engine.search_threads() as pool:
            for best in pool.map(self._quick_search, self.positions):
                self.note(best, 0.5)
            losing_move = self._find_losing_move()
            suspects = [index for side in "XO" for index in self._suspects(side)]
            suspects = [index for index in suspects if index + 1 != self.lost_after()]
            for suspect in pool.map(self._examine, suspects):
                examined.append(suspect)
                self.report((1 + len(examined) / len(suspects)) / 2)

        mistakes = [mistake for side in "XO" for mistake in self._costliest(examined, side)]
        mistakes += [losing_move] if losing_move else []
        for mistake in mistakes:
            self._take_deeper_figures(mistake)
        return self.judgement(mistakes)

    def _quick_search(self, position: Position) -> RatedMove:
        if position.outcome:
            return _rating_of_the_end(position)
        return engine.look_ahead(position, engine.QUICK_NODES, self.stop)

    def _deep_search(self, index: int, move: str) -> RatedMove:
        nodes = _DEEPER * engine.QUICK_NODES
        return engine.estimate_move(self.positions[index], move, nodes, self.stop)

    def _quick_ratings(self, index: int) -> dict[str, RatedMove]:
        return engine.estimate_moves(self.positions[index], engine.QUICK_NODES, self.stop)

    def _find_losing_move(self) -> Mistake | None:
        """Carry the proof of the loss back from the end, and return the move that it stops at.

        Each position that is proven on the way gets its proof in `best`.
        """
        last = len(self.positions) - 1
        if self.lost_after() is None:
            return None
        for index in reversed(range(last)):
            position, move = self.positions[index], self.moves[index]
            is_the_losers = position.turn == self.loser
            if self.best[index].proven == ("loss" if is_the_losers else "win"):
                continue
            got = _played_before(move, self.best[index + 1])
            if not is_the_losers:  # the winner had a move that wins: the one that was played
                self.best[index] = got
                continue
            ratings = self._quick_ratings(index) | {move: got}
            for rival in [one for one in ratings if ratings[one].proven != "loss"]:
                ratings[rival] = self._deep_search(index, rival)
                if ratings[rival].proven != "loss":
                    return Mistake(index + 1, position, move, rival, ratings)
            self.best[index] = best_rated(ratings.values())
        return None

    def _suspects(self, side: str) -> list[int]:
        """Return the indexes of the moves after which a side's chance fell the most."""
        falls = {}
        for index, (position, move) in enumerate(zip(self.positions, self.moves, strict=False)):
            best = self.best[index]
            had_a_choice = len(position.legal_moves) > 1 and best.proven != "loss"
            if position.turn == side and had_a_choice and not (best.proven and best.move == move):
                falls[index] = best.chance - (1 - self.best[index + 1].chance)
        if side == self.loser:
            return _largest(falls, _SUSPECTS_OF_THE_LOSER)
        return [index for index in _largest(falls, MOST_SWINGS) if falls[index] >= _SUSPECTED_FALL]

    def _examine(self, index: int) -> Mistake:
        """Search a suspect and its strongest rival deeply. The cost may prove to be 0 or less."""
        move, ratings = self.moves[index], self._quick_ratings(index)
        rival = next(one for one in (self.best[index].move, *ratings) if one != move)
        for one in (move, rival):
            ratings[one] = self._deep_search(index, one)
        return Mistake(index + 1, self.positions[index], move, rival, ratings)

    def _costliest(self, examined: Sequence[Mistake], side: str) -> list[Mistake]:
        """Return the suspects of one side that are to be marked."""
        own = [mistake for mistake in examined if mistake.player == side and mistake.cost > 0]
        own.sort(key=lambda mistake: mistake.cost, reverse=True)
        if side != self.loser:
            return [mistake for mistake in own if mistake.cost >= SWING][:MOST_SWINGS]
        costly = [mistake for mistake in own if mistake.cost >= SLIGHT][:MOST_SWINGS]
        return costly if costly or self.lost_after() else own[:1]

    def _take_deeper_figures(self, mistake: Mistake) -> None:
        """Put a mistake's deeper figures into `best`, so that the graph agrees with its words."""
        got, before, after = mistake.got, mistake.ply - 1, mistake.ply
        if not self.best[before].proven:
            self.best[before] = mistake.could_have
        if not self.best[after].proven:
            self.best[after] = self.best[after]._replace(chance=1 - got.chance)


def _played_before(move: str, reply: RatedMove) -> RatedMove:
    """Rate a move by the proven rating of the position that it led to."""
    result = "win" if reply.proven == "loss" else "loss"
    line = (move, *reply.line)
    return RatedMove(move, POINTS[result], result, reply.depth + 1, reply.nodes, line)
