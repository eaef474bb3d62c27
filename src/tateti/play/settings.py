"""What a player can choose."""

from typing import NamedTuple

from tateti.play.game import MODES
from tateti.play.symbols import DEFAULT_PAIR, Pair
from tateti.players.levels import LEVELS
from tateti.rules import RULES

# The settings that are one of a few names, with the names in the order that they are offered.
CHOICES: dict[str, tuple[str, ...]] = {
    "mode": MODES,
    "level": LEVELS,
    "rules": RULES,
    "first": ("alternate", "1", "2"),
    "theme": ("light", "dark", "contrast"),
}


class Settings(NamedTuple):
    mode: str = "computer"
    level: str = "perfect"
    rules: str = "classic"
    first: str = "alternate"
    theme: str = "light"
    lang: str | None = None  # None follows the system
    mute: bool = False
    symbols: Pair = DEFAULT_PAIR
