"""Finds the traps of the classic game: the moves after which an opponent is likeliest to go wrong.

It is an expected-value search. `player` makes only moves that minimax ranks best, and the opponent
picks any legal move with equal probability.
"""

from cpython.mem cimport PyMem_Calloc, PyMem_Free

from tateti._context cimport UNBEATEN, WIN
from tateti._minimax cimport (
    add_piece, check_player, is_empty, is_full, is_winner, load_board, other, remove_piece
)
from tateti._table cimport BOARDS, table_key


cdef enum:
    CERTAIN = 362880  # 9!, so that every average is a whole number and ties are exact


# What `player` can expect from a position.
cdef struct Prospect:
    int chance   # of winning, out of CERTAIN
    short score  # as in minimax
    short known  # false in an entry of the table that has not been filled yet


cdef Prospect prospect(int board[3][3], int depth, int player, Prospect *table) noexcept nogil:
    """Return what `player` can expect from `board`. It is their turn when `depth` is even."""
    cdef bint own_turn = depth % 2 == 0
    cdef int mover = player if own_turn else other(player)
    cdef int x, y, moves = 0, total = 0
    cdef Prospect after, best

    if is_winner(board, other(mover)):
        return Prospect(0, depth - WIN, True) if own_turn else Prospect(CERTAIN, WIN - depth, True)
    if is_full(board):
        return Prospect(0, 0, True)
    cdef int key = table_key(board)
    if table[key].known:
        return table[key]

    best = Prospect(0, -UNBEATEN if own_turn else UNBEATEN, True)
    for y in range(3):
        for x in range(3):
            if is_empty(board, x, y):
                add_piece(board, x, y, mover)
                after = prospect(board, depth + 1, player, table)
                remove_piece(board, x, y)

                if not own_turn:
                    # The score expects the best reply; the chance is the average over them all.
                    moves += 1
                    total += after.chance
                    best.score = min(best.score, after.score)
                elif after.score > best.score:
                    best = after
                elif after.score == best.score:
                    best.chance = max(best.chance, after.chance)
    if not own_turn:
        best.chance = total // moves

    table[key] = best
    return best


def winning_chances(bytes cells, int player):
    """Return the chance of winning after playing in each cell, in reading order.

    A chance is a whole number out of CERTAIN. A cell that is taken gets 0.
    """
    cdef int[3][3] board
    cdef int[9] chances = [0] * 9
    cdef int x, y

    load_board(board, cells)
    check_player(player)
    cdef Prospect *table = <Prospect *>PyMem_Calloc(BOARDS, sizeof(Prospect))
    if table == NULL:
        raise MemoryError
    for y in range(3):
        for x in range(3):
            if is_empty(board, x, y):
                add_piece(board, x, y, player)
                chances[3 * y + x] = prospect(board, 1, player, table).chance
                remove_piece(board, x, y)
    PyMem_Free(table)
    return chances
