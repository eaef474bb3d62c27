"""Positions and games for tests."""

import random
from functools import cache

from support import naive, naive_ultimate
from tateti import Position, analyse
from tateti.game.game import Game, SavedGame
from tateti.line import Line
from tateti.playing.controller import GameController
from tateti.rules import RULE_SETS
from tateti.saving import state
from tateti.saving.database import in_memory
from tateti.saving.state import SavedData

# Three-pieces moves that place all six pieces, and a round of slides that comes back to the start.
PLACING = "a1 b1 c1 b3 a3 c3"
CIRCLE = "a1a2 c3c2 a2a1 c2c3"
X_WINS = "a1 a2 b1 b2 c1"
O_WINS = "a1 a2 b1 b2 c3 c2"
DRAWN = "a1 b2 c3 b1 b3 a3 c1 c2 a2"

SOLVED = [name for name, rules in RULE_SETS.items() if rules.solved]

cached_values = cache(analyse)


@cache
def every_position(rules):
    """Return a dictionary from every valid position to the naive solver's state for it."""
    return {
        Position(naive.text_of(state), rules=rules): state for state in naive.valid_states(rules)
    }


@cache
def unfinished(rules):
    return [position for position in every_position(rules) if position.legal_moves]


def some_unfinished(rules, sweep, count):
    """Return the unfinished positions among so many that `sweep` picks, and make no others."""
    states = naive.valid_states(rules)
    if len(states) > 20_000:  # too many even for --whole
        states = random.Random(0).sample(states, 4000)
    positions = [Position(naive.text_of(state), rules=rules) for state in sweep(states, count)]
    return [position for position in positions if position.legal_moves]


@cache
def ultimate_games():
    """Return 50 random games, each as a list of the referee's states. Each side starts half."""
    rng = random.Random(0)
    starts = [("." * 81, turn, None) for turn in "XO" * 25]
    return [naive_ultimate.random_game(rng, start) for start in starts]


def state_of(position):
    """Return the naive solver's state for a position."""
    return naive.state_from(str(position))


def played(target, moves):
    """Play moves such as "a1 b2" in a game or a controller, and return it."""
    for move in moves.split():
        target.play(move)
    return target


def game(moves="", start=None, rules="classic", mode="two-players", level="perfect", **fields):
    """Return a game after `moves`. `fields` are more fields of a saved game, such as `names`."""
    return played(Game(SavedGame(mode, level, Position(start, rules=rules), **fields)), moves)


def controller(moves="", save=lambda change: None, **options):
    started = GameController(SavedData(), {"mode": "two-players", **options}, seed=0, listener=save)
    started.new_game()
    return played(started, moves)


class Save:
    """Stands in for the saved file, in memory. Any number of windows can share it."""

    def __init__(self, **settings):
        self._database = in_memory()
        state.change_settings(self._database, lambda saved: saved._replace(**settings))

    @property
    def saved(self):
        return state.read_saved(self._database)

    def note(self, change):
        change.write(self._database)

    def window(self, **options):
        return GameController(self.saved, options, seed=0, listener=self.note)


def careless_game(moves):
    """Return a vanishing game in which two careless players go on for so many moves."""
    line, rng = Line(Position(rules="vanishing")), random.Random(0)
    while line.played < moves:
        line.play(rng.choice(line.position.legal_moves))
        if line.outcome:
            line.go_to(max(0, line.played - 3))
    return line
