"""A review's work grows in step with the length of the game."""

import cProfile
import pstats
import tracemalloc

import pytest

from support.games import careless_game
from tateti.learn.mistakes import judge_game


def calls(line):
    """Count the calls that judging makes, which, unlike its time, no load can change."""
    profile = cProfile.Profile()
    profile.runcall(judge_game, line)
    return pstats.Stats(profile).total_calls


def peak_memory(line):
    tracemalloc.start()
    judge_game(line)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def test_four_times_the_moves_cost_about_four_times_the_work(request):
    moves = 1000 if request.config.getoption("--whole") else 40
    judge_game(careless_game(10))  # this builds the game's graph
    assert calls(careless_game(4 * moves)) <= 5 * calls(careless_game(moves))


def test_and_at_most_four_times_the_memory(request):
    if not request.config.getoption("--whole"):
        pytest.skip("it needs long games: until about 1,000 moves, the caches are still filling")
    assert peak_memory(careless_game(4000)) <= 4 * peak_memory(careless_game(1000))
