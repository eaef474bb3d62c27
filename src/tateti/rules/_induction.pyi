from collections.abc import Iterable, Sequence

class Graph:
    def solve(self, drawn: Iterable[int]) -> Sequence[int]: ...
