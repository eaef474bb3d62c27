# The line of positions from the root of Ultimate's search to where it is now.
#
# Each holds what its children would otherwise work out afresh. The path lies on the heap, since a
# game is up to 81 moves deep and a thread's stack may be small.

from libc.string cimport memcpy

from tateti.players.engine._network cimport Sums, Weights, facts_of, update_sums
from tateti.players.engine._processor cimport CacheLine
from tateti.rules._ultimate cimport Grid, play


cdef struct Ply:
    Sums sums[2]               # the network's, as each side sees the grid
    Grid grid
    unsigned long long pieces  # the grid's key in the table, less whose turn it is and where
    int board                  # the one that the last move changed
    unsigned char moves[81]
    int promise[81]            # of each of the moves
    unsigned char line[81]     # the best play found from here
    int line_length
    CacheLine padding          # it aligns the sums of the next ply


cdef inline unsigned long long scrambled(unsigned long long number) noexcept nogil:
    """Random-looking bits, the same on every machine. A key is a sum of these."""
    number = (number ^ (number >> 30)) * 0xBF58476D1CE4E5B9ULL
    number = (number ^ (number >> 27)) * 0x94D049BB133111EBULL
    return number ^ (number >> 31)


cdef inline unsigned long long board_key(const Grid *grid, int board) noexcept nogil:
    return scrambled(16 * facts_of(grid, 0, board) + board + 1)


cdef inline unsigned long long key_of(const Ply *here) noexcept nogil:
    return here.pieces + scrambled((1ULL << 60) + 2 * here.grid.target + here.grid.side)


cdef inline void start_path(const Weights *weights, Ply *root) noexcept nogil:
    """Its grid is set, and the rest is zero."""
    cdef int board, side
    for board in range(9):
        root.pieces += board_key(&root.grid, board)
        for side in range(2):
            update_sums(
                weights, &root.sums[side], &root.sums[side], board,
                0, facts_of(&root.grid, side, board)
            )


cdef inline void step_down(Ply *here, int move) noexcept nogil:
    """Make the next ply's grid. Its sums and key follow only if they turn out to be needed."""
    cdef Ply *child = here + 1
    child.grid, child.board = here.grid, move // 9
    play(&child.grid, move)


cdef inline void follow_sums(const Weights *weights, Ply *here, int side) noexcept nogil:
    cdef Ply *parent = here - 1
    update_sums(
        weights, &here.sums[side], &parent.sums[side], here.board,
        facts_of(&parent.grid, side, here.board), facts_of(&here.grid, side, here.board)
    )


cdef inline void follow_key(Ply *here) noexcept nogil:
    cdef Ply *parent = here - 1
    here.pieces = parent.pieces - board_key(&parent.grid, here.board)
    here.pieces += board_key(&here.grid, here.board)


cdef inline void note_line(Ply *here, int move) noexcept nogil:
    """The best play from here is `move`, and then what was found after it."""
    cdef Ply *child = here + 1
    here.line[0], here.line_length = move, 1 + child.line_length
    memcpy(&here.line[1], child.line, child.line_length)
