from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdlib cimport abs

from tateti.players._memory cimport (
    INFINITE, NO_MOVE, PROVEN, WON, Entry, kind_of, moved, scrambled, settles
)
from tateti.players._network cimport Network, Sums, Weights, evaluate, facts_of, update_sums
from tateti.rules._ultimate cimport (
    ALL, SHAPES, Grid, grid_cell, is_finished, list_moves, load_grid, play, playable_boards,
    winning_cells
)

cdef enum:
    MOST_ENTRIES = 1 << 20
    ASK_EVERY = 1 << 14

PROVEN_SCORE = PROVEN
POINTS_PER_LOGIT = 256

cdef int P[24]
def tune(values):
    for i, v in enumerate(values):
        P[i] = v
DEFAULTS = [120, 0, 2, 45, 6000, 8000, 4000, 0, 0, 0, 0, 0, 0, 0, 0, 0]
tune(DEFAULTS)

cdef struct Node:
    Sums sums[2]
    Grid grid
    unsigned long long key
    int move
    int promise[81]
    unsigned char moves[81]


cdef struct Context:
    Node path[83]
    const Weights *weights
    Entry *table
    int entries
    int history[2][81]
    int counter[2][81]
    long long nodes
    long long most_nodes
    bint stopped
    void *should_stop
    int best_move
    int best_score


cdef inline int winning_move(const Grid *grid) noexcept nogil:
    cdef int board, cells, boards = SHAPES[grid.won[grid.side]].completing & playable_boards(grid)
    while boards:
        board = SHAPES[boards].first
        boards ^= 1 << board
        cells = winning_cells(grid, grid.side, board)
        if cells:
            return 9 * board + SHAPES[cells].first
    return NO_MOVE


cdef inline bint can_still_win(const Grid *grid, int side) noexcept nogil:
    return SHAPES[grid.won[side] | (ALL & ~grid.closed)].has_line


cdef inline void follow_move(Context *search, Node *node, int side) noexcept nogil:
    cdef Node *parent = node - 1
    cdef int board = node.move // 9
    update_sums(
        search.weights, &node.sums[side], &parent.sums[side], board,
        facts_of(&parent.grid, side, board), facts_of(&node.grid, side, board)
    )


cdef inline unsigned long long board_key(const Grid *grid, int board) noexcept nogil:
    return scrambled(16 * facts_of(grid, 0, board) + board + 1)


cdef inline unsigned long long key_of(const Node *node) noexcept nogil:
    return node.key + scrambled((1ULL << 60) + 2 * node.grid.target + node.grid.side)


cdef inline void follow_key(Node *node) noexcept nogil:
    cdef Node *parent = node - 1
    cdef int board = node.move // 9
    node.key = parent.key - board_key(&parent.grid, board) + board_key(&node.grid, board)


cdef inline void rate_moves(Context *search, Node *node, int count, int remembered) noexcept nogil:
    cdef Grid *grid = &node.grid
    cdef int i, move, board, cell, promise
    for i in range(count):
        move = node.moves[i]
        board, cell = move // 9, move % 9
        promise = search.history[grid.side][move]
        if winning_cells(grid, grid.side, board) & (1 << cell):
            promise += P[4]
        if grid.closed & (1 << cell):
            promise -= P[5]
        elif winning_cells(grid, 1 - grid.side, cell):
            promise -= P[6]
        if move == search.counter[grid.side][node.move]:
            promise += P[11]
        if move == remembered:
            promise = 1 << 30
        node.promise[i] = promise


cdef inline int next_move(Node *node, int tried, int count) noexcept nogil:
    cdef int i, best = tried
    for i in range(tried + 1, count):
        if node.promise[i] > node.promise[best]:
            best = i
    node.moves[tried], node.moves[best] = node.moves[best], node.moves[tried]
    node.promise[tried], node.promise[best] = node.promise[best], node.promise[tried]
    return node.moves[tried]


cdef inline void learn(int *history, int change) noexcept nogil:
    history[0] += change - history[0] * abs(change) // 16384


cdef int visit(Context *search, int ply, int depth, int alpha, int beta) except? -32000 nogil:
    cdef Node *node = &search.path[ply]
    cdef Node *child = node + 1
    cdef Grid *grid = &node.grid
    cdef int side = grid.side, first_alpha = alpha
    cdef int i, j, count, move, score, guess, cut, best = -INFINITE, best_move = NO_MOVE, remembered = NO_MOVE
    cdef bint narrow = beta == alpha + 1

    if search.nodes == search.most_nodes:
        search.stopped = True
        return 0
    search.nodes += 1
    if search.nodes % ASK_EVERY == 0:
        with gil:
            PyErr_CheckSignals()
            if <object>search.should_stop is not None and (<object>search.should_stop)():
                search.stopped = True
                return 0

    if winning_move(grid) != NO_MOVE:
        return WON - ply - 1
    if not can_still_win(grid, side) and not can_still_win(grid, 1 - side):
        return 0

    if ply:
        follow_move(search, node, side)
    guess = evaluate(search.weights, &node.sums[side], grid.target)
    if depth <= 0:
        return guess
    cdef bint to_the_end = depth >= grid.room
    depth = min(depth, grid.room)
    if P[0] and narrow and not to_the_end and depth <= P[7] + 4 and guess - P[0] * depth - P[8] >= beta:
        return (guess + beta) // 2 if P[9] and abs(beta) < PROVEN else guess

    if ply:
        follow_key(node)
    cdef unsigned long long key = key_of(node)
    cdef Entry *entry = &search.table[key & (search.entries - 1)]
    if entry.key == key:
        remembered = entry.move
        score = moved(entry.score, ply)
        if narrow and (entry.depth >= depth) and settles(entry, score, alpha, beta):
            return score
    elif P[12] and depth >= P[12] and not to_the_end:
        depth -= 1

    if ply:
        follow_move(search, node, 1 - side)
    count = list_moves(grid, node.moves)
    rate_moves(search, node, count, remembered)
    if P[10] and depth >= P[10]:
        for i in range(count):
            if node.moves[i] != remembered:
                child.move = node.moves[i]
                child.grid = node.grid
                play(&child.grid, child.move)
                node.promise[i] = node.promise[i] // 64 * P[13] - 64 * visit(search, ply + 1, 0, -beta, -alpha)
                if search.stopped:
                    return 0
    for i in range(count):
        child.move = move = next_move(node, i, count)
        child.grid = node.grid
        play(&child.grid, move)
        if i == 0:
            score = -visit(search, ply + 1, depth - 1, -beta, -alpha)
        else:
            cut = 0
            if not to_the_end and depth >= P[2]:
                cut = REDUCTION[min(depth, 31)][min(i, 15)] * P[3] // 1000 + (P[14] if narrow else 0)
                if P[15] and depth >= P[10]:
                    cut += min(3, max(0, (alpha - node.promise[i] // 64) // P[15]))
                cut = min(cut, depth - 1 - P[1])
            score = -visit(search, ply + 1, depth - 1 - cut, -alpha - 1, -alpha)
            if score > alpha and cut > 0:
                score = -visit(search, ply + 1, depth - 1, -alpha - 1, -alpha)
            if alpha < score < beta:
                score = -visit(search, ply + 1, depth - 1, -beta, -alpha)
        if search.stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if ply == 0:
                search.best_move, search.best_score = move, score
        if alpha >= beta:
            learn(&search.history[side][move], min(32 * depth * depth, 2000))
            for j in range(i):
                learn(&search.history[side][node.moves[j]], -min(32 * depth * depth, 2000))
            search.counter[side][node.move] = move
            break

    entry[0] = Entry(
        key, moved(best, -ply), kind_of(best, first_alpha, beta), depth,
        remembered if best_move == NO_MOVE else best_move
    )
    return best

cdef int REDUCTION[32][16]
import math
for d in range(1, 32):
    for m in range(1, 16):
        REDUCTION[d][m] = int(10 * math.log(d) * math.log(m + 1))


cdef list expected_line(Context *search):
    cdef Node *node = search.path
    cdef Entry *entry
    cdef int move = search.best_move
    line = []
    while move != NO_MOVE:
        line.append(grid_cell(move))
        node += 1
        node.grid, node.move = (node - 1).grid, move
        play(&node.grid, move)
        if is_finished(&node.grid):
            break
        follow_key(node)
        entry = &search.table[key_of(node) & (search.entries - 1)]
        move = winning_move(&node.grid)
        if move == NO_MOVE and entry.key == key_of(node):
            move = entry.move
    return line


def search(Network network not None, bytes cells, int player, int target, long long nodes, should_stop=None):
    cdef Grid grid
    load_grid(&grid, cells, player, target)
    if is_finished(&grid):
        raise ValueError("the game is over")
    cdef Context *search = <Context *>PyMem_Calloc(1, sizeof(Context))
    cdef Node *root = search.path
    cdef int depth = 0, board, side
    search.entries = 256
    while search.entries < MOST_ENTRIES and search.entries < nodes // 2:
        search.entries *= 2
    search.table = <Entry *>PyMem_Calloc(search.entries, sizeof(Entry))
    search.weights, search.most_nodes, search.should_stop = &network.weights, nodes, <void *>should_stop
    root.grid = grid
    for board in range(9):
        root.key += board_key(&grid, board)
        for side in range(2):
            update_sums(search.weights, &root.sums[side], &root.sums[side], board, 0, facts_of(&grid, side, board))
    search.best_move, search.best_score = winning_move(&grid), WON - 1
    if search.best_move == NO_MOVE:
        list_moves(&grid, root.moves)
        search.best_move, search.best_score = root.moves[0], 0
    try:
        with nogil:
            while depth < grid.room and abs(search.best_score) < PROVEN:
                visit(search, 0, depth + 1, -INFINITE, INFINITE)
                if search.stopped:
                    break
                depth += 1
        return search.best_score, depth == grid.room or abs(search.best_score) > PROVEN, depth, search.nodes, expected_line(search)
    finally:
        PyMem_Free(search.table)
        PyMem_Free(search)
