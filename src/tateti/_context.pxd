# What a tree search carries besides the board, and how it is recorded for the explorer.

from tateti._table cimport Table


cdef enum:
    WIN = 10          # a win scores WIN - depth, so a sooner one scores more
    UNBEATEN = 30000  # stands for infinity: further out than any score


# setup.py defines this as the CRC-32 of the .pyx file that it is compiling.
cdef extern from *:
    const unsigned int SOURCE_CHECKSUM


# One visited position. `VISIT_LAYOUT` in _minimax.pyx tells Python how to unpack it.
cdef struct Visit:
    int size     # visits in its subtree, itself included
    short cell   # the move that led here, 0 to 8 in reading order
    short score
    short alpha  # the window it was searched with
    short beta


cdef struct Context:
    int sign        # 1 when a line wins, -1 when it loses (misère)
    int horizon     # the depth at which the search stops looking
    int nodes       # positions visited so far
    int best_cell   # the best move at the root so far
    int scores[9]   # from `ia_move`: what each move at the root scored
    Table *table    # for `cached` only
    Visit *tree     # where to record, or NULL
    int below[11]   # by depth: recorded visits whose parent is still being searched


cdef inline void note_visit(
    Context *search, int depth, int cell, int score, int alpha, int beta
) noexcept nogil:
    """Count a position that has just been scored. It is recorded after its children."""
    cdef int size
    if search.tree != NULL:
        size = 1 + search.below[depth + 1]
        search.below[depth + 1] = 0
        search.below[depth] += size
        search.tree[search.nodes] = Visit(size, cell, score, alpha, beta)
    search.nodes += 1
