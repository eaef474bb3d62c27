"""Reads what a run keeps at hand from the database, and writes each of its changes there."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tateti.game import changes
from tateti.game.changes import Listener as Listener
from tateti.game.changes import SavedData as SavedData
from tateti.game.game import SavedGame
from tateti.game.matched import Standing
from tateti.game.person import renamed
from tateti.game.settings import CHOICES, Settings, WindowState
from tateti.game.symbols import Symbol, without_symbol
from tateti.saving import library, people
from tateti.saving.database import Database, put, select
from tateti.saving.symbol_files import keep_picture, symbol_from, symbol_text, with_picture
from tateti.text.language import shipped_languages

_OPEN_GAME = "game"  # its name in the table `settings`


def read_saved(database: Database) -> SavedData:
    """Return what is saved. A picture comes without its `png`: see `with_pictures`."""
    query = "SELECT id, pairing, counted FROM games WHERE pairing IS NOT NULL"
    results = {game_id: (pairing, end) for game_id, pairing, end in database.execute(query)}
    old_scores = {(pairing, end): games for pairing, end, games in select(database, "old_scores")}
    standings = {(row[0], row[1]): Standing(*row[2:]) for row in select(database, "steps")}
    settings, game = _read_settings(database), _open_game(database)
    return SavedData(settings, game, people.everyone(database), standings, results, old_scores)


def with_pictures(saved: SavedData, folder: Path) -> SavedData:
    """Read in each picture's file, and do without any that is missing or damaged."""
    load = partial(with_picture, folder)
    first, second = saved.settings.symbols
    symbols = (load(first) or first, load(second) or second)
    for symbol in symbols:
        if symbol.is_picture and not symbol.png:
            symbols = without_symbol(symbols, symbol)
    recent = tuple(filter(None, map(load, saved.settings.pictures)))
    return saved._replace(
        settings=saved.settings._replace(symbols=symbols, pictures=recent),
        people=tuple(one._replace(symbol=one.symbol and load(one.symbol)) for one in saved.people),
    )


def _read_settings(database: Database) -> Settings:
    fields = {name: json.loads(value) for name, value in select(database, "settings")}
    for name, choices in {**CHOICES, "lang": shipped_languages()}.items():
        if fields.get(name) not in choices:  # as after a student has added one, and taken it out
            fields.pop(name, None)
    readers: dict[str, Any] = {
        "symbols": lambda texts: tuple(map(symbol_from, texts)),
        "pictures": lambda texts: tuple(map(symbol_from, texts)),
        "names": tuple,
        "window": lambda state: state and WindowState(*state),
    }
    known = fields.keys() & Settings._fields
    return Settings(**{name: readers.get(name, lambda same: same)(fields[name]) for name in known})


def keep_settings(database: Database, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        plain = list(map(symbol_text, value)) if name in ("symbols", "pictures") else value
        put(database, "settings", name, json.dumps(plain))


def _open_game(database: Database) -> SavedGame | None:
    """Return the game to reopen. Its row may be finished while the last moves stand undone."""
    for _, value in select(database, "settings", "name = ?", _OPEN_GAME):
        number, played = json.loads(value)
        for row in library.playable(library.games_where(database, "number = ?", number)):
            is_undone = row.saved.result and played < row.saved.played
            undone = row.saved._replace(played=played, resigned=None, result=None)
            return undone if is_undone else row.saved
    return None


def keep_open_game(database: Database, change: changes.GameChanged) -> None:
    """Write a change to a game and, unless that was only added, make it the game to reopen."""
    row, game = library.keep(database, change), change.after
    if game.moved_here or not game.result:
        played = game.played if row.saved.moves == game.moves else row.saved.played
        keep_settings(database, {_OPEN_GAME: [row.number, played]})


def apply_change(database: Database, change: changes.Change, folder: Path) -> None:
    """Write one change, with any picture's file that it brings or leaves unused."""
    if isinstance(change, changes.GameChanged):
        return keep_open_game(database, change)
    settings = _read_settings(database)
    pictures_before = _pictures_in_use(database)
    match change:
        case changes.SettingsChanged(fields):
            for symbol in fields.get("symbols", ()):
                keep_picture(folder, symbol)
            keep_settings(database, fields)
        case changes.NameChosen(side, name):
            keep_settings(database, {"names": settings.with_name(side, name).names})
        case changes.SymbolChosen(side, symbol):
            keep_picture(folder, symbol)
            chosen = settings.with_symbol(side, Symbol(symbol.name, emoji=symbol.emoji))
            keep_settings(database, {"symbols": chosen.symbols, "pictures": chosen.pictures})
        case changes.PersonPlayed(person):
            keep_picture(folder, person.symbol)
            people.keep_person(database, person)
        case changes.PersonRenamed(old, new):
            library.rename(database, old, new)
            keep_settings(database, {"names": renamed(settings.names, old, new)})
        case changes.ScoreReset(pairing):
            library.reset_score(database, pairing)
        case changes.GameAnnotated(game):
            library.annotate(database, game)
        case changes.GameDeleted(game):
            library.delete(database, game)
    for name in pictures_before - _pictures_in_use(database):
        with suppress(OSError):
            (folder / name).unlink()
    return None


def _pictures_in_use(database: Database) -> set[str]:
    settings = _read_settings(database)
    own = (person.symbol for person in people.everyone(database))
    symbols = [*settings.symbols, *settings.pictures, *own]
    return {symbol.name for symbol in symbols if symbol and symbol.is_picture}
