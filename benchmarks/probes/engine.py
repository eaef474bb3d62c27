"""Times Ultimate's engine in whichever release of Tateti this Python has installed.

It reads a request from each line, as JSON: the moves played, and the limits for `estimate`. It
answers with the time taken and the estimate. The argument `plain` turns the vector code off.
"""

import json
import sys
import time

from tateti import Position, estimate

if sys.argv[1:] == ["plain"]:
    from tateti.players.engine import weights

    network = weights.shipped_network(plain=True)
    weights.shipped_network = lambda: network

EMPTY = Position(rules="ultimate")
estimate(EMPTY, nodes=1)  # loading the engine is not part of a search

for request in sys.stdin:
    moves, limits = json.loads(request)
    position = EMPTY
    for move in moves:
        position = position.play(move)
    start = time.perf_counter()
    found = estimate(position, **limits)
    print(json.dumps([time.perf_counter() - start, found]), flush=True)
