"""Holds the network's weights, and gives its inputs to the tool that trains it.

The network itself is in _network.pxd, so that the compiler can inline it in the search.
"""

from tateti.players.engine._memory cimport address_of, new_memory
from tateti.players.engine._vectors cimport has_avx2
from tateti.rules._ultimate cimport load_grid

HAS_AVX2 = has_avx2()
WIDTH = UNITS
INPUTS = 9 * FACTS + TARGETS
WEIGHT_COUNT = (INPUTS + TARGETS) * UNITS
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


def inputs(bytes cells, int player, int target):
    """Return a 0 or a 1 for each fact, and then for each target, as the side to move sees them."""
    cdef Grid grid
    cdef char[9 * FACTS + TARGETS] truths
    cdef int board, fact
    cdef uint64_t facts
    load_grid(&grid, cells, player, target)
    for board in range(9):
        facts = facts_of(&grid, grid.side, board)
        for fact in range(FACTS):
            truths[FACTS * board + fact] = (facts >> fact) & 1
    for board in range(TARGETS):
        truths[9 * FACTS + board] = board == grid.target
    return truths[:sizeof(truths)]
