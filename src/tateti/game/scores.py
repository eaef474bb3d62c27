"""The scores, which are counted from finished games.

A score belongs to a pairing: the rules, and who plays X and O. The same two may swap sides, so
their score adds up both of their pairings.
"""

from collections import Counter
from collections.abc import Mapping

from tateti.game.game import SavedGame
from tateti.game.person import name_key

Result = tuple[str, str]  # a pairing, and "X", "O" or "draw"

_SWAPPED = {"X": "O", "O": "X", "draw": "draw"}


def pairing_of(game: SavedGame) -> str:
    """Return the rules and the two players, parted by tabs, which no name can hold."""
    people, players = game.people, []
    for side in "XO":
        if side not in people:
            players.append(f"level:{game.level}")
        elif not people[side] and game.side_here not in (None, side):
            players.append("friend")  # who has no name, but is not whoever sits here
        else:
            players.append(f"person:{name_key(people[side])}")
    return "\t".join([game.start.rules, *players])


def swapped(pairing: str) -> str:
    """Return the pairing in which the same two play each other's sides."""
    rules, x_player, o_player = pairing.split("\t")
    return "\t".join([rules, o_player, x_player])


class Scores:
    """The result of each game that counts, and their totals."""

    def __init__(self, results: Mapping[str, Result], old: Mapping[Result, int]) -> None:
        self._results = dict(results)
        self._totals = Counter(results.values()) + Counter(old)

    def of(self, game: SavedGame) -> Counter[str]:
        """Return how often this game's "X" and its "O" have beaten each other, and each "draw"."""
        pairing = pairing_of(game)
        score = Counter({end: self._totals[pairing, end] for end in _SWAPPED})
        if swapped(pairing) != pairing:  # two people with no names are told apart by their sides
            score.update({_SWAPPED[end]: self._totals[swapped(pairing), end] for end in _SWAPPED})
        return +score

    def count(self, game: SavedGame, end: str) -> None:
        """Count a game's result, in the place of any that it had before an undo."""
        self.forget(game)
        self._results[game.id] = pairing_of(game), end
        self._totals[pairing_of(game), end] += 1

    def forget(self, game: SavedGame) -> None:
        if result := self._results.pop(game.id, None):
            self._totals[result] -= 1

    def reset(self, pairing: str) -> None:
        """Set the score of these two players back to zero."""
        both = pairing, swapped(pairing)
        self._results = {key: one for key, one in self._results.items() if one[0] not in both}
        self._totals = Counter({one: n for one, n in self._totals.items() if one[0] not in both})
