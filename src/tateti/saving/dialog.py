"""The system's dialog for choosing a file. It blocks, so it runs in a child process."""

import json
import os
import shutil
import signal
import sys
import threading
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from tateti.background import StopSignal
from tateti.errors import SymbolError
from tateti.processes import own_module
from tateti.text.language import Translator

_SUFFIXES = ("png", "jpg", "jpeg", "heic", "heif", "avif", "webp", "tif", "tiff", "gif", "bmp")
_HEARTBEAT = 0.1  # seconds


def has_dialog() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    return bool(shutil.which("yad") or shutil.which("zenity") or find_spec("_tkinter"))


def choose_picture(translate: Translator, stop: StopSignal) -> Path | None:
    """None if the person cancels. Setting `stop` closes the dialog and raises StoppedError."""
    patterns = [f"*.{suffix}" for suffix in _SUFFIXES]
    if sys.platform == "linux":  # where the dialogs tell the cases apart, and cameras use capitals
        patterns += [pattern.upper() for pattern in patterns]
    kinds = [
        (translate("dialog.pictures"), " ".join(patterns)),
        (translate("dialog.all_files"), "*"),
    ]
    try:
        _, output = own_module.run(
            __name__, json.dumps([translate("dialog.title"), kinds]), stop=stop
        )
        chosen = json.loads(output)
    except (OSError, ValueError) as error:
        raise SymbolError.because("symbol_error.dialog_failed") from error
    return Path(chosen) if chosen else None


def _show(title: str, kinds: list[tuple[str, str]]) -> None:
    import xdialog

    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.SetProcessDPIAware()  # or a dense display would blur it
    threading.Thread(target=_end_with_the_game, daemon=True).start()
    os.write(1, json.dumps(xdialog.open_file(title, kinds)).encode())


def _end_with_the_game() -> None:
    """However the game ends, writing to it then fails. The spaces mean nothing in JSON."""
    with suppress(OSError):
        while True:
            os.write(1, b" ")
            time.sleep(_HEARTBEAT)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)  # the dialog is a program of its own
    os._exit(1)


if __name__ == "__main__":
    _show(*json.loads(sys.argv[1]))
