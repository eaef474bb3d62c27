"""Times adding 40,000 games like one person's, and then the launch and the opening of My games."""

import random
import subprocess
import time
from datetime import date, timedelta
from functools import cache
from statistics import median

from measuring import HERE, answer, fastest, python, report
from window import TATETI, launch, x_screen

from tateti import Position, choose_move
from tateti.game.game import Game, SavedGame, new_game_id
from tateti.game.pgn import write_game

GAMES = 40_000
GAMES_A_DAY = 20
RULES = {"classic": 6, "ultimate": 2, "three-pieces": 1, "vanishing": 1}  # how often each is played
KINDS_OF_GAME = 400  # for each rule set. They are played once and repeated, to save time.
NOISE = 1.05  # how far apart the best launches of two equal programs may be


@cache
def moves_of(rules, number):
    """Return a game between two middling players, in which X nearly always opens in the centre."""
    rng, game = random.Random(number), Game(SavedGame("computer", "medium", Position(rules=rules)))
    centre = "e5" if rules == "ultimate" else "b2"
    if centre in game.position.legal_moves and rng.random() < 0.9:
        game.play(centre)
    while not game.outcome and game.played < 100:
        game.play(choose_move(game.position, "medium", rng))
    return tuple(game.moves)


def export(count, has_ids):
    """Return the text of Ana's games, of which a tenth are unfinished. 1.2.0 wrote no ids."""
    rng, texts = random.Random(count), []
    for number in range(count):
        (rules,) = rng.choices(list(RULES), list(RULES.values()))
        moves = moves_of(rules, rng.randrange(KINDS_OF_GAME))
        moves = moves[: rng.randrange(1, len(moves))] if number % 10 == 0 else moves
        day = date(2020, 1, 1) + timedelta(days=number // GAMES_A_DAY)
        game = SavedGame("computer", "medium", Position(rules=rules), moves, len(moves), date=day)
        game = game._replace(names=("Ana", ""), id=new_game_id() if has_ids else "")
        texts.append(write_game(Game(game)))
    return "\n".join(texts)


def seconds_to_add(home, count, has_ids):
    """Time the whole of `tateti games --add`, with its backup."""
    file = home.with_suffix(".txt")
    file.write_text(export(count, has_ids), encoding="utf-8")
    start = time.perf_counter()
    command = ["env", f"TATETI_HOME={home}", *TATETI, "games", "--lang", "en", "--add", file]
    said = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert said == f"Added {count:,} games.\n", said
    return time.perf_counter() - start


def library(folder, games=GAMES):
    print(f"A library of {games:,} games")
    for kind, has_ids in [("with no ids", False), ("with ids", True)]:
        full = folder / f"all {kind}"
        tenth = seconds_to_add(folder / f"a tenth {kind}", games // 10, has_ids)
        seconds = seconds_to_add(full, games, has_ids)
        report(f"adding them, {kind}", f"{seconds:.1f} s", "30 s", seconds <= 30)
        times = seconds / tenth
        report("  against a tenth of them", f"{times:.1f} times", "12 times", times <= 12)
    empty = folder / "empty library"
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
