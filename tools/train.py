"""Trains Ultimate's network from nothing, by self-play: `python tools/train.py [FOLDER]`.

It needs NumPy. Each round plays games with the latest weights, and then fits the weights to what
those searches found. A folder keeps each round's work, so that a stopped run can carry on.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the sums come out the same on any core count

import numpy as np
from training.fitting import Model
from training.self_play import play_games

from tateti.players.weights import WEIGHTS_FILE, packed

SEED = 1
ASSETS = Path(__file__).parent.parent / "assets"


class Round(NamedTuple):
    games: int
    nodes: int  # a move
    rounds_kept: int  # it learns from so many rounds' games, the latest included
    examples: int  # how many it is shown, repeats included
    rate: float


ROUNDS = [
    Round(4_000, 200, 1, 1_000_000, 3e-3),
    Round(8_000, 400, 1, 2_000_000, 3e-3),
    Round(16_000, 600, 1, 4_000_000, 3e-3),
    Round(32_000, 1_000, 2, 10_000_000, 3e-3),
]


def main(folder):
    model, data = Model(np.random.default_rng(SEED)), []
    for number, plan in enumerate(ROUNDS, start=1):
        start, games, fitted = (
            time.monotonic(),
            folder / f"games-{number}.npz",
            folder / f"model-{number}.npz",
        )
        if not games.exists():
            inputs, chances = play_games(model.weights(), plan.games, plan.nodes, (SEED, number))
            np.savez(games, inputs=inputs, chances=chances)
        data = [*data, dict(np.load(games))][-plan.rounds_kept :]
        if fitted.exists():
            model.load(fitted)
        else:
            inputs, chances = (
                np.concatenate([part[name] for part in data]) for name in ("inputs", "chances")
            )
            rng = np.random.default_rng([SEED, number])
            error = model.fit(inputs, chances, plan.examples, plan.rate, rng)
            model.save(fitted)
            seconds = time.monotonic() - start
            print(
                f"round {number}: {len(chances):,} positions, error {error:.4f}, {seconds:.0f} s",
                flush=True,
            )
        (folder / f"weights-{number}.bin").write_bytes(packed(model.weights()))
    (ASSETS / WEIGHTS_FILE).write_bytes(packed(model.weights()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if len(sys.argv) > 1 else scratch)
        folder.mkdir(parents=True, exist_ok=True)
        main(folder)
