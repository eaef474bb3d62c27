"""Finds the submissions in what the user named: a file, a folder, a pattern, or a class's zip."""

import glob
import os
import re
import shutil
import tempfile
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tateti.checking.copying import OF_A_TOOL, files_under, is_source, is_spare, unwrapped
from tateti.checking.failures import BuildError
from tateti.checking.zips import is_zip, unpack

# The student's name and the file's own, in "Ana Pérez_123456_assignsubmission_file_main.c",
# in "perezana_1234_56789_main.c" and in "Ana Pérez - main.c".
_MOODLE = re.compile(r"(.+?)_\d+_assignsubmission_[a-z]+_?(.*)")
_CANVAS = re.compile(r"([^\W\d_]+)_(?:LATE_)?\d+_\d+_(.+)")
_CLASSROOM = re.compile(r"(.+?) - (.+)")
_HAS_SEARCH = re.compile(rb"(?i)m[ia]ni?_?max|negamax|al(ph|f)a_?beta|ia_move|def move\(")
_IS_WHOLE = re.compile(rb"main\s*\(|def |ia_move")


class Submission(NamedTuple):
    name: str  # as the user named it, or as the zip does
    student: str
    spec: str  # what to open: a path, or a command

    @property
    def title(self) -> str:
        """What a report calls it: the student's name, if it came from a class's export."""
        is_exported = _is_numbered(Path(self.name)) or self.spec != self.name
        return self.student if is_exported else self.name


def find_submissions(operand: str, temporary: Path) -> list[Submission]:
    """Return the submissions that one operand names. A class is unpacked in `temporary`."""
    # Windows' shells do not expand a pattern such as `entregas/*`.
    is_pattern = not os.path.exists(operand) and any(sign in operand for sign in "*?")
    names = sorted(glob.glob(operand.replace("[", "[[]"))) if is_pattern else []
    found = []
    for name in names or [operand]:
        if not os.path.exists(name):
            found.append(Submission(name, name, name))
        elif Path(name).name not in ("__MACOSX", "Thumbs.db"):
            alone = Submission(name, _names_in(Path(name))[0], name)
            found += _class_in(name, temporary) or [alone]
    return found


def _class_in(name: str, temporary: Path) -> list[Submission]:
    """Return a submission for each student if a zip or a folder holds a class, and else none."""
    path, students = Path(name), dict[str, list[Path]]()
    with suppress(BuildError, OSError):  # opening it as one program will then say what is wrong
        folder = unwrapped(unpack([path], temporary)) if is_zip(path) else path
        if folder != path and _is_numbered(folder):  # a class of one
            folder = folder.parent
        entries = [one for one in sorted(folder.glob("*")) if not OF_A_TOOL.fullmatch(one.name)]
        if not any(map(_is_numbered, entries)) and not (is_zip(path) and _are_programs(entries)):
            return []
        for entry in entries:
            # Two students may share a name, but Moodle gives each a number.
            key, of_moodle, _ = entry.name.partition("_assignsubmission")
            if of_moodle or entry.suffix.lower() not in (".txt", ".csv", ".html", ".db"):
                students.setdefault(key if of_moodle else _names_in(entry)[0], []).append(entry)
        return [
            Submission(f"{name}/{own[0].name}", _names_in(own[0])[0], _gathered(own, temporary))
            for own in students.values()
        ]
    return []


def _gathered(entries: list[Path], temporary: Path) -> str:
    """Copy one student's files to a new folder, under the names that they gave, and return it."""
    folder = Path(tempfile.mkdtemp(dir=temporary))
    for entry in entries:
        if entry.is_dir():
            shutil.copytree(entry, folder, symlinks=True, dirs_exist_ok=True)
        else:
            shutil.copyfile(entry, folder / _names_in(entry)[1])
    return str(unwrapped(folder))


def _names_in(path: Path) -> tuple[str, str]:
    """Return the student's name, and the name of the file less what a platform added to it."""
    name = unicodedata.normalize("NFC", os.path.basename(os.path.abspath(path)))
    found = _MOODLE.fullmatch(name) or _CANVAS.fullmatch(name)
    if not found and not is_spare(path, path.parent):  # as "main - copia.c" is
        found = _CLASSROOM.fullmatch(name)
    if found:
        return found[1], found[2] or name
    return name if path.is_dir() else os.path.splitext(name)[0], name


def _is_numbered(path: Path) -> bool:
    """Say whether a name has the numbers that Moodle or Canvas give to a submission."""
    return bool(_MOODLE.fullmatch(path.name) or _CANVAS.fullmatch(path.name))


def _are_programs(entries: list[Path]) -> bool:
    """Say whether these are the work of several students, and not the parts of one program."""
    code = {
        entry: b"\n".join(file.read_bytes() for file in files_under(entry) if is_source(file))
        for entry in entries
        if not is_spare(entry, entry.parent)
    }
    loose = b"\n".join(text for entry, text in code.items() if entry.is_file())
    imports = b" ".join(re.findall(rb"(?m)^\s*(?:import|from|#\s*include)\b.*", loose))
    if {os.fsencode(entry.stem) for entry in code} & set(re.findall(rb"\w+", imports)):
        return False
    whole = [
        one for one, text in code.items() if _HAS_SEARCH.search(text) and _IS_WHOLE.search(text)
    ]
    return len({_names_in(one)[0] for one in (*whole, *filter(is_zip, code))}) > 1
