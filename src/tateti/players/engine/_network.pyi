WIDTH: int
INPUTS: int
WEIGHT_COUNT: int
UNIT_SCALE: int
SCORE_DIVISOR: int

class Network:
    def __init__(self, data: bytes) -> None: ...

def inputs(cells: bytes, player: int, target: int) -> bytes: ...
