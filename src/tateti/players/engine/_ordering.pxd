# Which of Ultimate's moves to try first, and how much less deeply to look at the later ones.

from tateti.players.engine._path cimport Ply
from tateti.rules._ultimate cimport Grid, winning_cells


# What each is worth to a move's promise.
cdef enum:
    REMEMBERED = 1000000  # it was best here in a shallower search
    BEST_RECORD = 16384   # it has always caused a cut-off lately, wherever it was tried
    WINS_BOARD = 6000
    GIVES_BOARD = -4000   # it sends the other side to a board that they can win
    GIVES_CHOICE = -8000  # it lets them play anywhere


cdef inline void rate_moves(
    Ply *here, int count, const int records[81], int remembered
) noexcept nogil:
    cdef Grid *grid = &here.grid
    cdef unsigned int move, cell
    cdef int i, promise
    for i in range(count):
        move = here.moves[i]
        cell = move % 9
        promise = REMEMBERED if move == remembered else records[move]
        if winning_cells(grid, grid.side, move // 9) & (1 << cell):
            promise += WINS_BOARD
        if grid.closed & (1 << cell):
            promise += GIVES_CHOICE
        elif winning_cells(grid, 1 - grid.side, cell):
            promise += GIVES_BOARD
        here.promise[i] = promise


cdef inline int next_move(Ply *here, int tried, int count) noexcept nogil:
    """The most promising of those not yet tried. A cut-off may come soon, so we do not sort."""
    cdef int i, best = tried
    for i in range(tried + 1, count):
        if here.promise[i] > here.promise[best]:
            best = i
    here.moves[tried], here.moves[best] = here.moves[best], here.moves[tried]
    here.promise[best] = here.promise[tried]
    return here.moves[tried]


cdef inline void note_cut_off(
    const Ply *here, int tried, int depth, int records[81]
) noexcept nogil:
    """The move that caused it gains, and those tried before it lose. Old records fade."""
    cdef int i, move, change = min(32 * depth * depth, 2000)
    for i in range(tried + 1):
        move = here.moves[i]
        records[move] -= records[move] * change // <int>BEST_RECORD
        records[move] += change if i == tried else -change


cdef inline int reduction(int depth, int tried) noexcept nogil:
    """In plies: more for a later move, and more in a deeper search, but slowly."""
    return logarithm(depth) * logarithm(tried + 1) // 125


cdef inline int logarithm(int number) noexcept nogil:
    """Ten times the natural one, as far as it matters here."""
    cdef unsigned char[16] tenths = [0, 0, 7, 11, 14, 16, 18, 19, 21, 22, 23, 24, 25, 26, 26, 27]
    return tenths[min(number, 15)]
