"""A player's symbol: a built-in shape, one character, or a picture."""

import re
import unicodedata
import zlib

from tateti.errors import SymbolError, quoted

SHAPES = ("x", "o", "star", "heart", "triangle", "square")  # drawn in the player's colour
CHIPS = ("red", "green")  # drawn in their own
BUILT_IN = SHAPES + CHIPS
_PICTURE_NAME = re.compile(r"picture-[0-9a-f]{8}\.png")


class Symbol:
    """What is drawn in a cell for one player. It is never changed."""

    def __init__(self, name: str, png: bytes = b"", emoji: str = "") -> None:
        self.name = name  # a built-in's name, the character, or the file name of the picture's copy
        self.png = png
        self.emoji = emoji  # what the picture was drawn from, if from an emoji

    def __eq__(self, other: object) -> bool:
        """A picture is the same symbol whether or not its file has been read."""
        return isinstance(other, Symbol) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def text(self) -> str:
        """How it is saved: its name, and then any emoji."""
        return f"{self.name} {self.emoji}".strip()

    @staticmethod
    def from_text(text: str) -> "Symbol":
        """Return the symbol that has this `text`. A picture comes without its `png`."""
        name, _, emoji = text.partition(" ")
        return Symbol(name, emoji=emoji)

    @property
    def is_picture(self) -> bool:
        """Whether it names a picture's file, even one whose `png` has not been read yet."""
        return bool(_PICTURE_NAME.fullmatch(self.name))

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
    if len(character) != 1 or not is_visible(character):
        raise SymbolError.because("symbol_error.not_one", text=quoted(text))
    return Symbol(character)


def is_visible(character: str) -> bool:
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
