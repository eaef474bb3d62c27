"""What outlives a run, and the changes that a run makes to it.

Whoever saves is told each change, not the whole, so that two windows can share one save.

What each change does to the saved things, whoever saved them last.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tateti.game.game import SavedGame
from tateti.game.settings import Settings
from tateti.game.symbols import Symbol, with_symbol

# ---- What outlives a run, and the changes that a run makes to it.


class SavedData(NamedTuple):
    settings: Settings = Settings()
    scores: Mapping[str, Counter[str]] = {}  # by `score_key`: how many of "X", "O" and "draw"
    game: SavedGame | None = None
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

    before: SavedGame
    after: SavedGame
    by_person: bool


Change = SettingsChanged | SymbolChosen | NameChosen | ScoreReset | GameChanged
Listener = Callable[[Change], None]


# ---- What each change does to the saved things, whoever saved them last.


RECENT_PICTURES = 8


def apply_change(saved: SavedData, change: Change) -> SavedData:
    settings = saved.settings
    match change:
        case SettingsChanged(fields):
            return saved._replace(settings=settings._replace(**fields))
        case NameChosen(player, name):
            first, second = settings.names
            names = (name, second) if player == "X" else (first, name)
            return saved._replace(settings=settings._replace(names=names))
        case SymbolChosen():
            return _with_symbol(saved, change)
        case ScoreReset(key):
            return _without_score(saved, key)
        case GameChanged():
            return _with_game(_with_result(saved, change), change)


def _with_symbol(saved: SavedData, change: SymbolChosen) -> SavedData:
    before = saved.settings.symbols
    lately = dict.fromkeys([change.symbol, *before, *saved.pictures])
    # An emoji can be drawn again, and must not push out the only copy of a photo.
    return saved._replace(
        settings=saved.settings._replace(symbols=with_symbol(before, *change)),
        pictures=tuple(symbol for symbol in lately if symbol.png and not symbol.emoji)[
            :RECENT_PICTURES
        ],
    )


def _without_score(saved: SavedData, key: str) -> SavedData:
    game = saved.game
    if game and game.score_key == key:
        game = game._replace(counted=None)
    return saved._replace(scores={**saved.scores, key: Counter()}, game=game)


def _with_result(saved: SavedData, change: GameChanged) -> SavedData:
    """A game that ends again after an undo counts once, with its last result."""
    old, new, key = change.before.counted, change.after.counted, change.after.score_key
    if new is None or new == old:
        return saved
    taken_back = Counter([old] if old else [])
    score = saved.scores.get(key, Counter()) - taken_back + Counter([new])
    return saved._replace(scores={**saved.scores, key: score})


def _with_game(saved: SavedData, change: GameChanged) -> SavedData:
    """The saved game goes on by any move, but gives way only to a game that a person moved in."""
    if change.by_person or saved.game == change.before:
        return saved._replace(game=change.after)
    return saved
