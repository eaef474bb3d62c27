"""What stands for a player: a name, and a built-in shape, one character, or a picture."""

import unicodedata
import zlib
from typing import NamedTuple

from tateti.errors import SymbolError, quoted

SHAPES = ("x", "o", "star", "heart", "triangle", "square")  # drawn in the player's colour
CHIPS = ("red", "green")  # drawn in their own
BUILT_IN = SHAPES + CHIPS
LONGEST_NAME = 16

_JOINERS = "\u200c\u200d"  # unprintable, but part of some words and emoji


class Symbol(NamedTuple):
    name: str  # a built-in's name, the character, or the file name of the picture's copy
    png: bytes = b""
    emoji: str = ""  # what the picture was drawn from, if from an emoji

    @property
    def is_character(self) -> bool:
        return not self.png and self.name not in BUILT_IN

    @property
    def size(self) -> tuple[int, int]:
        """A picture's, from its PNG's header."""
        return int.from_bytes(self.png[16:20]), int.from_bytes(self.png[20:24])

    @property
    def is_opaque(self) -> bool:
        return self.png[25:26] == b"\2"  # the header's colour type for plain RGB

    @property
    def is_photo(self) -> bool:
        """A square picture with no transparency. It fills its cell; any other is shown whole."""
        width, height = self.size
        return width == height and self.is_opaque


SymbolPair = tuple[Symbol, Symbol]
DEFAULT_PAIR = (Symbol("x"), Symbol("o"))


def named_symbol(text: str) -> Symbol:
    """A built-in, in either letter case, or one visible character."""
    if text.lower() in BUILT_IN:
        return Symbol(text.lower())
    character = unicodedata.normalize("NFC", text)
    if len(character) != 1 or not _is_visible(character):
        raise SymbolError.because("symbol_error.not_one", text=quoted(text))
    return Symbol(character)


def clean_name(text: str) -> str:
    """A player's name, with single spaces inside it only. An empty one is no name."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    printable = all(character.isprintable() or character in _JOINERS for character in name)
    if name and not (printable and any(map(_is_visible, name))):
        raise SymbolError.because("symbol_error.name_unseen", text=quoted(text))
    if len(name) > LONGEST_NAME:
        raise SymbolError.because("symbol_error.name_long", text=quoted(name), most=LONGEST_NAME)
    return name


def _is_visible(character: str) -> bool:
    """Controls, spaces and accents on their own show nothing."""
    return unicodedata.category(character)[0] not in "CZM"


def picture_symbol(png: bytes, emoji: str = "") -> Symbol:
    """Named after its content, so that a damaged copy can be told from a whole one."""
    return Symbol(f"picture-{zlib.crc32(png):08x}.png", png, emoji)


def symbol_of(pair: SymbolPair, player: str) -> Symbol:
    return pair["XO".index(player)]


def with_symbol(pair: SymbolPair, player: str, symbol: Symbol) -> SymbolPair:
    """Give `player` the symbol. If the other player had it, the two swap."""
    if symbol in pair:
        return pair if symbol == symbol_of(pair, player) else (pair[1], pair[0])
    return (symbol, pair[1]) if player == "X" else (pair[0], symbol)


def without_symbol(pair: SymbolPair, unusable: Symbol) -> SymbolPair:
    """Put a default in the place of a symbol that cannot be shown."""
    seat = pair.index(unusable)
    spare = DEFAULT_PAIR[seat] if DEFAULT_PAIR[seat] not in pair else DEFAULT_PAIR[1 - seat]
    return with_symbol(pair, "XO"[seat], spare)
