"""Creates the virtual environment, .venv, if there is none. VS Code runs this before each build.

An existing one is left alone: on Windows, creating it again would fail while its Python runs.
"""

import os
import re
import shutil
import venv
from pathlib import Path

ENVIRONMENT = Path(".venv")
ON_WINDOWS = os.name == "nt"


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


if not any(ENVIRONMENT.glob("*/pip*")):
    venv.create(ENVIRONMENT, symlinks=not ON_WINDOWS, with_pip=True)
if ON_WINDOWS:
    add_debuggable_python()
