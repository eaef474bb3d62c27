# The path of Ultimate's search: the positions from the root to the one being searched now.
#
# Each position keeps what its children would otherwise have to work out again. The path is not on
# the stack, since a game is up to 81 moves deep and a thread's stack may be small.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from tateti.players.engine._facts cimport board_facts, sides_swapped, turn_facts
from tateti.players.engine._network cimport Sums, Weights, evaluate, update_sums
from tateti.players.engine._processor cimport CacheLine
from tateti.rules._ultimate cimport Grid, play


# One position of the path. The next one in memory is its child, and the one before is its parent.
cdef struct Ply:
    Sums sums[2]             # the network's sums for the nine boards, as each side sees them
    Sums whole               # those of the side to move, with the facts about the turn added
    Grid grid
    int guess                # the network's score for the side to move
    int doubt                # how far off that may be
    uint64_t pieces_key      # the part of the key that depends only on the pieces
    int board                # the small board that the last move changed
    uint64_t old_facts[2]    # about that board before the move, as each side sees it
    uint64_t new_facts[2]    # and after the move
    unsigned char moves[81]
    int promise[81]          # how promising each of the moves is
    int best_promise
    unsigned char line[81]   # the best line of play found from here
    int line_length
    CacheLine padding        # it aligns the sums of the next ply


# ---- Keys: a 64-bit hash of a position, by which the table finds it -----------------------------

cdef inline uint64_t scrambled(uint64_t number) noexcept nogil:
    """Return random-looking bits, which are the same on every machine. A key is a sum of these."""
    number = (number ^ (number >> 30)) * 0xBF58476D1CE4E5B9ULL
    number = (number ^ (number >> 27)) * 0x94D049BB133111EBULL
    return number ^ (number >> 31)


cdef inline uint64_t board_key(int board, uint64_t facts) noexcept nogil:
    """Return one small board's part of the key, from its facts as X sees them."""
    return scrambled(16 * facts + board + 1)


cdef inline uint64_t key_of(const Ply *here) noexcept nogil:
    """Return the whole key, which also depends on who is to move, and in which board."""
    return here.pieces_key + scrambled((1ULL << 60) + 2 * here.grid.target + here.grid.side)


# ---- Moving along the path ----------------------------------------------------------------------

cdef inline void start_path(const Weights *weights, Ply *root) noexcept nogil:
    """Work out the root's key and sums. Its grid must be set, and the rest of it must be zero."""
    cdef int board, side
    cdef Sums *sums
    for board in range(9):
        root.pieces_key += board_key(board, board_facts(&root.grid, 0, board))
        for side in range(2):
            sums = &root.sums[side]
            update_sums(
                weights, sums, sums, weights.board[board][0],
                0, board_facts(&root.grid, side, board)
            )


cdef inline void step_down(Ply *here, unsigned int move) noexcept nogil:
    """Play `move` into the child's grid. Its sums and key are left until they are needed."""
    cdef Ply *child = here + 1
    cdef int board = move // 9
    child.grid, child.board = here.grid, board
    play(&child.grid, move)
    child.old_facts[0] = board_facts(&here.grid, 0, board)
    child.new_facts[0] = board_facts(&child.grid, 0, board)
    child.old_facts[1] = sides_swapped(child.old_facts[0])
    child.new_facts[1] = sides_swapped(child.new_facts[0])


cdef inline void follow_sums(const Weights *weights, Ply *here, int side) noexcept nogil:
    """Work out one side's sums from the parent's, by following what the last move changed."""
    cdef Ply *parent = here - 1
    update_sums(
        weights, &here.sums[side], &parent.sums[side], weights.board[here.board][0],
        here.old_facts[side], here.new_facts[side]
    )


cdef inline void guess_score(const Weights *weights, Ply *here) noexcept nogil:
    """Work out `here.whole` and `here.guess`, from the sums of the side to move."""
    cdef Sums *boards = &here.sums[here.grid.side]
    update_sums(weights, &here.whole, boards, weights.turn[0], 0, turn_facts(&here.grid))
    here.guess = evaluate(weights, &here.whole, here.grid.target)


cdef inline void follow_key(Ply *here) noexcept nogil:
    """Work out the key from the parent's, by following what the last move changed."""
    cdef Ply *parent = here - 1
    here.pieces_key = parent.pieces_key - board_key(here.board, here.old_facts[0])
    here.pieces_key += board_key(here.board, here.new_facts[0])


cdef inline void note_line(Ply *here, int move) noexcept nogil:
    """Record that the best line from here is `move`, followed by the child's best line."""
    cdef Ply *child = here + 1
    here.line[0], here.line_length = move, 1 + child.line_length
    memcpy(&here.line[1], child.line, child.line_length)
