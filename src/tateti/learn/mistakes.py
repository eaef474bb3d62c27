"""Finding the mistakes of a game, and the move after which it was lost.

In a solved game a mistake is a move that makes its player's result worse. Ultimate has only
estimates, and the largest of many estimated falls is often just noise. So it is judged in two
passes: a quick search of every position picks out some suspects, and a deeper one tries each.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import StoppedError
from tateti.learn import tactics
from tateti.learn.reasons import Reason, explain_mistake
from tateti.learn.tactics import Drawn, Ratings
from tateti.line import REPETITIONS, Line
from tateti.players import ratings as engine
from tateti.players.ratings import RatedMove, best_rated
from tateti.position import Position, opponent, rules_of, state_of
from tateti.rules.results import POINTS, value_of_ending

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
    ratings: Ratings  # of every legal move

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
        return explain_mistake(self.position, self.move, self.better, self.ratings)

    @property
    def cost(self) -> float:
        """The points that the move gave away, where a win is 1 and a draw is 0.5."""
        return round(self.could_have.chance - self.got.chance, 3)

    @property
    def size(self) -> str:
        """One of SIZES."""
        return [size for size, least in SIZES.items() if self.cost >= least][-1]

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


Report = Callable[[list[float], float], None]  # is told X's chances so far, and the share done


def judge_game(
    game: Line, stop: StopSignal = NEVER_STOP, report: Report | None = None
) -> Judgement:
    """Judge every move that stands. The time and the memory grow in step with their number.

    Raises StoppedError soon after `stop` is set. Each search counts nodes and has its own table,
    so the result does not depend on how many cores share the work. Only Ultimate, which takes
    seconds, reports its progress.
    """
    game = game.copy()  # it has no moves to redo
    if rules_of(game.start).solved:
        best, mistakes = _judge_exactly(game, stop)
    else:
        best, mistakes = _EstimateJudge(game, stop).judge(report or (lambda chances, done: None))
    by_ply = {mistake.ply: mistake for mistake in sorted(mistakes, key=lambda one: one.ply)}
    return Judgement(_chances_of_x(game, best), by_ply, _lost_after(game, best))


# From here on, `best` has the best move in each position of the game, for the side to move there.
# Its index counts the moves that were made before that position.


def _chances_of_x(game: Line, best: Sequence[RatedMove]) -> list[float]:
    """Return X's chance in each position whose best move is known."""
    rated = zip(game.positions, best, strict=False)
    return [one.chance if at.turn == "X" else round(1 - one.chance, 3) for at, one in rated]


def _lost_after(game: Line, best: Sequence[RatedMove]) -> int | None:
    """Return the fewest plies after which every position is a proven loss for the loser.

    Return None if not even the last one is, as when someone resigns too soon.
    """
    lost_after, winner = None, game.winner
    for index in reversed(range(len(best)) if winner else ()):
        if best[index].proven != ("win" if game.positions[index].turn == winner else "loss"):
            break
        lost_after = index
    return lost_after


def _rating_of_the_end(position: Position) -> RatedMove:
    """Rate the position in which a game ended, on the board or else by repetition."""
    result = value_of_ending(position.outcome, position.turn).result if position.outcome else "draw"
    return RatedMove("", POINTS[result], result, depth=0, nodes=0, line=())


def _judge_exactly(game: Line, stop: StopSignal) -> tuple[list[RatedMove], list[Mistake]]:
    """Return the best move in each position of a solved game, and the game's mistakes."""
    best: list[RatedMove] = []
    mistakes: list[Mistake] = []
    hasty: list[Mistake] = []  # the loser's moves that lost sooner than they had to
    loser = game.winner and opponent(game.winner)
    times_seen: Counter[Position] = Counter()
    drawn: Drawn = frozenset()
    for position, move in zip(game.positions, [*game.moves, None], strict=True):
        if stop.is_set():
            raise StoppedError
        times_seen[position] += 1
        if times_seen[position] == REPETITIONS - 1:
            drawn |= {state_of(position)}
        if position.outcome or times_seen[position] == REPETITIONS:
            best.append(_rating_of_the_end(position))
            break
        ratings = tactics.ratings_without_lines(position, drawn)
        best.append(top := best_rated(ratings.values()))
        got = ratings[move] if move else top
        is_hasty = position.turn == loser and got.proven == "loss" and got.rank < top.rank
        if got.chance < top.chance or is_hasty:
            ratings = tactics.exact_ratings(position, drawn)
            mistake = Mistake(len(best), position, got.move, top.move, ratings)
            (mistakes if mistake.cost else hasty).append(mistake)

    if not any(mistake.player == loser for mistake in mistakes):
        hasty.sort(key=lambda one: one.got.depth - one.could_have.depth)
        mistakes += hasty[:MOST_SWINGS]
    return best, mistakes


class _EstimateJudge:
    """Judges a game of Ultimate, with a search on each core."""

    def __init__(self, game: Line, stop: StopSignal) -> None:
        self._game, self._stop = game, stop
        self._loser = game.winner and opponent(game.winner)
        self._best: list[RatedMove] = []
        self._pool = engine.search_threads()

    def judge(self, report: Report) -> tuple[list[RatedMove], list[Mistake]]:
        """Return the best move in each position, and the mistakes that are to be marked."""
        game, best = self._game, self._best
        with self._pool:
            for rating in self._pool.map(self._quick_search, game.positions):
                best.append(rating)
                report(_chances_of_x(game, best), len(best) / len(game.positions) / 2)
            # The pool searches the suspects, while this thread looks for the losing move.
            suspects = [*self._suspects("X"), *self._suspects("O")]
            searches = [self._start_deep_searches(index) for index in suspects]
            losing_move = self._find_losing_move()
            lost_after, examined = _lost_after(game, best), []
            for number, (index, (got, rival)) in enumerate(zip(suspects, searches, strict=True), 1):
                if lost_after is None or index + 1 < lost_after:
                    position, ratings = game.positions[index], {got.move: got, rival.move: rival}
                    examined.append(Mistake(index + 1, position, got.move, rival.move, ratings))
                report(_chances_of_x(game, best), (1 + number / len(suspects)) / 2)
            marked = [*self._costliest(examined, "X"), *self._costliest(examined, "O")]
            mistakes = list(self._pool.map(self._with_every_rating, marked))

        mistakes += [losing_move] if losing_move else []
        for mistake in mistakes:  # the graph takes their deeper figures, to agree with their words
            before, after = mistake.ply - 1, mistake.ply
            if not best[before].proven:
                best[before] = mistake.could_have
            if not best[after].proven:
                best[after] = best[after]._replace(chance=1 - mistake.got.chance)
        return best, mistakes

    def _quick_search(self, position: Position) -> RatedMove:
        """Return the best move of a position, by a quick search."""
        if position.outcome:
            return _rating_of_the_end(position)
        return engine.look_ahead(position, engine.QUICK_NODES, self._stop)

    def _quick_ratings(self, position: Position) -> dict[str, RatedMove]:
        """Rate every legal move of a position quickly, best first."""
        return engine.estimate_moves(position, engine.QUICK_NODES, self._stop)

    def _with_every_rating(self, mistake: Mistake) -> Mistake:
        """Return the mistake with a quick rating for each move that it has none for."""
        quick = self._quick_ratings(mistake.position)
        return replace(mistake, ratings={**quick, **mistake.ratings})

    def _deep_search(self, position: Position, move: str) -> RatedMove:
        """Rate one move by a longer search."""
        return engine.estimate_move(position, move, _DEEPER * engine.QUICK_NODES, self._stop)

    def _find_losing_move(self) -> Mistake | None:
        """Return the loser's last move from a position that is not proven lost, if there is one.

        It works back from the end, and notes in `_best` each position that it proves on the way.
        """
        game, best = self._game, self._best
        if _lost_after(game, best) is None:
            return None
        for index in reversed(range(game.played)):
            position, move, reply = game.positions[index], game.moves[index], best[index + 1]
            result = "loss" if position.turn == self._loser else "win"
            if best[index].proven == result:
                continue
            line = (move, *reply.line)
            got = RatedMove(move, POINTS[result], result, reply.depth + 1, reply.nodes, line)
            if result == "win":  # the winner had a move that wins: the one that was played
                best[index] = got
                continue
            ratings = self._quick_ratings(position) | {move: got}
            for rival in [one for one in ratings if ratings[one].proven != "loss"]:
                ratings[rival] = self._deep_search(position, rival)
                if ratings[rival].proven != "loss":
                    return Mistake(index + 1, position, move, rival, ratings)
            best[index] = best_rated(ratings.values())
        return None

    def _suspects(self, side: str) -> list[int]:
        """Return the indexes of the moves after which a side's chance fell the most.

        The move after which the loss is proven is left out, since `_find_losing_move` examines it.
        """
        falls = {}
        for index, move in enumerate(self._game.moves):
            position, best = self._game.positions[index], self._best[index]
            had_a_choice = len(position.legal_moves) > 1 and best.proven != "loss"
            if position.turn == side and had_a_choice and not (best.proven and best.move == move):
                falls[index] = best.chance - (1 - self._best[index + 1].chance)
        worst = sorted(falls, key=lambda index: falls[index], reverse=True)
        if side != self._loser:
            return [index for index in worst[:MOST_SWINGS] if falls[index] >= _SUSPECTED_FALL]
        lost_after = _lost_after(self._game, self._best)
        return [index for index in worst[:_SUSPECTS_OF_THE_LOSER] if index + 1 != lost_after]

    def _start_deep_searches(self, index: int) -> Iterator[RatedMove]:
        """Start searching a move and its strongest rival, and return their ratings to wait for."""
        position, move = self._game.positions[index], self._game.moves[index]
        rival = self._best[index].move
        if rival == move:
            rival = next(one for one in self._quick_ratings(position) if one != move)
        return self._pool.map(partial(self._deep_search, position), (move, rival))

    def _costliest(self, examined: Sequence[Mistake], side: str) -> list[Mistake]:
        """Return the suspects of one side that are to be marked. Some prove to cost nothing."""
        own = [mistake for mistake in examined if mistake.player == side and mistake.cost > 0]
        own.sort(key=lambda mistake: mistake.cost, reverse=True)
        if side != self._loser:
            return [mistake for mistake in own if mistake.cost >= SWING][:MOST_SWINGS]
        costly = [mistake for mistake in own if mistake.cost >= SLIGHT][:MOST_SWINGS]
        return costly if costly or _lost_after(self._game, self._best) else own[:1]
