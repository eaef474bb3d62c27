"""What a run starts with, and the changes to it that are not the library's alone.

A change is a function, which is given the file as that is at the moment. So two windows can share
one file without erasing each other's work.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tateti.game.game import SavedGame
from tateti.game.person import Person, renamed
from tateti.game.settings import CHOICES, Settings, WindowState
from tateti.game.symbols import Symbol
from tateti.saving import library, people, scores
from tateti.saving.database import Database, Row, put, select
from tateti.text.language import shipped_languages

_OPEN_GAME = "game"  # its name in the table `settings`
_SYMBOL_LISTS = ("symbols", "pictures")


class SavedData(NamedTuple):
    """What a run keeps at hand. Its size does not grow with the library."""

    settings: Settings = Settings()
    game: SavedGame | None = None  # the last one that a person moved in
    people: Sequence[Person] = ()  # the one who played last comes first
    rows: Mapping[str, list[Row]] = {}  # by table: the steps, the scores and the open games


class Change(NamedTuple):
    """One transaction, and the symbols whose pictures it may need beside the file."""

    write: Callable[[Database], object]
    symbols: Sequence[Symbol] = ()


Listener = Callable[[Change], None]


def read_saved(database: Database, game_ids: Sequence[str] = ()) -> SavedData:
    """Return what is saved. A picture comes without its `png`.

    The game to reopen and those with these ids come as rows, since they may yet end again. All the
    others come only as the totals of their results, in `old_scores`.
    """
    game, totals = _open_game(database), scores.totals(database)
    ids = {*game_ids, game.id} if game else set(game_ids)
    games = [row for game_id in ids for row in select(database, "games", "id = ?", game_id)]
    totals.subtract((pairing, counted) for _, _, _, counted, pairing, *_ in games)
    old_scores = [(*outcome, count) for outcome, count in (+totals).items()]
    rows = {"games": games, "old_scores": old_scores, "steps": select(database, "steps")}
    return SavedData(read_settings(database), game, people.everyone(database), rows)


def read_settings(database: Database) -> Settings:
    """Return the saved settings. One that was never chosen has its default."""
    fields = {name: json.loads(value) for name, value in select(database, "settings")}
    choices = {**CHOICES, "lang": shipped_languages()}
    for name, value in list(fields.items()):
        if name not in Settings._fields or value not in choices.get(name, [value]):
            del fields[name]  # as after a student has added a theme, and taken it out
        elif name in _SYMBOL_LISTS:
            fields[name] = tuple(map(Symbol.from_text, value))
        elif isinstance(value, list):
            fields[name] = WindowState(*value) if name == "window" else tuple(value)
    return Settings(**fields)


def change_settings(database: Database, change: Callable[[Settings], Settings]) -> None:
    """Write those of the saved settings that `change` alters."""
    before = read_settings(database)
    for name, value in change(before)._asdict().items():
        if value != getattr(before, name):
            plain = [symbol.text for symbol in value] if name in _SYMBOL_LISTS else value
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


def keep_open_game(
    database: Database, before: SavedGame, after: SavedGame, players: Sequence[Person] = ()
) -> None:
    """Write a change to a game, put its players first in the list, and make it the one to reopen.

    A finished game that was played elsewhere is not reopened.
    """
    row = library.keep(database, before, after)
    for person in reversed(players):
        if person.name in row.saved.names:  # another window may have renamed them
            people.keep_person(database, person)
    if after.moved_here or not after.result:
        played = after.played if row.saved.moves == after.moves else row.saved.played
        put(database, "settings", _OPEN_GAME, json.dumps([row.number, played]))


def rename(database: Database, old: str, new: str) -> None:
    """Rename or remove a person as `library.rename` does, and on the cards too."""
    new = library.rename(database, old, new)
    change_settings(database, lambda now: now._replace(names=renamed(now.names, old, new)))
