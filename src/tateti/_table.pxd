# The table of `cached`: one entry for a board and all its mirror images.

cdef enum:
    BOARDS = 19683  # 3 ** 9

cdef enum:
    UNKNOWN = 0
    EXACT = 1
    AT_LEAST = 2
    AT_MOST = 3


# By key. Only the kinds need clearing before a search.
cdef struct Table:
    signed char kind[BOARDS]
    short score[BOARDS]


cdef inline int smaller_stack(int first, int middle, int last) noexcept nogil:
    """Three lines as one number, stacked in whichever direction gives the smaller."""
    return 729 * min(first, last) + 27 * middle + max(first, last)


cdef inline int table_key(int board[3][3]) noexcept nogil:
    """The smallest number among the board's eight images, which they therefore all share.

    An image is the board read in base 3: by rows or by columns, each line forwards or backwards,
    and the three lines stacked in either direction.
    """
    cdef int[3] right, left, down, up
    cdef int i
    for i in range(3):
        right[i] = 9 * board[0][i] + 3 * board[1][i] + board[2][i]
        left[i] = 9 * board[2][i] + 3 * board[1][i] + board[0][i]
        down[i] = 9 * board[i][0] + 3 * board[i][1] + board[i][2]
        up[i] = 9 * board[i][2] + 3 * board[i][1] + board[i][0]
    return min(
        smaller_stack(right[0], right[1], right[2]),
        smaller_stack(left[0], left[1], left[2]),
        smaller_stack(down[0], down[1], down[2]),
        smaller_stack(up[0], up[1], up[2]),
    )


cdef inline bint settles(Table *table, int key, int alpha, int beta) noexcept nogil:
    """Can the entry stand in for a search? A bound can only if it is outside the window."""
    return (
        table.kind[key] == EXACT
        or (table.kind[key] == AT_LEAST and table.score[key] >= beta)
        or (table.kind[key] == AT_MOST and table.score[key] <= alpha)
    )


cdef inline void remember(Table *table, int key, int score, int alpha, int beta) noexcept nogil:
    """A score outside the window may have come from a cut-off, so it is only a bound."""
    table.score[key] = score
    table.kind[key] = AT_MOST if score <= alpha else AT_LEAST if score >= beta else EXACT
