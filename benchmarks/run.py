"""Measures every speed and memory target in one run. The exit status is 1 if one is missed.

It needs Linux (for /proc), a C compiler, Xvfb and xdotool. Name parts to run only those.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

from classroom import classroom
from explorer import explorer
from library import library
from measuring import missed
from searches import first_moves, searches
from streams import analysing
from window import window

PARTS = {
    "searches": lambda folder: first_moves(searches(folder)),
    "analyse": analysing,
    "explorer": lambda folder: explorer(),
    "window": window,
    "library": library,
    "classroom": classroom,
}


def main(names):
    if unknown := set(names) - set(PARTS):
        sys.exit(f"unknown part {unknown.pop()}; choose from {', '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TATETI_HOME"] = folder
        for name in names or PARTS:
            PARTS[name](Path(folder))
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
