"""The vanishing game's graph for backward induction.

A state is the side to move and the order in which the pieces on the board were placed.
"""

from libc.string cimport memset

from tateti._minimax cimport add_piece, check_player, is_empty, is_winner, other, remove_piece
from tateti.rules._induction cimport Graph


cdef enum:
    EACH = 3        # the pieces that each side keeps
    KEPT = 2 * EACH
    ORDERS = 79210  # the ways to list up to six different cells
    STATES = 2 * ORDERS
    MOVES = 2 * (9 + 72 + 504 + 3024 + 15120 + 60480 + 60480 * 3)  # one for each free cell

PIECES = EACH

# SHORTER[n] is the number of orders that have fewer than n pieces.
cdef int[KEPT + 1] SHORTER = [0, 1, 10, 82, 586, 3610, 18730]


cdef struct Order:
    int count
    int cells[KEPT]  # oldest first


cdef int state_of(Order *order, int player) noexcept nogil:
    """Return the state's number. No two states share one, and no number is left unused.

    Each piece gives one digit, which says which of the cells that were still free it took. So the
    first digit is in base 9, the second in base 8, and so on.
    """
    cdef int i, earlier, digit, number = 0
    for i in range(order.count):
        digit = order.cells[i]
        for earlier in range(i):
            digit -= order.cells[earlier] < order.cells[i]
        number = number * (9 - i) + digit
    return 2 * (SHORTER[order.count] + number) + player - 1


cdef Order after_placing(Order order, int cell) noexcept nogil:
    """Return the order after a piece is placed on `cell`, and the oldest has gone if it must."""
    cdef int i
    if order.count == KEPT:  # the sides take turns, so the oldest piece is the mover's
        order.count -= 1
        for i in range(order.count):
            order.cells[i] = order.cells[i + 1]
    order.cells[order.count] = cell
    order.count += 1
    return order


cdef void link_states(Graph graph, int board[3][3], Order *order, int player) noexcept nogil:
    """Add this state's moves to the graph, and then those of every longer order that starts so."""
    cdef int x, y, state = state_of(order, player)
    cdef bint lost = is_winner(board, other(player))
    cdef Order after

    if lost:
        graph.add_loss(state)
    for y in range(3):
        for x in range(3):
            if is_empty(board, x, y):
                after = after_placing(order[0], 3 * y + x)
                if not lost:
                    graph.add_move(state, state_of(&after, other(player)))
                if order.count < KEPT:
                    add_piece(board, x, y, player)
                    link_states(graph, board, &after, other(player))
                    remove_piece(board, x, y)


def build_graph():
    """Return a new graph of the whole game."""
    cdef Graph graph = Graph(STATES, MOVES)
    cdef int[3][3] board
    cdef Order no_pieces
    memset(board, 0, sizeof(board))
    memset(&no_pieces, 0, sizeof(no_pieces))
    with nogil:
        link_states(graph, board, &no_pieces, 1)
        link_states(graph, board, &no_pieces, 2)
    return graph


def state_number(cells, int player):
    """Return the position's number in the graph. `cells` lists the pieces, oldest first."""
    cdef Order order
    check_player(player)
    if len(cells) > KEPT or len(set(cells).intersection(range(9))) != len(cells):
        raise ValueError("not a vanishing position")
    order.count = 0
    for cell in cells:
        order = after_placing(order, cell)
    return state_of(&order, player)
