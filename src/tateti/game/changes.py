"""What outlives a run of Tateti, and the changes that a run makes to it.

Whoever saves is told of each change, and not of the whole state. It applies the change to the file
as that is at the moment, and so two windows can share one file without erasing each other's work.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tateti.game.game import COMPUTER, SavedGame
from tateti.game.matched import MATCHED, Standing
from tateti.game.person import Person
from tateti.game.scores import Result
from tateti.game.settings import Settings
from tateti.game.symbols import Symbol


class SavedData(NamedTuple):
    """What a run keeps at hand, so that drawing never waits for the disk."""

    settings: Settings = Settings()
    game: SavedGame | None = None  # the last one that a person moved in
    people: tuple[Person, ...] = ()  # the one who played last comes first
    standings: Mapping[tuple[str, str], Standing] = {}  # Matched's, by name and rule set
    results: Mapping[str, Result] = {}  # of the games that are in a score, by id
    old_scores: Mapping[Result, int] = {}  # how often each happened in games that were never kept


class SettingsChanged(NamedTuple):
    fields: Mapping[str, Any]


class SymbolChosen(NamedTuple):
    side: str
    symbol: Symbol


class NameChosen(NamedTuple):
    side: str
    name: str


class PersonPlayed(NamedTuple):
    person: Person


class PersonRenamed(NamedTuple):
    """If someone has the new name, the two become one. The empty name removes the person."""

    old: str
    new: str


class ScoreReset(NamedTuple):
    pairing: str


class GameChanged(NamedTuple):
    """A move, an undo, a redo or a resignation, made here or brought by a message."""

    before: SavedGame
    after: SavedGame

    @property
    def counted_result(self) -> str | None:
        """The result that this change brings to the score, if it ends a game that counts."""
        after = self.after
        return after.result if after.scored and not self.before.result else None

    @property
    def takes_result_back(self) -> bool:
        """Whether it undoes a resignation. No finished game is left then, so nothing may count."""
        return bool(self.before.resigned and not self.after.result)

    def standing_after(self, standing: Standing) -> Standing:
        """Return the person's standing, which moves when a game against Matched first ends."""
        game, result = self.after, self.counted_result
        if not result or self.before.has_ended or (game.mode, game.level) != (COMPUTER, MATCHED):
            return standing
        theirs = {"draw": "draw", game.person_side: "win"}.get(result, "loss")
        return standing.after(theirs, game.helped)


class GameAnnotated(NamedTuple):
    game: SavedGame


class GameDeleted(NamedTuple):
    game: SavedGame


Change = (
    SettingsChanged
    | SymbolChosen
    | NameChosen
    | PersonPlayed
    | PersonRenamed
    | ScoreReset
    | GameChanged
    | GameAnnotated
    | GameDeleted
)
Listener = Callable[[Change], None]
