"""The network's weights, and its inputs for the tool that trains it. See _network.pxd."""

from tateti.rules._ultimate cimport load_grid

WIDTH = UNITS
INPUTS = 9 * FACTS + TARGETS
WEIGHT_COUNT = sizeof(Weights) // sizeof(short)
UNIT_SCALE = FULL
SCORE_DIVISOR = PER_POINT


cdef class Network:
    """From one signed byte a weight, in the order of `Weights`. No such bytes overflow a sum."""

    def __cinit__(self, bytes data not None):
        cdef short *weights = <short *>&self.weights
        cdef const signed char *stored = <const signed char *><const char *>data
        cdef int i
        if len(data) != WEIGHT_COUNT:
            raise ValueError(f"a network has {WEIGHT_COUNT} weights")
        for i in range(len(data)):
            weights[i] = stored[i]


def inputs(bytes cells, int player, int target):
    """A 0 or a 1 for each fact, and then for each target, as the side to move sees them."""
    cdef Grid grid
    cdef char[9 * FACTS + TARGETS] truths
    cdef int board, fact
    cdef unsigned long long facts
    load_grid(&grid, cells, player, target)
    for board in range(9):
        facts = facts_of(&grid, grid.side, board)
        for fact in range(FACTS):
            truths[FACTS * board + fact] = (facts >> fact) & 1
    for board in range(TARGETS):
        truths[9 * FACTS + board] = board == grid.target
    return truths[:sizeof(truths)]
