"""Measures how long it takes to find a puzzle, and to answer a move in one.

Give a number to try so many seeds for each length. The exit status is 1 if a target is missed.
"""

import statistics
import sys
import time

from measuring import missed, report

from tateti.learn.exercise import WinIn
from tateti.learn.puzzles import make_puzzle, puzzle_lengths
from tateti.rules import RULES

SEEDS = 100
LIMIT = 1.0  # in seconds


def report_times(what, times):
    figure = f"median {statistics.median(times) * 1e3:.0f} ms, slowest {max(times) * 1e3:.0f} ms"
    report(what, figure, f"at most {LIMIT:.0f} s", max(times) <= LIMIT)


def measure(rules, moves, seeds):
    finding, answering = [], []
    for seed in range(seeds):
        start = time.perf_counter()
        puzzle = make_puzzle(rules, seed, moves)
        finding.append(time.perf_counter() - start)
        for move in puzzle.position.legal_moves:
            start = time.perf_counter()
            WinIn(puzzle.position, puzzle.moves).judge(move)
            answering.append(time.perf_counter() - start)
    report_times(f"finding a win in {moves}", finding)
    report_times(f"answering a first move of a win in {moves}", answering)


def main(arguments):
    seeds = int(arguments[0]) if arguments else SEEDS
    for rules in RULES:
        print(f"Puzzles under {rules}, over {seeds} seeds")
        for moves in puzzle_lengths(rules):
            measure(rules, moves, seeds)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
