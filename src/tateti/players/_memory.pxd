# What Ultimate's search remembers: a table of the positions that it has searched.

from tateti._table cimport AT_LEAST, AT_MOST, EXACT


cdef enum:
    WON = 10000          # a win scores WON - ply, so a sooner one scores more
    PROVEN = WON - 100   # a score further out than this is a forced result, never a guess
    INFINITE = WON + 1
    NO_MOVE = 255


cdef struct Entry:
    unsigned long long key
    short score
    unsigned char kind
    unsigned char depth
    unsigned char move


cdef inline unsigned long long scrambled(unsigned long long number) noexcept nogil:
    """Random-looking bits, the same on every machine. A position's key is a sum of these."""
    number = (number ^ (number >> 30)) * 0xBF58476D1CE4E5B9ULL
    number = (number ^ (number >> 27)) * 0x94D049BB133111EBULL
    return number ^ (number >> 31)


cdef inline int moved(int score, int plies) noexcept nogil:
    """A forced result as seen from so many plies earlier. A guess is the same from anywhere."""
    return score - plies if score > PROVEN else score + plies if score < -PROVEN else score


cdef inline bint settles(const Entry *entry, int score, int alpha, int beta) noexcept nogil:
    return (
        entry.kind == EXACT
        or (entry.kind == AT_LEAST and score >= beta)
        or (entry.kind == AT_MOST and score <= alpha)
    )


cdef inline int kind_of(int score, int alpha, int beta) noexcept nogil:
    return AT_MOST if score <= alpha else AT_LEAST if score >= beta else EXACT
