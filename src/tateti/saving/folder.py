"""Reads and updates `tateti.json` and the pictures that it names, which all windows share."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from functools import reduce
from pathlib import Path

from tateti.errors import printable
from tateti.game.changes import Change, SavedData, apply_change
from tateti.game.symbols import DEFAULT_PAIR, Symbol, picture_symbol, without_symbol
from tateti.saving import files
from tateti.saving.save_format import PICTURE_NAME, DamagedError, decode, encode, pictures_in

MAX_BYTES = 10**6
MAX_PICTURE_BYTES = 2 * 10**6
_FIELDS_NAMED = 3  # in one notice


class UnreadableError(Exception):
    """The file is there, but the system does not let us read it."""


class Folder:
    """The settings' files in a folder. `report(reason, **details)` is told what is mended."""

    def __init__(self, path: Path, report: Callable[..., None]) -> None:
        self._path = path
        self._file = path / "tateti.json"
        self._report = report
        self._data: bytes | None = None  # the file when we last read or wrote it
        self._saved = SavedData()  # and what that meant

    def lock(self, patience: float) -> AbstractContextManager[object]:
        """Return the lock that windows take turns with. It raises TimeoutError after `patience`.

        The system frees the lock of a process that is killed.
        """
        from filelock import FileLock  # heavy, and a launch does not need it

        self._path.mkdir(parents=True, exist_ok=True)
        return FileLock(self._path / "tateti.lock", timeout=patience)

    def read(self) -> SavedData:
        """Return what is saved. Raises DamagedError, NewerFormatError or UnreadableError."""
        data = self._read_bytes()
        if data is None or data == self._data:
            return self._saved
        saved, bad = decode(data)
        found = {named: self._picture(named) for named in pictures_in(saved)}
        if not all(found.values()) and self._read_bytes() != data:
            return self.read()  # another window has just chosen a new picture, and deleted the old
        if bad:
            self._report("bad_fields", fields=_first_few(bad))
        self._data, self._saved = data, self._with_pictures(saved, found)
        return self._saved

    def _read_bytes(self) -> bytes | None:
        """Return the file's content, or None if there is no file."""
        try:
            data = files.read_at_most(self._file, MAX_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise UnreadableError from error
        if len(data) > MAX_BYTES:
            raise DamagedError
        return data

    def update(self, changes: Sequence[Change]) -> None:
        """Apply the changes to the file as it is now. The caller must hold the lock.

        If this raises, none of them was applied.
        """
        try:
            before = self.read()
        except DamagedError:
            self._report("damaged", file=files.set_aside(self._file).name)
            before = self._saved
        for leftover in self.leftovers():
            files.remove(leftover)
        if changes:
            after = reduce(apply_change, changes, before)
            self._write(after)
            kept = {picture.name for picture in pictures_in(after)}
            for name in {picture.name for picture in pictures_in(before)} - kept:
                files.remove(self._path / name)

    def leftovers(self) -> list[Path]:
        """Return the drafts that a killed run has left behind."""
        file = files.behind_links(self._file)
        of_pictures = files.drafts(self._path, PICTURE_NAME.pattern)
        return files.drafts(file.parent, re.escape(file.name)) + of_pictures

    def _write(self, saved: SavedData) -> None:
        """Write the pictures first, so that the file never names one that is not there."""
        known = pictures_in(self._saved)
        for picture in pictures_in(saved):
            if picture not in known or not (self._path / picture.name).exists():
                files.write_atomically(self._path / picture.name, picture.png)
        data = encode(saved)
        files.write_atomically(self._file, data)
        self._data, self._saved = data, saved

    def _with_pictures(self, saved: SavedData, found: Mapping[Symbol, Symbol | None]) -> SavedData:
        """Put each picture in the place of its name, and do without any that was not found."""
        first, second = saved.settings.symbols
        symbols = (found.get(first) or first, found.get(second) or second)
        for symbol in symbols:
            if symbol in found:  # it is still only a name
                symbols = without_symbol(symbols, symbol)
                self._report("symbol_lost")
        recent = tuple(filter(None, map(found.get, saved.pictures)))
        people = {
            name: found.get(symbol, symbol) or DEFAULT_PAIR[0]
            for name, symbol in saved.people.items()
        }
        settings = saved.settings._replace(symbols=symbols)
        return saved._replace(settings=settings, pictures=recent, people=people)

    def _picture(self, named: Symbol) -> Symbol | None:
        """Return the picture with this name, if its file is there and has the right checksum."""
        with suppress(OSError):
            png = files.read_at_most(self._path / named.name, MAX_PICTURE_BYTES)
            if png and (picture := picture_symbol(png, named.emoji)).name == named.name:
                return picture
        return None


def _first_few(fields: list[str]) -> str:
    """Return the names of the first few fields, short enough for a notice."""
    names = [printable(name[:40]) for name in fields[:_FIELDS_NAMED]]
    return ", ".join([*names, "…"] if len(fields) > _FIELDS_NAMED else names)
