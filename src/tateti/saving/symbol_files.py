"""How a symbol is kept: as text in the database and, if it is a picture, as a file beside it."""

import os
from contextlib import suppress
from pathlib import Path

from tateti.game.symbols import Symbol, picture_symbol

MAX_PICTURE_BYTES = 2 * 10**6


def symbol_text(symbol: Symbol) -> str:
    """Return the symbol's name, followed by the emoji that it was drawn from, if it was."""
    return f"{symbol.name} {symbol.emoji}".strip()


def symbol_from(text: str) -> Symbol:
    """Return the symbol that `symbol_text` wrote. A picture comes without its `png`."""
    name, _, emoji = text.partition(" ")
    return Symbol(name, emoji=emoji)


def with_picture(folder: Path, symbol: Symbol) -> Symbol | None:
    """Return the symbol with any `png` read in, or None if its file is missing or damaged."""
    if not symbol.is_picture:
        return symbol
    with suppress(OSError), (folder / symbol.name).open("rb") as file:
        picture = picture_symbol(file.read(MAX_PICTURE_BYTES), symbol.emoji)
        if picture.png and picture.name == symbol.name:  # the name is the checksum
            return picture
    return None


def keep_picture(folder: Path, symbol: Symbol | None) -> None:
    """Write a picture's file, unless it is whole already. Do so before the database names it."""
    if symbol and symbol.png and not with_picture(folder, symbol):
        write_to_disk(folder / symbol.name, symbol.png)


def write_to_disk(path: Path, data: bytes) -> None:
    """Write a file, and wait until the disk has it, so that it outlives a power cut."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
