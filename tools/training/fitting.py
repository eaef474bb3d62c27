"""Fits the network of `_network.pxd` to examples, by gradient descent in floating point."""

import numpy as np

from tateti.learn.trace import SYMMETRIES
from tateti.players.engine._engine import POINTS_PER_LOGIT
from tateti.players.engine._network import INPUTS, SCORE_DIVISOR, UNIT_SCALE, WIDTH

TARGETS = 10
FACTS = (INPUTS - TARGETS) // 9
BATCH = 1024
OUTPUT_SCALE = POINTS_PER_LOGIT * SCORE_DIVISOR / UNIT_SCALE**2
SCALES = np.array([UNIT_SCALE] * INPUTS + [OUTPUT_SCALE] * TARGETS, np.float32)[:, None]
LIMITS = 127 / SCALES  # each weight is stored in one byte


def _mirrored_rows(order):
    """Return, for each row of weights, the row in its place once the grid is turned or mirrored."""
    facts = [9 * kind + cell for kind in range(4) for cell in order] + [36, 37, 38]
    rows = [FACTS * board + fact for board in order for fact in facts]
    targets = [*order, 9]
    return np.array(rows + [9 * FACTS + t for t in targets] + [INPUTS + t for t in targets])


MIRRORS = [_mirrored_rows(order) for order in SYMMETRIES.values()]


class Model:
    """The weights being learnt: a row for each input, and then a row of outputs for each target.

    It learns an eighth of the units. The rest are their mirror images, so a grid and its images
    always score the same, and every example teaches all eight.
    """

    def __init__(self, rng):
        shape = (INPUTS + TARGETS, WIDTH // len(MIRRORS))
        self.rows = rng.normal(0, 0.05, shape).astype(np.float32)
        self.rows[INPUTS - TARGETS : INPUTS] += 0.2  # so that most units start above 0
        self.rows[INPUTS:] = self.rows[INPUTS]

    def whole(self):
        """Return the weights of all the units, the mirror images included."""
        return np.concatenate([self.rows[mirror] for mirror in MIRRORS], axis=1)

    def weights(self):
        """Return the weights as the engine takes them, rounded to one signed byte each."""
        return np.rint(self.whole() * SCALES).astype(np.int8).tobytes()

    def fit(self, inputs, chances, examples, rate, rng):
        """Learn from so many random examples, and return the typical error of the last ones.

        The method is Adam. Its learning rate rises towards `rate` at first, and then falls to 0.
        """
        steps, errors = examples // BATCH, []
        momentum, mean_square = np.zeros_like(self.rows), np.zeros_like(self.rows)
        for step in range(steps):
            chosen = rng.integers(len(chances), size=BATCH)
            truths = np.unpackbits(inputs[chosen], axis=1, count=INPUTS).astype(np.float32)
            whole_gradient, error = _gradient(self.whole(), truths, chances[chosen])
            errors.append(error)

            gradient = np.zeros_like(self.rows)
            for mirror, part in zip(MIRRORS, np.hsplit(whole_gradient, len(MIRRORS)), strict=True):
                gradient[mirror] += part
            momentum += 0.1 * (gradient - momentum)
            mean_square += max(0.002, 1 / (step + 1)) * (gradient * gradient - mean_square)
            step_size = rate * min(step / 100, 1 - step / steps)
            self.rows -= step_size * momentum / (np.sqrt(mean_square) + 1e-6)
            np.clip(self.rows, -LIMITS, LIMITS, out=self.rows)
        return np.sqrt(np.mean(errors[-steps // 20 :]))


def _gradient(rows, truths, chances):
    """Return the gradient of the cross-entropy for each weight, and the mean squared error."""
    # Forwards: the chance that the network gives, less the one that it should give.
    targets, outputs = truths[:, -TARGETS:], rows[INPUTS:]
    units = np.clip(truths @ rows[:INPUTS], 0, 1)
    squares = units * units
    logits = ((squares @ outputs.T) * targets).sum(axis=1)
    errors = 0.5 + 0.5 * np.tanh(logits / 2) - chances

    # Backwards: each weight's share of those errors. A clipped unit has none.
    by_target = targets * errors[:, None]
    by_unit = by_target @ (2 * outputs)
    by_unit *= units
    by_unit *= units < 1
    return np.concatenate([truths.T @ by_unit, by_target.T @ squares]), np.mean(errors * errors)
