# Move ordering: which of Ultimate's moves to try first, and how deeply to search the later ones.
#
# Alpha-beta cuts off soonest when the best move comes first. So each move gets a number, its
# promise, from what it does on the board and from its history of causing cut-offs elsewhere.

from tateti.players.engine._path cimport Ply
from tateti.rules._ultimate cimport Grid, winning_cells


# What each of these adds to a move's promise.
cdef enum:
    REMEMBERED = 1000000  # it was best here in a shallower search
    BEST_HISTORY = 16384  # it has always caused a cut-off lately, wherever it was tried
    WINS_BOARD = 6000
    GIVES_BOARD = -4000   # it sends the other side to a board that they can win
    GIVES_CHOICE = -8000  # it lets them play anywhere


cdef inline void rate_moves(
    Ply *here, int count, const int history[81], unsigned int remembered
) noexcept nogil:
    """Work out the promise of each of the `count` moves. `remembered` is the table's best move."""
    cdef Grid *grid = &here.grid
    cdef unsigned int move, cell
    cdef int i, promise
    for i in range(count):
        move = here.moves[i]
        cell = move % 9
        promise = REMEMBERED if move == remembered else history[move]
        if winning_cells(grid, grid.side, move // 9) & (1 << cell):
            promise += WINS_BOARD
        if grid.closed & (1 << cell):
            promise += GIVES_CHOICE
        elif winning_cells(grid, 1 - grid.side, cell):
            promise += GIVES_BOARD
        here.promise[i] = promise


cdef inline int next_move(Ply *here, int tried, int count) noexcept nogil:
    """Bring the most promising untried move to the front of those untried, and return it.

    This is one step of a selection sort. A cut-off may come soon, so a whole sort would be wasted.
    """
    cdef int i, best = tried
    for i in range(tried + 1, count):
        if here.promise[i] > here.promise[best]:
            best = i
    here.moves[tried], here.moves[best] = here.moves[best], here.moves[tried]
    here.promise[best] = here.promise[tried]
    return here.moves[tried]


cdef inline void note_cut_off(
    const Ply *here, int tried, int depth, int history[81]
) noexcept nogil:
    """Raise the history of the move that caused a cut-off, and lower that of those before it."""
    cdef int i, move, change = min(32 * depth * depth, 2000)
    for i in range(tried + 1):
        move = here.moves[i]
        history[move] -= history[move] * change // <int>BEST_HISTORY  # older results fade
        history[move] += change if i == tried else -change


cdef inline int reduction(int depth, int tried) noexcept nogil:
    """Return how many plies to take off a move: more for a later one, and in a deeper search."""
    return logarithm(depth) * logarithm(tried + 1) // 125


cdef inline int logarithm(int number) noexcept nogil:
    """Return ten times the natural logarithm, rounded. A number above 15 counts as 15."""
    cdef unsigned char[16] tenths = [0, 0, 7, 11, 14, 16, 18, 19, 21, 22, 23, 24, 25, 26, 26, 27]
    return tenths[min(number, 15)]
