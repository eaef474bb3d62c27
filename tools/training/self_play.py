"""Plays the engine against itself, to make the examples that the network learns from."""

import random

import numpy as np

from tateti.players.engine import _engine
from tateti.players.ratings import chance_of
from tateti.rules import _ultimate
from tateti.rules.ultimate import ANYWHERE, GRID, place_of

LONGEST_RANDOM_OPENING = 12
SLIPS = 0.06  # the share of later moves made at random, since a search meets bad positions too
HINDSIGHT = 0.5  # how much of an example's chance comes from how the game went on

# A position, with the move that its search chose and the points that its side can expect.
EXAMPLE = np.dtype(
    [("cells", "V81"), ("player", "u1"), ("target", "u1"), ("move", "u1"), ("chance", "f4")]
)

_SENDS_TO = [place_of(name)[1] for name in GRID]


def play_games(network, by_majority, games, nodes, seed):
    """Play so many games, at so many nodes a move, and return an array of their examples."""
    rng = random.Random(seed)
    played = [_play_game(network, by_majority, nodes, rng) for _ in range(games)]
    return np.array([example for turns in played for example in _with_hindsight(turns)], EXAMPLE)


def _play_game(network, by_majority, nodes, rng):
    """Return each turn that was searched: its state, move and chance, and whether it slipped."""
    cells, player, target = bytearray(81), 1, ANYWHERE
    opening, turns = rng.randint(0, LONGEST_RANDOM_OPENING), []
    for ply in range(len(cells)):
        state = bytes(cells), player, target
        moves = _ultimate.legal_moves(*state)
        if not moves:
            break
        move = rng.choice(moves)
        if ply >= opening:
            score, _, _, _, line = _engine.search(network, *state, by_majority, nodes)
            wins_at_once = chance_of(score) == 1 and len(line) == 1
            if wins_at_once:  # the search never asks the network about such a position
                break
            slipped = rng.random() < SLIPS
            turns.append((state, line[0], chance_of(score), slipped))
            move = move if slipped else line[0]
        cells[move] = player
        player, target = 3 - player, _SENDS_TO[move]
    return turns


def _with_hindsight(turns):
    """Yield a game's examples, last first, with each chance moved towards what followed it."""
    later = None  # the chance one move on, for the other side
    for state, move, chance, slipped in reversed(turns):
        if later is not None and not slipped and 0 < chance < 1:
            chance += HINDSIGHT * (1 - later - chance)
        later = chance
        yield *state, move, chance
