"""The folder of saved things. Whatever goes wrong in it, nothing is lost and the game goes on."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from tateti.errors import quoted
from tateti.play.changes import Change, Saved
from tateti.play.merging import applied
from tateti.play.symbols import Pair, Symbol, picture_symbol, with_symbol, without
from tateti.saving.save_format import PICTURE_NAME, DamagedError, NewerFormatError, decode, encode
from tateti.text.language import Sentence

FILE_NAME = "tateti.json"
MAX_BYTES = 10**6
MAX_PICTURE_BYTES = 2 * 10**6


def home_folder() -> Path:
    if home := os.environ.get("TATETI_HOME"):
        return Path(os.path.expanduser(home))  # Path's raises on an unknown user
    import platformdirs

    return platformdirs.user_data_path("tateti", appauthor=False)


class Storage:
    def __init__(self, folder: Path) -> None:
        self.problems: list[Sentence] = []  # for the player; whoever shows one removes it
        self._folder = folder
        self._file = folder / FILE_NAME
        self._known: bytes | None = None  # the file's content when we last read or wrote it
        self._pictures: set[Symbol] = set()  # those that the file refers to
        self._saved = Saved()
        self._hands_off = False
        self._write_failed = False

    def load(self) -> Saved:
        """Only reads. `guard` deals with a bad file later, when the player can be told."""
        self._known = None
        try:
            saved = self._read_if_changed() or Saved()
        except (DamagedError, NewerFormatError, OSError):
            return Saved()
        symbols = self._with_pictures(saved.settings.symbols)
        self._pictures = {symbol for symbol in symbols if symbol.png}
        self._saved = saved._replace(settings=saved.settings._replace(symbols=symbols))
        return self._saved

    def guard(self) -> None:
        """Make sure that a file we cannot load is never overwritten."""
        try:
            if not self._hands_off:
                self._read_if_changed()
        except DamagedError:
            self._set_aside()
        except NewerFormatError:
            self._keep_hands_off("newer")
        except OSError:
            self._keep_hands_off("unreadable")

    def save(self, change: Change) -> None:
        saved = self._saved = applied(self._saved, change)
        self.guard()  # something else may have damaged or upgraded the file meanwhile
        if self._hands_off:
            return
        pictures = {symbol for symbol in saved.settings.symbols if symbol.png}
        data = encode(saved)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            for picture in pictures:
                if picture not in self._pictures or not (self._folder / picture.name).exists():
                    _write_atomically(self._folder / picture.name, picture.png)
            _write_atomically(self._file, data)
        except OSError:
            if not self._write_failed:
                self._report("unwritable")
            self._write_failed = True
            return
        for unused in self._pictures - pictures:
            with suppress(OSError):
                (self._folder / unused.name).unlink()
        self._known, self._pictures = data, pictures

    def _read_if_changed(self) -> Saved | None:
        try:
            data = _read(self._file, MAX_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return None
        if data == self._known:
            return None
        if len(data) > MAX_BYTES:
            raise DamagedError
        saved = decode(data)
        self._known = data
        return saved

    def _set_aside(self) -> None:
        try:
            for number in count(1):
                aside = self._folder / f"tateti-damaged-{number}.json"
                with suppress(FileExistsError):
                    aside.touch(exist_ok=False)  # claims the name, even against another window
                    break
            self._file.replace(aside)
        except OSError:
            self._keep_hands_off("unreadable")
        else:
            self._report("damaged", file=aside.name)

    def _with_pictures(self, symbols: Pair) -> Pair:
        for player, symbol in zip("XO", symbols, strict=True):
            if PICTURE_NAME.fullmatch(symbol.name):
                picture = None
                with suppress(OSError):
                    picture = picture_symbol(_read(self._folder / symbol.name, MAX_PICTURE_BYTES))
                if picture and picture.png and picture.name == symbol.name:
                    symbols = with_symbol(symbols, player, picture)
                else:
                    symbols = without(symbols, symbol)
                    self._report("symbol_lost")
        return symbols

    def _keep_hands_off(self, reason: str) -> None:
        self._hands_off = True
        self._report(reason)

    def _report(self, reason: str, **details: str) -> None:
        folder = quoted(str(self._folder), limit=100)
        self.problems.append(Sentence(f"storage.{reason}", {"folder": folder, **details}))


def _read(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        return file.read(limit)


def _write_atomically(path: Path, data: bytes) -> None:
    """A reader, or a kill at any moment, finds the old content or the new, never a part."""
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
