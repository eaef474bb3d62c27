"""Backward induction: the exact solution of a game that can go round in circles.

Such a game has no finite tree to search. Instead we start from the finished positions and work
backwards. Whatever is never reached that way is a draw. A rule set numbers its states from 0, and
fills a `Graph` with their moves.
"""

from cpython.bytearray cimport PyByteArray_AsString
from cpython.mem cimport PyMem_Calloc, PyMem_Free


cdef enum:
    LOST = -1       # in `moves`: the other side has just made a line
    UNDECIDED = -1  # in `plies`
    REPEATED = -2   # in `plies`: a draw on arrival, whatever could follow


cdef class Graph:
    """Every state of a game, each linked to the states that lead to it."""

    def __cinit__(self, int states, int most_moves):
        if states < 1 or most_moves < 1:
            raise ValueError("a game has states and moves")
        self.states = states
        self.links = <Link *>PyMem_Calloc(<size_t>most_moves + 1, sizeof(Link))
        self.first_link = <int *>PyMem_Calloc(states, sizeof(int))
        self.moves = <signed char *>PyMem_Calloc(states, 1)
        if self.links == NULL or self.first_link == NULL or self.moves == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.links)
        PyMem_Free(self.first_link)
        PyMem_Free(self.moves)

    cdef void add_move(self, int origin, int after) noexcept nogil:
        """Note a move that leads from the state `origin` to the state `after`."""
        self.moves[origin] += 1
        self.link_count += 1
        self.links[self.link_count] = Link(origin, self.first_link[after])
        self.first_link[after] = self.link_count

    cdef void add_loss(self, int state) noexcept nogil:
        """Note that the side to move in `state` has already lost."""
        self.moves[state] = LOST

    cdef void work_backwards(
        self, short *plies, signed char *open_moves, int *queue
    ) noexcept nogil:
        """Fill in `plies` for every state that is won or lost.

        `open_moves` counts each state's moves whose result is still unknown, and `queue` holds the
        decided states in the order in which they were found.
        """
        cdef int state, origin, link, done = 0, queued = 0
        cdef bint state_is_lost

        # 1. The finished states are decided. Of the others, no move is yet known to lose.
        for state in range(self.states):
            open_moves[state] = self.moves[state]
            if self.moves[state] == LOST:
                plies[state] = 0
                queue[queued] = state
                queued += 1

        # 2. A state is won if one move leads to a lost state, and lost if all lead to won ones.
        #    Taking the nearest to the end first makes each win the fastest, each loss the slowest.
        while done < queued:
            state = queue[done]
            done += 1
            state_is_lost = plies[state] % 2 == 0
            link = self.first_link[state]
            while link:
                origin = self.links[link].origin
                link = self.links[link].next
                open_moves[origin] -= 1
                if plies[origin] == UNDECIDED and (state_is_lost or open_moves[origin] == 0):
                    plies[origin] = plies[state] + 1
                    queue[queued] = origin
                    queued += 1

    def solve(self, drawn):
        """Return the plies to the end of the game from each state, by the state's number.

        The number is odd if the side to move wins, even if it loses, and negative for a draw.
        Reaching a state in `drawn` is a draw by repetition.
        """
        cdef int state
        # Each bytearray is used as a C array, and Python frees it when it is no longer needed.
        solution = bytearray(self.states * sizeof(short))
        open_moves = bytearray(self.states)
        queue = bytearray(self.states * sizeof(int))
        cdef short *plies = <short *>PyByteArray_AsString(solution)
        cdef signed char *open_counts = <signed char *>PyByteArray_AsString(open_moves)
        cdef int *queued_states = <int *>PyByteArray_AsString(queue)

        for state in range(self.states):
            plies[state] = UNDECIDED
        for state in drawn:
            if not 0 <= state < self.states:
                raise ValueError("not a state of this game")
            plies[state] = REPEATED
        with nogil:
            self.work_backwards(plies, open_counts, queued_states)
        return memoryview(solution).cast("h")
