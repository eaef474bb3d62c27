"""A review's work grows in step with the length of the game."""

import cProfile
import pstats
import random
import tracemalloc

from tateti import Position
from tateti.game.line import Line
from tateti.learn.mistakes import judge_game


def careless_game(moves):
    line, rng = Line(Position(rules="vanishing")), random.Random(0)
    while line.played < moves:
        line.play(rng.choice(line.position.legal_moves))
        if line.outcome:
            line.go_to(max(0, line.played - 3))
    return line


def cost(line):
    """Return the calls that judging makes and its peak of memory, which no load can change."""
    profile = cProfile.Profile()
    tracemalloc.start()
    profile.runcall(judge_game, line)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return pstats.Stats(profile).total_calls, peak


def test_four_times_the_moves_cost_about_four_times_the_work_and_the_memory(request):
    moves = 1000 if request.config.getoption("--whole") else 100
    judge_game(careless_game(10))  # this builds the game's graph
    short, long = cost(careless_game(moves)), cost(careless_game(4 * moves))
    assert long[0] <= 5 * short[0]
    assert long[1] <= 5 * short[1]
