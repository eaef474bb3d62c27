"""Games of Ultimate to hint at and review, with searches small enough for tests."""

import random
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from support import games
from tateti.learn import hints, ratings
from tateti.learn.review import Review


@contextmanager
def small_searches():
    with (
        patch.object(hints, "TOP_NODES", 2000),
        patch.multiple(ratings, TOP_NODES=500, QUICK_NODES=500),
    ):
        yield


def random_ultimate():
    """It ends in a win."""
    game, rng = games.game(rules="ultimate"), random.Random(1)
    while not game.outcome:
        game.play(rng.choice(game.position.legal_moves))
    return game


@cache
def blundered_game():
    game = random_ultimate()
    with small_searches():
        return game, Review(game).judge()
