"""Finds the source files of the program that a file or a folder holds."""

import os
from pathlib import Path
from typing import NamedTuple

from tateti.checking.failures import BotError, excerpt
from tateti.checking.outline import Outline
from tateti.checking.python_outline import functions_in
from tateti.processes.child import decoded
from tateti.text.language import Sentence

CPP_SUFFIXES = (".cpp", ".cc", ".cxx")
SUFFIXES = (".py", ".c", *CPP_SUFFIXES)
_HEADER_SUFFIXES = (".h", ".hpp")
# Tools and libraries keep their files in folders whose names begin so.
_NOT_THE_STUDENTS = (".", "__", "venv", "site-packages", "cmakefiles", "sdl2")
_MOST_FILES = 100


class Sources(NamedTuple):
    """One Python file, or C and C++ files to compile together. All the paths are absolute."""

    folder: Path  # where the program runs, and from where its files are named in messages
    files: list[Path]
    header_folders: list[Path]

    @property
    def is_python(self) -> bool:
        return self.files[0].suffix.lower() == ".py"

    def short_name(self, file: str) -> str | None:
        """Return the name of `file` within the program's folder, or None if it is outside."""
        path = Path(os.path.normpath(file))
        inside = path.is_relative_to(self.folder)
        return path.relative_to(self.folder).as_posix() if inside else None

    def line_of_code(self, file: str, number: int) -> str:
        """Return a line of one of the program's files, to go inside a message."""
        try:
            return excerpt(decoded((self.folder / file).read_bytes().splitlines()[number - 1]))
        except (OSError, IndexError):
            return "..."


def find_sources(path: Path) -> Sources:
    """Return the program that is the file `path`, or is in that folder. Raises BotError."""
    path = Path(os.path.abspath(path))
    if not path.is_dir():
        return Sources(path.parent, [path], [])
    files = _files_under(path)
    python_files = [file for file in files if file.suffix.lower() == ".py"]
    headers = [file for file in files if file.suffix.lower() in _HEADER_SUFFIXES]
    c_files = [file for file in files if file not in python_files and file not in headers]
    if c_files:
        return Sources(path, c_files, sorted({header.parent for header in headers}))
    if not python_files:
        raise BotError(Sentence("bot.empty_folder"))
    candidates = [file for file in python_files if _holds_a_search(file)] or python_files
    if len(candidates) > 1:
        names = ", ".join(file.relative_to(path).as_posix() for file in candidates)
        raise BotError(Sentence("bot.which_file", {"files": excerpt(names)}))
    return Sources(candidates[0].parent, candidates, [])


def _files_under(folder: Path) -> list[Path]:
    files: list[Path] = []
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [sub for sub in subfolders if not sub.lower().startswith(_NOT_THE_STUDENTS)]
        for name in names:
            if name.lower().endswith((*SUFFIXES, *_HEADER_SUFFIXES)) and not name.startswith("."):
                files.append(Path(parent, name))
        if len(files) > _MOST_FILES:
            raise BotError(Sentence("bot.too_many_files", {"most": _MOST_FILES}))
    return sorted(files)


def _holds_a_search(file: Path) -> bool:
    return bool(Outline(functions_in(file), []).searches)
