HAS_AVX2: bool
WIDTH: int
INPUTS: int
WEIGHT_COUNT: int
UNIT_SCALE: int
SCORE_DIVISOR: int

class Network:
    def __init__(self, data: bytes, *, plain: bool = False) -> None: ...
    @property
    def uses_avx2(self) -> bool: ...

def true_facts(cells: bytes, player: int, target: int) -> list[int]: ...
