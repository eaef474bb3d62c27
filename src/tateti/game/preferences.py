"""The settings of this run: the saved ones, under any options that were given."""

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
    """The listener hears only of what a person changes, so an option is never saved."""

    def __init__(self, saved: SavedData, options: Mapping[str, Any], listener: Listener) -> None:
        self._shown = SavedData(saved.settings._replace(**options), pictures=saved.pictures)
        self._listener = listener

    @property
    def settings(self) -> Settings:
        return self._shown.settings

    @property
    def pictures(self) -> tuple[Symbol, ...]:
        """Those chosen lately, the latest first."""
        return self._shown.pictures

    def change(self, **fields: Any) -> None:
        self._make(SettingsChanged(fields))

    def choose_symbol(self, player: str, symbol: Symbol) -> None:
        self._make(SymbolChosen(player, symbol))

    def choose_name(self, player: str, name: str) -> None:
        self._make(NameChosen(player, name))

    def override(self, **fields: Any) -> None:
        """For this run only."""
        self._shown = apply_change(self._shown, SettingsChanged(fields))

    def _make(self, change: Change) -> None:
        self._shown = apply_change(self._shown, change)
        self._listener(change)
