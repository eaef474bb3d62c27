"""What outlives a run of Tateti, and the changes that a run makes to it.

Whoever saves is told of each change, and not of the whole state. It applies the change to the file
as that is at the moment, and so two windows can share one file without erasing each other's work.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tateti.game.game import COMPUTER, SavedGame
from tateti.game.matched import MATCHED, Standing
from tateti.game.settings import Settings
from tateti.game.symbols import Symbol, with_symbol

RECENT_PICTURES = 8
RECENT_RESULTS = 100


class CountedResult(NamedTuple):
    """What a score holds for one game."""

    score_key: str
    result: str | None  # None once that score has been reset


class SavedData(NamedTuple):
    """All that is saved, except the library of games."""

    settings: Settings = Settings()
    scores: Mapping[str, Counter[str]] = {}  # by `score_key`: how many of "X", "O" and "draw"
    game: SavedGame | None = None  # the last one that a person moved in
    pictures: tuple[Symbol, ...] = ()  # those chosen lately, the latest first
    people: Mapping[str, Symbol] = {}  # each name that has played, the latest first, and its symbol
    levels: Mapping[str, str] = {}  # the level that each of those names last played against
    standings: Mapping[tuple[str, str], Standing] = {}  # Matched's, by name and rule set
    results: Mapping[str, CountedResult] = {}  # of recent games by id, so that each counts once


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
    """A move, an undo, a redo or a resignation. If `counted` changes, so does the score."""

    before: SavedGame
    after: SavedGame
    by_person: bool


class GameDeleted(NamedTuple):
    game: SavedGame


Change = SettingsChanged | SymbolChosen | NameChosen | ScoreReset | GameChanged | GameDeleted
Listener = Callable[[Change], None]


def apply_change(saved: SavedData, change: Change) -> SavedData:
    """Return the saved things as they are after a change."""
    match change:
        case SettingsChanged(fields):
            return saved._replace(settings=saved.settings._replace(**fields))
        case NameChosen():
            return _with_name(saved, change)
        case SymbolChosen():
            return _with_symbol(saved, change)
        case ScoreReset(key):
            return _without_score(saved, key)
        case GameChanged():
            for update in (_with_standing, _with_result, _with_people, _with_game):
                saved = update(saved, change)
            return saved
        case GameDeleted(game):
            return saved._replace(game=None) if is_part_of(saved.game, game) else saved


def is_part_of(game: SavedGame | None, whole: SavedGame) -> bool:
    """Say whether `game` is `whole`, or `whole` as it stood some moves earlier."""
    return game is not None and game.id == whole.id and whole.continues(game)


def _with_name(saved: SavedData, change: NameChosen) -> SavedData:
    """Put a name on a card. Someone who has played before brings their symbol and level."""
    first, second = saved.settings.names
    names = (change.name, second) if change.player == "X" else (first, change.name)
    saved = saved._replace(settings=saved.settings._replace(names=names))
    if change.player == "X" and change.name in saved.levels:
        saved = saved._replace(settings=saved.settings._replace(level=saved.levels[change.name]))
    if change.name in saved.people:
        return _with_symbol(saved, SymbolChosen(change.player, saved.people[change.name]))
    return saved


def _with_symbol(saved: SavedData, change: SymbolChosen) -> SavedData:
    before = saved.settings.symbols
    latest_first = dict.fromkeys([change.symbol, *before, *saved.pictures])
    # An emoji can be drawn again, and must not push out the only copy of a photo.
    pictures = [symbol for symbol in latest_first if symbol.png and not symbol.emoji]
    return saved._replace(
        settings=saved.settings._replace(symbols=with_symbol(before, change.player, change.symbol)),
        pictures=tuple(pictures[:RECENT_PICTURES]),
    )


def _without_score(saved: SavedData, key: str) -> SavedData:
    game = saved.game
    if game and game.score_key == key:
        game = game._replace(counted=None)
    results = {
        game_id: CountedResult(key, None) if counted.score_key == key else counted
        for game_id, counted in saved.results.items()
    }
    return saved._replace(scores={**saved.scores, key: Counter()}, game=game, results=results)


def _with_standing(saved: SavedData, change: GameChanged) -> SavedData:
    """Move the person's step, the first time that a game against Matched ends."""
    game = change.after
    is_first_ending = game.counted and not change.before.counted and game.id not in saved.results
    if not (is_first_ending and game.mode == COMPUTER and game.level == MATCHED):
        return saved
    result = {"draw": "draw", game.person_side: "win"}.get(game.counted or "", "loss")
    key = (game.person_name, game.start.rules)
    standing = saved.standings.get(key, Standing()).after(result, game.helped)
    return saved._replace(standings={**saved.standings, key: standing})


def _with_result(saved: SavedData, change: GameChanged) -> SavedData:
    """Count a game once, with its last result, however often and in whichever window it ends."""
    game, key = change.after, change.after.score_key
    if game.counted is None or game.counted == change.before.counted:
        return saved
    old = saved.results.get(game.id, CountedResult(key, change.before.counted)).result
    taken_back = Counter([old] if old else [])
    score = saved.scores.get(key, Counter()) - taken_back + Counter([game.counted])
    results = {**saved.results, game.id: CountedResult(key, game.counted)}
    recent = dict(list(results.items())[-RECENT_RESULTS:])
    return saved._replace(scores={**saved.scores, key: score}, results=recent)


def _with_people(saved: SavedData, change: GameChanged) -> SavedData:
    """Remember the names on the players' cards, with symbol and level, once they have played."""
    if not change.by_person:
        return saved
    cards = zip(saved.settings.names, saved.settings.symbols, strict=True)
    playing = {name: symbol for name, symbol in cards if name and name in change.after.names}
    others = {name: symbol for name, symbol in saved.people.items() if name not in playing}
    game, levels = change.after, saved.levels
    if game.mode == COMPUTER and game.person_name in playing and game.level == saved.settings.level:
        levels = {**levels, game.person_name: game.level}
    return saved._replace(people=playing | others, levels=levels)


def _with_game(saved: SavedData, change: GameChanged) -> SavedData:
    """Keep the game to reopen. It gives way only to a game that a person has moved in."""
    before, after, last = change.before, change.after, saved.game
    if last and last.moves not in (before.moves, after.moves) and is_part_of(after, last):
        return saved  # another window has played further in this game
    has_moved = change.by_person and before != after  # a game that was only added has not
    return saved._replace(game=after) if has_moved or last == before else saved
