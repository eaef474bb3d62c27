"""Games of Ultimate to hint at and review, with searches small enough for tests."""

import random
from functools import cache
from itertools import count
from unittest.mock import patch

from support import games
from tateti.learn.mistakes import judge_game
from tateti.players import ratings


def small_searches():
    """Return a context in which Ultimate's searches look at only a few positions."""
    return patch.multiple(ratings, TOP_NODES=500, QUICK_NODES=500)


def random_ultimate():
    """Return a game of random moves. It is always the same one, and it ends in a win."""
    game, rng = games.game(rules="ultimate"), random.Random(1)
    while not game.outcome:
        game.play(rng.choice(game.position.legal_moves))
    return game


@cache
def lost_by_majority():
    """Return the moves of a random game of `ultimate-majority` that X loses with no large line."""
    for seed in count():
        game, rng = games.game(rules="ultimate-majority"), random.Random(seed)
        while not game.outcome:
            game.play(rng.choice(game.position.legal_moves))
        if game.winner == "O" and not game.outcome.cells:
            return " ".join(game.moves)
    return None


@cache
def blundered_game():
    """Return that game and its judgement."""
    game = random_ultimate()
    with small_searches():
        return game, judge_game(game)
