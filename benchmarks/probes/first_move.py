"""Prints the seconds that this process's first choose_move takes."""

import sys
import time

from tateti import Position, choose_move

rules, level = sys.argv[1:]
start = time.perf_counter()
choose_move(Position(rules=rules), level)
print(time.perf_counter() - start)
