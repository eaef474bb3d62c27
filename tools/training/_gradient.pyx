# cython: boundscheck=False, wraparound=False, cdivision=True, language_level=3
# distutils: extra_compile_args = -O3 -march=native -ffast-math -fno-loop-unroll-and-jam
# distutils: libraries = m
"""The inner loop of training: how each weight should change, to make some examples less wrong.

Few of a position's inputs are true, so adding only their rows is several times faster than
NumPy's product of two matrices. train.py compiles this file.
"""

from libc.math cimport expf, fabsf, logf
from libc.string cimport memset

cdef enum:
    MIRRORS = 8
    LEARNT = 48  # the units that are learnt; the others are their mirror images
    SCORE_TO_DOUBT = 10 + 81  # from a target's row for the score to its row for the doubt

cdef float SHARE_OF_DOUBT = 0.03  # how much a wrong doubt counts, beside a wrong chance

ctypedef float[MIRRORS][LEARNT] Units


cdef struct Model:
    const float *rows      # LEARNT weights in each
    float *gradient        # a number for each weight
    const short *mirrored  # for each row, the MIRRORS rows that take its place in the images


def add_gradient(
    const float[:, ::1] rows, float[:, ::1] gradient, const short[:, ::1] mirrored,
    const short[::1] lists, const long long[::1] starts, const float[::1] chances,
    float share_of_moves
):
    """Add to `gradient` that of some examples. Return their two losses: chances, and moves.

    An example is a list of rows at `lists[start:]`, as `fitting.rows_of` writes it.
    """
    cdef Model model = Model(&rows[0, 0], &gradient[0, 0], &mirrored[0, 0])
    cdef float[2] losses = [0, 0]
    cdef int i
    if rows.shape[1] != LEARNT:
        raise ValueError(f"a row has {LEARNT} weights")
    for i in range(starts.shape[0]):
        learn(&model, &lists[starts[i]], chances[i], share_of_moves, losses)
    return losses[0] / starts.shape[0], losses[1] / starts.shape[0]


cdef void learn(
    Model *model, const short *example, float chance, float share_of_moves, float losses[2]
) noexcept nogil:
    """Add one example's gradient to the model's, and its two cross-entropies to `losses`."""
    cdef int input_count = example[0], move_count = example[1], output = example[2]
    cdef const short *inputs = example + 3
    cdef const short *moves = inputs + input_count  # the one that the search chose is first
    cdef Units units, squares, blame
    cdef float[LEARNT] part
    cdef float[81] odds
    cdef float guess, miss, error, total = 0
    cdef const float *row
    cdef float *change
    cdef int mirror, i, u

    # 1. Forwards: the units, as in _network.pxd.
    for mirror in range(MIRRORS):
        memset(part, 0, sizeof(part))
        for i in range(input_count):
            row = model.rows + LEARNT * model.mirrored[MIRRORS * inputs[i] + mirror]
            for u in range(LEARNT):
                part[u] += row[u]
        for u in range(LEARNT):
            units[mirror][u] = min(max(part[u], <float>0), <float>1)
            squares[mirror][u] = units[mirror][u] * units[mirror][u]

    # 2. The error in the chance.
    memset(blame, 0, sizeof(blame))
    guess = 1 / (1 + expf(-weigh(model, output, squares)))
    losses[0] -= chance * logf(guess + 1e-7) + (1 - chance) * logf(1 - guess + 1e-7)
    pass_back(model, output, squares, guess - chance, blame)

    # 3. The error in the doubt, which should be how far that guess missed, in logits.
    miss = fabsf(logit(guess) - logit(chance))
    error = weigh(model, output + SCORE_TO_DOUBT, squares) - miss
    pass_back(model, output + SCORE_TO_DOUBT, squares, SHARE_OF_DOUBT * error, blame)

    # 4. The error in each move's probability, which should be 1 for the first and 0 for the rest.
    if move_count > 1:
        for i in range(move_count):
            odds[i] = expf(weigh(model, moves[i], squares))
            total += odds[i]
        losses[1] -= logf(odds[0] / total)
        for i in range(move_count):
            error = odds[i] / total - (i == 0)
            pass_back(model, moves[i], squares, share_of_moves * error, blame)

    # 5. Backwards: each true input shares the blame of each unit. A clipped unit has none.
    for mirror in range(MIRRORS):
        for u in range(LEARNT):
            part[u] = 2 * units[mirror][u] * blame[mirror][u] * (units[mirror][u] < 1)
        for i in range(input_count):
            change = model.gradient + LEARNT * model.mirrored[MIRRORS * inputs[i] + mirror]
            for u in range(LEARNT):
                change[u] += part[u]


cdef inline float logit(float chance) noexcept nogil:
    """Return the logarithm of the odds. A certain result counts as 97 %, to keep it finite."""
    chance = min(max(chance, <float>0.03), <float>0.97)
    return logf(chance / (1 - chance))


cdef inline float weigh(const Model *model, int output, Units squares) noexcept nogil:
    """Return the total of the squared units, each multiplied by its weight in the row `output`."""
    cdef float[LEARNT] totals
    cdef const float *row
    cdef float total = 0
    cdef int mirror, u
    memset(totals, 0, sizeof(totals))
    for mirror in range(MIRRORS):
        row = model.rows + LEARNT * model.mirrored[MIRRORS * output + mirror]
        for u in range(LEARNT):
            totals[u] += row[u] * squares[mirror][u]
    for u in range(LEARNT):
        total += totals[u]
    return total


cdef inline void pass_back(
    Model *model, int output, Units squares, float error, Units blame
) noexcept nogil:
    """Share the error of one output between its weights and the units that they multiply."""
    cdef int mirror, u, at
    for mirror in range(MIRRORS):
        at = LEARNT * model.mirrored[MIRRORS * output + mirror]
        for u in range(LEARNT):
            model.gradient[at + u] += error * squares[mirror][u]
        for u in range(LEARNT):
            blame[mirror][u] += error * model.rows[at + u]
