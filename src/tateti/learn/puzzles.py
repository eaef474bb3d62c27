"""Puzzles, computed from a seed: the side to move wins in exactly N moves, and only by one move.

A puzzle is found and not built. We go through positions that games can reach, in an order that the
seed decides, and take the first one for which the claim can be proven. All limits count nodes and
never time, so a seed gives the same puzzle on every machine.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import cache, partial
from random import Random
from typing import NamedTuple, TypeVar

from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import ExplainedError, StoppedError
from tateti.learn.tactics import ratings_without_lines
from tateti.players.ratings import RatedMove, look_ahead
from tateti.position import Position, rules_of, state_of
from tateti.rules import RULE_SETS
from tateti.rules.endless import Endless

T = TypeVar("T")

USUAL_LENGTHS = (2, 3)  # when no length is asked for: neither seen at a glance nor a long labour

# In Ultimate, the puzzles come from quick games of the engine against itself.
ULTIMATE_LENGTHS = (1, 2, 3, 4, 5, 6)
RANDOM_OPENING = 6  # so many plies are played at random, so that each game is different
PLAYING_NODES = 50  # for each later move: the play of a careful person, and not of a master
FINDING_NODES = 3_000  # to notice that a position is won
PROVING_NODES = 10_000  # to prove that one of the other moves does not win
FEWEST_CHOICES = 3  # with fewer legal moves, a guess would do


class NoSuchLengthError(ExplainedError, ValueError):
    """The rule set has no puzzle of that length. The message names the lengths that it has."""


class Puzzle(NamedTuple):
    """The side to move wins in exactly `moves` moves of its own, and only by playing `answer`."""

    position: Position
    moves: int
    answer: str


def seed_of_day(day: date) -> int:
    """Return the seed of that day's puzzle: 20260131 for 31 January 2026."""
    return day.year * 10_000 + day.month * 100 + day.day


def make_puzzle(
    rules: str, seed: int, moves: int | None = None, stop: StopSignal = NEVER_STOP
) -> Puzzle:
    """Return the seed's puzzle of `moves` moves. With no length given, the seed picks a usual one.

    Raises NoSuchLengthError if the rule set lacks the length, and StoppedError soon after `stop`
    is set.
    """
    start = Position(rules=rules)
    find = _solved_puzzles if rules_of(start).solved else _ultimate_puzzles
    # A very short game may lack the usual lengths, and then it gets a win in one.
    usual = [*_shuffled(USUAL_LENGTHS, Random(f"{rules} {seed}")), 1]
    for length in usual if moves is None else [moves]:
        if 1 <= length <= _longest_possible(rules):
            found = find(start, length, Random(f"{rules} {seed} {length}"), stop)
            if puzzle := next(found, None):
                return puzzle
    lengths = ", ".join(map(str, puzzle_lengths(rules)))
    raise NoSuchLengthError.because("puzzle.no_length", rules=rules, moves=moves, lengths=lengths)


@cache
def puzzle_lengths(rules: str) -> tuple[int, ...]:
    """Return the lengths of the rule set's puzzles, shortest first.

    In a solved game it looks for a puzzle of each length, which takes a moment the first time.
    """
    start = Position(rules=rules)
    if not rules_of(start).solved:
        return ULTIMATE_LENGTHS
    possible = range(1, _longest_possible(rules) + 1)
    return tuple(n for n in possible if any(_solved_puzzles(start, n, Random(0), NEVER_STOP)))


def shortest_win(position: Position, most_moves: int) -> int | None:
    """Return the fewest moves of its own in which the side to move can force a win.

    Return None if the game is over, or if `most_moves` are not enough. The answer is exact.
    """
    if rules_of(position).solved:
        lengths = _winning_moves(position).values()
        return min((length for length in lengths if length <= most_moves), default=None)
    from tateti.learn import _forced_wins  # like the engine, it is loaded only for Ultimate

    cells, player, (target,) = state_of(position)
    by_majority = rules_of(position).by_majority
    return _forced_wins.shortest_win(cells, player, target, by_majority, most_moves)


def _longest_possible(rules: str) -> int:
    """Return a length that no puzzle exceeds, so that we need not look for a longer one."""
    rule_set = RULE_SETS[rules]
    if not rule_set.solved:
        return ULTIMATE_LENGTHS[-1]
    plies = max(_plies_to_end(rule_set)) if isinstance(rule_set, Endless) else len(rule_set.cells)
    return (plies + 1) // 2


def _shuffled(items: Sequence[T], rng: Random) -> list[T]:
    """Return the items in a random order.

    Python promises the same numbers in every version only for `random`, and not for `shuffle`.
    """
    return sorted(items, key=lambda _: rng.random())


# ---- In a solved game, every value is known -----------------------------------------------------


def _solved_puzzles(start: Position, moves: int, rng: Random, stop: StopSignal) -> Iterator[Puzzle]:
    """Yield every puzzle of `moves` moves that a solved game has, in a random order.

    Repetition cannot spoil one: each move of a shortest win comes closer to the end, so no position
    stands twice.
    """
    for position in _reachable_positions(start, rng):
        if stop.is_set():
            raise StoppedError
        if _may_win_in(position, moves) and len(position.legal_moves) > 1:
            wins = _winning_moves(position)
            if list(wins.values()) == [moves]:
                (answer,) = wins
                yield Puzzle(position, moves, answer)


def _reachable_positions(start: Position, rng: Random) -> Iterator[Position]:
    """Yield once each position that a game can reach, depth first, trying the moves at random."""
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        yield position
        for move in _shuffled(position.legal_moves, rng):
            after = position.play(move)
            if after not in seen:
                seen.add(after)
                waiting.append(after)


def _winning_moves(position: Position) -> dict[str, int]:
    """Return each move that wins, with the length of its win in that side's own moves."""
    ratings = ratings_without_lines(position, frozenset()).values()
    return {rating.move: rating.moves_to_end for rating in ratings if rating.proven == "win"}


def _may_win_in(position: Position, moves: int) -> bool:
    """Say whether a win in so many moves is possible, by a test far quicker than an analysis."""
    rules = rules_of(position)
    if not isinstance(rules, Endless):
        return len(position.legal_moves) >= 2 * moves - 1  # each ply fills a cell
    return _plies_to_end(rules)[rules.number(state_of(position))] == 2 * moves - 1


@cache
def _plies_to_end(rules: Endless) -> Sequence[int]:
    """Return the plies to the end for each state, by its number. A draw's are negative."""
    return rules.graph.solve(drawn=())


# ---- In Ultimate, each part of the claim must be proven -----------------------------------------


def _ultimate_puzzles(
    start: Position, moves: int, rng: Random, stop: StopSignal
) -> Iterator[Puzzle]:
    """Yield puzzles of that length without end, from one game after another."""
    while True:
        # A position of the game is looked at twice: as a candidate, and on the way back.
        look = cache(partial(look_ahead, nodes=FINDING_NODES, stop=stop))
        for position in _candidates(_quick_game(start, rng, stop), moves, rng, look):
            if _is_puzzle(position, look(position), moves, stop):
                yield Puzzle(position, moves, look(position).move)


def _candidates(
    game: list[Position], moves: int, rng: Random, look: Callable[[Position], RatedMove]
) -> Iterator[Position]:
    """Yield the positions with a real choice that are one move away from a game's decided ending.

    We go back from the end for as long as `look` can prove who wins, because earlier it could
    seldom prove a puzzle either. There we try every move, and not only the one that was played.
    Most puzzles come from a slip by the side that was winning.
    """
    for position in reversed(game):
        best = look(position)
        if best.proven not in ("win", "loss"):
            return
        if best.proven == "loss" and len(best.line) < 2 * moves:
            continue  # it loses too soon
        for move in _shuffled(position.legal_moves, rng):
            after, is_no_slip = position.play(move), best.proven == "win" and move == best.move
            if len(after.legal_moves) >= FEWEST_CHOICES and not is_no_slip:
                yield after


def _quick_game(start: Position, rng: Random, stop: StopSignal) -> list[Position]:
    """Let the engine play a whole game, and return each position in which it had to move."""
    positions: list[Position] = []
    position = start
    while legal_moves := position.legal_moves:
        positions.append(position)
        if len(positions) <= RANDOM_OPENING:
            move = _shuffled(legal_moves, rng)[0]
        else:
            move = look_ahead(position, PLAYING_NODES, stop).move
        position = position.play(move)
    return positions


def _is_puzzle(position: Position, best: RatedMove, moves: int, stop: StopSignal) -> bool:
    """Say whether it is proven that only the engine's `best` move wins, and in so many moves."""
    # 1. The engine must see a win. The one that it sees may not be the shortest.
    if best.proven != "win" or len(best.line) < 2 * moves - 1:
        return False

    # 2. The exact search gives the length. It costs less than the proofs, so it comes first.
    if shortest_win(position, moves) != moves:
        return False

    # 3. After every other move, the engine must prove that the other side wins or draws.
    others = (position.play(move) for move in position.legal_moves if move != best.move)
    return all(_is_proven_not_lost(after, stop) for after in others)


def _is_proven_not_lost(position: Position, stop: StopSignal) -> bool:
    """Say whether the side to move is sure of at least a draw."""
    if outcome := position.outcome:
        return outcome.winner in (None, position.turn)
    return look_ahead(position, PROVING_NODES, stop).proven in ("win", "draw")
