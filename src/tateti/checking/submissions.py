"""Finds the submissions in what the user named: a file, a folder, a pattern, or a class's zip."""

import glob
import os
import re
import shutil
import tempfile
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tateti.checking.copying import SUFFIXES, files_under, is_spare
from tateti.checking.failures import BuildError, excerpt
from tateti.text.language import Sentence
from tateti.text_files import MEGABYTE

MOST_UNPACKED = 500 * MEGABYTE  # with the zips inside it
MOST_ENTRIES = 20_000
DEEPEST_PATH = 20
DEEPEST_ZIP = 3

# Moodle's "Ana Pérez_123456_assignsubmission_file_", and Canvas's "perezana_1234_56789_main.c".
_PLATFORM = re.compile(
    r"(.+?)_\d+_assignsubmission_[a-z]+_?(.*)|([^\W\d_]+)_(?:LATE_)?\d+_\d+_(.+)"
)
_CLASSROOM = re.compile(r"(.+?) - (.+)")
_TOO_DEEP = Sentence("zip.too_deep", {"zips": DEEPEST_ZIP, "folders": DEEPEST_PATH})
_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, RuntimeError, EOFError, ValueError)
_OF_THE_SYSTEM = ("__MACOSX", ".DS_Store", "Thumbs.db")
_IS_WHOLE = re.compile(rb"main\s*\(|def |ia_move")
_HAS_SEARCH = re.compile(rb"(?i)m[ia]ni?_?max|negamax|al(ph|f)a_?beta|ia_move|def move\(")


class Submission(NamedTuple):
    name: str  # as the user named it, or as the zip does
    student: str
    spec: str  # what to open: a path, or a command
    refusal: BuildError | None = None

    @property
    def title(self) -> str:
        """What a report calls it: the student's name, if a platform has named it."""
        is_exported = _PLATFORM.fullmatch(os.path.basename(self.name))
        return self.student if is_exported or self.spec != self.name else self.name


class Unpacker:
    """Unpacks one zip and those inside it, after checking the size and the paths of each."""

    def __init__(self) -> None:
        self._bytes, self._entries = MOST_UNPACKED, MOST_ENTRIES

    def unpack(self, archive: Path, folder: Path) -> None:
        """Unpack one zip, but not those inside it, into `folder`. Raises BuildError."""
        try:
            with zipfile.ZipFile(archive) as opened:
                for entry, parts in self._checked(opened.infolist()):
                    path = folder.joinpath(*parts)
                    (path if entry.is_dir() else path.parent).mkdir(parents=True, exist_ok=True)
                    if not entry.is_dir():  # a link becomes a plain file, and leads nowhere
                        with opened.open(entry) as source, open(path, "wb") as target:
                            shutil.copyfileobj(source, target)
        except _DAMAGE as error:
            raise BuildError(Sentence("zip.damaged", {"cause": excerpt(str(error))})) from None

    def unpack_inside(self, folder: Path, depth: int = 1) -> None:
        """Replace each zip under `folder` with a folder of its files. Raises BuildError."""
        for archive in (file for file in files_under(folder) if is_zip(file)):
            if depth >= DEEPEST_ZIP:
                raise BuildError(_TOO_DEEP)
            packed = archive.rename(archive.with_name(f".{archive.name}"))
            self.unpack(packed, archive)
            packed.unlink()
            self.unpack_inside(archive, depth + 1)

    def _checked(self, entries: list[zipfile.ZipInfo]) -> list[tuple[zipfile.ZipInfo, list[str]]]:
        size = sum(entry.file_size for entry in entries)  # no entry is read past its stated size
        if size > self._bytes or len(entries) > self._entries:
            most = {"megabytes": MOST_UNPACKED // MEGABYTE, "files": MOST_ENTRIES}
            raise BuildError(Sentence("zip.too_large", most))
        found = []
        for entry in entries:
            name = _name_of(entry)
            parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
            if re.match(r"[/\\]|\w:", name) or any(not part.strip(". ") for part in parts):
                raise BuildError(Sentence("zip.outside", {"path": excerpt(name)}))
            if len(parts) > DEEPEST_PATH:
                raise BuildError(_TOO_DEEP)
            if parts and not set(parts) & set(_OF_THE_SYSTEM):
                found.append((entry, [re.sub(r'[<>:"|?*\0-\x1f]', "_", part) for part in parts]))
        self._bytes, self._entries = self._bytes - size, self._entries - len(entries)
        return found


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def unpacked(archive: Path, temporary: Path) -> Path:
    """Unpack one submission into `temporary`, and return its folder. Raises BuildError."""
    folder, unpacker = Path(tempfile.mkdtemp(dir=temporary)), Unpacker()
    unpacker.unpack(archive, folder)
    unpacker.unpack_inside(folder)
    return _unwrapped(folder)


def find_submissions(operand: str, temporary: Path) -> list[Submission]:
    """Return the submissions that one operand names. What is unpacked goes in `temporary`."""
    # Windows' shells do not expand a pattern such as `entregas/*`.
    is_pattern = not os.path.exists(operand) and any(sign in operand for sign in "*?")
    names = sorted(glob.glob(operand.replace("[", "[[]"))) if is_pattern else []
    found = []
    for name in names or [operand]:
        if Path(name).name in _OF_THE_SYSTEM:
            continue
        student = student_in(Path(name)) if os.path.exists(name) else name
        try:
            found += _submissions_in(name, temporary) or [Submission(name, student, name)]
        except BuildError as refusal:
            found.append(Submission(name, student, name, refusal))
    return found


def student_in(path: Path) -> str:
    """Return the name in a submission's file or folder, less what the platform added."""
    name = unicodedata.normalize("NFC", os.path.basename(os.path.abspath(path)))
    if found := _PLATFORM.fullmatch(name):
        return found[1] or found[3]
    if (found := _CLASSROOM.fullmatch(name)) and not is_spare(path, path.parent):
        return found[1]
    return name if path.is_dir() else os.path.splitext(name)[0]


def _submissions_in(name: str, temporary: Path) -> list[Submission]:
    """Return what a zip holds, or a folder that a platform exported. For anything else, nothing."""
    path, unpacker = Path(name), Unpacker()
    if is_zip(path):
        folder = Path(tempfile.mkdtemp(dir=temporary))
        unpacker.unpack(path, folder)
        folder = _unwrapped(folder)
    elif path.is_dir() and any(map(_PLATFORM.fullmatch, [path.name, *os.listdir(path)])):
        folder = path
    else:
        return []
    entries = [one for one in sorted(folder.glob("[!.]*")) if one.name not in _OF_THE_SYSTEM]
    if not _is_class(entries):
        if folder == path and not any(map(is_zip, entries)):
            return []
        return [_gathered(name, student_in(path), entries, unpacker, temporary)]
    students: dict[str, list[Path]] = {}
    for entry in entries:
        # Two students may share a name, but Moodle gives each a number.
        of_moodle = re.match(r".+?_\d+_assignsubmission", entry.name)
        if of_moodle or entry.is_dir() or entry.suffix.lower() not in (".txt", ".csv", ".html"):
            students.setdefault(of_moodle[0] if of_moodle else student_in(entry), []).append(entry)
    return [
        _gathered(f"{name}/{own[0].name}", student_in(own[0]), own, unpacker, temporary)
        for own in students.values()
    ]


def _gathered(
    name: str, student: str, entries: list[Path], unpacker: Unpacker, temporary: Path
) -> Submission:
    """Put one student's files in a folder, under the names that the student gave them."""
    folder = Path(tempfile.mkdtemp(dir=temporary))
    try:
        for entry in entries:
            found = _PLATFORM.fullmatch(entry.name)
            if not found and student == student_in(entry):
                found = _CLASSROOM.fullmatch(entry.name)
            own_name = found[found.lastindex or 0] if found else entry.name
            if entry.is_dir():
                shutil.copytree(entry, folder / own_name, symlinks=True, dirs_exist_ok=True)
            else:
                shutil.copyfile(entry, folder / own_name)
        unpacker.unpack_inside(folder)
    except BuildError as refusal:
        return Submission(name, student, name, refusal)
    except OSError as error:
        reason = Sentence("zip.damaged", {"cause": excerpt(str(error))})
        return Submission(name, student, name, BuildError(reason))
    return Submission(name, student, str(_unwrapped(folder)))


def _is_class(entries: list[Path]) -> bool:
    """Say whether these are the work of several students, and not the parts of one program."""
    if any(_PLATFORM.fullmatch(entry.name) for entry in entries):
        return True
    code = {entry: _code_in(entry) for entry in entries if not is_spare(entry, entry.parent)}
    programs = [entry for entry in code if is_zip(entry) or _HAS_SEARCH.search(code[entry])]
    loose = b"\n".join(text for entry, text in code.items() if entry.is_file())
    imports = b" ".join(re.findall(rb"(?m)^\s*(?:import|from|#\s*include)\b.*", loose))
    if {os.fsencode(entry.stem) for entry in code} & set(re.findall(rb"\w+", imports)):
        programs = [one for one in programs if _CLASSROOM.fullmatch(one.name)]
    whole = (one for one in programs if is_zip(one) or _IS_WHOLE.search(code[one]))
    return len(set(map(student_in, whole))) > 1


def _code_in(path: Path) -> bytes:
    code = b""
    with suppress(BuildError, OSError):
        for file in files_under(path) if path.is_dir() else [path]:
            if file.suffix.lower() in SUFFIXES and file.stat().st_size < 20 * MEGABYTE:
                code += file.read_bytes()
    return code


def _unwrapped(folder: Path) -> Path:
    """Return the innermost folder that holds everything, unless that is one student's."""
    inside = list(folder.iterdir())
    is_wrapper = len(inside) == 1 and inside[0].is_dir() and not _PLATFORM.fullmatch(inside[0].name)
    return _unwrapped(inside[0]) if is_wrapper else folder


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Return an entry's name, with each accent joined to its letter, as macOS does not."""
    name = entry.filename
    with suppress(UnicodeError):  # macOS writes UTF-8, and does not say so
        name = name if entry.flag_bits & 0x800 else name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name)
