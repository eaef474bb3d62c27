"""Measures how fast and how well Ultimate's engine plays, and how honest its chances are.

It takes about a quarter of an hour. Name parts to run only those. Every margin is a 95 % interval.
Games are seeded, and played on every core. The exit status is 1 if a target is missed.
"""

import math
import random
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from statistics import fmean, stdev

from engine_speed import speed
from measuring import missed, report
from rivals import Mcts, beginner

from tateti import Position, choose_move, estimate
from tateti.players.levels import LEVELS
from tateti.players.ratings import QUICK_NODES

EMPTY = Position(rules="ultimate")


def in_parallel(game, count):
    """Call `game` with each seed below `count`, on every core, and return the results."""
    with ProcessPoolExecutor() as pool:
        return list(pool.map(game, range(count)))


def points(position, side):
    """Return what `side` scored in a finished game: 1, 0.5 or 0."""
    return {side: 1, None: 0.5}.get(position.outcome.winner, 0)


def score_text(results):
    """Describe a match: the share of the points, its interval, and the wins, draws and losses.

    The interval is Wilson's, which is still right near 100 %. Draws only make it too wide.
    """
    share, spread = fmean(results), 1.96**2 / len(results)
    centre = (share + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    tally = Counter(results)
    low, high = centre - margin, centre + margin
    return f"{share:.1%} ({low:.1%} to {high:.1%}), +{tally[1]} ={tally[0.5]} -{tally[0]} "


def level_game(ours, theirs, seed):
    """Play one game between two levels, and return the points that `ours` scored."""
    position, rng, side = EMPTY, random.Random(seed), "XO"[seed % 2]
    while not position.outcome:
        player = ours if position.turn == side else theirs
        choose = beginner if player == "beginner" else partial(choose_move, level=player)
        position = position.play(choose(position, rng=rng))
    return points(position, side)


def levels():
    print("Each against the one below, sides alternating")
    for weaker, stronger in [("easy", "beginner"), *pairwise(LEVELS)]:
        results = in_parallel(
            partial(level_game, stronger, weaker), 40 if stronger == LEVELS[-1] else 400
        )
        least = 0.5 if stronger == "beginner" else 0.75
        what = f"{stronger} against {weaker}, {len(results)} games"
        report(what, score_text(results), f"at least {least:.0%}", fmean(results) >= least)


def mcts_game(seed):
    """Play one game against MCTS. Return our points, our processor time and theirs.

    Each of our moves gets nine tenths of the processor time that their last one took.
    """
    position, rival, side = EMPTY, Mcts(seed), "XO"[seed % 2]
    spent, allowed = Counter(), 0.02
    while not position.outcome:
        start = time.process_time()
        ours = position.turn == side
        move = estimate(position, seconds=allowed).move if ours else rival.choose()
        taken = time.process_time() - start
        spent[ours] += taken
        allowed = allowed if ours else 0.9 * taken
        rival.follow(move)
        position = position.play(move)
    return points(position, side), spent[True], spent[False]


def mcts():
    results, ours, theirs = zip(*in_parallel(mcts_game, 100), strict=True)
    print("Against OpenSpiel's MCTSBot: 10,000 simulations, exploration 2, solver on")
    report("100 games", score_text(results), "at least 95%", fmean(results) >= 0.95)
    figure = f"{sum(ours):.0f} s against {sum(theirs):.0f} s"
    report("processor time", figure, "no more than theirs", sum(ours) <= sum(theirs))


def self_play(seed):
    """Play a game from a random opening. Return each unproven chance, with the points won."""
    position, rng, said = EMPTY, random.Random(seed), []
    for _ in range(6):
        position = position.play(rng.choice(position.legal_moves))
    while not position.outcome:
        found = estimate(position, nodes=QUICK_NODES)
        if not found.proven:
            said.append((found.chance, position.turn))
        position = position.play(found.move)
    return [(chance, points(position, side)) for chance, side in said]


def honesty():
    games = in_parallel(self_play, 300)
    print(
        f"Points won in {len(games)} games of self-play at {QUICK_NODES:,} nodes, by chance given"
    )
    for claim in (0.6, 0.7, 0.8, 0.9):
        near = [[(c, won) for c, won in game if abs(c - claim) <= 0.05] for game in games]
        near = [game for game in near if game]
        given, won = map(fmean, zip(*(pair for game in near for pair in game), strict=True))
        # A game's positions share its result, so the margin is worked out game by game.
        surprises = [sum(result - won for _, result in game) for game in near]
        margin = 1.96 * stdev(surprises) * math.sqrt(len(near)) / sum(map(len, near))
        figure = f"{won:.1%} ± {margin:.1%}, from {len(near)} games"
        target = ("about the same", abs(won - given) <= 0.05) if claim == 0.7 else ()
        report(f"given {given:.1%}", figure, *target)


PARTS = {part.__name__: part for part in (speed, levels, mcts, honesty)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"unknown part {unknown.pop()}; choose from {', '.join(PARTS)}")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
    sys.exit(bool(missed))
