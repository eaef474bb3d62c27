# What a rule set needs in order to describe its game to the solver.

# One way into a state: from `origin`. `next` is the following link into the same state, or 0.
cdef struct Link:
    int origin
    int next


cdef class Graph:
    cdef int states
    cdef Link *links
    cdef int link_count
    cdef int *first_link     # by state
    cdef signed char *moves  # by state: how many it has, or LOST

    cdef void add_move(self, int origin, int after) noexcept nogil
    cdef void add_loss(self, int state) noexcept nogil
    cdef void work_backwards(self, short *plies, signed char *open_moves, int *queue) noexcept nogil
