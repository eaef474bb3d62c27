"""Fills a new database from whatever came before it: an earlier format, a damaged file, a backup.

That happens in the transaction that makes the tables, so after a kill it simply begins again. A
damaged file waits under the name RESCUING until it has been carried over.
"""

import datetime
import json
import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tateti.errors import printable
from tateti.game.changes import GameChanged
from tateti.game.game import COMPUTER, TWO_PLAYERS, SavedGame
from tateti.game.scores import pairing_of
from tateti.position import Position
from tateti.saving import library, people, rescue, state
from tateti.saving.database import (
    FORMAT,
    REVIEW_TABLES,
    TABLES,
    DamagedError,
    Database,
    create_tables,
    format_of,
    put,
    select,
    transaction,
)
from tateti.saving.library import KeptGame
from tateti.saving.old_formats import OldSave, decode, decode_game
from tateti.saving.rescue import Contents
from tateti.saving.symbol_files import write_to_disk
from tateti.text.language import Sentence

BACKUP = "games-backup.sqlite"
RESCUING = "games-rescuing.sqlite"
OLD_LIBRARY = "games-format-1.sqlite"
OLD_SAVE = "tateti.json"

_NOTHING = Contents(0, {}, {})


class Import(NamedTuple):
    """What the player must be told of an import."""

    notices: list[Sentence]
    is_whole: bool = True  # whether every game is known to have come over


def has_saved_data(path: Path) -> bool:
    """Say whether there is a database at `path`, or anything to make one from."""
    return any(
        os.path.isfile(path.with_name(name)) for name in (path.name, OLD_SAVE, BACKUP, RESCUING)
    )


def bring_up_to_date(database: Database, path: Path) -> Import:
    """Give the database at `path` the present format, unless another window just has."""
    rescuing, backup = path.with_name(RESCUING), path.with_name(BACKUP)
    aside = next(
        name for n in count(1) if not (name := path.with_stem(f"games-damaged-{n}")).exists()
    )
    # Closing a file frees its locks, so it must be read before the transaction begins.
    old_bytes = path.read_bytes() if format_of(database) == 1 else None
    result = Import([])
    with transaction(database):
        number = format_of(database)
        if number == 1 and old_bytes:
            result = _migrate(database, path, old_bytes)
        elif number == 0:
            create_tables(database)
            if rescuing.exists() or backup.exists():
                result = _rescue(database, path, aside.name if rescuing.exists() else None)
            else:
                result = Import(_import_old(database, _NOTHING, [], path))
    with suppress(OSError):  # there is none, or on Windows another window has it open for now
        rescuing.rename(aside)
    return result


def _migrate(database: Database, path: Path, old_bytes: bytes) -> Import:
    """Turn a library of format 1 into the present one, after keeping a copy of it as it was."""
    old = rescue.read_whole(database)
    write_to_disk(path.with_name(OLD_LIBRARY), old_bytes)
    for table in old.rows:
        database.execute(f"DROP TABLE {table}")
    create_tables(database)
    games = old_games(old)
    notices = _import_old(database, old, games, path)
    if lost := old.sizes["games"] - len(games):
        notices.append(Sentence("storage.not_imported", {"lost": lost, "file": OLD_LIBRARY}))
    return Import(notices, is_whole=not lost)


def _rescue(database: Database, path: Path, aside: str | None) -> Import:
    """Carry over the damaged file, which will be kept as `aside`, and fill in from the backup."""
    damaged, backup = (
        rescue.read_file(file) if file.exists() else _NOTHING
        for file in (path.with_name(RESCUING), path.with_name(BACKUP))
    )
    notices = []
    if FORMAT in (damaged.format, backup.format):
        rescue.restore(database, damaged, backup)
    else:
        notices = _import_old(database, damaged, old_games(damaged), path)
    sizes = {table: len(select(database, table)) for table in TABLES}
    counted = TABLES.keys() & damaged.sizes
    lost = {table: max(damaged.sizes[table] - sizes[table], 0) for table in counted}
    details = {"games": sizes["games"], "lost": lost.get("games"), "file": aside}
    kind = "restored" if not aside else "rescued" if "games" in lost else "rescued_some"
    notices.append(Sentence(f"storage.{kind}", details))
    from_backup = sizes["games"] - len(damaged.rows.get("games", []))
    if aside and backup.format and from_backup > 0:
        notices.append(Sentence("storage.from_backup", {"games": from_backup}))
    if others := sum(n for table, n in lost.items() if table not in ("games", *REVIEW_TABLES)):
        notices.append(Sentence("storage.others_lost", {"lost": others}))
    return Import(notices, is_whole=lost.get("games") == 0)


# ---- Formats 1 to 3 of tateti.json, and format 1 of the library ---------------------------------


def _import_old(
    database: Database, old: Contents, games: list[KeptGame], path: Path
) -> list[Sentence]:
    """Write an old library and an old `tateti.json`, which is left as it is. Return any notices."""
    notices, save, file = [], OldSave(), path.with_name(OLD_SAVE)
    try:
        if file.is_file():
            save, bad = decode(file.read_bytes())
            names = ", ".join(printable(name[:40]) for name in bad[:3]) + ("…" if bad[3:] else "")
            notices += [Sentence("storage.bad_fields", {"fields": names})] if bad else []
    except DamagedError:
        notices.append(Sentence("storage.old_unreadable", {"file": file.name}))

    state.keep_settings(database, save.settings._asdict())
    for person in reversed(save.people):
        people.keep_person(database, person)
    for (name, rules), standing in save.standings.items():
        people.join_progress(database, "steps", (name, rules, *standing))
    numbers = {library.write(database, row).number for row in games}
    if save.game and save.game.moves:
        # 1.2.0 may have been killed between writing its two files, so the library may lack it.
        state.keep_open_game(database, GameChanged(save.game, save.game))
        if (row := library.row_of(database, save.game)) and save.counted:
            library.write(database, replace(row, counted=save.counted))
    _count_old_games(database, save)
    add_progress(database, old)
    for (number,) in old.rows.get("reviewed", []):
        if number in numbers:
            put(database, "reviewed", number)
    for number, ply, person, *rest in old.rows.get("mistakes", []):
        if number in numbers:  # or the next game to get that number would own it
            put(database, "mistakes", number, ply, people.known_as(database, person), *rest)
    return notices


def old_games(old: Contents) -> list[KeptGame]:
    """Return the games of a library of format 1, oldest first, less any that make no sense."""
    games = []
    for number, *_, last_played, text in old.rows.get("games", []):
        with suppress(TypeError, ValueError):
            game, counted = decode_game(json.loads(text))
            games.append(
                KeptGame(number, game, datetime.datetime.fromisoformat(last_played), counted)
            )
    return sorted(games, key=lambda row: (row.last_played, row.number))


def _count_old_games(database: Database, save: OldSave) -> None:
    """Put old games in their own players' scores, and keep the shared ones as those of no name.

    A shared score holds the latest results since it was reset, so it tells which games still count.
    """
    since_reset = {key: score.copy() for key, score in save.scores.items()}
    shared = {key: score.copy() for key, score in save.scores.items()}
    seen = set()
    for row in library.games_where(
        database, "counted IS NOT NULL ORDER BY last_played DESC, number DESC"
    ):
        game = row.saved
        key = game.start.rules, TWO_PLAYERS if game.mode == TWO_PLAYERS else game.level
        last_result = save.results.get(game.id, row.counted)
        counted = None if game.id in seen else last_result or row.counted
        in_score = bool(counted and last_result and since_reset.get(key, Counter())[counted] > 0)
        seen.add(game.id)
        if counted and in_score:
            since_reset[key][counted] -= 1
            shared[key][counted] -= not any(game.names)  # its row now holds that result
        library.write(database, replace(row, counted=counted, in_score=in_score))
    for (rules, against), score in shared.items():
        mode = TWO_PLAYERS if against == TWO_PLAYERS else COMPUTER
        pairing = pairing_of(SavedGame(mode, against, Position(rules=rules)))
        for result, games in (+score).items():
            put(database, "old_scores", pairing, result, games)


def add_progress(database: Database, contents: Contents) -> None:
    """Add the steps and the Practice that were read from another file."""
    for table in people.PROGRESS_TABLES:
        for row in contents.rows.get(table, []):
            people.join_progress(database, table, row)
