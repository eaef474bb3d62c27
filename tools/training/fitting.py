"""Fits the network of `_network.pxd` to examples, by gradient descent in floating point."""

from array import array

import numpy as np
from training._gradient import add_gradient

from tateti.players.engine._engine import POINTS_PER_LOGIT
from tateti.players.engine._network import INPUTS, SCORE_DIVISOR, UNIT_SCALE, WIDTH, true_facts
from tateti.rules._ultimate import legal_moves
from tateti.rules.ultimate import GRID, place_of

BATCH = 1024
SHARE_OF_MOVES = 0.05  # how much a wrong guess of the move counts, beside one of the chance

# The rows of weights are in the order of the struct `Weights`: inputs, scores, moves and doubts.
TURN_ROWS = 9 * 43
SCORE_ROWS = INPUTS
MOVE_ROWS = SCORE_ROWS + 10
ROW_OF_MOVE = [MOVE_ROWS + 9 * board + cell for board, cell in map(place_of, GRID)]

OUTPUT_SCALE = POINTS_PER_LOGIT * SCORE_DIVISOR / UNIT_SCALE**2
SCALES = np.array([UNIT_SCALE] * INPUTS + [OUTPUT_SCALE] * (10 + 81 + 10), np.float32)[:, None]
LIMITS = 127 / SCALES  # each weight is stored in one byte


def _mirrored_rows(order):
    """Return, for each row of weights, the row in its place once the grid is turned or mirrored.

    `order` gives the cell that takes the place of each of nine. The facts are as in _facts.pxd.
    """

    def joined(*parts):
        rows = []
        for part in parts:
            rows += [len(rows) + row for row in part]
        return rows

    def for_each_board(part):
        return [len(part) * board + row for board in order for row in part]

    target, one_side = [*order, 9], joined(order, order, range(3))
    boards = for_each_board(joined(one_side, one_side, [0]))
    return joined(boards, target, order, order, order, target, for_each_board(order), target)


_CELLS = np.arange(9).reshape(3, 3)
_ORDERS = [np.rot90(cells, turns).ravel() for cells in (_CELLS, _CELLS.T) for turns in range(4)]
MIRRORED = np.array([_mirrored_rows(list(order)) for order in _ORDERS], np.int16).T.copy()
LEARNT = WIDTH // len(_ORDERS)


def rows_of(examples):
    """Return the rows that the examples use, as one long list, and where each example starts.

    An example has its number of true facts, its number of moves, and its row of scores. Then come
    the facts' rows, and the moves' rows, with the chosen move first.
    """
    lists, starts = array("h"), array("q")
    for cells, player, target, chosen, chance in examples.tolist():
        facts, moves = true_facts(cells, player, target), [chosen]
        if chance > 0:  # where every move loses, the choice teaches nothing
            moves += [move for move in legal_moves(cells, player, target) if move != chosen]
        open_target = next(row for row in facts if row >= TURN_ROWS) - TURN_ROWS
        starts.append(len(lists))
        lists.extend([len(facts), len(moves), SCORE_ROWS + open_target, *facts])
        lists.extend([ROW_OF_MOVE[move] for move in moves])
    return np.frombuffer(lists, np.int16), np.frombuffer(starts, np.int64)


class Model:
    """The weights being learnt.

    It learns an eighth of the units. The rest are their mirror images, so a grid and its images
    always score the same, and every example teaches all eight.
    """

    def __init__(self, rng, weights=None):
        """Start from `weights`, as the engine takes them, or else from random ones."""
        if weights:
            whole = np.frombuffer(weights, np.int8).reshape(-1, WIDTH)
            self.rows = whole[:, :LEARNT] / SCALES
        else:
            self.rows = rng.normal(0, 0.04, (len(SCALES), LEARNT)).astype(np.float32)
            self.rows[TURN_ROWS : TURN_ROWS + 10] += 0.2  # so that most units start above 0
            self.rows[SCORE_ROWS:MOVE_ROWS] = self.rows[SCORE_ROWS]
            self.rows[MOVE_ROWS:] = 0

    def weights(self):
        """Return the weights of all the units as the engine takes them, a signed byte each."""
        whole = np.concatenate([self.rows[mirror] for mirror in MIRRORED.T], axis=1)
        return np.rint(whole * SCALES).astype(np.int8).tobytes()

    def fit(self, examples, shown, rate, rng):
        """Learn from `shown` random examples. Return the last ones' losses: chances, and moves.

        The method is Adam. Its learning rate rises towards `rate` at first, and then falls to 0.
        """
        (lists, starts), chances = rows_of(examples), examples["chance"].copy()
        steps, losses = shown // BATCH, []
        momentum, mean_square = np.zeros_like(self.rows), np.zeros_like(self.rows)
        for step in range(steps):
            chosen = rng.integers(len(chances), size=BATCH)
            gradient, batch = np.zeros_like(self.rows), (lists, starts[chosen], chances[chosen])
            losses.append(add_gradient(self.rows, gradient, MIRRORED, *batch, SHARE_OF_MOVES))

            momentum += 0.1 * (gradient - momentum)
            mean_square += max(0.002, 1 / (step + 1)) * (gradient * gradient - mean_square)
            step_size = rate * min(step / 100, 1 - step / steps)
            self.rows -= step_size * momentum / (np.sqrt(mean_square) + 1e-6)
            np.clip(self.rows, -LIMITS, LIMITS, out=self.rows)
        return np.mean(losses[-steps // 20 :], axis=0)
