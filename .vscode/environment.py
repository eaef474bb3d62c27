"""Makes .venv if there is none. Making it again would fail on Windows while its Python runs."""

import os
import re
import shutil
import venv
from pathlib import Path

ENVIRONMENT = Path(".venv")
ON_WINDOWS = os.name == "nt"


def add_debuggable_python():
    """On Windows, .venv's python.exe only starts the real one, and a debugger would not follow."""
    settings = (ENVIRONMENT / "pyvenv.cfg").read_text("utf-8")
    home, scripts = Path(re.search(r"^home = (.*)", settings, re.M)[1]), ENVIRONMENT / "Scripts"
    libraries = [*home.glob("*.dll"), *home.glob("Library/bin/ffi*.dll")]  # the last is conda's
    copies = {library: scripts / library.name for library in libraries}
    for original, copy in {**copies, home / "python.exe": scripts / "python-debug.exe"}.items():
        if not copy.exists():
            shutil.copy(original, copy)


if not any(ENVIRONMENT.glob("*/pip*")):
    venv.create(ENVIRONMENT, symlinks=not ON_WINDOWS, with_pip=True)
if ON_WINDOWS:
    add_debuggable_python()
