"""Checks that the engine's own games bear out the five points of strategy in Ultimate's help.

The engine plays itself after four random moves. For each kind of move, we take the turns on which
it could either make such a move or not, and compare how often it did with how often chance would.
The exit status is 1 if a point is not borne out.
"""

import random
import sys
from statistics import fmean

from matches import EMPTY, in_parallel
from measuring import missed, report

from tateti import estimate
from tateti.learn.strategy import STRATEGY

GAMES, NODES, RANDOM_MOVES = 400, 50_000, 4
LEAST_DIFFERENCE = 0.1  # between the engine's share and chance's


def self_play(seed):
    """Play a game. Return (point, whether the engine did it, chance's share) for each choice."""
    position, rng, choices = EMPTY, random.Random(seed), []
    for _ in range(RANDOM_MOVES):
        position = position.play(rng.choice(position.legal_moves))
    while not position.outcome:
        found = estimate(position, nodes=NODES)
        if found.proven:  # from here on it calculates, and needs no strategy
            break
        for point, advice in STRATEGY.items():
            moves = advice.moves_in(position)
            if 0 < len(moves) < len(position.legal_moves):
                choices.append((point, found.move in moves, len(moves) / len(position.legal_moves)))
        position = position.play(found.move)
    return choices


def main():
    choices = [choice for game in in_parallel(self_play, GAMES) for choice in game]
    print(f"How often the engine makes each kind of move, in {GAMES} games at {NODES:,} nodes")
    for point, advice in STRATEGY.items():
        turns = [(did, share) for name, did, share in choices if name == point]
        engine, chance = map(fmean, zip(*turns, strict=True))
        figure = f"{engine:.0%}, chance {chance:.0%}, {len(turns):,} turns"
        lead = engine - chance if advice.is_good else chance - engine
        target = f"10 points {'over' if advice.is_good else 'under'} chance"
        report(point, figure, target, lead >= LEAST_DIFFERENCE)


if __name__ == "__main__":
    main()
    sys.exit(bool(missed))
