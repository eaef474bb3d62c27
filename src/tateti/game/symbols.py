"""A player's name, and their symbol: a built-in shape, one character, or a picture."""

import unicodedata
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from tateti.errors import SymbolError, quoted

SHAPES = ("x", "o", "star", "heart", "triangle", "square")  # drawn in the player's colour
CHIPS = ("red", "green")  # drawn in their own
BUILT_IN = SHAPES + CHIPS
LONGEST_NAME = 16

_JOINERS = "\u200c\u200d"  # unprintable, but part of some words and emoji


class Symbol(NamedTuple):
    """What is drawn in a cell for one player."""

    name: str  # a built-in's name, the character, or the file name of the picture's copy
    png: bytes = b""
    emoji: str = ""  # what the picture was drawn from, if from an emoji

    @property
    def is_character(self) -> bool:
        return not self.png and self.name not in BUILT_IN

    @property
    def size(self) -> tuple[int, int]:
        """A picture's width and height in pixels, read from the header of its PNG."""
        return int.from_bytes(self.png[16:20]), int.from_bytes(self.png[20:24])

    @property
    def is_opaque(self) -> bool:
        return self.png[25:26] == b"\2"  # the header's colour type for plain RGB

    @property
    def is_photo(self) -> bool:
        """Whether it is square and opaque. A photo fills its cell; the others are shown whole."""
        width, height = self.size
        return width == height and self.is_opaque


SymbolPair = tuple[Symbol, Symbol]
DEFAULT_PAIR = (Symbol("x"), Symbol("o"))


def named_symbol(text: str) -> Symbol:
    """Return the built-in symbol with this name, or else this one character. Raises SymbolError."""
    if text.lower() in BUILT_IN:
        return Symbol(text.lower())
    character = unicodedata.normalize("NFC", text)
    if len(character) != 1 or not _is_visible(character):
        raise SymbolError.because("symbol_error.not_one", text=quoted(text))
    return Symbol(character)


def clean_name(text: str) -> str:
    """Return a name without its extra spaces. Raises SymbolError if it is too long or unprintable.

    The empty name stands for no name.
    """
    name = " ".join(unicodedata.normalize("NFC", text).split())
    printable = all(character.isprintable() or character in _JOINERS for character in name)
    if name and not (printable and any(map(_is_visible, name))):
        raise SymbolError.because("symbol_error.name_unseen", text=quoted(text))
    if len(name) > LONGEST_NAME:
        raise SymbolError.because("symbol_error.name_long", text=quoted(name), most=LONGEST_NAME)
    return name


def _is_visible(character: str) -> bool:
    """Say whether it shows by itself. Control characters, spaces and lone accents do not."""
    return unicodedata.category(character)[0] not in "CZM"


def picture_symbol(png: bytes, emoji: str = "") -> Symbol:
    """Make a picture's symbol. Its name is its checksum, so that a damaged copy is noticed."""
    return Symbol(f"picture-{zlib.crc32(png):08x}.png", png, emoji)


def symbol_of(pair: SymbolPair, player: str) -> Symbol:
    return pair["XO".index(player)]


def with_symbol(pair: SymbolPair, player: str, symbol: Symbol) -> SymbolPair:
    """Give `player` the symbol. If the other player had it, the two swap."""
    if symbol in pair:
        return pair if symbol == symbol_of(pair, player) else (pair[1], pair[0])
    return (symbol, pair[1]) if player == "X" else (pair[0], symbol)


def without_symbol(pair: SymbolPair, unusable: Symbol) -> SymbolPair:
    """Return the pair with X or O in the place of a symbol that cannot be shown."""
    seat = pair.index(unusable)
    spare = DEFAULT_PAIR[seat] if DEFAULT_PAIR[seat] not in pair else DEFAULT_PAIR[1 - seat]
    return with_symbol(pair, "XO"[seat], spare)


def symbols_for(names: tuple[str, str], own_symbols: Mapping[str, Symbol]) -> SymbolPair:
    """Return the symbols for a game between two people, each with their own if they have one.

    A plain X or O stays with its side, whoever chose it, or the board would not match its notation.
    """
    pair = DEFAULT_PAIR
    for side, name in zip("XO", names, strict=True):
        own = own_symbols.get(name) if name else None
        if own and own not in DEFAULT_PAIR and own not in pair:
            pair = with_symbol(pair, side, own)
    return pair
