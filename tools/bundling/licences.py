"""Gathers the licence of everything in the download, by asking who installed each of its files."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from bundling.contents import ASSETS, PACKAGE

_PYTHON = Path(sys.base_prefix).resolve()
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib")).resolve()
_LICENCE_NAME = re.compile(r"(?i)licen[cs]e|copying|authors")
# pysdl2-dll also has the licences of libraries that stay out.
_NOT_PACKED = re.compile(r"SDL2_(mixer|gfx|image/LICENSE\.\w+\.txt)")

Owner = tuple[str, list[Path]]  # the name of a package, and its licence files


def gather(sources: Iterable[str], folder: Path, made_in: Path) -> None:
    """Copy into `folder` the licences of whoever owns `sources`. Exits if one has none.

    What PyInstaller has `made_in` its own folder only repacks the other files.
    """
    files = {Path(source).resolve() for source in sources if Path(source).is_file()}
    ours = (PACKAGE.resolve(), ASSETS.resolve(), made_in.resolve())
    files = {file for file in files if not any(map(file.is_relative_to, ours))}
    owners = [
        _python(),
        _licences_of(metadata.distribution("tateti")),
        _licences_of(metadata.distribution("pyinstaller")),  # its launcher is part of the program
    ]
    # Each installer takes the files that it knows out of the set.
    for installed_by in (_installed_by_pip, _installed_by_conda, _installed_with_python):
        owners += installed_by(files)
    owners += _installed_by_debian(files)
    if files:
        sys.exit(f"No licence was found for {min(files)}; docs/platforms.md says where to build.")
    for name, licences in owners:
        if not licences:
            sys.exit(f"The package {name} is installed without its licence.")
        _write(folder / f"{name}.txt", licences)


def _write(path: Path, licences: list[Path]) -> None:
    """Write the licences in one file, each under its own file's name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    texts = [f"==== {one.name} ====\n\n".encode() + one.read_bytes() for one in licences]
    path.write_bytes(b"\n\n".join(texts))


def _python() -> Owner:
    places = [_STANDARD_LIBRARY / "LICENSE.txt", *_PYTHON.glob("LICENSE*.txt")]
    return "Python", [place for place in places if place.exists()]


def _licences_of(distribution: metadata.Distribution) -> Owner:
    """Return a Python package's name, and its licence files."""
    licences = [
        Path(file.locate())
        for file in distribution.files or []
        if _LICENCE_NAME.search(str(file))
        and file.suffix not in (".py", ".pyc")
        and not _NOT_PACKED.search(str(file))
    ]
    return distribution.name, licences


def _installed_by_pip(files: set[Path]) -> list[Owner]:
    """Remove from `files` those of Python packages, and return those packages."""
    owners = []
    for distribution in metadata.distributions():
        place = Path(distribution.locate_file("")).resolve()
        if owned := files & {place / file for file in distribution.files or []}:
            files -= owned
            owners.append(_licences_of(distribution))
    return owners


def _installed_by_conda(files: set[Path]) -> list[Owner]:
    """Remove from `files` those of conda's packages, and return those packages."""
    owners = []
    for record in _PYTHON.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if owned := files & {_PYTHON / file for file in package["files"]}:
            files -= owned
            about = Path(package["link"]["source"], "info")  # in conda's cache
            licences = sorted(path for path in about.glob("licenses/**/*") if path.is_file())
            # A package in the public domain, as SQLite is, has only its description to say so.
            owners.append((f"conda-{package['name']}", licences or [about / "index.json"]))
    return owners


def _installed_with_python(files: set[Path]) -> list[Owner]:
    """Remove from `files` those that Python's own licence covers, so there is none to add.

    On Windows and macOS it also covers the libraries that Python's installer brings.
    """
    covered = _STANDARD_LIBRARY if sys.platform == "linux" else _PYTHON
    files -= {
        file for file in files if file.is_relative_to(covered) or file.name.startswith("libpython")
    }
    return []


def _installed_by_debian(files: set[Path]) -> list[Owner]:
    """Remove from `files` those of Debian's or Ubuntu's packages, and return those packages."""
    if not files or not shutil.which("dpkg-query"):
        return []
    # A file under /usr/lib may be listed under /lib, which is a link to it.
    patterns = [f"*{str(file).removeprefix('/usr')}" for file in files]
    listing = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    names = set()
    for name, file in re.findall(r"(?m)^([^:, ]+)\S*: (/.*)", listing.stdout):
        if Path(file).resolve() in files:
            files.remove(Path(file).resolve())
            names.add(name)
    return [(name, [Path("/usr/share/doc", name, "copyright")]) for name in sorted(names)]
