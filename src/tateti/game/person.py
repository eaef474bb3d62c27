"""A person, and the names by which people are told apart."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from tateti.errors import SymbolError, quoted
from tateti.game.symbols import Symbol, is_visible

LONGEST_NAME = 16

_JOINERS = "\u200c\u200d"  # unprintable, but part of some words and emoji


class Person(NamedTuple):
    """Someone who has played under a name. Their steps, games and Practice go by that name."""

    name: str
    symbol: Symbol | None = None  # None until they have played from a card at this computer
    level: str | None = None  # the one that they last played against


@lru_cache  # an export repeats a few names thousands of times
def clean_name(text: str) -> str:
    """Return a name without its extra spaces. Raises SymbolError if it is too long or unprintable.

    The empty name stands for no name.
    """
    name = " ".join(unicodedata.normalize("NFC", text).split())
    printable = all(character.isprintable() or character in _JOINERS for character in name)
    if name and not (printable and any(map(is_visible, name))):
        raise SymbolError.because("symbol_error.name_unseen", text=quoted(text))
    if len(name) > LONGEST_NAME:
        raise SymbolError.because("symbol_error.name_long", text=quoted(name), most=LONGEST_NAME)
    return name


@lru_cache
def name_key(name: str) -> str:
    """Return the name without case or accents. Two names with the same key are one person."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def renamed(names: tuple[str, str], old: str, new: str) -> tuple[str, str]:
    """Return two names, with `new` in the place of whichever is `old`."""
    first, second = (new if name_key(name) == name_key(old) else name for name in names)
    return first, second
