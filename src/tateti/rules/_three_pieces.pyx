"""The three-pieces game: its moves, and its graph for backward induction.

A board's number is its nine cells read as digits in base 3. A state is a board and a side to move.
"""

from libc.stdlib cimport abs
from libc.string cimport memset

from tateti._minimax cimport (
    add_piece, check_player, is_empty, is_winner, load_board, other, remove_piece
)
from tateti._table cimport BOARDS
from tateti.rules._induction cimport Graph


cdef enum:
    EACH = 3             # the pieces that each side has
    FROM_HAND = -1       # the source of a move that places a piece
    CENTRE = 4
    MOST_MOVES = 9       # a slide has three targets, each with at most three sources
    STATES = 2 * BOARDS  # each board, with either side to move
    VALID_STATES = 8060  # those with at most three pieces a side, and the mover not ahead

PIECES = EACH


cdef struct Move:
    int source
    int target


# ---- Moves --------------------------------------------------------------------------------------

cdef inline bint joined(int source, int target) noexcept nogil:
    """Say whether two cells are next to each other on a row, a column or a long diagonal."""
    cdef int steps = abs(source % 3 - target % 3) + abs(source // 3 - target // 3)
    return steps == 1 or (steps == 2 and (source == CENTRE or target == CENTRE))


cdef inline int count_pieces(int board[3][3], int player) noexcept nogil:
    cdef int x, y, count = 0
    for y in range(3):
        for x in range(3):
            count += board[x][y] == player
    return count


cdef int list_moves(int board[3][3], int player, Move moves[MOST_MOVES]) noexcept nogil:
    """Fill `moves` in reading order, and return how many there are."""
    cdef int source, target, count = 0, placed = count_pieces(board, player)
    cdef bint opening = placed == 0 and count_pieces(board, other(player)) == 0

    if placed < EACH:
        for target in range(9):
            if is_empty(board, target % 3, target // 3) and not (opening and target == CENTRE):
                moves[count] = Move(FROM_HAND, target)
                count += 1
        return count

    for source in range(9):
        if board[source % 3][source // 3] == player:
            for target in range(9):
                if is_empty(board, target % 3, target // 3) and joined(source, target):
                    moves[count] = Move(source, target)
                    count += 1
    return count


cdef inline bint is_valid(int board[3][3], int player) noexcept nogil:
    """Say whether the counts of pieces are possible when `player` is to move."""
    cdef int own = count_pieces(board, player), theirs = count_pieces(board, other(player))
    return theirs <= EACH and 0 <= theirs - own <= 1


# ---- The graph ----------------------------------------------------------------------------------

cdef int[9] PLACE = [1, 3, 9, 27, 81, 243, 729, 2187, 6561]  # each cell's worth in a board's number


cdef inline int state_after(int number, int player, Move move) noexcept nogil:
    """Return the state that `player`'s move leads to, from the board with this number."""
    number += player * PLACE[move.target]
    if move.source != FROM_HAND:
        number -= player * PLACE[move.source]
    return state_of(number, other(player))


cdef inline int state_of(int number, int player) noexcept nogil:
    """Return the number of the state that has this board's number and this side to move."""
    return 2 * number + player - 1


cdef inline void next_board(int board[3][3]) noexcept nogil:
    """Add one to the board, read as a number in base 3."""
    cdef int x, y
    for y in range(3):
        for x in range(3):
            if board[x][y] < 2:
                add_piece(board, x, y, board[x][y] + 1)
                return
            remove_piece(board, x, y)


cdef void link_states(Graph graph) noexcept nogil:
    """Add every move of every valid state to the graph."""
    cdef int[3][3] board
    cdef Move[MOST_MOVES] moves
    cdef int number, player, state, i

    memset(board, 0, sizeof(board))
    for number in range(BOARDS):
        for player in range(1, 3):
            state = state_of(number, player)
            if not is_valid(board, player):
                continue
            if is_winner(board, other(player)):
                graph.add_loss(state)
                continue
            for i in range(list_moves(board, player, moves)):
                graph.add_move(state, state_after(number, player, moves[i]))
        next_board(board)


# ---- The way in from Python ---------------------------------------------------------------------

def build_graph():
    """Return a new graph of the whole game."""
    cdef Graph graph = Graph(STATES, VALID_STATES * MOST_MOVES)
    with nogil:
        link_states(graph)
    return graph


def state_number(bytes cells, int player):
    """Return the position's number in the graph. Raises ValueError if it has none."""
    cdef int[3][3] board
    cdef int cell, number = 0
    load_board(board, cells)
    check_player(player)
    if not is_valid(board, player):
        raise ValueError("not a three-pieces position")
    for cell in range(9):
        number += board[cell % 3][cell // 3] * PLACE[cell]
    return state_of(number, player)


def are_joined(int source, int target):
    """Say whether a piece may slide between these two cells."""
    if not (0 <= source < 9 and 0 <= target < 9):
        raise ValueError("a cell is a number from 0 to 8")
    return joined(source, target)


def legal_moves(bytes cells, int player):
    """Return (source, target) for each move of an unfinished game. A new piece has no source."""
    cdef int[3][3] board
    cdef Move[MOST_MOVES] moves
    cdef int i
    load_board(board, cells)
    check_player(player)
    if count_pieces(board, player) > EACH:
        raise ValueError("not a three-pieces position")
    return [
        (None if moves[i].source == FROM_HAND else moves[i].source, moves[i].target)
        for i in range(list_moves(board, player, moves))
    ]
