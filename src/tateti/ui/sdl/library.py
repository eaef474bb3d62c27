"""Loads SDL and its libraries for text and pictures. The rest of Tateti imports them from here.

If they cannot be loaded, importing this module raises a FatalError that says what to do.
"""

import ctypes.util
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from tateti.errors import FatalError, quoted

__all__ = ["checked", "quiet_stderr", "sdl2", "sdlimage", "sdlttf"]

T = TypeVar("T")


# A user may name a folder of SDL libraries. Otherwise pysdl2-dll sets this variable to its own.
_CHOSEN_FOLDER = os.environ.get("PYSDL2_DLL_PATH")
if not _CHOSEN_FOLDER:
    os.environ.pop("PYSDL2_DLL_PATH", None)  # even an empty one would hide the bundled libraries


@contextmanager
def _only_bundled_libraries() -> Iterator[None]:
    """Keep PySDL2 from searching the system for SDL when it has pysdl2-dll's copy.

    On Linux that search runs ldconfig, gcc and ld some forty times, which doubles the launch.
    """
    import sdl2dll

    find_library = ctypes.util.find_library
    if os.environ.get("PYSDL2_DLL_PATH") == sdl2dll.get_dllpath():
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = find_library


try:
    # PySDL2 warns that it is using pysdl2-dll.
    with warnings.catch_warnings(action="ignore"), _only_bundled_libraries():
        import sdl2
        from sdl2 import sdlimage, sdlttf
except (ImportError, OSError, RuntimeError) as error:
    if _CHOSEN_FOLDER:
        raise FatalError.because("fatal.dll_path", value=quoted(_CHOSEN_FOLDER, 200)) from error
    raise FatalError.because("fatal.no_sdl", detail=str(error)) from error


def checked(result: T) -> T:
    """Return an SDL call's result. Raises FatalError if it is a null pointer or negative."""
    failed = result < 0 if isinstance(result, int) else not result
    if failed:
        raise FatalError.because("fatal.sdl", detail=sdl2.SDL_GetError().decode(errors="replace"))
    return result


@contextmanager
def quiet_stderr() -> Iterator[None]:
    """Discard what C libraries write to standard error inside the `with` block.

    SDL tries each of its drivers in turn, and those that are absent print complaints.
    """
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
