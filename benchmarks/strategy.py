"""Checks that the engine's own games bear out the five points of strategy in Ultimate's lessons.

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
from tateti.learn.facts import facts_about, gains
from tateti.rules.ultimate import place_of

GAMES, NODES, RANDOM_MOVES = 400, 50_000, 4
LEAST_DIFFERENCE = 0.1  # between the engine's share and chance's
CENTRE = 4

# For each point, whether a move of its kind is to be looked for.
STRATEGY = {"stay": True, "two": True, "free": False, "centre": False, "line": False}


def boards_to_win(position):
    """Return the small boards that the side to move can win at once."""
    found = (gain for move in position.legal_moves for gain in gains(position, move))
    return {gain.board for gain in found if gain.theme == "wins-board"}


def points_of_each_move(position):
    """Return, for each legal move, the points of strategy that are about a move of its kind."""
    winnable, points = boards_to_win(position), {}
    for move in position.legal_moves:
        facts = facts_about(position, move)
        holds = {
            "stay": "keeps-in-board" in facts,
            "two": "two-in-a-row" in facts and place_of(move)[0] not in winnable,
            "free": "free-choice" in facts,
            "centre": "allows-board" in facts and CENTRE in boards_to_win(position.play(move)),
            "line": "allows-lining-up" in facts,
        }
        points[move] = {point for point in holds if holds[point]}
    return points


def self_play(seed):
    """Play a game. Return (point, whether the engine did it, chance's share) for each choice."""
    position, rng, choices = EMPTY, random.Random(seed), []
    for _ in range(RANDOM_MOVES):
        position = position.play(rng.choice(position.legal_moves))
    while not position.outcome:
        found = estimate(position, nodes=NODES)
        if found.proven:  # from here on it calculates, and needs no strategy
            break
        points = points_of_each_move(position)
        for point in STRATEGY:
            moves = [move for move in points if point in points[move]]
            if 0 < len(moves) < len(position.legal_moves):
                choices.append((point, found.move in moves, len(moves) / len(position.legal_moves)))
        position = position.play(found.move)
    return choices


def main():
    choices = [choice for game in in_parallel(self_play, GAMES) for choice in game]
    print(f"How often the engine makes each kind of move, in {GAMES} games at {NODES:,} nodes")
    for point, is_good in STRATEGY.items():
        turns = [(did, share) for name, did, share in choices if name == point]
        engine, chance = map(fmean, zip(*turns, strict=True))
        figure = f"{engine:.0%}, chance {chance:.0%}, {len(turns):,} turns"
        lead = engine - chance if is_good else chance - engine
        target = f"10 points {'over' if is_good else 'under'} chance"
        report(point, figure, target, lead >= LEAST_DIFFERENCE)


if __name__ == "__main__":
    main()
    sys.exit(bool(missed))
