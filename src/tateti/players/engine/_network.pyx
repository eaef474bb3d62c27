"""Holds the network's weights, and gives its inputs to the tool that trains it.

The network itself is in _network.pxd, so that the compiler can inline it in the search.
"""

from tateti.players.engine._facts cimport board_facts, turn_facts
from tateti.players.engine._memory cimport address_of, new_memory
from tateti.players.engine._vectors cimport has_avx2
from tateti.rules._ultimate cimport Grid, load_grid

HAS_AVX2 = has_avx2()
WIDTH = UNITS
INPUTS = 9 * BOARD_FACTS + TURN_FACTS
WEIGHT_COUNT = (INPUTS + TARGETS + 81 + TARGETS) * UNITS
UNIT_SCALE = FULL
SCORE_DIVISOR = PER_POINT


cdef class Network:
    """The weights, made from one signed byte for each, in the order of the struct `Weights`.

    Weights as small as a byte cannot overflow a sum. The network runs the vector code if this
    processor has AVX2, unless `plain` is true.
    """

    def __cinit__(self, bytes data not None, *, bint plain=False):
        if len(data) != WEIGHT_COUNT:
            raise ValueError(f"a network has {WEIGHT_COUNT} weights")
        self.memory = new_memory(sizeof(Weights))
        self.weights = <Weights *>address_of(self.memory)
        self.weights.use_avx2 = HAS_AVX2 and not plain

        cdef short *weights = <short *>self.weights
        cdef const signed char *stored = <const signed char *><const char *>data
        cdef Py_ssize_t i
        for i in range(len(data)):
            weights[i] = stored[i]

    @property
    def uses_avx2(self):
        return self.weights.use_avx2


def true_facts(bytes cells, int player, int target):
    """Return the row of weights of each fact that is true for the side to move."""
    cdef Grid grid
    cdef int board, fact
    cdef uint64_t facts
    cdef list rows = []
    load_grid(&grid, cells, player, target)
    for board in range(10):  # the facts about the turn follow those of the nine boards
        facts = board_facts(&grid, grid.side, board) if board < 9 else turn_facts(&grid)
        for fact in range(BOARD_FACTS):
            if (facts >> fact) & 1:
                rows.append(BOARD_FACTS * board + fact)
    return rows
