"""A small copy of the database in memory, so that drawing never waits for the disk.

Each change is one function. It is run here at once, and on the file as soon as that can be done.
"""

from collections.abc import Callable, Sequence

from tateti.game.person import Person, name_key
from tateti.game.symbols import Symbol
from tateti.saving import people
from tateti.saving.database import Database, in_memory, put
from tateti.saving.state import Change, Listener, SavedData


class WorkingCopy:
    """Holds the people, their steps, the scores and the games of this run. See `read_saved`."""

    def __init__(self, saved: SavedData, listener: Listener) -> None:
        """The listener is given each change, to make it to the file."""
        self.changes_made = 0
        self._listener = listener
        self.refresh(saved)

    def refresh(self, saved: SavedData) -> None:
        """Begin again from what is saved now, by any window."""
        self.database = in_memory()
        for table, rows in saved.rows.items():
            for row in rows:
                put(self.database, table, *row)
        for person in reversed(saved.people):
            people.keep_person(self.database, person)
        self._read_people([person.symbol for person in saved.people])

    def change(self, write: Callable[[Database], object], symbols: Sequence[Symbol] = ()) -> None:
        """Make a change here, and have it saved. `symbols` are those that it may name."""
        write(self.database)
        self.changes_made += 1
        self._read_people([*(person.symbol for person in self.people.values()), *symbols])
        self._listener(Change(write, symbols))

    def _read_people(self, symbols: Sequence[Symbol | None]) -> None:
        """Set `people` from the database, and give each picture its `png` from `symbols`."""
        with_png = {symbol: symbol for symbol in symbols}
        self.people: dict[str, Person] = {
            name_key(person.name): person._replace(symbol=with_png.get(person.symbol))
            for person in people.everyone(self.database)
        }
