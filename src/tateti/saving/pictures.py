"""Makes a player's symbol from a picture file.

A child process decodes it: some decoders hold the GIL for seconds or print their complaints, and a
huge picture may take more memory than there is.
"""

import stat
from pathlib import Path

from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import SymbolError, quoted
from tateti.game.symbols import Symbol, picture_symbol
from tateti.processes import child
from tateti.processes.family import own_module

MAX_MEGABYTES = 50
MAX_MEGAPIXELS = 120
_KILLED = -9  # how Linux ends a process when memory runs out


def import_picture(path: Path, stop: StopSignal = NEVER_STOP) -> Symbol:
    """Return the symbol for the picture at `path`.

    Raises SymbolError, which names the cause, if the file cannot be used. Raises StoppedError soon
    after `stop` is set.
    """
    try:
        file = path.stat()
    except PermissionError:
        raise _refusal("forbidden", path) from None
    except (OSError, ValueError):
        raise _refusal("missing", path) from None
    if not stat.S_ISREG(file.st_mode):
        raise _refusal("not_picture", path)
    if file.st_size > MAX_MEGABYTES * 10**6:
        raise _refusal("too_heavy", path)

    command = own_module("tateti.saving.decoding", str(path))
    try:
        status, output, errors = child.run(command, stop=stop)
    except OSError as error:  # the system could not start another process
        raise _refusal("no_memory", path) from error
    if status != 0 and b"Traceback" in errors:  # it catches all but a failure to import
        raise _refusal("no_pillow", path)
    if status != 0:
        raise _refusal("no_memory" if status == _KILLED else "damaged", path)
    if not output.startswith(b"\x89PNG"):
        raise _refusal(output.decode(), path)
    return picture_symbol(output)


def _refusal(reason: str, path: Path) -> SymbolError:
    """Return the error whose message is the line `reason` under [symbol_error]."""
    return SymbolError.because(
        f"symbol_error.{reason}",
        file=quoted(path.name or str(path)),
        megabytes=MAX_MEGABYTES,
        megapixels=MAX_MEGAPIXELS,
    )
