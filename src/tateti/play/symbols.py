"""What stands for a player: a built-in shape, one character, or a picture."""

import unicodedata
import zlib
from typing import NamedTuple

from tateti.errors import SymbolError, quoted

SHAPES = ("x", "o", "star", "heart", "triangle", "square")  # drawn in the player's colour
CHIPS = ("red", "green")  # drawn in their own
BUILT_IN = SHAPES + CHIPS


class Symbol(NamedTuple):
    name: str  # a built-in's name, the character, or the file name of the picture's copy
    png: bytes = b""
    emoji: str = ""  # what the picture was drawn from, if from an emoji

    @property
    def is_character(self) -> bool:
        return not self.png and self.name not in BUILT_IN


Pair = tuple[Symbol, Symbol]
DEFAULT_PAIR = (Symbol("x"), Symbol("o"))


def named_symbol(text: str) -> Symbol:
    """A built-in, in either letter case, or one visible character."""
    if text.lower() in BUILT_IN:
        return Symbol(text.lower())
    character = unicodedata.normalize("NFC", text)
    # Controls, spaces and accents on their own would leave a cell looking empty.
    if len(character) != 1 or unicodedata.category(character)[0] in "CZM":
        raise SymbolError.because("symbol_error.not_one", text=quoted(text))
    return Symbol(character)


def picture_symbol(png: bytes) -> Symbol:
    """Named after its content, so that a damaged copy can be told from a whole one."""
    return Symbol(f"picture-{zlib.crc32(png):08x}.png", png)


def of_player(pair: Pair, player: str) -> Symbol:
    return pair["XO".index(player)]


def with_symbol(pair: Pair, player: str, symbol: Symbol) -> Pair:
    """Give `player` the symbol. If the other player had it, the two swap."""
    if symbol in pair:
        return pair if symbol == of_player(pair, player) else (pair[1], pair[0])
    return (symbol, pair[1]) if player == "X" else (pair[0], symbol)


def without(pair: Pair, unusable: Symbol) -> Pair:
    """Put a default in the place of a symbol that cannot be shown."""
    seat = pair.index(unusable)
    spare = DEFAULT_PAIR[seat] if DEFAULT_PAIR[seat] not in pair else DEFAULT_PAIR[1 - seat]
    return with_symbol(pair, "XO"[seat], spare)
