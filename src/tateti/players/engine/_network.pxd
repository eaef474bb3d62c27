# The evaluation: a small neural network that guesses who stands better in Ultimate.
#
# Its inputs are facts such as "I have this cell". Each true fact adds a row of weights to the
# units' sums, so after a move only the few rows that it changed are added or taken away.
#
# The search spends much of its time in two loops of this file. Each has a plain version here, and
# a faster one in _vectors.pxd that gives the same result.

from libc.stdint cimport uint64_t

from tateti.players.engine._processor cimport lowest_bit
from tateti.players.engine._vectors cimport update_sums_avx2, weigh_units_avx2
from tateti.rules._ultimate cimport Grid, winning_cells


cdef enum:
    UNITS = 384
    FACTS = 39        # for each small board; see `facts_of`
    TARGETS = 10      # the board to play in, or any
    FULL = 127        # the highest value of a unit
    PER_POINT = 4096  # the weighed units are divided by this to give a score
    MAX_GUESS = 4000  # far below a proven score, so that a guess is never taken for a proof


cdef struct Weights:
    short facts[9][FACTS][UNITS]
    short target[TARGETS][UNITS]
    short output[TARGETS][UNITS]  # what a unit is worth depends on where the next move must be
    bint use_avx2


cdef struct Sums:
    short unit[UNITS]


cdef class Network:
    cdef Weights *weights
    cdef object memory  # it owns the bytes that `weights` points to


cdef inline uint64_t facts_of(const Grid *grid, int side, int board) noexcept nogil:
    """Return the true facts about one small board, as `side` sees it, with one bit for each fact.

    An open board has four sets of nine bits: my pieces, their pieces, the cells that would win it
    for me, and those that would win it for them. A closed board has one of three further bits, for
    mine, theirs or drawn, since its pieces no longer matter.
    """
    if grid.won[side] & (1 << board):
        return 1ULL << 36
    if grid.won[1 - side] & (1 << board):
        return 1ULL << 37
    if grid.closed & (1 << board):
        return 1ULL << 38
    return (
        <uint64_t>grid.pieces[side][board]
        | <uint64_t>grid.pieces[1 - side][board] << 9
        | <uint64_t>winning_cells(grid, side, board) << 18
        | <uint64_t>winning_cells(grid, 1 - side, board) << 27
    )


cdef inline uint64_t sides_swapped(uint64_t facts) noexcept nogil:
    """Return the same facts as the other side sees them: what was mine is theirs."""
    cdef uint64_t my_cells = 511 | (511 << 18), my_board = 1ULL << 36, drawn = 1ULL << 38
    cdef uint64_t about_cells = ((facts & my_cells) << 9) | ((facts >> 9) & my_cells)
    cdef uint64_t about_board = ((facts & my_board) << 1) | ((facts >> 1) & my_board)
    return about_cells | about_board | (facts & drawn)


cdef inline void update_sums(
    const Weights *weights, Sums *sums, const Sums *before, int board, uint64_t was, uint64_t now
) noexcept nogil:
    """Set `sums` to `before`, with one board's facts changed from `was` to `now`. They differ."""
    cdef const short *rows = &weights.facts[board][0][0]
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


cdef inline int evaluate(const Weights *weights, const Sums *sums, int target) noexcept nogil:
    """Guess the score of the side to move, from its sums. It is above 0 if that side is ahead."""
    cdef const short *bias = weights.target[target]
    cdef const short *worth = weights.output[target]
    cdef int total
    if weights.use_avx2:
        total = weigh_units_avx2(sums.unit, bias, worth, FULL, UNITS)
    else:
        total = weigh_units_plain(sums.unit, bias, worth)
    return min(max(total // <int>PER_POINT, -MAX_GUESS), <int>MAX_GUESS)


cdef inline int weigh_units_plain(
    const short *sums, const short *bias, const short *worth
) noexcept nogil:
    """Clip each unit to between 0 and FULL, square it and weigh it. Return the total."""
    cdef short unit, weighed, off = 0, full = FULL
    cdef int i, total = 0
    for i in range(UNITS):
        unit = sums[i] + bias[i]
        unit = min(max(unit, off), full)
        weighed = unit * worth[i]
        total += weighed * unit
    return total
