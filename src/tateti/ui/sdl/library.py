"""Loads SDL quickly and quietly. The rest of this package takes it from here.

SDL's libraries for text and pictures. They are apart so that they can load while SDL starts.
"""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import TypeVar

from tateti.errors import FatalError, quoted

# ---- Loads SDL quickly and quietly. The rest of this package takes it from here.


__all__ = ["checked", "loading", "quiet_stderr", "sdl2"]

T = TypeVar("T")


@contextmanager
def _no_system_search() -> Iterator[None]:
    """PySDL2 starts subprocesses to look for system copies, even when it has the bundled ones.

    That is most of its loading time. While it loads, a `ctypes.util` that finds nothing stands in.
    """
    import sdl2dll  # coming first, this also spares us PySDL2's warning that it is being used

    real = sys.modules.get("ctypes.util")
    if os.environ.get("PYSDL2_DLL_PATH") == sdl2dll.get_dllpath():
        stand_in = sys.modules["ctypes.util"] = ModuleType("ctypes.util")
        vars(stand_in)["find_library"] = lambda name: None
    try:
        yield
    finally:
        sys.modules.pop("ctypes.util", None)
        if real:
            sys.modules["ctypes.util"] = real


@contextmanager
def loading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (ImportError, OSError, RuntimeError) as error:
        if _CHOSEN_FOLDER:
            raise FatalError.because("fatal.dll_path", value=quoted(_CHOSEN_FOLDER, 200)) from error
        raise FatalError.because("fatal.no_sdl", detail=str(error)) from error


_CHOSEN_FOLDER = os.environ.get("PYSDL2_DLL_PATH")  # before pysdl2-dll sets it to its own
if not _CHOSEN_FOLDER:
    os.environ.pop("PYSDL2_DLL_PATH", None)  # even an empty one would hide the bundled libraries
with loading(), _no_system_search():
    import sdl2


def checked(result: T) -> T:
    """SDL reports failure with a null pointer or a negative number."""
    if result < 0 if isinstance(result, int) else not result:
        raise FatalError.because("fatal.sdl", detail=sdl2.SDL_GetError().decode(errors="replace"))
    return result


@contextmanager
def quiet_stderr() -> Iterator[None]:
    """While SDL tries each driver in turn, the absent ones complain straight to descriptor 2."""
    if sys.stderr is None:
        yield
        return
    original = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)


# ---- SDL's libraries for text and pictures. They are apart so that they can load while SDL


__all__ = ["sdlimage", "sdlttf"]

with loading():
    from sdl2 import sdlimage, sdlttf
