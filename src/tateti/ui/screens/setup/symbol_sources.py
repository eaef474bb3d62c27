"""Where a symbol comes from, other than a tile. All of it is slow, so it runs in the background.

Each imports what it needs itself, since even loading Pillow would hold up the window.
"""

from contextlib import suppress
from pathlib import Path

from tateti.errors import SymbolError
from tateti.play.symbols import Symbol
from tateti.players.base import Stop
from tateti.text.language import Language

EMOJI = "🐶🐱🦊🐼🐸🦁🐙🦄🐝🐢🍎🍓🍉🍌🍕🍦⚽🏀🎾🏆🚀🚗🌈🌞"


def offered_emoji(stop: Stop) -> list[Symbol]:
    """Those of the grid that this computer can draw."""
    symbols = []
    for emoji in EMOJI:
        with suppress(SymbolError):
            symbols.append(from_emoji(emoji, stop))
    return symbols


def lack_of_emoji() -> str:
    """Quick, once `offered_emoji` has run."""
    from tateti.saving import emoji

    return emoji.lack_of_emoji()


def from_emoji(text: str, stop: Stop) -> Symbol:
    from tateti.saving.emoji import emoji_symbol

    return emoji_symbol(text)


def from_file(path: Path, stop: Stop) -> Symbol:
    from tateti.saving.pictures import import_picture

    return import_picture(path, stop)


def ask_for_file(words: Language, stop: Stop) -> Path | None:
    from tateti.saving.dialog import choose_picture

    return choose_picture(words, stop)


def can_ask_for_file(stop: Stop) -> bool:
    from tateti.saving.dialog import has_dialog

    return has_dialog()
