# Move ordering: which of Ultimate's moves to try first, and how deeply to search the later ones.
#
# Alpha-beta cuts off soonest when the best move comes first. So each move gets a number, its
# promise, from the network's opinion of it and from its history of causing cut-offs elsewhere.
# The constants were tuned together, by matches of the engine against itself.

from tateti.players.engine._network cimport Weights, rate_move
from tateti.players.engine._path cimport Ply


cdef enum:
    REMEMBERED = 1000000  # the promise of the move that was best here in a shallower search
    BEST_HISTORY = 16384  # the history of a move that has always caused a cut-off lately
    HISTORY_A_POINT = 50  # so much history adds one point to a move's promise
    FORCED = 650          # a move with this lead in promise is nearly always the only good one

# A reduction is added up in small parts, of which so many make one ply.
cdef enum:
    WHOLE_PLY = 136
    FORGIVEN = 216         # these are taken off the total, so a good move is not reduced at all
    FOR_NULL_WINDOW = 64   # added when the caller asks only whether the position beats α
    FOR_EACH_DOUBT = 72    # added for each time that the doubt fits between the guess and α
    MOST_FOR_DOUBTS = 224  # the most that this adds, or takes off if the guess is above α


cdef inline bint rate_moves(
    const Weights *weights, Ply *here, int count, const int history[81], int remembered
) noexcept nogil:
    """Work out the promise of each of the `count` moves. `remembered` is the table's best move.

    Return whether the first move to try is forced: it is the only one, or it looks far better than
    the rest and the table remembers no move here.
    """
    cdef int i, move, promise, best = -REMEMBERED, second = -REMEMBERED
    cdef bint is_remembered = False
    for i in range(count):
        move = here.moves[i]
        promise = rate_move(weights, &here.whole, move) + history[move] // <int>HISTORY_A_POINT
        best, second = max(best, promise), max(second, min(best, promise))
        here.promise[i] = REMEMBERED if move == remembered else promise
        is_remembered |= move == remembered
    here.best_promise = best
    return count == 1 or (best - second > FORCED and not is_remembered)


cdef inline int next_move(Ply *here, int tried, int count) noexcept nogil:
    """Bring the most promising untried move to the front of those untried, and return it.

    This is one step of a selection sort. A cut-off may come soon, so a whole sort would be wasted.
    """
    cdef int i, best = tried
    for i in range(tried + 1, count):
        if here.promise[i] > here.promise[best]:
            best = i
    here.moves[tried], here.moves[best] = here.moves[best], here.moves[tried]
    here.promise[tried], here.promise[best] = here.promise[best], here.promise[tried]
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


cdef inline int reduction(
    const Ply *here, int tried, int depth, int alpha, bint null_window
) noexcept nogil:
    """Return how many plies to take off the move that comes after `tried` others."""
    # More for a move with less promise than the best, and for a late one in a deep search.
    cdef int parts = here.best_promise - here.promise[tried]
    parts += logarithm(depth) * logarithm(tried + 1) * 7 // 16
    # Fewer where much can happen, and more where the position looks too poor to beat α.
    parts -= min(here.doubt, 300) * 3 // 8
    cdef int behind
    if null_window:
        behind = (alpha - here.guess) * <int>FOR_EACH_DOUBT // here.doubt
        parts += FOR_NULL_WINDOW + min(max(behind, -MOST_FOR_DOUBTS), <int>MOST_FOR_DOUBTS)
    return max(parts - FORGIVEN, 0) // <int>WHOLE_PLY


cdef inline int logarithm(int number) noexcept nogil:
    """Return ten times the natural logarithm, rounded. A number above 15 counts as 15."""
    cdef unsigned char[16] tenths = [0, 0, 7, 11, 14, 16, 18, 19, 21, 22, 23, 24, 25, 26, 26, 27]
    return tenths[min(number, 15)]
