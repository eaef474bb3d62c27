# The scores of Ultimate's search, and its table of the positions that it has searched.

from tateti._table cimport AT_LEAST, AT_MOST, EXACT


cdef enum:
    WON = 10000         # a win scores WON - ply, so a sooner one scores more
    PROVEN = WON - 100  # a score further out than this is a forced result, never a guess
    UNBEATEN = WON + 1
    NO_MOVE = 255


# There are too many positions for a place each, so a new one takes the place of an old one.
cdef struct Entry:
    unsigned long long key
    short score
    unsigned char kind
    unsigned char depth
    unsigned char move


cdef inline int seen_from(int plies_earlier, int score) noexcept nogil:
    """A forced result is further off from there. A guess is the same from anywhere."""
    if score > PROVEN:
        return score - plies_earlier
    return score + plies_earlier if score < -PROVEN else score


cdef inline bint settles(
    const Entry *entry, int ply, int depth, int alpha, int beta
) noexcept nogil:
    """Can it stand in for a search? As in _table.pxd, but it must also have looked as far."""
    cdef int score = seen_from(ply, entry.score)
    return entry.depth >= depth and (
        entry.kind == EXACT
        or (entry.kind == AT_LEAST and score >= beta)
        or (entry.kind == AT_MOST and score <= alpha)
    )


cdef inline int kind_of(int score, int alpha, int beta) noexcept nogil:
    return AT_MOST if score <= alpha else AT_LEAST if score >= beta else EXACT
