"""Creates the virtual environment, .venv, unless there is one that works.

VS Code runs this before each build, with the system's default Python. That may be older than
Tateti needs, so this script uses nothing recent. A working .venv is left alone: on Windows,
creating it again would fail while its Python runs.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ENVIRONMENT = Path(".venv")
ON_WINDOWS = os.name == "nt"


def is_recent(python):
    """Say whether this Python runs, and is recent enough for Tateti."""
    check = f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    return shutil.which(python) is not None and subprocess.call([python, "-c", check]) == 0


def has_working_environment():
    """Say whether .venv is there, with pip and a recent Python."""
    python = ENVIRONMENT / ("Scripts/python.exe" if ON_WINDOWS else "bin/python")
    return any(ENVIRONMENT.glob("*/pip*")) and is_recent(str(python))


def create_environment():
    """Create .venv with a recent Python, in place of any that is there. Exit if there is none."""
    major, minor = OLDEST_PYTHON
    others = [f"python{major}.{later}" for later in range(minor, minor + 10)]
    python = next(filter(is_recent, [sys.executable, *others]), None)
    if python is None:
        sys.exit(
            f"Tateti needs Python {major}.{minor} or later, and this is {sys.version.split()[0]}. "
            "Install a later one from python.org, and press F5 again."
        )
    status = subprocess.call([python, "-m", "venv", "--clear", str(ENVIRONMENT)])
    if status != 0:  # it has said why
        sys.exit(status)


def add_debuggable_python():
    """Copy the real Python into .venv as python-debug.exe, along with its DLLs.

    On Windows, .venv's own python.exe only starts the real one, and gdb would not follow it there.
    """
    settings = (ENVIRONMENT / "pyvenv.cfg").read_text("utf-8")
    home = Path(re.search(r"^home = (.*)", settings, re.MULTILINE)[1])
    scripts = ENVIRONMENT / "Scripts"
    libraries = [*home.glob("*.dll"), *home.glob("Library/bin/*.dll")]  # the second is conda's
    copies = {library: scripts / library.name for library in libraries}
    copies[home / "python.exe"] = scripts / "python-debug.exe"
    for original, copy in copies.items():
        if not copy.exists():
            shutil.copy(original, copy)


if not has_working_environment():
    create_environment()
if ON_WINDOWS:
    add_debuggable_python()
