"""How far a deeper search agrees with the review of Ultimate, and how long a review takes.

Name parts to run only those. A number sets how many games are reviewed for the agreement. The
games are seeded. The exit status is 1 if a target is missed.
"""

import os
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from statistics import fmean, median

from measuring import missed, report

from tateti import Position, choose_move, estimate
from tateti.game.game import TWO_PLAYERS, Game, SavedGame
from tateti.learn.review import Review

REFEREE_NODES = 2_000_000
GAMES = 30
TIMED_GAMES = 5
TIMED_LENGTH = range(48, 53)  # in moves


def level(name):
    return lambda position, rng: choose_move(position, name, rng)


def strong(position, rng):
    return estimate(position, nodes=200_000).move


# A slow loss to a much stronger player, a close game with many errors, and one with few.
PAIRINGS = [(level("medium"), strong), (level("medium"),) * 2, (level("hard"), strong)]


def lost_games():
    """Yield games that somebody lost, from each pairing in turn, with the sides alternating."""
    for seed in count():
        rng = random.Random(seed)
        players = dict(zip("XO" if seed % 2 else "OX", PAIRINGS[seed % 3], strict=True))
        game = Game(SavedGame(TWO_PLAYERS, "perfect", Position(rules="ultimate")))
        while not game.outcome:
            game.play(players[game.position.turn](game.position, rng))
        if game.outcome.winner:
            yield game


def refereed_chance(position, move):
    """Return the chance of the side that makes `move`, by a deep search of what follows."""
    after = position.play(move)
    if after.outcome:
        return 1 if after.outcome.winner else 0.5
    return 1 - estimate(after, nodes=REFEREE_NODES).chance


def refereed_cost(mistake):
    better = refereed_chance(mistake.position, mistake.better_moves[0])
    return better - refereed_chance(mistake.position, mistake.move)


def agreement(games):
    """The referee agrees with a mark if it finds at least half the cost that the review gave."""
    reviews = [Review(game).judge() for game in islice(lost_games(), games)]
    marks = [mistake for review in reviews for mistake in review.mistakes.values()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        costs = list(pool.map(refereed_cost, marks))
    agreed = fmean(cost >= mark.cost / 2 for cost, mark in zip(costs, marks, strict=True))
    taught = fmean(
        any(mistake.player != review.winner for mistake in review.mistakes.values())
        for review in reviews
    )
    print(f"{len(marks)} marks in {games} lost games, against {REFEREE_NODES:,} nodes a move")
    report("it finds at least half the cost", f"{agreed:.1%}", "at least 85%", agreed >= 0.85)
    report("it finds the better move better", f"{fmean(cost > 0 for cost in costs):.1%}")
    report("games with a mark for the loser", f"{taught:.1%}", "all", taught == 1)
    report("marks with a reason on the board", f"{fmean(bool(m.reasons) for m in marks):.1%}")


def timed_review(game):
    """Return the seconds until the review has its first result, and until it is complete."""
    review, start = Review(game), time.perf_counter()
    with ThreadPoolExecutor(1) as background:
        judging = background.submit(review.judge)
        while not review.chances and not judging.done():
            time.sleep(0.002)
        first = time.perf_counter() - start
        judging.result()
    return first, time.perf_counter() - start


def speed():
    games = islice((game for game in lost_games() if game.played in TIMED_LENGTH), TIMED_GAMES)
    firsts, wholes = zip(*map(timed_review, games), strict=True)
    print(f"Reviews of {TIMED_GAMES} games of about 50 moves, on {os.cpu_count()} cores")
    report("the first result", f"{max(firsts):.2f} s at most", "0.2 s", max(firsts) <= 0.2)
    figure = f"{median(wholes):.2f} s ({min(wholes):.2f} to {max(wholes):.2f})"
    report("the whole review", figure, "3 s on two cores", max(wholes) <= 3)


def main(words):
    games = next((int(word) for word in words if word.isdecimal()), GAMES)
    parts = {"agreement": lambda: agreement(games), "speed": speed}
    names = [word for word in words if not word.isdecimal()]
    if unknown := set(names) - set(parts):
        sys.exit(f"unknown part {unknown.pop()}; choose from {', '.join(parts)}")
    for name in names or parts:
        parts[name]()
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
