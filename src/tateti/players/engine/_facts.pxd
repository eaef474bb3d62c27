# What the network is told about a position: sets of facts, with one bit for each true fact.
#
# There is a set for each small board, and one about the turn. "I" am the side that is looking.

from libc.stdint cimport uint64_t

from tateti.rules._ultimate cimport ALL, ANYWHERE, SHAPES, Grid, free_cells, winning_cells


# Where each fact about a small board is. Mine come first, and then the same for the other side.
cdef enum:
    PIECES = 0        # nine bits: I have this cell
    WINNING = 9       # nine bits: this cell would win the board for me
    THREAT = 18       # some cell would
    HOPELESS = 19     # the other side has a piece in every line, so I can never win the board
    WON_BOARD = 20    # I have won it
    EACH_SIDE = 21
    DRAWN_BOARD = 42
    BOARD_FACTS = 43

# Where each fact about the turn is.
cdef enum:
    TARGET = 0          # ten bits: I must play in this board, or I may play in any
    OUT_OF_REACH = 10   # nine bits: no move of mine sends the other side to this board
    DECIDING = 19       # nine bits: this board would give me a large line; nine more for them
    TURN_FACTS = 37


cdef inline uint64_t board_facts(const Grid *grid, int side, int board) noexcept nogil:
    """Return the facts about one small board. Once it is closed, its pieces no longer matter."""
    if grid.won[side] & (1 << board):
        return 1ULL << WON_BOARD
    if grid.won[1 - side] & (1 << board):
        return 1ULL << (EACH_SIDE + WON_BOARD)
    if grid.closed & (1 << board):
        return 1ULL << DRAWN_BOARD
    return one_side(grid, side, board) | one_side(grid, 1 - side, board) << EACH_SIDE


cdef inline uint64_t one_side(const Grid *grid, int side, int board) noexcept nogil:
    """Return one side's half of the facts about an open board."""
    cdef int winning = winning_cells(grid, side, board)
    return (
        grid.pieces[side][board] << PIECES
        | winning << WINNING
        | (winning != 0) << THREAT
        | is_hopeless(grid, side, board) << HOPELESS
    )


cdef inline bint is_hopeless(const Grid *grid, int side, int board) noexcept nogil:
    """Say whether `side` would have no line in an open board, even with all of its free cells."""
    return not SHAPES[ALL & ~grid.pieces[1 - side][board]].has_line


cdef inline uint64_t sides_swapped(uint64_t facts) noexcept nogil:
    """Return a small board's facts as the other side sees them: what was mine is theirs."""
    cdef uint64_t mine = (1ULL << EACH_SIDE) - 1, drawn = 1ULL << DRAWN_BOARD
    return (facts & mine) << EACH_SIDE | (facts >> EACH_SIDE) & mine | facts & drawn


cdef inline uint64_t turn_facts(const Grid *grid) noexcept nogil:
    """Return the facts about the turn, as the side to move sees them."""
    cdef int board, reached = 0
    if grid.target != ANYWHERE:
        reached = free_cells(grid, grid.target)
    else:
        for board in range(9):
            if not grid.closed & (1 << board):
                reached |= free_cells(grid, board)
    return (
        1ULL << (TARGET + grid.target)
        | <uint64_t>(ALL & ~reached) << OUT_OF_REACH
        | deciding_boards(grid, grid.side) << DECIDING
        | deciding_boards(grid, 1 - grid.side) << (DECIDING + 9)
    )


cdef inline uint64_t deciding_boards(const Grid *grid, int side) noexcept nogil:
    """Return the set of open boards that would give `side` a large line."""
    return SHAPES[grid.won[side]].completing & ~grid.closed
