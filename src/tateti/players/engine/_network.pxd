# A small neural network with three answers about a position of Ultimate: who stands better, how
# doubtful that is, and which moves are good.
#
# Its inputs are the facts of _facts.pxd. Each true fact adds a row of weights to the units' sums,
# so after a move only the few rows that it changed are added or taken away. Each answer is a
# weighed total of the same units.
#
# The search spends much of its time in two loops of this file. Each has a plain version here, and
# a faster one in _vectors.pxd that gives the same result.

from libc.stdint cimport uint64_t

from tateti.players.engine._facts cimport BOARD_FACTS, TURN_FACTS
from tateti.players.engine._processor cimport lowest_bit
from tateti.players.engine._vectors cimport update_sums_avx2, weigh_units_avx2


cdef enum:
    UNITS = 384
    TARGETS = 10      # the board to play in, or any
    FULL = 127        # the highest value of a unit
    PER_POINT = 4096  # the weighed units are divided by this to give an answer
    LEAST_DOUBT = 6
    MAX_GUESS = 4000  # far below a proven score, so that a guess is never taken for a proof


cdef struct Weights:
    short board[9][BOARD_FACTS][UNITS]
    short turn[TURN_FACTS][UNITS]
    short score[TARGETS][UNITS]  # what a unit is worth depends on where the next move must be
    short move[81][UNITS]
    short doubt[TARGETS][UNITS]
    bint use_avx2


cdef struct Sums:
    short unit[UNITS]


cdef class Network:
    cdef Weights *weights
    cdef object memory  # it owns the bytes that `weights` points to


cdef inline int evaluate(const Weights *weights, const Sums *sums, int target) noexcept nogil:
    """Guess the score of the side to move, from its sums. It is above 0 if that side is ahead."""
    return min(max(weigh_units(weights, sums, weights.score[target]), -MAX_GUESS), <int>MAX_GUESS)


cdef inline int doubt(const Weights *weights, const Sums *sums, int target) noexcept nogil:
    """Guess by how many points a search will differ from `evaluate`: few, if all is quiet."""
    return LEAST_DOUBT + max(weigh_units(weights, sums, weights.doubt[target]), 0)


cdef inline int rate_move(const Weights *weights, const Sums *sums, int move) noexcept nogil:
    """Guess how likely a search is to choose `move`. Only the gaps between moves mean anything."""
    return weigh_units(weights, sums, weights.move[move])


cdef inline void update_sums(
    const Weights *weights, Sums *sums, const Sums *before, const short *rows,
    uint64_t was, uint64_t now
) noexcept nogil:
    """Set `sums` to `before`, with one set of facts changed from `was` to `now`. They differ."""
    if weights.use_avx2:
        update_sums_avx2(sums.unit, before.unit, rows, was, now, UNITS)
    else:
        update_sums_plain(sums.unit, before.unit, rows, was, now)


cdef inline void update_sums_plain(
    short *sums, const short *before, const short *rows, uint64_t was, uint64_t now
) noexcept nogil:
    """Add the row of each fact that became true, and take away that of each that became false."""
    cdef uint64_t changed = was ^ now
    cdef const short *row
    cdef int i, fact
    while changed:
        fact = lowest_bit(changed)
        changed ^= 1ULL << fact
        row = rows + UNITS * fact
        if now & (1ULL << fact):
            for i in range(UNITS):
                sums[i] = before[i] + row[i]
        else:
            for i in range(UNITS):
                sums[i] = before[i] - row[i]
        before = sums  # the next row is added to this result


cdef inline int weigh_units(
    const Weights *weights, const Sums *sums, const short *worth
) noexcept nogil:
    """Return one answer of the network, in points. `worth` is that answer's row of weights."""
    if weights.use_avx2:
        return weigh_units_avx2(sums.unit, worth, FULL, UNITS) // <int>PER_POINT
    return weigh_units_plain(sums.unit, worth) // <int>PER_POINT


cdef inline int weigh_units_plain(const short *sums, const short *worth) noexcept nogil:
    """Clip each unit to between 0 and FULL, square it and weigh it. Return the total."""
    cdef short unit, weighed, off = 0, full = FULL
    cdef int i, total = 0
    for i in range(UNITS):
        unit = min(max(sums[i], off), full)
        weighed = unit * worth[i]
        total += weighed * unit
    return total
