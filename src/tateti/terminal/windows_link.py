"""Writes a Windows shortcut, a `.lnk` file, through the ShellLink object of Windows' own shell.

That is a COM object, so its methods are called by their places in a table. Asking PowerShell to
do it would be shorter, but then a path could be run as code.
"""

import ctypes
from contextlib import ExitStack
from ctypes import byref, c_void_p
from pathlib import Path
from uuid import UUID

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK_W = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_IN_THIS_PROCESS = 1

# Each method's place in its interface's table.
_QUERY_INTERFACE, _RELEASE = 0, 2
_SET_DESCRIPTION, _SET_ARGUMENTS, _SET_ICON_LOCATION, _SET_PATH = 7, 11, 17, 20
_SAVE = 6

_windows = vars(ctypes)  # these names exist only on Windows


def write_link(path: Path, program: Path, arguments: str, icon: Path, comment: str) -> None:
    """Write at `path` a shortcut that runs `program` with `arguments`. Raises OSError."""
    ole = _windows["oledll"].ole32
    link = c_void_p()
    file = c_void_p()  # the same object, seen through the interface that can save it
    with ExitStack() as clean_up:
        ole.CoInitialize(None)
        clean_up.callback(_windows["windll"].ole32.CoUninitialize)
        ole.CoCreateInstance(_SHELL_LINK, None, _IN_THIS_PROCESS, _I_SHELL_LINK_W, byref(link))
        clean_up.callback(_call, link, _RELEASE)
        _call(link, _SET_PATH, str(program))
        _call(link, _SET_ARGUMENTS, arguments)
        _call(link, _SET_ICON_LOCATION, str(icon), 0)
        _call(link, _SET_DESCRIPTION, comment)
        _call(link, _QUERY_INTERFACE, _I_PERSIST_FILE, byref(file))
        clean_up.callback(_call, file, _RELEASE)
        _call(file, _SAVE, str(path), True)


def _call(instance: c_void_p, method: int, *arguments: object) -> None:
    """Call the COM object's method that has this place in its table. Raises OSError."""
    signature = _windows["WINFUNCTYPE"](_windows["HRESULT"], *[c_void_p] * len(arguments))
    signature(method, "method")(instance, *arguments)
