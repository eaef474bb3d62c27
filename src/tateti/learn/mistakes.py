"""Finding the mistakes of a game, and the move after which it was lost.

In a solved game a mistake is a move that makes its player's result worse. Ultimate has only
estimates, and the largest of many estimated falls is often just noise. So it is judged in two
passes: a quick search of every position picks out some suspects, and a deeper one tries each.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.errors import StoppedError
from tateti.learn.reasons import Reason, find_reasons, searched_line
from tateti.players import ratings as engine
from tateti.players.base import History
from tateti.players.ratings import RatedMove, best_rated, look_ahead, rate_moves
from tateti.position import Position, opponent, rules_of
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
_PLIES_OF_A_DRAW = 9  # where an exact line is cut, since a draw may go on for ever


class Mistake(NamedTuple):
    """A move that cost its player a result, or some of their chances."""

    ply: int  # the move's number in the game, from 1
    position: Position  # before the move
    got: RatedMove  # the move that was played
    could_have: RatedMove  # the best move
    ratings: Mapping[str, RatedMove]  # every legal move, including those two
    line_played: tuple[str, ...]  # what the engine expects, starting with the move played
    line_better: tuple[str, ...]  # what it expects, starting with the best move
    reasons: Sequence[Reason]  # in Ultimate, what sets the two moves apart, weightiest first

    @property
    def player(self) -> str:
        return self.position.turn

    @property
    def move(self) -> str:
        return self.got.move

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
        best = self.could_have
        others = [rating for rating in self.ratings.values() if rating.move != best.move]
        others.sort(key=lambda rating: rating.rank, reverse=True)
        return (best.move, *(rating.move for rating in others if self._is_as_good(rating)))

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
    lost_after: int | None  # the plies after which the loser was provably lost to the end


# It is told X's chances as far as they are known, and the share of the work that is done.
Report = Callable[[list[float], float], None]


def judge_game(
    positions: Sequence[Position],
    moves: Sequence[str],
    winner: str | None,
    stop: StopSignal,
    report: Report,
) -> Judgement:
    """Judge every move. `positions` has the one before each move, and then the last one.

    Raises StoppedError soon after `stop` is set. Each search counts nodes and has its own table,
    so the result does not depend on how many cores share the work.
    """
    histories = [History.of(*positions[: played + 1]) for played in range(len(positions))]
    loser = opponent(winner) if winner else None
    judge = _judge_exactly if rules_of(positions[0]).solved else _judge_by_estimates
    best, mistakes = judge(histories, moves, loser, stop, report)
    lost_after = _lost_after(positions, moves, best, loser) if loser else None
    by_ply = {mistake.ply: mistake for mistake in sorted(mistakes, key=lambda one: one.ply)}
    return Judgement(_chances_of_x(histories, best), by_ply, lost_after)


def best_move(history: History, stop: StopSignal, quickly: bool = True) -> RatedMove:
    """Rate a position for the side to move, by its best move. A finished game's move is ""."""
    if stop.is_set():
        raise StoppedError
    if outcome := history.outcome:
        result = {history.position.turn: "win", None: "draw"}.get(outcome.winner, "loss")
        return RatedMove("", POINTS[result], result, depth=0, nodes=0, line=())
    if rules_of(history.position).solved:
        return best_rated(rate_moves(history).values())
    return look_ahead(history.position, engine.QUICK_NODES if quickly else engine.TOP_NODES, stop)


def expected_line(history: History, first: RatedMove) -> tuple[str, ...]:
    """Return a move and the play that should follow it.

    In a solved game that is the best play, to the win or the loss if there is one. In Ultimate it
    goes as far as the search saw.
    """
    if not first.is_exact:
        return searched_line(first)
    line, history = [first.move], history.after(first.move)
    while not history.outcome and len(line) < (first.depth or _PLIES_OF_A_DRAW):
        line.append(best_rated(rate_moves(history).values()).move)
        history = history.after(line[-1])
    return tuple(line)


def _chances_of_x(histories: Sequence[History], best: Sequence[RatedMove]) -> list[float]:
    """Return X's chance in each position that has been rated so far."""
    return [
        rating.chance if history.position.turn == "X" else 1 - rating.chance
        for history, rating in zip(histories, best, strict=False)
    ]


def _lost_after(
    positions: Sequence[Position], moves: Sequence[str], best: Sequence[RatedMove], loser: str
) -> int | None:
    """Return the fewest plies after which every position of the game is a proven loss for `loser`.

    Return None if not even the last one is, as when someone resigns too soon.
    """
    lost_after = None
    for played in reversed(range(len(positions))):
        if positions[played].turn == loser:
            # A proof also covers the position after the winning move that it found.
            before = best[played - 1]
            follows_a_proof = played and before.proven == "win" and before.move == moves[played - 1]
            is_lost = best[played].proven == "loss" or follows_a_proof
        else:
            # The winner has a move that wins if the one that was played did.
            is_lost = best[played].proven == "win" or lost_after == played + 1
        if not is_lost:
            break
        lost_after = played
    return lost_after


# ---- In a solved game ---------------------------------------------------------------------------


def _judge_exactly(
    histories: Sequence[History],
    moves: Sequence[str],
    loser: str | None,
    stop: StopSignal,
    report: Report,
) -> tuple[list[RatedMove], list[Mistake]]:
    """Return the best move in each position, and every move that made a result worse."""
    best: list[RatedMove] = []
    for history in histories:
        best.append(best_move(history, stop))
        report(_chances_of_x(histories, best), len(best) / len(histories))

    played = [rate_moves(histories[index])[move] for index, move in enumerate(moves)]
    marked = [index for index, got in enumerate(played) if got.chance < best[index].chance]
    of_the_loser = [index for index in range(len(moves)) if histories[index].position.turn == loser]
    if set(marked).isdisjoint(of_the_loser):
        # The loser never had a better result, but may have been able to hold out for longer.
        plies_lost = {
            index: best[index].depth - played[index].depth
            for index in of_the_loser
            if played[index].proven == "loss" and played[index].depth < best[index].depth
        }
        marked += _largest(plies_lost, MOST_SWINGS)
    return best, [_exact_mistake(histories[index], index + 1, moves[index]) for index in marked]


def _exact_mistake(history: History, ply: int, move: str) -> Mistake:
    ratings = rate_moves(history)
    best = best_rated(ratings.values())
    lines = expected_line(history, ratings[move]), expected_line(history, best)
    return Mistake(ply, history.position, ratings[move], best, ratings, *lines, reasons=())


# ---- In Ultimate --------------------------------------------------------------------------------


def _judge_by_estimates(
    histories: Sequence[History],
    moves: Sequence[str],
    loser: str | None,
    stop: StopSignal,
    report: Report,
) -> tuple[list[RatedMove], list[Mistake]]:
    """Return the best move in each position, and each side's costliest moves."""
    best: list[RatedMove] = []
    examined: list[Mistake] = []

    def examine(index: int) -> Mistake:
        return _examine(histories[index], index + 1, moves[index], best[index].move, stop)

    with engine.search_threads() as pool:
        for rating in pool.map(partial(best_move, stop=stop), histories):
            best.append(rating)
            report(_chances_of_x(histories, best), len(best) / len(histories) / 2)
        suspects = [i for side in "XO" for i in _suspects(histories, moves, best, side, loser)]
        for suspect in pool.map(examine, suspects):
            examined.append(suspect)
            report(_chances_of_x(histories, best), (1 + len(examined) / len(suspects)) / 2)

    mistakes = [mistake for side in "XO" for mistake in _costliest(examined, side, loser)]
    for mistake in mistakes:
        _take_deeper_figures(best, mistake)
    return best, mistakes


def _suspects(
    histories: Sequence[History],
    moves: Sequence[str],
    best: Sequence[RatedMove],
    side: str,
    loser: str | None,
) -> list[int]:
    """Return the indexes of the moves after which a side's chance fell the most."""
    falls = {}
    for index, history in enumerate(histories[:-1]):
        had_a_choice = len(history.position.legal_moves) > 1 and best[index].proven != "loss"
        is_proven_best = best[index].proven and best[index].move == moves[index]
        if history.position.turn == side and had_a_choice and not is_proven_best:
            chance_after = 1 - best[index + 1].chance
            falls[index] = best[index].chance - chance_after
    if side == loser:
        return _largest(falls, _SUSPECTS_OF_THE_LOSER)
    return [index for index in _largest(falls, MOST_SWINGS) if falls[index] >= _SUSPECTED_FALL]


def _examine(history: History, ply: int, move: str, favourite: str, stop: StopSignal) -> Mistake:
    """Search a suspect and its strongest rival deeply. The cost may turn out to be 0 or less.

    `favourite` is the move that the quick search of the position chose.
    """
    position = history.position
    ratings = rate_moves(history, stop, quickly=True)
    rival = favourite if favourite != move else next(other for other in ratings if other != move)
    for one in (move, rival):
        ratings[one] = engine.estimate_move(position, one, _DEEPER * engine.QUICK_NODES, stop)
    got, could_have = ratings[move], ratings[rival]
    lines = searched_line(got), searched_line(could_have)
    reasons = find_reasons(position, better=rival, worse=move)
    return Mistake(ply, position, got, could_have, ratings, *lines, reasons)


def _costliest(examined: Sequence[Mistake], side: str, loser: str | None) -> list[Mistake]:
    """Return the suspects of one side that are to be marked."""
    own = [mistake for mistake in examined if mistake.player == side and mistake.cost > 0]
    own.sort(key=lambda mistake: mistake.cost, reverse=True)
    if side != loser:
        return [mistake for mistake in own if mistake.cost >= SWING][:MOST_SWINGS]
    return [mistake for mistake in own if mistake.cost >= SLIGHT][:MOST_SWINGS] or own[:1]


def _take_deeper_figures(best: list[RatedMove], mistake: Mistake) -> None:
    """Put a mistake's deeper figures into `best`, so that the graph agrees with its sentence."""
    got, before, after = mistake.got, mistake.ply - 1, mistake.ply
    if not best[before].proven:
        best[before] = mistake.could_have
    if not best[after].proven:
        result = {"win": "loss", "draw": "draw", "loss": "win"}.get(got.proven or "")
        reply = got.line[1:]
        best[after] = RatedMove(reply[0], 1 - got.chance, result, got.depth - 1, got.nodes, reply)


def _largest(amounts: Mapping[int, float], count: int) -> list[int]:
    """Return the keys of the `count` largest amounts."""
    return sorted(amounts, key=lambda key: amounts[key], reverse=True)[:count]
