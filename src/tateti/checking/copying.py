"""Copies a program to a temporary folder, so that nothing of the student's can change."""

import json
import os
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path, PurePosixPath

from tateti.checking.commands import LIMITS
from tateti.checking.failures import BuildError
from tateti.text.language import Sentence
from tateti.text_files import MEGABYTE, UnreadableFileError, read_text

NOTEBOOK = ".ipynb"
SUFFIXES = (".py", NOTEBOOK, ".c", ".cpp", ".cc", ".cxx")
_SOURCE_SUFFIXES = (*SUFFIXES, ".h", ".hpp", ".hh")

_MOST_SOURCES = 100
_MOST_FILES = 5000
_LARGEST_SOURCE = 2 * MEGABYTE
_LARGEST_NOTEBOOK = 20 * MEGABYTE  # with its pictures
_ROOM_FOR_DATA = LIMITS.written // 5  # for the files that are not source code

# Tools and libraries keep their files in these, which nobody would miss in a report.
_OF_A_TOOL = re.compile(
    r"\..*|__(pycache|macosx)__?|__macosx|v?env|site-packages|node_modules|sdl[23]?([-_].*)?", re.I
)
_FOLDER_LEFT_OUT = re.compile(
    r"(.*[-_ ])?(bak|backups?|old|viejo|copia|copy|respaldo)\d*"
    r"|tests?|pruebas?|build|cmake.*|dist|obj|debug|release",
    re.I,
)
_FILE_LEFT_OUT = re.compile(
    r"tests?(_.*)?|.*_tests?|.*([-_ .](bak|backup|old|viejo|copia|copy)\d*| \(\d+\))"
    r"|(copia de|copy of) .*",
    re.I,
)


class Copy:
    """The files of one program. `texts` has its source code, by each file's name in `folder`."""

    def __init__(self, path: Path, temporary: Path) -> None:
        """Copy the file or the folder `path` into `temporary`. Raises BuildError."""
        path = Path(os.path.abspath(path))
        self.origin = path if path.is_dir() else path.parent
        self.folder = temporary / "program"
        self.texts: dict[str, str] = {}
        self.left_out: list[str] = []  # backups, tests and second copies
        self._temporary = temporary
        self._room = _ROOM_FOR_DATA
        self.folder.mkdir()
        self.main = None if path.is_dir() else self._add(path)  # the file that the user named
        if self.main:
            self._add_what_is_named(path)
        else:
            self._add_folder(path)

    def new_folder(self) -> Path:
        """Make a folder beside the copy, for what Tateti builds."""
        return Path(tempfile.mkdtemp(dir=self._temporary))

    def _add_folder(self, folder: Path) -> None:
        files = files_under(folder)
        sources = [file for file in files if file.suffix.lower() in _SOURCE_SUFFIXES]
        kept = [file for file in sources if not is_spare(file, folder)]
        if not any(file.suffix.lower() in SUFFIXES for file in kept):
            kept = sources
        if not any(file.suffix.lower() in SUFFIXES for file in kept):
            raise BuildError(Sentence("bot.empty_folder"))
        self.left_out = [
            file.relative_to(folder).as_posix() for file in sources if file not in kept
        ]
        for file in (*kept, *(file for file in files if file not in sources)):
            self._add(file)

    def _add_what_is_named(self, path: Path) -> None:
        """Add the neighbours that a file imports, includes or opens. The rest may be anything."""
        neighbours = [
            one
            for one in sorted(self.origin.iterdir())
            if one != path and not _OF_A_TOOL.fullmatch(one.name)
        ]
        while True:
            text = "\n".join(self.texts.values()).lower()
            imports = set(
                re.findall(r"\w+", " ".join(re.findall(r"(?m)^\s*(?:import|from) .*", text)))
            )
            named = [one for one in neighbours if _is_named(one, text, imports)]
            if not named:
                return
            neighbours = [one for one in neighbours if one not in named]
            for one in named:
                with suppress(BuildError):  # if it really needs this one, it will say so
                    for file in files_under(one) if one.is_dir() else [one]:
                        self._add(file)

    def _add(self, file: Path) -> str:
        """Copy one file, and return its name in the copy."""
        name, suffix = file.relative_to(self.origin).as_posix(), file.suffix.lower()
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        if suffix not in _SOURCE_SUFFIXES:
            with suppress(OSError):
                if file.is_file() and (size := max(4096, file.stat().st_size)) <= self._room:
                    self._room -= size
                    shutil.copyfile(file, self.folder / name)
            return name
        if len(self.texts) >= _MOST_SOURCES:
            raise BuildError(Sentence("bot.too_many_files", {"most": _MOST_SOURCES}))
        try:
            text = read_text(file, _LARGEST_NOTEBOOK if suffix == NOTEBOOK else _LARGEST_SOURCE)
        except UnreadableFileError as error:
            raise BuildError(Sentence("bot.unreadable"), error) from None
        if suffix == NOTEBOOK:
            name, text = f"{name}.py", _code_of_notebook(text)
        elif suffix == ".py":
            name = name[:-3] + ".py"  # however its letters were written
        self.texts[name] = text
        (self.folder / name).write_bytes(text.encode(errors="replace"))
        return name


def files_under(folder: Path) -> list[Path]:
    """Return a folder's files, but for those of tools and libraries. Raises BuildError."""
    files: list[Path] = []
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not _OF_A_TOOL.fullmatch(name)]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
        if len(files) > _MOST_FILES:
            raise BuildError(Sentence("bot.too_many_files", {"most": _MOST_SOURCES}))
    return sorted(file for file in files if file.is_file())


def shared_folders(one: str, other: str) -> int:
    """Return how many folders the names of two files of a copy begin with in common."""
    return len(set(PurePosixPath(one).parents) & set(PurePosixPath(other).parents))


def is_spare(path: Path, folder: Path) -> bool:
    """Say whether a file or a folder is named as a backup, a test, a build or a second copy is."""
    *folders, _ = (path / "file" if path.is_dir() else path).relative_to(folder).parts
    if any(map(_FOLDER_LEFT_OUT.fullmatch, folders)):
        return True
    # A browser numbers what it downloads twice, and that may be the only one that was handed in.
    first = path.with_name(re.sub(r" \(\d+\)$", "", path.stem) + path.suffix)
    return path.is_file() and bool(_FILE_LEFT_OUT.fullmatch(path.stem)) and first.exists()


def _is_named(neighbour: Path, text: str, imports: set[str]) -> bool:
    is_module = neighbour.suffix == ".py" or neighbour.is_dir()
    in_quotes = re.search(rf"""["'<](\./)?{re.escape(neighbour.name.lower())}["'>/\\]""", text)
    return bool(in_quotes) or (is_module and neighbour.stem.lower() in imports)


def _code_of_notebook(text: str) -> str:
    """Return a notebook's cells of code, one after another, without Jupyter's own commands."""
    try:
        cells = [
            "".join(one["source"])
            for one in json.loads(text)["cells"]
            if one["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BuildError(Sentence("bot.bad_notebook")) from None
    return re.sub(r"(?m)^([ \t]*)(?=[%!]+[A-Za-z])", r"\1pass  # ", "\n".join(cells))
