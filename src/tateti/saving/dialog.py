"""Shows the system's dialog for choosing a picture file.

The call that shows it cannot be interrupted, so this module runs it in a child process.
"""

import ctypes
import json
import os
import shutil
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from tateti.background import StopSignal
from tateti.errors import SymbolError
from tateti.processes import child
from tateti.processes.family import own_module
from tateti.text.language import Translator

_SUFFIXES = ("png", "jpg", "jpeg", "heic", "heif", "avif", "webp", "tif", "tiff", "gif", "bmp")


def has_dialog() -> bool:
    """Say whether this computer has a file dialog. Linux needs yad, zenity or Tk for one."""
    if sys.platform in ("win32", "darwin"):
        return True
    return bool(shutil.which("yad") or shutil.which("zenity") or find_spec("_tkinter"))


def choose_picture(translate: Translator, stop: StopSignal) -> Path | None:
    """Show the dialog, and return the chosen file, or None if the player cancels.

    Raises SymbolError if the dialog fails. Setting `stop` closes it and raises StoppedError.
    """
    patterns = [f"*.{suffix}" for suffix in _SUFFIXES]
    if sys.platform == "linux":  # there, *.jpg does not match a camera's PHOTO.JPG
        patterns += [pattern.upper() for pattern in patterns]
    kinds = [
        (translate("dialog.pictures"), " ".join(patterns)),
        (translate("dialog.all_files"), "*"),
    ]
    request = json.dumps([translate("dialog.title"), kinds])
    try:
        chosen = json.loads(child.run(own_module(__name__, request), stop=stop).output)
    except (OSError, ValueError) as error:
        raise SymbolError.because("symbol_error.dialog_failed") from error
    return Path(chosen) if chosen else None


def _show(title: str, kinds: list[tuple[str, str]]) -> None:
    """Show the dialog, and print the chosen path as JSON. The child process runs this."""
    import xdialog  # it looks for the dialog programs as it loads

    if sys.platform == "win32":
        ctypes.windll.user32.SetProcessDPIAware()  # or a dense display would blur it
    with suppress(OSError):
        os.chdir(Path.home())  # some dialogs begin in the working folder, which may be the game's
    os.write(1, json.dumps(xdialog.open_file(title, kinds)).encode())


if __name__ == "__main__":
    _show(*json.loads(sys.argv[1]))
