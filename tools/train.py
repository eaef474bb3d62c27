"""Trains Ultimate's network by self-play. It needs NumPy, Cython and gcc.

One run is one round. The engine plays itself with the weights in assets/, and the games are added
to FOLDER. Then the weights are fitted to the folder's games, and written back. Each round's
searches are better than the last one's, so repeat it for as long as benchmarks/versus.py shows a
gain. A run that was stopped keeps the games that it had played.
"""

import argparse
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from training.self_play import play_games

from tateti.players.engine._network import Network
from tateti.players.engine.weights import packed, weights_file, weights_in
from tateti.rules import RULE_SETS

HERE = Path(__file__).parent
GAMES_A_FILE = 500


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="it keeps one rule set's games")
    unsolved = [name for name, rules in RULE_SETS.items() if not rules.solved]
    parser.add_argument("--rules", choices=unsolved, default=unsolved[0])
    parser.add_argument("--games", type=int, default=50_000, help="how many FOLDER should hold")
    parser.add_argument("--latest", type=int, default=500_000, help="the games to learn from")
    parser.add_argument("--nodes", type=int, default=2_000, help="searched for each move")
    parser.add_argument("--shown", type=int, default=30_000_000, help="examples, with repeats")
    parser.add_argument("--rate", type=float, default=0.002, help="the highest learning rate")
    parser.add_argument("--from-nothing", action="store_true", help="start from random weights")
    options = parser.parse_args()

    compiler = [sys.executable, "-m", "Cython.Build.Cythonize", "--inplace", "--quiet"]
    subprocess.run([*compiler, "_gradient.pyx"], cwd=HERE / "training", check=True)
    from training.fitting import Model

    file = HERE.parent / "assets" / weights_file(options.rules)
    rng = np.random.default_rng(options.games)
    model = Model(rng, None if options.from_nothing else weights_in(file.read_bytes()))

    options.folder.mkdir(parents=True, exist_ok=True)
    play = partial(games_file, model.weights(), options)
    with ProcessPoolExecutor() as pool:
        files = list(pool.map(play, range(options.games // GAMES_A_FILE)))
    if options.shown:
        latest = files[-options.latest // GAMES_A_FILE :]
        examples = np.concatenate([np.load(games) for games in latest])
        of_chances, of_moves = model.fit(examples, options.shown, options.rate, rng)
        print(f"{len(examples):,} positions; losses {of_chances:.4f} and {of_moves:.4f}")
        file.write_bytes(packed(model.weights()))


def games_file(weights, options, number):
    """Return the file of games that has this number. Play them first, if it does not exist."""
    file = options.folder / f"games-{number}.npy"
    if not file.exists():
        by_majority, seed = RULE_SETS[options.rules].by_majority, f"{options.rules} {number}"
        examples = play_games(Network(weights), by_majority, GAMES_A_FILE, options.nodes, seed)
        unfinished = file.with_suffix(".part.npy")
        np.save(unfinished, examples)
        unfinished.replace(file)
    return file


if __name__ == "__main__":
    main()
