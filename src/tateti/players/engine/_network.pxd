# The evaluation: a small neural network's guess at who stands better in Ultimate.
#
# Its inputs are facts such as "I have this cell". Each true fact adds a row of weights to the
# units' sums, so after a move only the few rows that it changed are added or taken away.

from tateti.rules._ultimate cimport SHAPES, Grid, winning_cells


cdef enum:
    UNITS = 384
    FACTS = 39            # for each small board; see `facts_of`
    TARGETS = 10          # the board to play in, or any
    FULL = 127            # a unit at its strongest
    PER_POINT = 4096      # of the weighed units, to one point of score
    SURE = 4000           # no guess scores further out than this


cdef struct Weights:
    short facts[9][FACTS][UNITS]
    short target[TARGETS][UNITS]
    short output[TARGETS][UNITS]  # what a unit is worth depends on where the next move must be


cdef struct Sums:
    short unit[UNITS]


cdef class Network:
    cdef Weights weights


cdef inline unsigned long long facts_of(const Grid *grid, int side, int board) noexcept nogil:
    """One bit a fact, as `side` sees that board.

    Open: nine each for my pieces, theirs, the cells that would win it for me, and for them.
    Closed: one of three, for mine, theirs or drawn. Its pieces no longer matter.
    """
    if grid.won[side] & (1 << board):
        return 1ULL << 36
    if grid.won[1 - side] & (1 << board):
        return 1ULL << 37
    if grid.closed & (1 << board):
        return 1ULL << 38
    return (
        <unsigned long long>grid.pieces[side][board]
        | <unsigned long long>grid.pieces[1 - side][board] << 9
        | <unsigned long long>winning_cells(grid, side, board) << 18
        | <unsigned long long>winning_cells(grid, 1 - side, board) << 27
    )


cdef inline int first_fact(unsigned long long facts) noexcept nogil:
    cdef int skipped = 0
    while not facts & 511:
        facts >>= 9
        skipped += 9
    return skipped + SHAPES[facts & 511].first


cdef inline void update_sums(
    const Weights *weights, Sums *sums, const Sums *before, int board,
    unsigned long long was, unsigned long long now
) noexcept nogil:
    """`sums` becomes `before`, with one board's facts changed from `was` to `now`."""
    cdef unsigned long long changed = was ^ now
    cdef const short *row
    cdef int i, fact
    while changed:
        fact = first_fact(changed)
        changed ^= 1ULL << fact
        row = weights.facts[board][fact]
        if now & (1ULL << fact):
            for i in range(UNITS):
                sums.unit[i] = before.unit[i] + row[i]
        else:
            for i in range(UNITS):
                sums.unit[i] = before.unit[i] - row[i]
        before = sums


cdef inline int evaluate(const Weights *weights, const Sums *sums, int target) noexcept nogil:
    """For the side whose sums these are, when it is to move: above 0 if it stands better."""
    cdef const short *bias = weights.target[target]
    cdef const short *worth = weights.output[target]
    cdef short unit, weighed, off = 0, full = FULL
    cdef int i, total = 0
    for i in range(UNITS):
        unit = sums.unit[i] + bias[i]
        unit = min(max(unit, off), full)
        weighed = unit * worth[i]
        total += weighed * unit
    return min(max(total // <int>PER_POINT, -SURE), <int>SURE)
