"""Plays the engine against itself to make examples, each a position's inputs and its chance."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from tateti.players.engine import _engine, _network
from tateti.players.ratings import chance_of
from tateti.rules import _ultimate
from tateti.rules.ultimate import ANYWHERE, GRID, place_of

GAMES_A_BATCH = 500
LONGEST_RANDOM_OPENING = 12
SLIPS = 0.04  # the share of later moves made at random, since a search meets bad positions too
HINDSIGHT = 0.7  # how much of an example's chance comes from how the game went on

_SENDS_TO = [place_of(name)[1] for name in GRID]


def play_games(weights, games, nodes, seed):
    """Play on every core. Return each example's inputs, packed eight to a byte, and its chance."""
    seeds = [f"{seed} {batch}" for batch in range(games // GAMES_A_BATCH)]
    with ProcessPoolExecutor() as pool:
        inputs, chances = zip(*pool.map(partial(_batch, weights, nodes), seeds), strict=True)
    return np.concatenate(inputs), np.concatenate(chances)


def _batch(weights, nodes, seed):
    """Play one batch of games, and return their examples as `play_games` does."""
    network, rng = _network.Network(weights), random.Random(seed)
    games = [_play_game(network, nodes, rng) for _ in range(GAMES_A_BATCH)]
    examples = [example for turns in games for example in _with_hindsight(turns)]
    inputs, chances = zip(*examples, strict=True)
    bits = np.frombuffer(b"".join(inputs), np.uint8).reshape(-1, _network.INPUTS)
    return np.packbits(bits, axis=1), np.array(chances, np.float32)


def _play_game(network, nodes, rng):
    """Return, for each turn searched, its inputs, its chance, and whether its move was random."""
    cells, player, target = bytearray(81), 1, ANYWHERE
    opening, turns = rng.randint(0, LONGEST_RANDOM_OPENING), []
    for ply in range(len(cells)):
        state = bytes(cells), player, target
        moves = _ultimate.legal_moves(*state)
        if not moves:
            break
        move = rng.choice(moves)
        if ply >= opening:
            score, _, _, _, line = _engine.search(network, *state, False, nodes)
            wins_at_once = chance_of(score) == 1 and len(line) == 1
            if wins_at_once:  # the search never asks the network about such a position
                break
            slipped = rng.random() < SLIPS
            turns.append((_network.inputs(*state), chance_of(score), slipped))
            move = move if slipped else line[0]
        cells[move] = player
        player, target = 3 - player, _SENDS_TO[move]
    return turns


def _with_hindsight(turns):
    """Yield a game's examples, last first, with each chance moved towards what followed it."""
    later = None  # the chance one move on, for the other side
    for inputs, chance, slipped in reversed(turns):
        if later is not None and not slipped and 0 < chance < 1:
            chance += HINDSIGHT * (1 - later - chance)
        later = chance
        yield inputs, chance
