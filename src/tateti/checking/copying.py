"""Copies a student's program to a temporary folder, so that the original files never change."""

import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from tateti.checking.commands import LIMITS
from tateti.checking.failures import BuildError, excerpt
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
_LARGEST_NOTEBOOK = 20 * MEGABYTE  # A notebook's size includes its images.
_TOO_MANY = Sentence("bot.too_many_files", {"most": _MOST_SOURCES})

# These folders belong to tools and libraries, so they are skipped without being reported.
OF_A_TOOL = re.compile(
    r"(?i)\..*|__\w+__|__macosx|v?env|site-packages|node_modules|sdl\d?([-_].*)?"
)
_SPARE = re.compile(
    r"(?i)(.*[-_ .])?(bak|backups?|old|viejo|copia|copy|respaldo)\d*|(copia de|copy of) .*"
    r"|(tests?|pruebas?)(_.*)?|.*_tests?|build|cmake.*|dist|obj|debug|release"
)


class Copy:
    """A temporary copy of a program. `texts` maps each source file's name to its code."""

    def __init__(self, path: Path, temporary: Path) -> None:
        """Copy a file, a folder or a zip's contents into `temporary`. Raises BuildError."""
        path = _unzipped(path, temporary)
        self.origin = path if path.is_dir() else path.parent
        self.temporary = temporary
        self.folder = temporary / "program"
        self.texts: dict[str, str] = {}
        self.left_out: list[str] = []  # These backups, tests and duplicates were not copied.
        self._cells: dict[str, list[str]] = {}  # the code of each notebook
        self._room = LIMITS.written // 5  # This many bytes remain for data files.
        self.main = None if path.is_dir() else self._add(path)  # The user named this file.
        if self.main:
            self._add_neighbours(path)
        else:
            self._add_folder()

    def located(self, name: str, line: int) -> dict[str, object]:
        """Return the `file` and the `line` as the student knows them: in a notebook, by cell."""
        for number, cell in enumerate(self._cells.get(name, []), start=1):
            if line <= cell.count("\n") + 1:
                details = {"file": excerpt(as_handed_in(name)), "cell": number}
                return {"file": Sentence("bot.in_cell", details), "line": line}
            line -= cell.count("\n") + 1
        return {"file": excerpt(name), "line": line}

    def _add_folder(self) -> None:
        """Copy the folder. Skip backups and tests, noted in `left_out`, unless no code remains."""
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
        """Copy the files and folders beside `main` that the copied code imports or quotes."""
        waiting = [one for one in sorted(self.origin.iterdir()) if one != main]
        while named := [one for one in waiting if self._is_named(one)]:
            for one in named:
                waiting.remove(one)
                with suppress(BuildError):  # If the program needs it, it will fail later.
                    for file in files_under(one):
                        self._add(file)

    def _is_named(self, path: Path) -> bool:
        """Say whether the code copied so far imports `path` or has its name in quotes."""
        in_quotes = re.compile(rf"""(?i)["'<](\./)?{re.escape(path.name)}["'>/\\]""")
        module = path.name.removesuffix(".py")
        is_named = (in_quotes.search(one) or module in imports(one) for one in self.texts.values())
        return not OF_A_TOOL.fullmatch(path.name) and any(is_named)

    def _add(self, file: Path) -> str:
        """Copy a file, add any code to `texts`, and return its name. Skip data over the quota."""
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
            name = f"{name}.py"
            self._cells[name] = _code_cells(text)
            text = "\n".join(self._cells[name])
        name = re.sub(r"(?i)\.py$", ".py", name)
        self.texts[name] = text
        (self.folder / name).write_bytes(text.encode(errors="replace"))
        return name


def files_under(path: Path) -> list[Path]:
    """List a file, or a folder's tree less hidden and tool files. Raises BuildError if too many."""
    files = [path]
    for parent, subfolders, names in os.walk(path):
        subfolders[:] = [name for name in subfolders if not OF_A_TOOL.fullmatch(name)]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
        if len(files) > _MOST_FILES:
            raise BuildError(_TOO_MANY)
    return sorted(file for file in files if file.is_file())


def as_handed_in(name: str) -> str:
    """Return the name that a file of the copy had, which differs only for a notebook."""
    return re.sub(r"(?i)(?<=\.ipynb)\.py$", "", name)


def is_source(file: Path) -> bool:
    return file.suffix.lower() in SUFFIXES


def is_spare(path: Path, folder: Path) -> bool:
    """Say whether `path`, in `folder`, is named like a backup, test, build or duplicate."""
    # A browser names a second download "tp (1).py". It is a duplicate only if "tp.py" exists.
    first = path.with_name(re.sub(r" \(\d+\)$", "", path.stem) + path.suffix)
    names = [*path.relative_to(folder).parent.parts, path.stem]
    return any(map(_SPARE.fullmatch, names)) or (first != path and first.exists())


def imports(text: str) -> set[str]:
    """Return every word in the import statements of Python code, even if it has syntax errors."""
    lines = re.findall(r"(?m)^[ \t]*(?:import|from) (?:[^\n(]*\([^)]*|.*)", text)
    return set(re.findall(r"\w+", " ".join(lines)))


def unwrapped(folder: Path) -> Path:
    """Descend while the folder holds only one subfolder, ignoring dotfiles, and return the last."""
    inside = list(folder.glob("[!.]*"))
    return unwrapped(inside[0]) if len(inside) == 1 and inside[0].is_dir() else folder


def _unzipped(path: Path, temporary: Path) -> Path:
    """Return `path` or, if it has zips and no code, extract them to a folder in `temporary`."""
    for depth in range(DEEPEST_ZIP + 1):
        files = files_under(path)
        archives = [file for file in files if is_zip(file)]
        if not archives or any(map(is_source, files)):
            return path
        if depth < DEEPEST_ZIP:
            path = unwrapped(unpack(archives, temporary))
    raise BuildError(TOO_DEEP)


def _code_cells(text: str) -> list[str]:
    """Return the code in each of a notebook's cells of code, without Jupyter's own commands."""
    try:
        cells = [one for one in json.loads(text)["cells"] if one["cell_type"] == "code"]
        codes = ["".join(cell["source"]) for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BuildError(Sentence("bot.bad_notebook")) from None
    return [re.sub(r"(?m)^([ \t]*)(?=[%!]+[A-Za-z])", r"\1pass  # ", code) for code in codes]
