"""The pictures of symbols, which are files beside the database that names them."""

import os
from contextlib import suppress
from pathlib import Path

from tateti.game.symbols import Symbol, picture_symbol, without_symbol
from tateti.saving import people
from tateti.saving.database import Database
from tateti.saving.state import Change, SavedData, read_settings

MAX_PICTURE_BYTES = 2 * 10**6


def with_pictures(folder: Path, saved: SavedData) -> SavedData:
    """Read in each picture's file, and do without any that is missing or damaged."""
    first, second = (_loaded(folder, symbol) or symbol for symbol in saved.settings.symbols)
    symbols = first, second
    for symbol in symbols:
        if symbol.is_picture and not symbol.png:
            symbols = without_symbol(symbols, symbol)
    recent = tuple(filter(None, (_loaded(folder, symbol) for symbol in saved.settings.pictures)))
    return saved._replace(
        settings=saved.settings._replace(symbols=symbols, pictures=recent),
        people=[one._replace(symbol=_loaded(folder, one.symbol)) for one in saved.people],
    )


def _loaded(folder: Path, symbol: Symbol | None) -> Symbol | None:
    """Return the symbol with any `png` read in, or None if its file is missing or damaged."""
    if not (symbol and symbol.is_picture):
        return symbol
    with suppress(OSError), (folder / symbol.name).open("rb") as file:
        picture = picture_symbol(file.read(MAX_PICTURE_BYTES), symbol.emoji)
        if picture.png and picture == symbol:  # the name is the checksum
            return picture
    return None


def write_with_pictures(folder: Path, change: Change, database: Database) -> None:
    """Make a change, write the pictures that it needs, and delete those that it leaves unused."""
    used_before = _pictures_in_use(database)
    change.write(database)
    used = _pictures_in_use(database)
    for symbol in change.symbols:
        if symbol in used and not _loaded(folder, symbol):
            write_to_disk(folder / symbol.name, symbol.png)
    for symbol in used_before - used:
        with suppress(OSError):
            (folder / symbol.name).unlink()


def _pictures_in_use(database: Database) -> set[Symbol]:
    settings = read_settings(database)
    own = [person.symbol for person in people.everyone(database)]
    return {one for one in (*settings.symbols, *settings.pictures, *own) if one and one.is_picture}


def write_to_disk(path: Path, data: bytes) -> None:
    """Write a file, and wait until the disk has it, so that it outlives a power cut."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
