"""Counts the calls of a program's search on one position, beside those of our own searches."""

from contextlib import suppress
from typing import NamedTuple

from tateti.analysis import search
from tateti.checking.cause.scores import ALPHA, BETA
from tateti.checking.failures import BotError
from tateti.checking.source.turns import Turn
from tateti.position import Position

# A program may play its first move without searching, so there is a later position too.
_POSITIONS = {"X": ("X../.O./... X", "XO./.../X.O X"), "O": ("X../.../... O", "X../.O./..X O")}


class SearchCount(NamedTuple):
    position: str
    calls: dict[str, int]  # its own under "calls", and ours under "minimax" and "alpha_beta"
    has_window: bool  # whether its search takes an α and a β

    @property
    def prunes(self) -> bool:
        """Whether it makes clearly fewer calls than plain minimax."""
        return self.calls["calls"] < 0.8 * self.calls["minimax"]

    @property
    def never_cuts_off(self) -> bool:
        """Whether it passes α and β, and yet visits just what plain minimax does."""
        return self.has_window and abs(self.calls["calls"] - self.calls["minimax"]) <= 1


def count_search(turn: Turn) -> SearchCount | None:
    """Return the count, or None if the program gives no move there or calls no search."""
    searches = turn.program.outline.searches
    names = [parameter.name for function in searches for parameter in function.parameters]
    has_window = all(any(map(pattern.search, names)) for pattern in (ALPHA, BETA))
    turn.host.close()  # so that it remembers no position that it has searched
    with suppress(BotError):
        for position in map(Position, _POSITIONS[turn.side] if searches else ()):
            if calls := turn.run(position).get("calls"):
                plain, pruned = (search(position, name).nodes for name in ("minimax", "alpha-beta"))
                counts = {"calls": calls, "minimax": plain, "alpha_beta": pruned}
                return SearchCount(str(position), counts, has_window)
    return None
