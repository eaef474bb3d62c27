"""Says what goes into the download, and what stays out.

Modules are taken by whole packages. Tateti imports some of its own by name, and nobody can tell
which of the standard ones a student's program will import.
"""

import pkgutil
import re
import sys
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

Entry = tuple[str, str, str]  # as PyInstaller lists a file: its name inside, its source, its kind


def _folder_of(package: str) -> Path:
    return Path(find_spec(package).origin).parent


PACKAGE = _folder_of("tateti")
ASSETS = _folder_of("tateti.assets")
IS_EDITABLE = ASSETS.parent != PACKAGE  # then the package is in src/, where PyInstaller must look

_UNDER_THE_GPL = {"pillow-heif"}  # its wheels hold the x265 encoder
_UNWANTED_STANDARD_MODULES = {
    # These may bring a library under the GPL, the LGPL or the like.
    *("readline", "_gdbm", "_dbm", "crypt", "_crypt", "nis"),
    # These bring libraries that no game needs. `hashlib` and `uuid` work without theirs.
    *("ssl", "_ssl", "_hashlib", "_uuid", "curses", "_curses", "_curses_panel"),
    # These are Python's own tools and examples.
    *("antigravity", "distutils", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "test"),
    *("turtle", "turtledemo", "venv"),
    # Only Linux needs Tk, for a file dialog. A student's window is never really opened.
    *(() if sys.platform == "linux" else ("tkinter", "_tkinter")),
}

# PyInstaller also finds libraries that are in no Python package. Each must be in one of these two
# patterns, so that none is handed out before somebody has read its licence.
_SHIPPED = re.compile(
    r"(?i)(lib)?(python|bz2|bzip2|expat|ffi|lzma|mpdec|sqlite|z|zlib|zstd|tcl|tk|blt|vcruntime)"
    r"([-_.\d]|$)"
)
_PART_OF_THE_SYSTEM = re.compile(
    r"(?i)api-ms-win-|ucrtbase|lib(gcc_s|stdc\+\+|X\w*|xcb|bsd|md"  # C, C++ and X11
    r"|fontconfig|freetype|png16|brotli\w+|uuid)\."  # and X11's fonts, for Tk
)


def distributions() -> set[str]:
    """Return the names of the installed packages that go in: Tateti, and all that it requires."""
    names = ["tateti"]
    for name in names:  # the list grows as we go
        for requirement in map(Requirement, metadata.requires(name) or []):
            required = canonicalize_name(requirement.name)
            applies = not requirement.marker or requirement.marker.evaluate({"extra": ""})
            if applies and required not in {*names, *_UNDER_THE_GPL}:
                names.append(required)
    return set(names)


def modules() -> list[str]:
    """Return the names of all of Tateti's modules, and of the standard ones."""
    standard = sorted(filter(find_spec, sys.stdlib_module_names - _UNWANTED_STANDARD_MODULES))
    found = ["tateti", *standard]
    for name in ["tateti", *standard]:
        for folder in find_spec(name).submodule_search_locations or []:
            found += _modules_under(name, Path(folder))
    return found


def _modules_under(package: str, folder: Path) -> Iterator[str]:
    """Yield the names of a package's modules, at any depth, without importing any."""
    for module in pkgutil.iter_modules([str(folder)]):
        if module.name not in ("test", "assets"):  # the assets go in as files
            yield f"{package}.{module.name}"
            if module.ispkg:
                yield from _modules_under(f"{package}.{module.name}", folder / module.name)


def unwanted_modules() -> list[str]:
    """Return the modules that stay out even if something imports them, as Pillow does NumPy."""
    wanted = distributions()
    others = [
        module
        for module, owners in metadata.packages_distributions().items()
        if wanted.isdisjoint(map(canonicalize_name, owners))
    ]
    # `site` imports these two, which would be the builder's own.
    return [*others, *_UNWANTED_STANDARD_MODULES, "sitecustomize", "usercustomize"]


def sdl_libraries() -> list[tuple[str, str]]:
    """Return the three of pysdl2-dll's libraries that the game loads, each with its folder inside.

    The others are for music and for kinds of picture that Pillow reads, and one is under the LGPL.
    """
    return [
        (str(path), "sdl2dll/dll" + (f"/{path.name}" if path.is_dir() else ""))  # as on macOS
        for path in (_folder_of("sdl2dll") / "dll").iterdir()
        if re.match(r"(lib)?SDL2(_image|_ttf)?[-.]", path.name)
    ]


def data_files() -> list[tuple[str, str]]:
    """Return the files that the game reads, each with its folder inside."""
    fonts = _folder_of("font_source_sans_pro") / "files"
    assets = [path for path in ASSETS.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    return [
        (str(PACKAGE / "_minimax.pyx"), "tateti"),  # the explorer shows it
        (str(fonts / "*.ttf"), "font_source_sans_pro/files"),
        *((str(path), f"tateti/assets/{path.parent.relative_to(ASSETS)}") for path in assets),
    ]


def without_system_libraries(entries: list[Entry]) -> list[Entry]:
    """Return `entries` without the libraries that every desktop has. Exits at an unknown one."""
    kept = []
    for inside, source, kind in entries:
        is_loose = kind == "BINARY" and Path(inside).name == inside
        if is_loose and _PART_OF_THE_SYSTEM.match(inside):
            continue
        if is_loose and not _SHIPPED.match(inside) and "site-packages" not in Path(source).parts:
            sys.exit(f"Read the licence of {source}, and then name it in {__file__}.")
        kept.append((inside, source, kind))
    return kept
