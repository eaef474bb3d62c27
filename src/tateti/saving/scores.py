"""The scores, which are counted from the finished games in the database.

A score belongs to a pairing: the rules, and who plays X and O. The same two may swap sides, so
their score adds up both of their pairings.
"""

from collections import Counter

from tateti.game.game import SavedGame
from tateti.game.person import name_key
from tateti.saving.database import Database, select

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


def totals(database: Database) -> Counter[tuple[str, str]]:
    """Return how often each pairing has had each result: "X", "O" or "draw"."""
    query = "SELECT pairing, counted, count(*) FROM games WHERE pairing IS NOT NULL GROUP BY 1, 2"
    found: Counter[tuple[str, str]] = Counter()
    for pairing, result, games in [*database.execute(query), *select(database, "old_scores")]:
        found[pairing, result] += games
    return found


def score_of(database: Database, game: SavedGame) -> Counter[str]:
    """Return how often this game's "X" and its "O" have beaten each other, and each "draw"."""
    pairing, found = pairing_of(game), totals(database)
    score = Counter({result: found[pairing, result] for result in _SWAPPED})
    if swapped(pairing) != pairing:  # two people with no names are told apart by their sides
        score.update({_SWAPPED[result]: found[swapped(pairing), result] for result in _SWAPPED})
    return +score
