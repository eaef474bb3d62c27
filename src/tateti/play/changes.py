"""What outlives a run, and the changes that a run makes to it.

Whoever saves is told each change, not the whole, so that two windows can share one save.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tateti.play.game import Record
from tateti.play.settings import Settings
from tateti.play.symbols import Symbol


class Saved(NamedTuple):
    settings: Settings = Settings()
    scores: Mapping[str, Counter[str]] = {}  # by `score_key`: how many of "X", "O" and "draw"
    game: Record | None = None
    pictures: tuple[Symbol, ...] = ()  # those chosen lately, the latest first


class SettingsChanged(NamedTuple):
    fields: Mapping[str, Any]


class SymbolChosen(NamedTuple):
    player: str
    symbol: Symbol


class NameChosen(NamedTuple):
    player: str
    name: str


class ScoreReset(NamedTuple):
    key: str


class GameChanged(NamedTuple):
    """A move, an undo or a redo. If `counted` differs between the two, so does the score."""

    before: Record
    after: Record
    by_person: bool


Change = SettingsChanged | SymbolChosen | NameChosen | ScoreReset | GameChanged
Listener = Callable[[Change], None]
