"""What a player can choose."""

from typing import NamedTuple

from tateti.game.game import MODES
from tateti.game.symbols import DEFAULT_PAIR, SymbolPair
from tateti.players.levels import LEVELS
from tateti.rules import DEFAULT_RULES, RULES

# The settings that are one of a few names, with the names in the order that they are offered.
CHOICES: dict[str, tuple[str, ...]] = {
    "mode": MODES,
    "level": LEVELS,
    "rules": RULES,
    "first": ("alternate", "1", "2"),
    "theme": ("light", "dark", "contrast"),
}


class WindowState(NamedTuple):
    """In the desktop's points. The size is that of the plain window, not of a maximised one."""

    width: int
    height: int
    maximised: bool = False
    full_screen: bool = False


class Settings(NamedTuple):
    mode: str = "computer"
    level: str = "perfect"
    rules: str = DEFAULT_RULES
    first: str = "alternate"
    theme: str = "light"
    lang: str | None = None  # None follows the system
    mute: bool = False
    symbols: SymbolPair = DEFAULT_PAIR
    names: tuple[str, str] = ("", "")  # an empty one is no name
    first_to: int = 0  # the wins that take a match; 0 for no match
    window: WindowState | None = None  # None until it has been closed once
