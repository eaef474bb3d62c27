# cython: language_level=3, cdivision=True
"""The three-pieces game: its moves, and its exact solution by backward induction.

Slides can go round in circles, so there is no finite tree to search. Instead we start from the
finished positions and work backwards. Whatever is never reached that way is a draw.
"""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdlib cimport abs
from libc.string cimport memset

from tateti._minimax cimport (
    add_piece, check_player, is_empty, is_winner, load_board, other, remove_piece
)
from tateti._table cimport BOARDS


cdef enum:
    EACH = 3             # pieces a side
    FROM_HAND = -1       # the source of a move that places a piece
    CENTRE = 4
    MOST_MOVES = 9       # a slide has three targets, each with at most three sources
    STATES = 2 * BOARDS  # a board and the side to move
    VALID_STATES = 8060  # those with at most three pieces a side, and the mover not ahead
    UNDECIDED = -1

PIECES = EACH


cdef struct Move:
    int source
    int target


# ---- Moves --------------------------------------------------------------------------------------

cdef inline bint joined(int source, int target) noexcept nogil:
    """Are the cells next to each other on a row, a column or a long diagonal?"""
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
    cdef int own = count_pieces(board, player), theirs = count_pieces(board, other(player))
    return theirs <= EACH and 0 <= theirs - own <= 1


# ---- Backward induction -------------------------------------------------------------------------

cdef int[9] PLACE = [1, 3, 9, 27, 81, 243, 729, 2187, 6561]  # each cell's worth in a board's number


cdef inline int state_after(int number, int player, Move move) noexcept nogil:
    number += player * PLACE[move.target]
    if move.source != FROM_HAND:
        number -= player * PLACE[move.source]
    return state_of(number, other(player))


cdef inline int state_of(int number, int player) noexcept nogil:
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


# One way into a state: from `origin`. `next` is the following link into the same state, or 0.
cdef struct Link:
    unsigned short origin
    int next


cdef struct Graph:
    Link links[1 + VALID_STATES * MOST_MOVES]
    int link_count
    int first_link[STATES]
    signed char open_moves[STATES]  # those not yet known to lose
    signed char drawn[STATES]       # by repetition
    int queue[VALID_STATES]         # the decided states, nearest to the end first
    int queued


cdef void link_states(Graph *graph, short *plies) noexcept nogil:
    """Step 1. Queue every finished state, and link every other to the states it leads to."""
    cdef int[3][3] board
    cdef Move[MOST_MOVES] moves
    cdef int number, player, state, after, i

    memset(board, 0, sizeof(board))
    for number in range(BOARDS):
        for player in range(1, 3):
            state = state_of(number, player)
            plies[state] = UNDECIDED
            if graph.drawn[state] or not is_valid(board, player):
                continue
            if is_winner(board, other(player)):
                plies[state] = 0
                graph.queue[graph.queued] = state
                graph.queued += 1
                continue
            graph.open_moves[state] = list_moves(board, player, moves)
            for i in range(graph.open_moves[state]):
                after = state_after(number, player, moves[i])
                graph.link_count += 1
                graph.links[graph.link_count] = Link(state, graph.first_link[after])
                graph.first_link[after] = graph.link_count
        next_board(board)


cdef void work_backwards(Graph *graph, short *plies) noexcept nogil:
    """Step 2. A state is won if one move leads to a lost state, and lost if all lead to won ones.

    The queue's order makes each win the fastest and each loss the slowest.
    """
    cdef int state, origin, link, done = 0
    while done < graph.queued:
        state = graph.queue[done]
        done += 1
        link = graph.first_link[state]
        while link:
            origin = graph.links[link].origin
            link = graph.links[link].next
            graph.open_moves[origin] -= 1
            if plies[origin] == UNDECIDED and (
                plies[state] % 2 == 0 or graph.open_moves[origin] == 0
            ):
                plies[origin] = plies[state] + 1
                graph.queue[graph.queued] = origin
                graph.queued += 1


# ---- The way in from Python ---------------------------------------------------------------------

cdef int load_state(int board[3][3], bytes cells, int player) except -1:
    cdef int cell, number = 0
    load_board(board, cells)
    check_player(player)
    if not is_valid(board, player):
        raise ValueError("not a three-pieces position")
    for cell in range(9):
        number += board[cell % 3][cell // 3] * PLACE[cell]
    return state_of(number, player)


def are_joined(int source, int target):
    """May a piece slide between these two cells?"""
    if not (0 <= source < 9 and 0 <= target < 9):
        raise ValueError("a cell is a number from 0 to 8")
    return joined(source, target)


def legal_moves(bytes cells, int player):
    """(source, target) for each move in an unfinished game. A placed piece has no source."""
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


cdef class Solution:
    """Every position solved, given the (cells, player) pairs that count as drawn on arrival."""

    cdef short plies[STATES]

    def __cinit__(self, drawn):
        cdef int[3][3] board
        cdef Graph *graph = <Graph *>PyMem_Calloc(1, sizeof(Graph))
        if graph == NULL:
            raise MemoryError
        try:
            for cells, player in drawn:
                graph.drawn[load_state(board, cells, player)] = True
            link_states(graph, self.plies)
            work_backwards(graph, self.plies)
        finally:
            PyMem_Free(graph)

    def plies_left(self, bytes cells, int player):
        """Plies to the end: odd if `player` wins, even if `player` loses, None for a draw."""
        cdef int[3][3] board
        cdef int plies = self.plies[load_state(board, cells, player)]
        return None if plies == UNDECIDED else plies
