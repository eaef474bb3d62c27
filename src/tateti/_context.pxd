# What a tree search carries besides the board, and how it is recorded for the explorer.

from tateti._table cimport Entry


cdef enum:
    WIN = 10        # a win scores WIN - depth, so a sooner one scores more
    UNBEATEN = 100  # stands for infinity: further out than any score


# One visited position. recording.py unpacks these, so the two must agree on the layout.
cdef struct Node:
    int size           # nodes in its subtree, itself included
    signed char cell   # the move that led here, 0 to 8 in reading order
    signed char score
    signed char alpha  # the window it was searched with
    signed char beta


cdef struct Search:
    int sign        # 1 when a line wins, -1 when it loses (misère)
    int nodes       # positions visited so far
    int best_cell   # the best move at the root so far
    Entry *table    # for `cached` only
    Node *tree      # where to record, or NULL
    int below[11]   # by depth: recorded nodes whose parent is still being searched


cdef inline void note_visit(
    Search *search, int depth, int cell, int score, int alpha, int beta
) noexcept nogil:
    """Count a position that has just been scored. A node is recorded after its children."""
    cdef int size
    if search.tree != NULL:
        size = 1 + search.below[depth + 1]
        search.below[depth + 1] = 0
        search.below[depth] += size
        search.tree[search.nodes] = Node(size, cell, score, alpha, beta)
    search.nodes += 1
