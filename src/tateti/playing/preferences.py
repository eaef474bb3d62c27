"""This run's settings and people: those that are saved, under any options that were given."""

from collections.abc import Iterable, Mapping
from typing import Any

from tateti.game.changes import (
    Listener,
    NameChosen,
    PersonPlayed,
    SavedData,
    SettingsChanged,
    SymbolChosen,
)
from tateti.game.game import COMPUTER, SavedGame
from tateti.game.person import Person, name_key, renamed
from tateti.game.symbols import DEFAULT_PAIR, Symbol, SymbolPair, with_symbol


class Preferences:
    """Applies each change at once for this run, and passes it on to the listener that saves it.

    The listener hears only of what a person changes, and so an option is never saved.
    """

    def __init__(self, saved: SavedData, options: Mapping[str, Any], listener: Listener) -> None:
        self.settings = saved.settings._replace(**options)
        self._only_options = set(options)  # the settings that nobody has chosen in the window
        self._listener = listener
        self.meet(saved.people)

    def meet(self, people: Iterable[Person]) -> None:
        """Take a new list of people, and spell the names on the cards as they do."""
        self.people = {name_key(person.name): person for person in people}
        first, second = (self.person(name).name for name in self.settings.names)
        self.override(names=(first, second))

    def person(self, name: str) -> Person:
        """Return the person with this name, whatever its case and accents, or else a new one."""
        return self.people.get(name_key(name), Person(name))

    def change(self, **fields: Any) -> None:
        """Change some settings and save them, as in `change(theme="dark")`."""
        self.override(**fields)
        self._only_options -= set(fields)
        self._listener(SettingsChanged(fields))

    def override(self, **fields: Any) -> None:
        """Change some settings for this run only."""
        self.settings = self.settings._replace(**fields)
        self._only_options |= set(fields)

    def choose_symbol(self, side: str, symbol: Symbol) -> None:
        self.settings = self.settings.with_symbol(side, symbol)
        self._only_options.discard("symbols")
        self._listener(SymbolChosen(side, symbol))

    def choose_name(self, side: str, name: str) -> None:
        """Put a name on a card. Someone who has played before brings their symbol and level."""
        person = self.person(name)
        self.settings = self.settings.with_name(side, person.name)
        self._listener(NameChosen(side, person.name))
        if person.level and side == "X":
            self.change(level=person.level)
        if person.symbol:
            self.choose_symbol(side, person.symbol)

    def rename(self, old: str, new: str) -> None:
        """Change a name in the list of people and on the cards, for this run."""
        person = self.people.pop(name_key(old), Person(old))
        if new:
            self.people.setdefault(name_key(new), person._replace(name=new))
        self.override(names=renamed(self.settings.names, old, new))

    def note_players(self, game: SavedGame) -> None:
        """Put a game's people first in the list, with the symbol and level on their cards."""
        settings, playing = self.settings, []
        cards = dict(zip(settings.names, settings.symbols, strict=True))
        for person in map(self.person, filter(None, game.people.values())):
            if person.name in cards and "symbols" not in self._only_options:
                person = person._replace(symbol=cards[person.name])
            is_chosen = game.level == settings.level and "level" not in self._only_options
            if person.name in cards and game.mode == COMPUTER and is_chosen:
                person = person._replace(level=game.level)
            playing.append(person)
        if playing != list(self.people.values())[: len(playing)]:
            for person in reversed(playing):
                key = name_key(person.name)
                self.people.pop(key, None)
                self.people = {key: person, **self.people}
                self._listener(PersonPlayed(person))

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
