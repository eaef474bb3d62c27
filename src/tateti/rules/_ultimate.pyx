"""The way from Python to Ultimate's compiled board, which is in _ultimate.pxd.

Python gives a position as 81 bytes in reading order, the side to move as 1 or 2, and the target,
which is the small board to play in: 0 to 8, or 9 for any.
"""

from libc.string cimport memset

from tateti._minimax cimport add_piece, check_player, is_winner


cdef bint holds_a_line(int cells) noexcept nogil:
    """Say whether a set of cells has three in a row, by the classic game's own check."""
    cdef int[3][3] board
    cdef int cell
    for cell in range(9):
        add_piece(board, cell % 3, cell // 3, (cells >> cell) & 1)
    return is_winner(board, 1)


cdef void describe_shapes() noexcept nogil:
    """Fill the table SHAPES. This runs once, when the module is imported."""
    cdef int cells, cell
    for cells in range(512):
        SHAPES[cells].has_line = holds_a_line(cells)
    for cells in range(512):
        for cell in reversed(range(9)):
            if cells & (1 << cell):
                SHAPES[cells].size += 1
                SHAPES[cells].first = cell
            elif SHAPES[cells | (1 << cell)].has_line:
                SHAPES[cells].completing |= 1 << cell


describe_shapes()


cdef int load_grid(
    Grid *grid, bytes cells, int player, int target, bint by_majority=False
) except -1:
    """Fill `grid` from Python's position. If the target is closed, any board may be played in."""
    cdef int move, piece, board, side
    if cells is None or len(cells) != 81:
        raise ValueError("a grid is 81 bytes")
    if not 0 <= target <= ANYWHERE:
        raise ValueError("a target is a number from 0 to 9")
    check_player(player)

    memset(grid, 0, sizeof(Grid))
    for move in range(81):
        piece = cells[grid_cell(move)]
        if piece > 2:
            raise ValueError("a cell holds 0, 1 or 2")
        if piece:
            grid.pieces[piece - 1][move // 9] |= 1 << (move % 9)
    for board in range(9):
        for side in range(2):
            grid.won[side] |= SHAPES[grid.pieces[side][board]].has_line << board
        if (grid.won[0] | grid.won[1]) & (1 << board) or not free_cells(grid, board):
            grid.closed |= 1 << board
        else:
            grid.room += SHAPES[free_cells(grid, board)].size
    grid.side, grid.by_majority = player - 1, by_majority
    grid.target = ANYWHERE if grid.closed & (1 << target) else target
    return 0


cdef long long sequences(const Grid *grid, int length) noexcept nogil:
    """Count the ways to make `length` moves from here. `length` is at least 1."""
    cdef unsigned char[81] moves
    cdef int i, count = 0 if is_finished(grid) else list_moves(grid, moves)
    cdef long long total = 0
    cdef Grid after
    if length == 1:
        return count
    for i in range(count):
        after = grid[0]
        play(&after, moves[i])
        total += sequences(&after, length - 1)
    return total


def count_sequences(bytes cells, int player, int target, int length):
    """Count the ways to make `length` moves. This is perft, the usual test of a move generator."""
    cdef Grid grid
    load_grid(&grid, cells, player, target)
    return sequences(&grid, length) if length > 0 else 1


def legal_moves(bytes cells, int player, int target):
    """Return the legal moves as cells numbered from 0 to 80, in reading order."""
    cdef Grid grid
    cdef unsigned char[81] moves
    load_grid(&grid, cells, player, target)
    if is_finished(&grid):
        return []
    return sorted([grid_cell(moves[i]) for i in range(list_moves(&grid, moves))])


def board_results(bytes cells):
    """Return for each small board 0 if it is open, 3 if it is drawn, or the player who won it."""
    cdef Grid grid
    cdef int board
    cdef bytearray results = bytearray(9)
    load_grid(&grid, cells, 1, ANYWHERE)
    for board in range(9):
        if grid.won[0] & (1 << board):
            results[board] = 1
        elif grid.won[1] & (1 << board):
            results[board] = 2
        elif grid.closed & (1 << board):
            results[board] = 3
    return tuple(results)
