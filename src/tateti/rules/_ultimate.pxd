# Ultimate's board as sets of bits, which makes it small enough to copy at every move of a search.
#
# A set of cells of one small board is a number of nine bits: bit n is 1 if cell n is in the set.
# A set of small boards is written in the same way. A move is the number 9 * board + cell, and the
# sides are 0 for X and 1 for O.

cdef enum:
    ALL = 511     # the set of all nine
    ANYWHERE = 9  # as a target: any open board
    NO_WIN = -1


cdef struct Grid:
    unsigned short pieces[2][9]  # the cells that each side holds in each board
    unsigned short won[2]        # the boards that each side has won
    unsigned short closed        # the boards that are won or full
    unsigned char target         # the board to play in
    unsigned char side           # the side to move
    unsigned char room           # free cells in open boards: the game cannot last longer
    bint by_majority             # CodinGame's rule: with no line, more small boards win


# What the search often asks about a set. SHAPES holds the answers for all 512 sets.
cdef struct Shape:
    unsigned short completing  # the cells that would give it a line
    unsigned char has_line
    unsigned char size
    unsigned char first        # its lowest cell

cdef Shape SHAPES[512]

cdef int load_grid(
    Grid *grid, bytes cells, int player, int target, bint by_majority=*
) except -1


cdef inline int free_cells(const Grid *grid, int board) noexcept nogil:
    return ALL & ~(grid.pieces[0][board] | grid.pieces[1][board])


cdef inline int winning_cells(const Grid *grid, int side, int board) noexcept nogil:
    """Return the set of free cells where `side` would win that small board."""
    return SHAPES[grid.pieces[side][board]].completing & free_cells(grid, board)


cdef inline int playable_boards(const Grid *grid) noexcept nogil:
    """Return the set of small boards that the side to move may play in."""
    return ALL & ~grid.closed if grid.target == ANYWHERE else 1 << grid.target


cdef inline bint is_finished(const Grid *grid) noexcept nogil:
    return SHAPES[grid.won[1 - grid.side]].has_line or grid.closed == ALL


cdef inline bint can_make_line(const Grid *grid, int side) noexcept nogil:
    """Say whether `side` would have a large line, if it won every board that is still open."""
    return SHAPES[grid.won[side] | (ALL & ~grid.closed)].has_line


cdef inline bint is_decided(const Grid *grid) noexcept nogil:
    """Say whether the game will end with no line, and no move can change `result_without_line`."""
    if grid.by_majority:
        return grid.closed == ALL
    return not (can_make_line(grid, 0) or can_make_line(grid, 1))


cdef inline int result_without_line(const Grid *grid) noexcept nogil:
    """Return 1, 0 or -1 if the side to move wins, draws or loses a game that ends with no line."""
    cdef int mine = SHAPES[grid.won[grid.side]].size, theirs = SHAPES[grid.won[1 - grid.side]].size
    return (mine > theirs) - (mine < theirs) if grid.by_majority else 0


cdef inline int winning_move(const Grid *grid) noexcept nogil:
    """Return a move that makes a large line, or NO_WIN if there is none."""
    cdef int board, cells
    cdef int boards = SHAPES[grid.won[grid.side]].completing & playable_boards(grid)
    while boards:
        board = SHAPES[boards].first
        boards ^= 1 << board
        cells = winning_cells(grid, grid.side, board)
        if cells:
            return 9 * board + SHAPES[cells].first
    return NO_WIN


cdef inline int list_moves(const Grid *grid, unsigned char moves[81]) noexcept nogil:
    """Fill `moves` for an unfinished game, and return how many there are."""
    cdef int board, cells, count = 0, boards = playable_boards(grid)
    while boards:
        board = SHAPES[boards].first
        boards ^= 1 << board
        cells = free_cells(grid, board)
        while cells:
            moves[count] = 9 * board + SHAPES[cells].first
            cells &= cells - 1
            count += 1
    return count


cdef inline void play(Grid *grid, unsigned int move) noexcept nogil:
    """Make a legal move, changing `grid` in place."""
    cdef int board = move // 9, cell = move % 9
    grid.pieces[grid.side][board] |= 1 << cell
    grid.room -= 1
    if SHAPES[grid.pieces[grid.side][board]].has_line:
        grid.won[grid.side] |= 1 << board
        grid.closed |= 1 << board
        grid.room -= SHAPES[free_cells(grid, board)].size
    elif not free_cells(grid, board):
        grid.closed |= 1 << board
    grid.target = ANYWHERE if grid.closed & (1 << cell) else cell
    grid.side = 1 - grid.side


cdef inline int grid_cell(int move) noexcept nogil:
    """Return the move's place among the 81 cells, counted in reading order."""
    cdef int board = move // 9, cell = move % 9
    return 9 * (board // 3 * 3 + cell // 3) + board % 3 * 3 + cell % 3
