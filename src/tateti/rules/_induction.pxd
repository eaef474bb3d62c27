# The graph that a rule set fills with its moves, for backward induction. See _induction.pyx.

# A move into a state, from the state `origin`. The moves into one state form a linked list:
# `next` is the index of the following link, or 0 at the end of the list.
cdef struct Link:
    int origin
    int next


cdef class Graph:
    cdef int states
    cdef Link *links
    cdef int link_count
    cdef int *first_link     # for each state, where its list of links starts
    cdef signed char *moves  # for each state, how many moves it has, or LOST

    cdef void add_move(self, int origin, int after) noexcept nogil
    cdef void add_loss(self, int state) noexcept nogil
    cdef void work_backwards(self, short *plies, signed char *open_moves, int *queue) noexcept nogil
