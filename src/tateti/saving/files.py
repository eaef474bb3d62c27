"""Writes files safely: a reader, or a kill at any moment, finds the old content or the new."""

import os
import re
import shutil
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

_DRAFT_NAME = r"\.({})\.[0-9a-f]{{12}}"
# Windows refuses to replace a file while any program, such as a virus scanner, has it open.
RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2) if sys.platform == "win32" else ()


def read_at_most(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        return file.read(limit)


def behind_links(path: Path) -> Path:
    """Return the file that `path` leads to, following any symbolic links."""
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop


def write_atomically(path: Path, data: bytes) -> None:
    """Write a draft beside the file, and rename it over the file. A symbolic link stays a link."""
    path = behind_links(path)
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    except BaseException:
        remove(draft)
        raise


def drafts(folder: Path, name_pattern: str) -> list[Path]:
    """Return the drafts of the files whose names match. A kill left any that is not in use now."""
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    return [folder / name for name in names if re.fullmatch(_DRAFT_NAME.format(name_pattern), name)]


def remove(path: Path) -> None:
    """Delete a file. If that is not possible, leave it."""
    with suppress(OSError):
        path.unlink()


def set_aside(path: Path) -> Path:
    """Rename a damaged file, as `tateti.json` to `tateti-damaged-1.json`. Return its new path."""
    names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    shutil.move(behind_links(path), aside)
    return aside


def identity(path: Path) -> int | None:
    """Return a number that changes when another file takes this one's place, or None if absent."""
    return path.stat().st_ino if path.exists() else None


def _replace(draft: Path, path: Path) -> None:
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(pause)
    return os.replace(draft, path)
