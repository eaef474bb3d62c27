"""Writing a file so that a reader, or a kill at any moment, finds the old content or the new."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

_DRAFT_NAME = r"\.({})\.[0-9a-f]{{12}}"
# Windows refuses to replace a file while any program, such as a virus scanner, has it open.
RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2) if sys.platform == "win32" else ()


def read_at_most(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        return file.read(limit)


def behind_links(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop


def write_atomically(path: Path, data: bytes) -> None:
    """Through a draft beside the file. A symbolic link stays a link."""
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
    """Those of the files so named. Unless one is being written now, a kill left them."""
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    return [folder / name for name in names if re.fullmatch(_DRAFT_NAME.format(name_pattern), name)]


def remove(path: Path) -> None:
    """If it can be."""
    with suppress(OSError):
        path.unlink()


def _replace(draft: Path, path: Path) -> None:
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(pause)
    return os.replace(draft, path)
