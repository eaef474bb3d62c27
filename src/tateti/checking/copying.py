"""Copies a program to a temporary folder, so that nothing of the student's can change."""

import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from tateti.checking.commands import LIMITS
from tateti.checking.failures import BuildError
from tateti.checking.zips import DEEPEST_ZIP, TOO_DEEP, is_zip, unpack
from tateti.text.language import Sentence
from tateti.text_files import MEGABYTE, UnreadableFileError, read_text

NOTEBOOK = ".ipynb"
CPP_SUFFIXES = (".cpp", ".cc", ".cxx")
HEADER_SUFFIXES = (".h", ".hpp", ".hh")
SUFFIXES = (".py", NOTEBOOK, ".c", *CPP_SUFFIXES)

_MOST_SOURCES = 100
_MOST_FILES = 5000
_LARGEST_SOURCE = 2 * MEGABYTE
_LARGEST_NOTEBOOK = 20 * MEGABYTE  # with its pictures
_TOO_MANY = Sentence("bot.too_many_files", {"most": _MOST_SOURCES})

# Tools and libraries keep their files in these, which nobody would miss in a report.
OF_A_TOOL = re.compile(
    r"(?i)\..*|__\w+__|__macosx|v?env|site-packages|node_modules|sdl\d?([-_].*)?"
)
_SPARE = re.compile(
    r"(?i)(.*[-_ .])?(bak|backups?|old|viejo|copia|copy|respaldo)\d*|(copia de|copy of) .*"
    r"|(tests?|pruebas?)(_.*)?|.*_tests?|build|cmake.*|dist|obj|debug|release"
)


class Copy:
    """The files of one program. `texts` has its source code, by each file's name in `folder`."""

    def __init__(self, path: Path, temporary: Path) -> None:
        """Copy a file, a folder or what a zip holds into `temporary`. Raises BuildError."""
        path = _unzipped(path, temporary)
        self.origin = path if path.is_dir() else path.parent
        self.temporary = temporary
        self.folder = temporary / "program"
        self.texts: dict[str, str] = {}
        self.left_out: list[str] = []  # backups, tests and second copies
        self._room = LIMITS.written // 5  # for the files that are not source code
        self.main = None if path.is_dir() else self._add(path)  # the file that the user named
        if self.main:
            self._add_neighbours(path)
        else:
            self._add_folder()

    def _add_folder(self) -> None:
        """Copy the whole folder, but for spare source files, unless there are no others."""
        files = files_under(self.origin)
        sources = [file for file in files if is_source(file)]
        if not sources:
            raise BuildError(Sentence("bot.empty_folder"))
        spare = [file for file in sources if is_spare(file, self.origin)]
        for file in files:
            if file in spare and spare != sources:
                self.left_out.append(file.relative_to(self.origin).as_posix())
            else:
                self._add(file)

    def _add_neighbours(self, main: Path) -> None:
        """Copy what a file imports, includes or opens. The rest of its folder may be anything."""
        waiting = [one for one in sorted(self.origin.iterdir()) if one != main]
        while named := [one for one in waiting if self._is_named(one)]:
            for one in named:
                waiting.remove(one)
                with suppress(BuildError):  # if it really needs this one, it will say so
                    for file in files_under(one):
                        self._add(file)

    def _is_named(self, path: Path) -> bool:
        """Say whether the code that has been copied imports a file or a folder, or quotes it."""
        in_quotes = re.compile(rf"""(?i)["'<](\./)?{re.escape(path.name)}["'>/\\]""")
        module = path.name.removesuffix(".py")
        is_named = (in_quotes.search(one) or module in imports(one) for one in self.texts.values())
        return not OF_A_TOOL.fullmatch(path.name) and any(is_named)

    def _add(self, file: Path) -> str:
        """Copy one file, and return its name in the copy."""
        name, suffix = file.relative_to(self.origin).as_posix(), file.suffix.lower()
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        if suffix not in SUFFIXES + HEADER_SUFFIXES:
            with suppress(OSError):
                if (size := max(4096, file.stat().st_size)) <= self._room:
                    self._room -= size
                    shutil.copyfile(file, self.folder / name)
            return name
        if len(self.texts) >= _MOST_SOURCES:
            raise BuildError(_TOO_MANY)
        try:
            text = read_text(file, _LARGEST_NOTEBOOK if suffix == NOTEBOOK else _LARGEST_SOURCE)
        except UnreadableFileError as error:
            raise BuildError(Sentence("bot.unreadable"), error) from None
        if suffix == NOTEBOOK:
            name, text = f"{name}.py", _code_of_notebook(text)
        name = re.sub(r"(?i)\.py$", ".py", name)
        self.texts[name] = text
        (self.folder / name).write_bytes(text.encode(errors="replace"))
        return name


def files_under(path: Path) -> list[Path]:
    """Return a folder's files but for those of tools, or else the file. Raises BuildError."""
    files = [path]
    for parent, subfolders, names in os.walk(path):
        subfolders[:] = [name for name in subfolders if not OF_A_TOOL.fullmatch(name)]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
        if len(files) > _MOST_FILES:
            raise BuildError(_TOO_MANY)
    return sorted(file for file in files if file.is_file())


def is_source(file: Path) -> bool:
    return file.suffix.lower() in SUFFIXES


def is_spare(path: Path, folder: Path) -> bool:
    """Say whether something in `folder` is named as a backup, a test, a build or a second copy."""
    # A browser numbers what it downloads twice, and that may be the only one that was handed in.
    first = path.with_name(re.sub(r" \(\d+\)$", "", path.stem) + path.suffix)
    names = [*path.relative_to(folder).parent.parts, path.stem]
    return any(map(_SPARE.fullmatch, names)) or (first != path and first.exists())


def imports(text: str) -> set[str]:
    """Return every word in the imports of a Python file, even of one with an error of syntax."""
    lines = re.findall(r"(?m)^[ \t]*(?:import|from) (?:[^\n(]*\([^)]*|.*)", text)
    return set(re.findall(r"\w+", " ".join(lines)))


def unwrapped(folder: Path) -> Path:
    """Return the innermost folder that holds all that `folder` does."""
    inside = list(folder.glob("[!.]*"))
    return unwrapped(inside[0]) if len(inside) == 1 and inside[0].is_dir() else folder


def _unzipped(path: Path, temporary: Path) -> Path:
    """Return `path`, or if it has zips and no source code, a folder with what they hold."""
    for depth in range(DEEPEST_ZIP + 1):
        files = files_under(path)
        archives = [file for file in files if is_zip(file)]
        if not archives or any(map(is_source, files)):
            return path
        if depth < DEEPEST_ZIP:
            path = unwrapped(unpack(archives, temporary))
    raise BuildError(TOO_DEEP)


def _code_of_notebook(text: str) -> str:
    """Return a notebook's cells of code, one after another, without Jupyter's own commands."""
    try:
        cells = [one for one in json.loads(text)["cells"] if one["cell_type"] == "code"]
        code = "\n".join("".join(cell["source"]) for cell in cells)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BuildError(Sentence("bot.bad_notebook")) from None
    return re.sub(r"(?m)^([ \t]*)(?=[%!]+[A-Za-z])", r"\1pass  # ", code)
