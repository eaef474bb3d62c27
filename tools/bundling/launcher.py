"""The download's first code. It makes the packed program behave as Python would for Tateti.

Tateti starts its child processes, and its shortcut starts the game, with
`sys.executable -P -m MODULE`. In the download `sys.executable` is this program, so it obeys that
form too. Any other arguments are those of the `tateti` command.
"""

import ctypes
import os
import runpy
import site
import sys


def hide_our_libraries_from_other_programs() -> None:
    """Undo the search path that PyInstaller has set, which a compiler or a bot would inherit."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # our own children set it again
    if sys.platform == "win32":
        os.add_dll_directory(sys._MEIPASS)  # this one is not inherited
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


def run_module(name: str) -> None:
    """Run a module as `python -m` does, with what PyInstaller's Python leaves out."""
    site.setquit()  # a student's program may call `exit` or `quit`
    if sys.stdout and os.environ.get("PYTHONUNBUFFERED"):
        sys.stdout.reconfigure(line_buffering=True)
    try:
        runpy.run_module(name, run_name="__main__", alter_sys=True)
    except Exception:  # with no console, PyInstaller would show it in a box, and wait for a click
        sys.excepthook(*sys.exc_info())
        sys.exit(1)


hide_our_libraries_from_other_programs()
match sys.argv[1:4]:
    case ["-P", "-m", module] if module.partition(".")[0] == "tateti":
        del sys.argv[1:4]
        run_module(module)
    case _:
        run_module("tateti")
