"""The scores, which are counted from finished games.

A score belongs to a pairing: the rules, and who plays X and O. The same two may swap sides, so
their score adds up both of their pairings.
"""

from collections import Counter
from collections.abc import Mapping

from tateti.game.game import SavedGame
from tateti.game.person import name_key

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
    """The result of each game that counts, by pairing."""

    def __init__(self, results: Mapping[str, Mapping[str, str]], old: Mapping[str, Counter[str]]):
        """`results` go by pairing and game id. `old` adds results whose games were never kept."""
        self._results = {pairing: dict(by_id) for pairing, by_id in results.items()}
        self._old = dict(old)

    def of(self, game: SavedGame) -> Counter[str]:
        """Return how often this game's "X" and its "O" have beaten each other, and each "draw"."""
        pairing = pairing_of(game)
        score = self._count(pairing)
        if swapped(pairing) != pairing:  # two people with no names are told apart by their sides
            score.update({_SWAPPED[end]: n for end, n in self._count(swapped(pairing)).items()})
        return score

    def _count(self, pairing: str) -> Counter[str]:
        return Counter(self._results.get(pairing, {}).values()) + self._old.get(pairing, Counter())

    def count(self, game: SavedGame, result: str) -> None:
        """Count a game's result, in the place of any that it had before an undo."""
        for by_id in self._results.values():
            by_id.pop(game.id, None)
        self._results.setdefault(pairing_of(game), {})[game.id] = result

    def reset(self, pairing: str) -> None:
        """Set the score of these two players back to zero."""
        for either in (pairing, swapped(pairing)):
            self._results.pop(either, None)
            self._old.pop(either, None)
