"""Compiles the Cython modules that have changed, and puts them in src/. F5 runs this in VS Code.

    .venv/bin/python tools/rebuild.py          a release build
    .venv/bin/python tools/rebuild.py debug    a build that gdb can step through

The first run installs Cython and the game's libraries, and makes this Python run the game from
src/. Later runs need no network. Each kind of build is kept in a folder of its own under build/,
so going back to the other kind only copies files.

A change is found by comparing contents and not dates, because a file that is put back from a copy
keeps its old date.
"""

import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

# These paths are relative to the project's folder. MinGW's linker can fail on a whole path, if
# that has a letter outside ASCII.
SOURCE = Path("src")
BUILD = Path("build")
SETUP = Path("setup.py")
PROJECT = Path("pyproject.toml")
COMPILER_VARIABLES = ("CC", "CFLAGS", "CPPFLAGS", "LDFLAGS")


def main() -> None:
    parser = argparse.ArgumentParser(description="Compile the Cython modules that have changed.")
    parser.add_argument("kind", nargs="?", choices=["release", "debug"], default="release")
    kind = parser.parse_args().kind

    os.chdir(Path(__file__).resolve().parent.parent)
    install_if_needed()
    modules = sorted(SOURCE.rglob("*.pyx"))
    compile_changed(modules, kind)
    for module in modules:
        copy_to_source(module, kind)


def install_if_needed() -> None:
    """Install the build's tools, the game's libraries and a link to src/, unless that is done."""
    record = BUILD / "installed"
    wanted = fingerprint([SETUP, PROJECT], sys.prefix)
    if is_recorded(record, wanted) and runs_from_source() and find_spec("Cython"):
        return
    print("Installing what the game and its build need", flush=True)
    tools = tomllib.loads(PROJECT.read_text("utf-8"))["build-system"]["requires"]
    pip_install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    run_python([*pip_install, *tools])
    # Here pip compiles no module, since it would bury an error under hundreds of lines. The value
    # is a space because Windows drops a variable that is empty.
    run_python([*pip_install, "--no-build-isolation", "--editable", ".[test]"], TATETI_MODULES=" ")
    BUILD.mkdir(exist_ok=True)
    record.write_text(wanted)


def runs_from_source() -> bool:
    """Say whether `import tateti` reads src/. After `pip install .` it reads a copy instead."""
    package = find_spec("tateti")
    if package is None or package.origin is None:
        return False
    return Path(package.origin).resolve().is_relative_to(SOURCE.resolve())


def compile_changed(modules: list[Path], kind: str) -> None:
    """Compile into build/ each module whose sources or tools have changed since its last build."""
    tools = [sys.version, version("cython"), *map(os.getenv, COMPILER_VARIABLES)]
    changed = {}
    for module in modules:
        wanted = fingerprint([SETUP, *sources_of(module)], str(tools))
        is_built = any(file.exists() for file in compiled_files(module, kind))
        if not (is_built and is_recorded(record_of(module, kind), wanted)):
            changed[module] = wanted
    if not changed:
        return

    print(f"Compiling for {kind}:", ", ".join(module.name for module in changed), flush=True)
    for module in changed:
        for file in [record_of(module, kind), *compiled_files(module, kind)]:
            file.unlink(missing_ok=True)
    folders = [f"--build-lib={BUILD / kind / SOURCE}", f"--build-temp={BUILD / kind / 'objects'}"]
    names = " ".join(module.as_posix() for module in changed)
    run_python(
        [str(SETUP), "--quiet", "build_ext", *folders], TATETI_BUILD=kind, TATETI_MODULES=names
    )
    for module, wanted in changed.items():
        record_of(module, kind).write_text(wanted)


def sources_of(module: Path) -> list[Path]:
    """Return the .pyx file `module`, and each .pxd, .pxi or .h file that it uses, however far off.

    A file counts as used if its name appears anywhere in one that is used. That may take in a file
    too many, which only costs time, but it holds for every way of writing `cimport` or `include`.
    """
    candidates = [path for path in SOURCE.rglob("*") if path.suffix in (".pxd", ".pxi", ".h")]
    used = {module}
    unread = [module]
    while unread:
        file = unread.pop()
        # The file's own name is added because a module uses its own .pxd without naming it.
        words = {file.stem, *re.findall(r"[\w-]+", file.read_text("latin-1"))}
        found = {path for path in candidates if path.stem in words} - used
        used |= found
        unread += found
    return sorted(used)


def copy_to_source(module: Path, kind: str) -> None:
    """Put this kind's build of `module` beside its .pyx file, in place of any other build."""
    for built in compiled_files(module, kind):
        target = module.with_name(built.name)
        if built.exists() and target.exists() and built.read_bytes() == target.read_bytes():
            continue
        try:
            target.unlink(missing_ok=True)  # writing over it would crash a game that has it loaded
        except PermissionError:
            sys.exit(f"{target} cannot be replaced. If the game is open, close it and try again.")
        if built.exists():
            shutil.copy(built, target)


def compiled_files(module: Path, kind: str) -> list[Path]:
    """Return each path under build/ that the compiled `module` may have on this Python."""
    return [(BUILD / kind / module).with_suffix(suffix) for suffix in EXTENSION_SUFFIXES]


def record_of(module: Path, kind: str) -> Path:
    """Return the file that holds the fingerprint of the last build of `module`."""
    return (BUILD / kind / module).with_suffix(".fingerprint")


def fingerprint(files: Iterable[Path], settings: str) -> str:
    """Return a text that changes whenever `settings` or the content of one of `files` does."""
    digest = hashlib.sha256(os.fsencode(settings))
    for file in files:
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


def is_recorded(record: Path, wanted: str) -> bool:
    return record.exists() and record.read_text() == wanted


def run_python(arguments: list[str], **variables: str) -> None:
    """Run this Python with more environment variables. If it fails, it has said why, so exit."""
    status = subprocess.call([sys.executable, *arguments], env=os.environ | variables)
    if status != 0:
        sys.exit(status)


if __name__ == "__main__":
    main()
