"""Plays Ultimate with whichever version of Tateti this Python has installed, for versus.py.

Each line that it reads is a request in JSON: a position, the rules and the seconds. It answers with
its move and the processor time that it took.
"""

import json
import sys
import time

from tateti import Position, estimate

# The engine's deadline is then in processor time, so a busy machine cannot favour either side.
time.perf_counter = time.process_time
estimate(Position(rules="ultimate"), nodes=1)  # loading the engine is not part of a search

for request in sys.stdin:
    text, rules, seconds = json.loads(request)
    position = Position(text, rules=rules)
    start = time.process_time()
    move = estimate(position, seconds=seconds).move
    print(json.dumps([move, time.process_time() - start]), flush=True)
