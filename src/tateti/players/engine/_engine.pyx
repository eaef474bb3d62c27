"""Ultimate's search: what minimax does when the tree is too large.

It is `alpha_beta` of _minimax.pyx with three additions:

1. A depth limit, where an evaluation guesses the score.
2. Iterative deepening: it searches one ply deep, then two, and so on until it must stop.
3. A transposition table and move ordering, through which each search makes the next one shorter.

A score is for the side to move, so MIN needs no code of its own. What is good for one side is as
bad for the other, so a child's score, and α and β, just change sign. This form is called negamax.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport abs

from tateti.players.engine._transpositions cimport (
    NO_MOVE, PROVEN, UNBEATEN, WON, Entry, kind_of, seen_from, settles
)
from tateti.players.engine._memory cimport address_of, new_memory
from tateti.players.engine._network cimport Network, Weights, doubt
from tateti.players.engine._ordering cimport next_move, note_cut_off, rate_moves, reduction
from tateti.players.engine._path cimport (
    Ply, follow_key, follow_sums, guess_score, key_of, note_line, start_path, step_down
)
from tateti.players.engine._processor cimport prefetch
from tateti.rules._ultimate cimport (
    NO_WIN, Grid, grid_cell, is_decided, is_finished, list_moves, load_grid, result_without_line,
    winning_move
)


cdef enum:
    MOST_ENTRIES = 1 << 20  # of 16 bytes each
    ASK_SELDOM = 1 << 13    # nodes between asking whether to stop: about a millisecond
    ASK_OFTEN = 1 << 10     # the same, for a search that has a deadline
    INTERRUPTED = -30000    # in place of a score, when Python has raised an exception
    SAFE_DEPTH = 7          # within so many plies of the depth limit, a clear lead is trusted
    TO_THE_END = 100        # in place of a depth: more plies than any game has


cdef struct SearchState:
    Ply path[83]
    const Weights *weights
    Entry *table
    int entries            # a power of two
    int history[2][81]     # by side and move: how often it has caused a cut-off lately
    long long nodes
    long long most_nodes
    void *should_stop      # a Python function, or None
    int ask_every          # a power of two
    bint stopped
    int score              # the answer so far; its moves are in path[0].line
    int depth              # of the deepest search that was completed


# ---- Alpha-beta, to a depth ---------------------------------------------------------------------

cdef int alpha_beta(
    SearchState *search, int ply, int depth, int alpha, int beta
) except INTERRUPTED nogil:
    """Return the score of `search.path[ply]`, looking `depth` plies further.

    If `search.stopped` is true afterwards, the score means nothing.
    """
    cdef Ply *here = &search.path[ply]
    cdef Grid *grid = &here.grid
    cdef int i, count, move, score, reduced
    cdef int first_alpha = alpha, best_score = -UNBEATEN, best_move = NO_MOVE
    cdef bint null_window = beta == alpha + 1  # the caller asks only whether this beats α
    cdef bint to_the_end = depth == TO_THE_END  # then nothing may be guessed or cut short
    cdef int next_depth = depth if to_the_end else depth - 1

    if must_stop(search):
        return 0
    if ply > 0:
        here.line_length = 0
        if depth > 0:
            follow_key(here)
            prefetch(entry_for(search, key_of(here)))  # memory is slow, so ask now for step 3

    # 1. A win in one move, or an ending that nobody can change, needs no search.
    move = winning_move(grid)
    if move != NO_WIN:
        here.line[0], here.line_length = move, 1
        return WON - (ply + 1)
    if is_decided(grid):
        return result_without_line(grid) * (WON - ply)

    # 2. At the depth limit, guess. Close to the limit, trust a guess that is far above β.
    if ply > 0:
        follow_sums(search.weights, here, grid.side)
    guess_score(search.weights, here)
    if depth <= 0:
        return here.guess
    here.doubt = doubt(search.weights, &here.whole, grid.target)
    if null_window and depth <= SAFE_DEPTH and -PROVEN < alpha < PROVEN:
        if here.guess - safe_lead(here, depth) >= beta:
            return here.guess

    # 3. The table may know the score, or at least which move was best in a shallower search.
    cdef unsigned long long key = key_of(here)
    cdef Entry *entry = entry_for(search, key)
    if entry.key == key:
        if null_window and settles(entry, ply, depth, alpha, beta):
            return seen_from(ply, entry.score)
        best_move = entry.move

    # 4. Try the moves, the most promising first. A forced one is searched a ply deeper, and the
    # poor ones less deeply or not at all. But to prove a loss, every move must be tried.
    if ply > 0:
        follow_sums(search.weights, here, 1 - grid.side)
    count = list_moves(grid, here.moves)
    cdef int *history = search.history[grid.side]
    cdef bint is_forced = rate_moves(search.weights, here, count, history, best_move)
    for i in range(count):
        move = next_move(here, i, count)
        if i == 0:
            step_down(here, move)
            score = -alpha_beta(search, ply + 1, depth if is_forced else next_depth, -beta, -alpha)
        else:
            reduced = 0 if to_the_end else reduction(here, i, depth, alpha, null_window)
            if reduced >= depth and null_window and best_score > -PROVEN:
                break
            step_down(here, move)
            score = search_later_move(search, ply + 1, next_depth, reduced, alpha, beta)
        if search.stopped:
            return 0

        # 5. Keep the best, and cut off as alpha-beta always does.
        best_score = max(best_score, score)
        if score > alpha:
            alpha, best_move = score, move
            if not null_window:
                note_line(here, move)
            if ply == 0 and score > -PROVEN:  # a loss is proven only once every move is tried
                search.score = score
        if alpha >= beta:
            note_cut_off(here, i, depth, history)
            break

    # 6. Store the result in the table.
    cdef int kind = kind_of(best_score, first_alpha, beta)
    entry[0] = Entry(key, seen_from(-ply, best_score), kind, depth, best_move)
    return best_score


cdef inline int safe_lead(const Ply *here, int depth) noexcept nogil:
    """Return a lead that `depth` more plies seldom take away. For five plies, about `doubt`."""
    return here.doubt * (2 + 3 * depth) // 16


cdef inline int search_later_move(
    SearchState *search, int ply, int depth, int reduced, int alpha, int beta
) except INTERRUPTED nogil:
    """Return the score of a move other than the first, which led to `search.path[ply]`.

    Such a move is seldom the best, so each question is asked only if the cheaper one got a yes.
    """
    # Does it beat α, in a search that is `reduced` plies shallower?
    reduced = min(reduced, depth)  # no search is shallower than a guess
    cdef int score = -alpha_beta(search, ply, depth - reduced, -alpha - 1, -alpha)
    if score > alpha and reduced > 0:  # Does it still, at the full depth?
        score = -alpha_beta(search, ply, depth, -alpha - 1, -alpha)
    if alpha < score < beta:  # By how much?
        score = -alpha_beta(search, ply, depth, -beta, -alpha)
    return score


cdef inline Entry *entry_for(SearchState *search, unsigned long long key) noexcept nogil:
    """Return the one place in the table where a position with that key can be stored."""
    return &search.table[key & (search.entries - 1)]


# ---- Deepening: an answer whenever it is stopped ------------------------------------------------

cdef int deepen(SearchState *search) except -1 nogil:
    """Search one ply deeper each time, until the result is proven or the search must stop."""
    cdef Ply *root = search.path
    cdef int depth, score

    # Before any search, the answer is the first move and a guess.
    start_path(search.weights, root)
    list_moves(&root.grid, root.line)
    root.line_length = 1
    guess_score(search.weights, root)
    search.score = root.guess

    while not is_proven(search):
        depth = search.depth + 1 if search.depth + 1 < root.grid.room else TO_THE_END
        score = alpha_beta(search, 0, depth, -UNBEATEN, UNBEATEN)
        if search.stopped:
            break
        search.score = score
        search.depth += 1
    return 0


cdef inline bint is_proven(SearchState *search) noexcept nogil:
    """Has it found a forced win or loss, or seen every line to its end?"""
    return abs(search.score) > PROVEN or search.depth == search.path[0].grid.room


cdef inline bint must_stop(SearchState *search) except -1 nogil:
    """Return whether the search must stop. If it need not, count one more node."""
    if search.nodes == search.most_nodes:
        search.stopped = True
    elif not search.stopped:
        search.nodes += 1
        if search.nodes & (search.ask_every - 1) == 0:
            search.stopped = is_told_to_stop(search)
    return search.stopped


cdef bint is_told_to_stop(SearchState *search) except -1 with gil:
    """Call `should_stop`, and notice Ctrl-C. Nothing else in the search needs Python."""
    PyErr_CheckSignals()
    should_stop = <object>search.should_stop
    return should_stop is not None and should_stop()


# ---- The way in from Python ---------------------------------------------------------------------

PROVEN_SCORE = PROVEN
POINTS_PER_LOGIT = 256  # a lead of so many points multiplies the odds of winning by e


cdef int table_size(long long nodes) noexcept:
    """Return how many entries suit so many nodes. Fresh memory is slow, so more would not help."""
    cdef int entries = 256
    while entries < nodes // 2 and entries < MOST_ENTRIES:
        entries *= 2
    return entries


def search(
    Network network not None, bytes cells, int player, int target, bint by_majority,
    long long nodes, should_stop=None, expected_nodes=None
):
    """Search until the result is proven, `nodes` are visited, or `should_stop()` returns true.

    Return the score, whether it is proven, the depth completed, the nodes visited, and the line of
    play expected. Each search has its own table, so the same `nodes` always gives the same answer.

    A search that has a deadline gives `expected_nodes`. The table is then sized for so many, and
    `should_stop` is called more often. Other searches call it seldom, as each call takes the GIL.
    """
    cdef Grid grid
    cdef bint has_deadline = expected_nodes is not None
    load_grid(&grid, cells, player, target, by_majority)
    if is_finished(&grid):
        raise ValueError("the game is over")
    if nodes < 1:
        raise ValueError("a search visits at least one node")

    cdef int entries = table_size(expected_nodes if has_deadline else nodes)
    table_memory = new_memory(entries * sizeof(Entry))
    state_memory = new_memory(sizeof(SearchState))
    cdef SearchState *state = <SearchState *>address_of(state_memory)
    state.path[0].grid, state.weights = grid, network.weights
    state.table, state.entries = <Entry *>address_of(table_memory), entries
    state.most_nodes, state.should_stop = nodes, <void *>should_stop
    state.ask_every = ASK_OFTEN if has_deadline else ASK_SELDOM
    with nogil:
        deepen(state)
    line = [grid_cell(move) for move in state.path[0].line[:state.path[0].line_length]]
    return state.score, is_proven(state), state.depth, state.nodes, line
