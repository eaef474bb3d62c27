"""The settings: what a player can choose, and the choices that there are."""

from typing import NamedTuple

from tateti.game.game import MODES
from tateti.game.matched import MATCHED
from tateti.game.symbols import DEFAULT_PAIR, Symbol, SymbolPair, with_symbol
from tateti.players.levels import LEVELS, STEPS
from tateti.rules import DEFAULT_RULES, RULES

# The settings that are one of a few names, with the names in the order that they are offered.
CHOICES: dict[str, tuple[str, ...]] = {
    "mode": MODES,
    "level": (*LEVELS, MATCHED),
    "rules": RULES,
    "first": ("alternate", "1", "2"),
    "theme": ("light", "dark", "contrast"),
}
EVERY_LEVEL = (*LEVELS, MATCHED, *STEPS)  # a step is chosen only on the command line
RECENT_PICTURES = 8


class WindowState(NamedTuple):
    """The window's size in the desktop's points, as it is when not maximised, and its state."""

    width: int
    height: int
    maximised: bool = False
    full_screen: bool = False


class Settings(NamedTuple):
    """Every setting, with its default. The options of the command line have the same names."""

    mode: str = "computer"
    level: str = "perfect"
    rules: str = DEFAULT_RULES
    first: str = "alternate"
    theme: str = "light"
    lang: str | None = None  # None follows the system
    mute: bool = False
    symbols: SymbolPair = DEFAULT_PAIR
    names: tuple[str, str] = ("", "")  # on the two players' cards; "" is no name
    first_to: int = 0  # the wins that take a match; 0 for no match
    window: WindowState | None = None  # None until its size has been changed
    by_message: bool = False  # whether the second of two players is at another computer
    pictures: tuple[Symbol, ...] = ()  # those chosen lately as symbols, the latest first

    def with_symbol(self, side: str, symbol: Symbol) -> "Settings":
        """Return the settings with this symbol on a card, and any picture among the recent ones."""
        latest_first = dict.fromkeys([symbol, *self.symbols, *self.pictures])
        # An emoji can be drawn again, and must not push out the only copy of a photo.
        pictures = [each for each in latest_first if each.is_picture and not each.emoji]
        symbols = with_symbol(self.symbols, side, symbol)
        return self._replace(symbols=symbols, pictures=tuple(pictures[:RECENT_PICTURES]))

    def with_name(self, side: str, name: str) -> "Settings":
        """Return the settings with this name on the card of "X" or "O"."""
        first, second = self.names
        return self._replace(names=(name, second) if side == "X" else (first, name))
