"""The exact length of a forced win in Ultimate, which a puzzle needs.

The engine can prove that a side wins, but it looks less deeply at the moves that seem poor, so the
win that it finds is not always the shortest. This search guesses nothing. It is minimax with only
two scores, yes and no: can the attacker win within so many moves?
"""

from tateti.rules._ultimate cimport (
    NO_WIN, SHAPES, Grid, is_finished, list_moves, load_grid, play, result_without_line,
    winning_cells, winning_move
)

cdef enum:
    OUT_OF_REACH = 100  # more pieces than a game has

cdef int[8][3] LINES = [
    [0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]
]


def shortest_win(bytes cells, int player, int target, bint by_majority, int most_moves):
    """Return the fewest moves of its own in which the side to move can force a win.

    Return None if the game is over, or if `most_moves` are not enough. The search cannot be
    stopped, and each further move makes it several times longer, so keep `most_moves` small.
    """
    cdef Grid grid
    cdef int moves
    cdef bint wins
    load_grid(&grid, cells, player, target, by_majority)
    if is_finished(&grid):
        return None
    for moves in range(1, most_moves + 1):
        with nogil:
            wins = attacker_wins(&grid, moves)
        if wins:
            return moves
    return None


cdef bint attacker_wins(const Grid *grid, int moves_left) noexcept nogil:
    """Say whether the side to move has some move that wins within `moves_left`."""
    cdef unsigned char[81] moves
    cdef Grid after
    cdef int i
    if is_finished(grid):  # with no line, for the defender had no move that made one
        return result_without_line(grid) > 0
    if moves_left == 0:
        return False
    if winning_move(grid) != NO_WIN:
        return True
    if not may_still_win(grid, moves_left):
        return False
    for i in range(list_moves(grid, moves)):
        after = grid[0]
        play(&after, moves[i])
        if defender_loses(&after, moves_left - 1):
            return True
    return False


cdef bint defender_loses(const Grid *grid, int moves_left) noexcept nogil:
    """Say whether every move of the side to move lets the attacker win within `moves_left`."""
    cdef unsigned char[81] moves
    cdef Grid after
    cdef int i
    if is_finished(grid):  # with no line, for the attacker had no move that made one
        return result_without_line(grid) < 0
    if winning_move(grid) != NO_WIN:
        return False
    for i in range(list_moves(grid, moves)):
        after = grid[0]
        play(&after, moves[i])
        if not attacker_wins(&after, moves_left):
            return False
    return True


cdef bint may_still_win(const Grid *grid, int moves_left) noexcept nogil:
    """Say whether `moves_left` could be enough, for a side that cannot make a line at once."""
    cdef int open_boards = 9 - SHAPES[grid.closed].size
    if grid.by_majority and open_boards <= 2 * moves_left:  # a move closes at most one board
        return True
    return moves_left > 1 and fewest_pieces_for_line(grid) <= moves_left


cdef int fewest_pieces_for_line(const Grid *grid) noexcept nogil:
    """Return a number of pieces that the side to move needs at least, even if nobody defends."""
    cdef int[9] needed
    cdef int board, line, pieces, fewest = OUT_OF_REACH
    for board in range(9):
        if grid.won[grid.side] & (1 << board):
            needed[board] = 0
        elif grid.closed & (1 << board):
            needed[board] = OUT_OF_REACH
        elif winning_cells(grid, grid.side, board):
            needed[board] = 1
        else:
            needed[board] = 2
    for line in range(8):
        pieces = needed[LINES[line][0]] + needed[LINES[line][1]] + needed[LINES[line][2]]
        fewest = min(fewest, pieces)
    return fewest
