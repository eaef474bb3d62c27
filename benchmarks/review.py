"""The coach: how far a deeper search agrees with a review, how often there is a reason, and speed.

Name parts to run only those. A number sets how many games are used for the agreement and the
reasons. The games are seeded. The exit status is 1 if a target is missed.
"""

import os
import random
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from statistics import fmean, median

from measuring import HERE, missed, report

sys.path.insert(0, str(HERE.parent / "tests"))

from support.games import careless_game
from tateti import Position, choose_move, estimate
from tateti.learn.hints import find_hint
from tateti.learn.mistakes import judge_game
from tateti.line import Line

REFEREE_NODES = 2_000_000
GAMES = 30
TIMED_GAMES = 5
TIMED_LENGTH = range(48, 53)  # in moves
HINT_EVERY = 5  # moves, so that both sides get hints in every part of a game
LONG_GAMES = (1000, 4000)  # in moves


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
        game = Line(Position(rules="ultimate"))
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
    played = list(islice(lost_games(), games))
    reviews = [judge_game(game) for game in played]
    marks = [mistake for review in reviews for mistake in review.mistakes.values()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        costs = list(pool.map(refereed_cost, marks))
    agreed = fmean(cost >= mark.cost / 2 for cost, mark in zip(costs, marks, strict=True))
    taught = fmean(
        any(mistake.player != game.winner for mistake in review.mistakes.values())
        for game, review in zip(played, reviews, strict=True)
    )
    print(f"{len(marks)} marks in {games} lost games, against {REFEREE_NODES:,} nodes a move")
    report("it finds at least half the cost", f"{agreed:.1%}", "at least 85%", agreed >= 0.85)
    report("it finds the better move better", f"{fmean(cost > 0 for cost in costs):.1%}")
    report("games with a mark for the loser", f"{taught:.1%}", "all", taught == 1)


def reasons(games):
    """Count the hints and the marks whose reason says more than which move the engine prefers.

    Only Ultimate is measured, since in a solved game every reason rests on a proof.
    """
    found = {"hints": [], "marks": []}
    for game in islice(lost_games(), games):
        found["marks"] += [mistake.reason for mistake in judge_game(game).mistakes.values()]
        for position in game.positions[1:-1:HINT_EVERY]:
            if len(position.legal_moves) > 1:
                found["hints"].append(find_hint(Line(position)))
    print(f"Reasons in {games} games of Ultimate")
    for name, given in found.items():
        share = fmean(not reason.is_bare for reason in given)
        report(f"of {len(given)} {name}, those with one", f"{share:.1%}", "90%", share >= 0.9)
        facts = fmean(reason.theme != "line" for reason in given)
        report("those where it is a fact, and not a line", f"{facts:.1%}")


def timed_review(game):
    """Return the seconds until the review has its first result, and until it is complete."""
    start, times = time.perf_counter(), []
    judge_game(game, report=lambda chances, done: times.append(time.perf_counter() - start))
    return times[0], time.perf_counter() - start


def length():
    """Time the review of a long game and of one four times as long, and measure its memory."""
    games = [careless_game(moves) for moves in LONG_GAMES]
    judge_game(careless_game(10))  # this builds the game's graph
    seconds, peaks = [], []
    for game in games:
        start = time.process_time()
        judge_game(game)
        seconds.append(time.process_time() - start)
        tracemalloc.start()
        judge_game(game)
        peaks.append(tracemalloc.get_traced_memory()[1] / 2**20)
        tracemalloc.stop()
    print("Reviews of vanishing games of {:,} and {:,} moves".format(*LONG_GAMES))
    for name, unit, (short, long) in (("time", "s", seconds), ("memory", "MB", peaks)):
        figure = f"{short:.2f} and {long:.2f} {unit}: {long / short:.1f} times"
        report(name, figure, "about 4 times", long / short <= 5)


def speed():
    games = islice((game for game in lost_games() if game.played in TIMED_LENGTH), TIMED_GAMES)
    firsts, wholes = zip(*map(timed_review, games), strict=True)
    print(f"Reviews of {TIMED_GAMES} games of about 50 moves, on {os.cpu_count()} cores")
    report("the first result", f"{max(firsts):.2f} s at most", "0.2 s", max(firsts) <= 0.2)
    figure = f"{median(wholes):.2f} s ({min(wholes):.2f} to {max(wholes):.2f})"
    report("the whole review", figure, "3 s on two cores", max(wholes) <= 3)


def main(words):
    games = next((int(word) for word in words if word.isdecimal()), GAMES)
    parts = {
        "agreement": lambda: agreement(games),
        "reasons": lambda: reasons(games),
        "speed": speed,
        "length": length,
    }
    names = [word for word in words if not word.isdecimal()]
    if unknown := set(names) - set(parts):
        sys.exit(f"unknown part {unknown.pop()}; choose from {', '.join(parts)}")
    for name in names or parts:
        parts[name]()
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
