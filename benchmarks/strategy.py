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
from tateti.learn.facts import facts_about
from tateti.rules.ultimate import place_of

GAMES, NODES, RANDOM_MOVES = 400, 50_000, 4
LEAST_DIFFERENCE = 0.1  # between the engine's share and chance's
CENTRE = 4


def has(theme):
    return lambda position, move: theme in facts_about(position, move)


def can_win_board(position, board):
    there = [move for move in position.legal_moves if place_of(move)[0] == board]
    return any(has("wins-board")(position, move) for move in there)


def makes_a_first_threat(position, move):
    return has("two-in-a-row")(position, move) and not can_win_board(position, place_of(move)[0])


# For each point: whether a move is of its kind, and whether such a move is to be looked for.
STRATEGY = {
    "stay": (has("keeps-in-board"), True),
    "two": (makes_a_first_threat, True),
    "free": (has("free-choice"), False),
    "centre": (lambda position, move: can_win_board(position.play(move), CENTRE), False),
    "line": (has("allows-lining-up"), False),
}


def self_play(seed):
    """Play a game. Return (point, whether the engine did it, chance's share) for each choice."""
    position, rng, choices = EMPTY, random.Random(seed), []
    for _ in range(RANDOM_MOVES):
        position = position.play(rng.choice(position.legal_moves))
    while not position.outcome:
        found = estimate(position, nodes=NODES)
        if found.proven:  # from here on it calculates, and needs no strategy
            break
        for point, (is_of_kind, _) in STRATEGY.items():
            moves = [move for move in position.legal_moves if is_of_kind(position, move)]
            if 0 < len(moves) < len(position.legal_moves):
                choices.append((point, found.move in moves, len(moves) / len(position.legal_moves)))
        position = position.play(found.move)
    return choices


def main():
    choices = [choice for game in in_parallel(self_play, GAMES) for choice in game]
    print(f"How often the engine makes each kind of move, in {GAMES} games at {NODES:,} nodes")
    for point, (_, is_good) in STRATEGY.items():
        turns = [(did, share) for name, did, share in choices if name == point]
        engine, chance = map(fmean, zip(*turns, strict=True))
        figure = f"{engine:.0%}, chance {chance:.0%}, {len(turns):,} turns"
        lead = engine - chance if is_good else chance - engine
        target = f"10 points {'over' if is_good else 'under'} chance"
        report(point, figure, target, lead >= LEAST_DIFFERENCE)


if __name__ == "__main__":
    main()
    sys.exit(bool(missed))
