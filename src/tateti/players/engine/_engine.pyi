from collections.abc import Callable

from tateti.players.engine._network import Network

PROVEN_SCORE: int
POINTS_PER_LOGIT: int

def search(
    network: Network,
    cells: bytes,
    player: int,
    target: int,
    by_majority: bool,
    nodes: int,
    should_stop: Callable[[], bool] | None = None,
    expected_nodes: int | None = None,
) -> tuple[int, bool, int, int, list[int]]: ...
