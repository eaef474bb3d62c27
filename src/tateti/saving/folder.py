"""The folder of saved things: one JSON file and its pictures, shared by every window."""

import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import reduce
from itertools import count
from pathlib import Path

from tateti.errors import printable
from tateti.game.changes import Change, SavedData, apply_change
from tateti.game.symbols import Symbol, picture_symbol, without_symbol
from tateti.saving import files
from tateti.saving.save_format import PICTURE_NAME, DamagedError, decode, encode, pictures_in

MAX_BYTES = 10**6
MAX_PICTURE_BYTES = 2 * 10**6
_FIELDS_NAMED = 3  # in one notice


class UnreadableError(Exception):
    """The file is there, but the system does not let us read it."""


class Folder:
    """`report(reason, **details)` hears of whatever had to be mended."""

    def __init__(self, path: Path, report: Callable[..., None]) -> None:
        self._path = path
        self._file = path / "tateti.json"
        self._report = report
        self._data: bytes | None = None  # the file when we last read or wrote it
        self._saved = SavedData()  # and what that meant

    def lock(self, patience: float) -> AbstractContextManager[object]:
        """Raises TimeoutError. The system frees the lock of a process that is killed."""
        from filelock import FileLock  # slow to load

        self._path.mkdir(parents=True, exist_ok=True)
        return FileLock(self._path / "tateti.lock", timeout=patience)

    def read(self) -> SavedData:
        """Raises DamagedError, NewerFormatError or UnreadableError. It changes nothing."""
        try:
            data = files.read_at_most(self._file, MAX_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return self._saved
        except OSError as error:
            raise UnreadableError from error
        if len(data) > MAX_BYTES:
            raise DamagedError
        if data != self._data:
            saved, bad = decode(data)
            if bad:
                names = [printable(name[:40]) for name in bad[:_FIELDS_NAMED]]
                self._report(
                    "bad_fields", fields=", ".join(names + ["…"] * (len(bad) > len(names)))
                )
            self._data, self._saved = data, self._with_pictures(saved)
        return self._saved

    def update(self, changes: Sequence[Change]) -> None:
        """Under the lock: apply them to the file as it now is. If this raises, none was applied."""
        try:
            before = self.read()
        except DamagedError:
            self._set_aside()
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
        file = files.behind_links(self._file)
        of_pictures = files.drafts(self._path, PICTURE_NAME.pattern)
        return files.drafts(file.parent, re.escape(file.name)) + of_pictures

    def _write(self, saved: SavedData) -> None:
        """The pictures go first, so that the file never names one that is not there."""
        known = pictures_in(self._saved)
        for picture in pictures_in(saved):
            if picture not in known or not (self._path / picture.name).exists():
                files.write_atomically(self._path / picture.name, picture.png)
        data = encode(saved)
        files.write_atomically(self._file, data)
        self._data, self._saved = data, saved

    def _set_aside(self) -> None:
        import shutil  # slow to load

        names = (self._path / f"tateti-damaged-{number}.json" for number in count(1))
        aside = next(name for name in names if not name.exists())
        shutil.move(files.behind_links(self._file), aside)
        self._report("damaged", file=aside.name)

    def _with_pictures(self, saved: SavedData) -> SavedData:
        found = {named: self._picture(named) for named in pictures_in(saved)}
        first, second = saved.settings.symbols
        symbols = (found.get(first) or first, found.get(second) or second)
        for symbol in symbols:
            if symbol in found:  # it is still only a name
                symbols = without_symbol(symbols, symbol)
                self._report("symbol_lost")
        recent = tuple(filter(None, map(found.get, saved.pictures)))
        return saved._replace(settings=saved.settings._replace(symbols=symbols), pictures=recent)

    def _picture(self, named: Symbol) -> Symbol | None:
        with suppress(OSError):
            png = files.read_at_most(self._path / named.name, MAX_PICTURE_BYTES)
            if png and (picture := picture_symbol(png, named.emoji)).name == named.name:
                return picture
        return None
