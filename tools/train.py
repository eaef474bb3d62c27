"""Trains Ultimate's network from nothing, by self-play: `python tools/train.py [FOLDER]`.

It needs NumPy. Each round plays games with the latest weights, and then fits the weights to what
those searches found. A folder keeps each round's work, so that a stopped run can carry on.
"""

import os
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the sums come out the same on any core count

import numpy as np
from training.fitting import Model
from training.self_play import play_games

from tateti.players.engine.weights import WEIGHTS_FILE, packed

SEED = 1
ASSETS = Path(__file__).parent.parent / "assets"


class Round(NamedTuple):
    """The plan for one round: how much to play, and then how much to learn."""

    games: int
    nodes: int  # searched for each move
    rounds_kept: int  # it learns from so many rounds' games, the latest included
    examples: int  # how many it is shown, repeats included
    learning_rate: float


ROUNDS = [
    Round(3_000, 200, 1, 500_000, 5e-3),
    Round(6_000, 300, 1, 1_000_000, 5e-3),
    Round(12_000, 500, 1, 2_000_000, 5e-3),
    Round(24_000, 800, 1, 5_000_000, 4e-3),
    Round(40_000, 1_200, 2, 12_000_000, 3e-3),
    Round(60_000, 1_600, 2, 20_000_000, 3e-3),
    Round(80_000, 2_000, 3, 40_000_000, 2e-3),
    Round(48_000, 2_400, 3, 60_000_000, 2e-3),
]


def main(folder):
    """Run each round that `folder` does not hold yet, and write the last weights to assets/."""
    model = Model(np.random.default_rng(SEED))
    for number, plan in enumerate(ROUNDS, start=1):
        games, fitted = folder / f"games-{number}.npz", folder / f"model-{number}.npy"
        if not games.exists():
            inputs, chances = play_games(model.weights(), plan.games, plan.nodes, (SEED, number))
            np.savez(games, inputs=inputs, chances=chances)
        if not fitted.exists():
            latest_rounds = range(number + 1 - plan.rounds_kept, number + 1)
            inputs, chances = load_examples(folder, latest_rounds)
            rng = np.random.default_rng([SEED, number])
            error = model.fit(inputs, chances, plan.examples, plan.learning_rate, rng)
            np.save(fitted, model.rows)
            print(f"round {number}: {len(chances):,} positions, error {error:.4f}", flush=True)
        model.rows = np.load(fitted)
        (folder / f"weights-{number}.bin").write_bytes(packed(model.weights()))
    (ASSETS / WEIGHTS_FILE).write_bytes(packed(model.weights()))


def load_examples(folder, rounds):
    """Return the inputs and the chances of every position that was played in those rounds."""
    files = [np.load(folder / f"games-{number}.npz") for number in rounds]
    return [np.concatenate([file[name] for file in files]) for name in ("inputs", "chances")]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if len(sys.argv) > 1 else scratch)
        folder.mkdir(parents=True, exist_ok=True)
        main(folder)
