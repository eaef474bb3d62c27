# The scores of Ultimate's search, and its transposition table.
#
# The same position can be reached by different orders of moves, which are called transpositions.
# The table keeps what a search found about a position, so that it need not be searched again.

from tateti._table cimport AT_LEAST, AT_MOST, EXACT


cdef enum:
    WON = 10000         # a win scores WON - ply, so a sooner one scores more
    PROVEN = WON - 100  # a score beyond plus or minus this is a forced result, never a guess
    UNBEATEN = WON + 1
    NO_MOVE = 255


# There are too many positions for a place each, so a new one takes the place of an old one.
cdef struct Entry:
    unsigned long long key
    short score
    unsigned char kind   # whether the score is EXACT, or only a bound
    unsigned char depth  # how many plies were searched
    unsigned char move   # the best one, or NO_MOVE


cdef inline int seen_from(int plies_earlier, int score) noexcept nogil:
    """Return the score as seen from so many plies earlier, or later if the number is negative.

    A forced result is further off from an earlier position. A guess is the same from anywhere.
    """
    if score > PROVEN:
        return score - plies_earlier
    return score + plies_earlier if score < -PROVEN else score


cdef inline bint settles(
    const Entry *entry, int ply, int depth, int alpha, int beta
) noexcept nogil:
    """Return whether the entry's score can be used in place of a search.

    The rule is that of _table.pxd, except that the entry must also have looked `depth` plies ahead.
    """
    cdef int score = seen_from(ply, entry.score)
    return entry.depth >= depth and (
        entry.kind == EXACT
        or (entry.kind == AT_LEAST and score >= beta)
        or (entry.kind == AT_MOST and score <= alpha)
    )


cdef inline int kind_of(int score, int alpha, int beta) noexcept nogil:
    """Return whether a score that was found between α and β is exact, or only a bound."""
    if score <= alpha:
        return AT_MOST
    return AT_LEAST if score >= beta else EXACT
