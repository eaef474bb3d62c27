"""The settings: what a player can choose, and the choices that there are."""

from typing import NamedTuple

from tateti.game.game import MODES
from tateti.game.matched import MATCHED
from tateti.game.symbols import DEFAULT_PAIR, SymbolPair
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
