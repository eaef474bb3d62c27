"""The source files of one program, and how they are named and quoted in a message."""

import os
from pathlib import Path
from typing import NamedTuple

from tateti.checking.failures import excerpt
from tateti.checking.runner import decoded

CPP_SUFFIXES = (".cpp", ".cc", ".cxx")
SUFFIXES = (".py", ".c", *CPP_SUFFIXES)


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
