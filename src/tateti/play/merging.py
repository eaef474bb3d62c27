"""What each change does to the saved things, whoever saved them last."""

from collections import Counter

from tateti.play.changes import (
    Change,
    GameChanged,
    NameChosen,
    Saved,
    ScoreReset,
    SettingsChanged,
    SymbolChosen,
)
from tateti.play.symbols import with_symbol

RECENT_PICTURES = 8


def applied(saved: Saved, change: Change) -> Saved:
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


def _with_symbol(saved: Saved, change: SymbolChosen) -> Saved:
    before = saved.settings.symbols
    lately = dict.fromkeys([change.symbol, *before, *saved.pictures])
    # An emoji can be drawn again, and must not push out the only copy of a photo.
    return saved._replace(
        settings=saved.settings._replace(symbols=with_symbol(before, *change)),
        pictures=tuple(symbol for symbol in lately if symbol.png and not symbol.emoji)[
            :RECENT_PICTURES
        ],
    )


def _without_score(saved: Saved, key: str) -> Saved:
    game = saved.game
    if game and game.score_key == key:
        game = game._replace(counted=None)
    return saved._replace(scores={**saved.scores, key: Counter()}, game=game)


def _with_result(saved: Saved, change: GameChanged) -> Saved:
    """A game that ends again after an undo counts once, with its last result."""
    old, new, key = change.before.counted, change.after.counted, change.after.score_key
    if new is None or new == old:
        return saved
    taken_back = Counter([old] if old else [])
    score = saved.scores.get(key, Counter()) - taken_back + Counter([new])
    return saved._replace(scores={**saved.scores, key: score})


def _with_game(saved: Saved, change: GameChanged) -> Saved:
    """The saved game goes on by any move, but gives way only to a game that a person moved in."""
    if change.by_person or saved.game == change.before:
        return saved._replace(game=change.after)
    return saved
