"""This run's settings and people: those that are saved, under any options that were given."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tateti.game.game import COMPUTER, SavedGame
from tateti.game.person import Person, name_key
from tateti.game.settings import Settings
from tateti.game.symbols import DEFAULT_PAIR, Symbol, SymbolPair, with_symbol
from tateti.playing.working_copy import WorkingCopy
from tateti.saving.state import change_settings


class Preferences:
    """Holds this run's settings. It saves what a person changes, and never an option."""

    def __init__(self, saved: Settings, options: Mapping[str, Any], copy: WorkingCopy) -> None:
        self.settings = saved._replace(**options)
        self._only_options = set(options)  # the settings that nobody has chosen in the window
        self._copy = copy
        self.override(names=self.spelled(self.settings.names))

    @property
    def people(self) -> Mapping[str, Person]:
        """Everyone who has played, by the key of their name, the latest first."""
        return self._copy.people

    def person(self, name: str) -> Person:
        """Return the person with this name, whatever its case and accents, or else a new one."""
        return self.people.get(name_key(name), Person(name))

    def spelled(self, names: tuple[str, str]) -> tuple[str, str]:
        """Return two names with the case and the accents that their people write."""
        return self.person(names[0]).name, self.person(names[1]).name

    def override(self, **fields: Any) -> None:
        """Change some settings for this run only."""
        self.settings = self.settings._replace(**fields)
        self._only_options |= set(fields)

    def change(self, **fields: Any) -> None:
        """Change some settings and save them, as in `change(theme="dark")`."""
        self._only_options -= set(fields)
        self._choose(lambda settings: settings._replace(**fields))

    def choose_symbol(self, side: str, symbol: Symbol) -> None:
        """Put a symbol on a card, and save that."""
        self._only_options.discard("symbols")
        self._choose(lambda settings: settings.with_symbol(side, symbol))

    def choose_name(self, side: str, name: str) -> None:
        """Put a name on a card, and save that. A known person brings their symbol and level."""
        person = self.person(name)
        self._choose(lambda settings: settings.with_name(side, person.name))
        if person.level and side == "X":
            self.change(level=person.level)
        if person.symbol:
            self.choose_symbol(side, person.symbol)

    def _choose(self, change: Callable[[Settings], Settings]) -> None:
        """Make one change both to this run's settings and to the saved ones, which may differ."""
        self.settings = change(self.settings)
        self._copy.change(partial(change_settings, change=change), self.settings.symbols)

    def players_of(self, game: SavedGame) -> list[Person]:
        """Return those of a game's people who have names, with any symbol and level they chose."""
        settings = self.settings
        cards = dict(zip(settings.names, settings.symbols, strict=True))
        symbols = {} if "symbols" in self._only_options else cards
        is_chosen = game.level == settings.level and "level" not in self._only_options
        level = game.level if is_chosen and game.mode == COMPUTER else None
        names = filter(None, game.people.values())
        return [Person(name, symbols.get(name), level if name in cards else None) for name in names]

    def symbols_for(self, game: SavedGame) -> SymbolPair:
        """Return the symbols of X and O in a game: those on the cards, or its people's own."""
        names, symbols = self.settings.names, self.settings.symbols
        side_here = game.person_side if game.mode == COMPUTER else game.side_here
        if side_here == "O":  # the first card is for whoever is at this computer
            names, symbols = names[::-1], symbols[::-1]
        are_on_cards = all(name in ("", card) for name, card in zip(game.names, names, strict=True))
        if are_on_cards and side_here != "O":
            return symbols
        cards = dict(zip(names, symbols, strict=True))
        pair = DEFAULT_PAIR
        for side, name, on_card in zip("XO", game.names, symbols, strict=True):
            by_name = name and cards.get(name, self.person(name).symbol)
            own = on_card if are_on_cards else by_name
            # A plain X or O stays with its side, or the board would not match the game's text.
            if own and own not in DEFAULT_PAIR and own not in pair:
                pair = with_symbol(pair, side, own)
        return pair
