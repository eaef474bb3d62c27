"""Unpacks zips, after checking their size and their paths."""

import re
import tempfile
import unicodedata
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from tateti.checking.failures import BuildError, excerpt
from tateti.text.language import Sentence
from tateti.text_files import MEGABYTE

MOST_UNPACKED = 500 * MEGABYTE
MOST_ENTRIES = 20_000
DEEPEST_PATH = 20
DEEPEST_ZIP = 3
TOO_DEEP = Sentence("zip.too_deep", {"zips": DEEPEST_ZIP, "folders": DEEPEST_PATH})


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def unpack(archives: list[Path], temporary: Path) -> Path:
    """Unpack zips into one new folder in `temporary`, and return it. Raises BuildError."""
    folder = tempfile.mkdtemp(dir=temporary)
    size = count = 0
    try:
        for archive in archives:
            with ZipFile(archive) as opened:
                entries = opened.infolist()
                size += sum(one.file_size for one in entries)  # none is read past its stated size
                count += len(entries)
                if size > MOST_UNPACKED or count > MOST_ENTRIES:
                    most = {"megabytes": MOST_UNPACKED // MEGABYTE, "files": MOST_ENTRIES}
                    raise BuildError(Sentence("zip.too_large", most))
                for entry in entries:
                    entry.filename = _checked_path(entry)
                wanted = [one for one in entries if "__MACOSX" not in one.filename]
                opened.extractall(folder, wanted)
    except (BadZipFile, zlib.error, OSError, RuntimeError, EOFError, ValueError) as error:
        raise BuildError(Sentence("zip.damaged", {"cause": excerpt(str(error))})) from None
    return Path(folder)


def _checked_path(entry: ZipInfo) -> str:
    """Return an entry's path as its author saw it. Raises BuildError if it is not to be written."""
    path = entry.filename.replace("\\", "/")
    with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so
        path = path if entry.flag_bits & 0x800 else path.encode("cp437").decode()
    if re.match(r"/|\w:", path) or ".." in path.split("/"):
        raise BuildError(Sentence("zip.outside", {"path": excerpt(path)}))
    if path.count("/") > DEEPEST_PATH:
        raise BuildError(TOO_DEEP)
    return unicodedata.normalize("NFC", path)  # macOS also parts each accent from its letter
