"""Fills a library with 10,000 games, and times the launch and the opening of My games."""

import random
import time
from datetime import date, timedelta
from statistics import median

from measuring import HERE, answer, fastest, python, report
from window import TATETI, launch, x_screen

from tateti.game.game import Game, SavedGame
from tateti.position import Position
from tateti.rules import RULES
from tateti.saving.library import Library

GAMES = 10_000
NOISE = 1.05  # how far apart the best launches of two equal programs may be


def random_game(number):
    """Return a game of random moves. One in five is left unfinished."""
    rng = random.Random(number)
    day = date(2024, 1, 1) + timedelta(days=number // 20)
    start, names = Position(rules=rng.choice(RULES)), (rng.choice(["Ana", "Caro", ""]), "")
    game = Game(SavedGame("computer", "matched", start, names=names, date=day, step=7))
    last_move = rng.randint(1, 30) if number % 5 == 0 else 200
    while not game.outcome and game.played < last_move:
        game.play(rng.choice(game.position.legal_moves))
    return game.as_saved


def fill(folder):
    """Put the games in the library of a saved folder, and return the seconds that adding took."""
    games = [random_game(number) for number in range(GAMES)]
    start = time.perf_counter()
    Library(folder).add(games)
    return time.perf_counter() - start


def library(folder):
    full, empty = folder / "full library", folder / "empty library"
    seconds = fill(full)
    print(f"A library of {Library(full).count():,} games")
    report("adding them", f"{seconds:.1f} s")
    with x_screen(folder) as pixels:

        def launch_in(home):
            return lambda: launch(["env", f"TATETI_HOME={home}", *TATETI], pixels)[0]

        without, with_games = fastest([launch_in(empty), launch_in(full)])
        report("launch with no games", f"{without * 1e3:.0f} ms")
        met = with_games <= NOISE * without
        report("launch with them", f"{with_games * 1e3:.0f} ms", "no slower", met)
        opening = median(opening_seconds(full) for _ in range(5))
        report(
            "My games, from the key to its list",
            f"{opening * 1e3:.0f} ms",
            "100 ms",
            opening <= 0.1,
        )


def opening_seconds(home):
    with python(HERE / "probes/my_games.py", home) as process:
        return float(answer(process))
