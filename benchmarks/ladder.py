"""Whether the ladder's steps are evenly spaced, and whether Matched gives an even game.

Name parts to run only those. Games are seeded, the sides alternate, and every core is used. Every
margin is a 95 % interval. The exit status is 1 if a target is missed.
"""

import random
import sys
from functools import partial
from itertools import pairwise
from statistics import fmean

from matches import in_parallel, score_text
from measuring import missed, report

from tateti import Position
from tateti.background import NEVER_STOP
from tateti.game.matched import Standing
from tateti.line import Line
from tateti.players.levels import SEEDS, STEPS, Level
from tateti.rules import RULE_SETS, RULES_WITH_TILES

SOLVED = [name for name, rules in RULE_SETS.items() if rules.solved]
FEWER_GAMES = {"18": 200, "19": 200, "20": 60}  # where the steps are slow
RANDOM = "random"  # a player who picks any legal move


def play_game(rules, ours, theirs, seed):
    """Return our points. Each player is a level's name, or RANDOM. We start in the even games."""
    rng, our_side = random.Random(seed), "XO"[seed % 2]
    levels = {name: Level(name, rng.choice(SEEDS)) for name in (ours, theirs)}
    line = Line(Position(rules=rules))
    while not line.outcome:
        player = ours if line.position.turn == our_side else theirs
        if player == RANDOM:
            moves = line.position.legal_moves
        else:
            moves = levels[player].shortlist_without_minimax(line, NEVER_STOP).candidates
        line.play(rng.choice(moves))
    return {our_side: 1, None: 0.5}.get(line.outcome.winner, 0)


def bottom():
    print("A random mover against step 1")
    for rules in RULES_WITH_TILES:
        results = in_parallel(partial(play_game, rules, RANDOM, "1"), 1000)
        report(rules, score_text(results), "at least 60%", fmean(results) >= 0.6)


def solved():
    """Two steps may be equally strong, so a step is weaker only if it is clearly under 50 %."""
    print("Each step against the one below, over 1,000 games: the least and the greatest share")
    for rules in SOLVED:
        shares = {
            step: fmean(in_parallel(partial(play_game, rules, step, below), 1000))
            for below, step in pairwise(STEPS)
        }
        least, greatest = min(shares, key=shares.get), max(shares, key=shares.get)
        figure = ", ".join(f"{shares[step]:.1%} (step {step})" for step in (least, greatest))
        report(rules, figure, "50% or more, within 3%", shares[least] >= 0.47)


def ultimate():
    print("Each step against the one below, in Ultimate")
    for below, step in pairwise(STEPS):
        games = FEWER_GAMES.get(step, 400)
        results = in_parallel(partial(play_game, "ultimate", step, below), games)
        met = 0.55 <= fmean(results) <= 0.8
        report(f"step {step}, {games} games", score_text(results), "55% to 80%", met)


def follow_one_person(rules, person, games, number):
    """Return the person's points in each game against Matched, from the seventh on."""
    standing, results = Standing(), []
    for game in range(games):
        points = play_game(rules, person, str(standing.step), number * 1000 + game)
        standing = standing.after({1: "win", 0.5: "draw", 0: "loss"}[points])
        results.append(points)
    return results[6:]


def matched():
    print("Simulated people against Matched, from their seventh game on")
    for rules in RULES_WITH_TILES:
        for person in (RANDOM, "easy", "medium", "hard", "perfect"):
            is_slow = rules not in SOLVED and person == "perfect"
            people, games = (4, 18) if is_slow else (20, 30)
            runs = in_parallel(partial(follow_one_person, rules, person, games), people)
            results = [points for run in runs for points in run]
            met = 0.4 <= fmean(results) <= 0.6
            report(f"{rules}, {person}", score_text(results), "40% to 60%", met)


PARTS = {part.__name__: part for part in (bottom, solved, ultimate, matched)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"unknown part {unknown.pop()}; choose from {', '.join(PARTS)}")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
    sys.exit(bool(missed))
