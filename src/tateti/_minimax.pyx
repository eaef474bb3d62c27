"""The board checks and the three tree searches, in the shape of the original C program.

A board is `int board[3][3]`, read as `board[x][y]`: x is the column and y the row. A cell holds
0 when it is empty, else the player, 1 or 2.

A score is always seen from the side of `player`, who moves at the root: 10 - depth for a win,
depth - 10 for a loss, 0 for a draw. Read from the top; each search adds to the one before.
"""

from cpython.bytearray cimport PyByteArray_AsString
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memset

from tateti._context cimport SOURCE_CHECKSUM, UNBEATEN, WIN, Context, Visit, note_visit
from tateti._table cimport Table, remember, settles, table_key


# ---- The board ----------------------------------------------------------------------------------

cdef int other(int player) noexcept nogil:
    return 2 if player == 1 else 1


cdef bint is_empty(int board[3][3], int x, int y) noexcept nogil:
    return board[x][y] == 0


cdef void add_piece(int board[3][3], int x, int y, int player) noexcept nogil:
    board[x][y] = player


cdef void remove_piece(int board[3][3], int x, int y) noexcept nogil:
    board[x][y] = 0


cdef bint is_winner(int board[3][3], int player) noexcept nogil:
    """Has `player` three in a row?"""
    # 1 and 2 share no bit, so `a & b & c` is a player only when all three cells are theirs.
    cdef int i, lines = 0
    for i in range(3):
        lines |= board[0][i] & board[1][i] & board[2][i]  # a row
        lines |= board[i][0] & board[i][1] & board[i][2]  # a column
    lines |= board[0][0] & board[1][1] & board[2][2]
    lines |= board[2][0] & board[1][1] & board[0][2]
    return (lines & player) != 0


cdef int check_winner(int board[3][3]) noexcept nogil:
    """The player who has three in a row, or 0."""
    if is_winner(board, 1):
        return 1
    if is_winner(board, 2):
        return 2
    return 0


cdef bint is_full(int board[3][3]) noexcept nogil:
    cdef int x, y
    for y in range(3):
        for x in range(3):
            if is_empty(board, x, y):
                return False
    return True


# ---- Minimax: try everything --------------------------------------------------------------------

cdef int minimax(
    int board[3][3], int depth, bint is_maximizing, int player, Context *search
) noexcept nogil:
    """The score of this board when both sides play their best."""
    cdef int mover = player if is_maximizing else other(player)
    cdef int x, y, value, best_value

    # 1. A finished game scores itself. Only the side that just moved can have made a line, and
    #    the ninth piece may make one, so this comes before the check for a full board.
    #    A weaker level has a horizon, and takes what lies beyond it for a draw.
    if is_winner(board, other(mover)):
        return search.sign * (depth - WIN if is_maximizing else WIN - depth)
    if is_full(board) or depth == search.horizon:
        return 0

    # 2. Otherwise try every move: place a piece, score the board, take the piece back.
    best_value = -UNBEATEN if is_maximizing else UNBEATEN
    for y in range(3):
        for x in range(3):
            if is_empty(board, x, y):
                add_piece(board, x, y, mover)
                value = minimax(board, depth + 1, not is_maximizing, player, search)
                remove_piece(board, x, y)
                note_visit(search, depth + 1, 3 * y + x, value, -UNBEATEN, UNBEATEN)

                # 3. MAX keeps the highest score, MIN the lowest.
                best_value = max(best_value, value) if is_maximizing else min(best_value, value)
    return best_value


cdef int ia_move(int board[3][3], int player, Context *search) noexcept nogil:
    """MAX's loop at the root, where it also matters which move gave the best score."""
    cdef int x, y, value, best_value = -UNBEATEN
    for y in range(3):
        for x in range(3):
            if is_empty(board, x, y):
                add_piece(board, x, y, player)
                value = minimax(board, 1, False, player, search)
                remove_piece(board, x, y)
                note_visit(search, 1, 3 * y + x, value, -UNBEATEN, UNBEATEN)

                search.scores[3 * y + x] = value  # the level chooses among the best
                if value > best_value:
                    best_value = value
                    search.best_cell = 3 * y + x
    return best_value


# ---- Alpha-beta: skip what cannot matter --------------------------------------------------------

cdef int alpha_beta(
    int board[3][3], int depth, bint is_maximizing, int player, int alpha, int beta, Context *search
) noexcept nogil:
    """Minimax, knowing that MAX can already get `alpha` elsewhere and MIN can get `beta`.

    A result between the two is exact. One outside them is a bound, which is all the caller needs.
    """
    cdef int mover = player if is_maximizing else other(player)
    cdef int x, y, value, best_value

    if is_winner(board, other(mover)):
        return search.sign * (depth - WIN if is_maximizing else WIN - depth)
    if is_full(board) or depth == search.horizon:
        return 0

    best_value = -UNBEATEN if is_maximizing else UNBEATEN
    for y in range(3):
        for x in range(3):
            if is_empty(board, x, y):
                add_piece(board, x, y, mover)
                value = alpha_beta(board, depth + 1, not is_maximizing, player, alpha, beta, search)
                remove_piece(board, x, y)
                note_visit(search, depth + 1, 3 * y + x, value, alpha, beta)

                if depth == 0 and value > best_value:
                    search.best_cell = 3 * y + x
                if is_maximizing:
                    best_value = max(best_value, value)
                    alpha = max(alpha, value)
                else:
                    best_value = min(best_value, value)
                    beta = min(beta, value)

                # New: the cut-off. The other side has as good elsewhere, and will not come here.
                if alpha >= beta:
                    return best_value
    return best_value


# ---- Cached: likely moves first, and a table of what is known -----------------------------------

cdef inline int completed_by(int board[3][3], int x, int y) noexcept nogil:
    """Who would make a line by playing here: 1, 2, both (3) or neither (0)."""
    cdef int players = board[(x + 1) % 3][y] & board[(x + 2) % 3][y]
    players |= board[x][(y + 1) % 3] & board[x][(y + 2) % 3]
    if x == y:
        players |= board[(x + 1) % 3][(y + 1) % 3] & board[(x + 2) % 3][(y + 2) % 3]
    if x + y == 2:
        players |= board[(x + 1) % 3][(y + 2) % 3] & board[(x + 2) % 3][(y + 1) % 3]
    return players


cdef inline int order_moves(int board[3][3], int mover, int sign, int moves[9]) noexcept nogil:
    """List the free cells in `moves`, a win or else a block first. Returns how many."""
    cdef int[9] centre_corners_edges = [4, 0, 2, 6, 8, 1, 3, 5, 7]
    cdef int i, cell, players, count = 0, urgent = 0
    cdef bint can_win = False
    for i in range(9):
        cell = centre_corners_edges[i]
        if is_empty(board, cell % 3, cell // 3):
            players = completed_by(board, cell % 3, cell // 3)
            if players and not can_win:
                urgent = count
                can_win = players & mover
            moves[count] = cell
            count += 1
    if sign > 0:  # in misère nobody hurries to make a line
        moves[0], moves[urgent] = moves[urgent], moves[0]
    return count


cdef int cached(
    int board[3][3], int depth, bint is_maximizing, int player, int alpha, int beta, Context *search
) noexcept nogil:
    """Alpha-beta that looks each board up before it searches, and tries likely moves first."""
    cdef int mover = player if is_maximizing else other(player)
    cdef int i, x, y, value, best_value, first_alpha = alpha, first_beta = beta
    cdef int[9] moves

    if is_winner(board, other(mover)):
        return search.sign * (depth - WIN if is_maximizing else WIN - depth)
    if is_full(board) or depth == search.horizon:
        return 0

    # New: this board, or a mirror image of it, may have been searched already.
    cdef int key = table_key(board)
    if settles(search.table, key, alpha, beta):
        return search.table.score[key]

    best_value = -UNBEATEN if is_maximizing else UNBEATEN
    # New: the sooner a good move is tried, the sooner the cut-off comes.
    for i in range(order_moves(board, mover, search.sign, moves)):
        x, y = moves[i] % 3, moves[i] // 3
        add_piece(board, x, y, mover)
        value = cached(board, depth + 1, not is_maximizing, player, alpha, beta, search)
        remove_piece(board, x, y)
        note_visit(search, depth + 1, moves[i], value, alpha, beta)

        if depth == 0 and value > best_value:
            search.best_cell = moves[i]
        if is_maximizing:
            best_value = max(best_value, value)
            alpha = max(alpha, value)
        else:
            best_value = min(best_value, value)
            beta = min(beta, value)

        if alpha >= beta:
            break

    remember(search.table, key, best_value, first_alpha, first_beta)
    return best_value


# ---- The way in from Python: nothing passes unchecked -------------------------------------------

WIN_SCORE = WIN
INFINITY = UNBEATEN
VISIT_LAYOUT = "ihhhh"  # a `Visit`, for the struct module
CHECKSUM = SOURCE_CHECKSUM  # of this file, as it was when it was compiled


cdef int load_board(int board[3][3], bytes cells) except -1:
    """Fill `board` from nine bytes in reading order."""
    cdef int cell
    if cells is None or len(cells) != 9:
        raise ValueError("a board is nine bytes")
    for cell in range(9):
        if cells[cell] > 2:
            raise ValueError("a cell holds 0, 1 or 2")
        board[cell % 3][cell // 3] = cells[cell]
    return 0


cdef int check_player(int player) except -1:
    if player != 1 and player != 2:
        raise ValueError("a player is 1 or 2")
    return 0


cdef int prepare(
    int board[3][3], Context *search, bytes cells, int player, bint misere, int horizon
) except -1:
    load_board(board, cells)
    check_player(player)
    if check_winner(board) or is_full(board):
        raise ValueError("the game is over")
    if horizon < 1:
        raise ValueError("a horizon is at least one ply")
    memset(search, 0, sizeof(Context))
    search.sign = -1 if misere else 1
    search.horizon = horizon
    return 0


cdef tuple run(bytes cells, int player, bint misere, str method, int horizon, Visit *tree):
    cdef int[3][3] board
    cdef Context search
    cdef int score

    prepare(board, &search, cells, player, misere, horizon)
    search.tree = tree
    if method == "minimax":
        with nogil:
            score = ia_move(board, player, &search)
    elif method == "alpha-beta":
        score = alpha_beta(board, 0, True, player, -UNBEATEN, UNBEATEN, &search)
    elif method == "cached":
        # Each search has its own table, which is too large for a thread's stack.
        search.table = <Table *>PyMem_Malloc(sizeof(Table))
        if search.table == NULL:
            raise MemoryError
        memset(search.table.kind, 0, sizeof(search.table.kind))
        score = cached(board, 0, True, player, -UNBEATEN, UNBEATEN, &search)
        PyMem_Free(search.table)
    else:
        raise ValueError(f"unknown method {method!r}")
    note_visit(&search, 0, search.best_cell, score, -UNBEATEN, UNBEATEN)
    return search.best_cell, score, search.nodes


def score_moves(bytes cells, int player, bint misere, int horizon):
    """What the computer plays by: the score that `ia_move` finds for each free cell."""
    cdef int[3][3] board
    cdef Context search
    prepare(board, &search, cells, player, misere, horizon)
    with nogil:
        ia_move(board, player, &search)
    return {cell: search.scores[cell] for cell in range(9) if not cells[cell]}


def solve(bytes cells, int player, bint misere, str method, int horizon=9):
    """Search an unfinished board: (best cell, its score, positions visited)."""
    return run(cells, player, misere, method, horizon, NULL)


def record(bytes cells, int player, bint misere, str method, int horizon=9):
    """Search an unfinished board, and return every position visited as packed `Visit` structs."""
    _, _, nodes = run(cells, player, misere, method, horizon, NULL)  # this pass gives the size
    tree = bytearray(nodes * sizeof(Visit))
    run(cells, player, misere, method, horizon, <Visit *>PyByteArray_AsString(tree))
    return tree


def line_owner(bytes cells):
    """The player who has three in a row, or 0."""
    cdef int[3][3] board
    load_board(board, cells)
    return check_winner(board)


def is_filled(bytes cells):
    cdef int[3][3] board
    load_board(board, cells)
    return is_full(board)
