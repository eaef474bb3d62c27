"""This run's view of the saved things: the saved settings, under any options that were given."""

from collections.abc import Mapping
from typing import Any

from tateti.game.changes import (
    Change,
    Listener,
    NameChosen,
    SavedData,
    SettingsChanged,
    SymbolChosen,
    apply_change,
)
from tateti.game.settings import Settings
from tateti.game.symbols import Symbol


class Preferences:
    """Applies each change at once for this run, and passes it on to the listener that saves it.

    The listener hears only of what a person changes, and so an option is never saved.
    """

    def __init__(self, saved: SavedData, options: Mapping[str, Any], listener: Listener) -> None:
        self.known = saved._replace(settings=saved.settings._replace(**options))
        self._listener = listener

    @property
    def settings(self) -> Settings:
        return self.known.settings

    @property
    def pictures(self) -> tuple[Symbol, ...]:
        """The pictures chosen lately as symbols, the latest first."""
        return self.known.pictures

    @property
    def people(self) -> Mapping[str, Symbol]:
        """The names that have played, the latest first, each with its symbol."""
        return self.known.people

    def change(self, **fields: Any) -> None:
        """Change some settings and save them, as in `change(theme="dark")`."""
        self.record(SettingsChanged(fields))

    def override(self, **fields: Any) -> None:
        """Change some settings for this run only."""
        self.known = apply_change(self.known, SettingsChanged(fields))

    def choose_symbol(self, player: str, symbol: Symbol) -> None:
        self.record(SymbolChosen(player, symbol))

    def choose_name(self, player: str, name: str) -> None:
        """Name a player. If that name has played before, its symbol and its level come with it."""
        self.record(NameChosen(player, name))

    def record(self, change: Change) -> None:
        """Apply any change, and have it saved."""
        self.known = apply_change(self.known, change)
        self._listener(change)
