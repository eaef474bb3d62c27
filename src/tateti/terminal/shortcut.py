"""`tateti shortcut`: puts the game in this user's applications menu, or takes it out."""

import os
import plistlib
import re
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from platform import machine

import platformdirs

from tateti.command_line.options import ShortcutOptions
from tateti.command_line.output import WITHOUT_CONSOLE, print_result
from tateti.errors import FatalError, printable
from tateti.terminal.windows_link import write_link
from tateti.text.language import Translator
from tateti.text.resources import asset_folder

# -P: import nothing from the folder that it starts in. The download's program takes these too.
ARGUMENTS = "-P -m tateti"
_PLIST, _SCRIPT, _ICON = _BUNDLE_FILES = ("Info.plist", "MacOS/tateti", "Resources/tateti.icns")


def shortcut(options: ShortcutOptions, translate: Translator) -> None:
    """Add the shortcut, or remove it, and print what was done. Raises FatalError."""
    try:
        path, add = _place_and_writer()
        if options.remove:
            report = translate("shortcut.removed" if _remove(path) else "shortcut.absent")
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            add(path, translate("shortcut.comment"))
            report = translate("shortcut.added", path=printable(str(path)))
    except (OSError, UnicodeError) as error:
        raise FatalError.because("shortcut.failed", detail=printable(str(error))) from error
    print_result(report)
    if not options.remove and _is_store_python():
        print_result(translate("shortcut.store_python"))


def _is_store_python() -> bool:
    """Say whether this Python is the Microsoft Store's, which Windows keeps under WindowsApps.

    Windows sends what that Python writes under AppData to a private folder. The Start menu's
    folder is under AppData, so the shortcut may not appear.
    """
    return "WindowsApps" in PureWindowsPath(sys.base_prefix).parts


def _place_and_writer() -> tuple[Path, Callable[[Path, str], None]]:
    """Return where this system keeps the shortcut, and the function that writes it there."""
    if sys.platform == "win32":
        roaming = Path(os.environ.get("APPDATA") or platformdirs.user_data_dir(roaming=True))
        return roaming / "Microsoft/Windows/Start Menu/Programs/Tateti.lnk", add_link
    if sys.platform == "darwin":
        return Path.home() / "Applications/Tateti.app", add_bundle
    return platformdirs.user_data_path() / "applications/tateti.desktop", add_desktop_entry


def _remove(path: Path) -> bool:
    """Remove the shortcut, and say whether there was one. In a macOS bundle, only our files go."""
    if not os.path.lexists(path):
        return False
    if not path.is_dir():
        path.unlink()
        return True
    files = [path / "Contents" / name for name in _BUNDLE_FILES]
    for file in files:
        file.unlink(missing_ok=True)
    for folder in [*(file.parent for file in reversed(files)), path]:
        with suppress(OSError):
            folder.rmdir()
    return True


def _icon(suffix: str) -> Path:
    return asset_folder() / f"icons/tateti.{suffix}"


def add_desktop_entry(path: Path, comment: str) -> None:
    """Write the `.desktop` file that a Linux desktop shows in its applications menu."""
    command = f"{_quoted_for_exec(sys.executable)} {ARGUMENTS}"
    if re.search("[%=]", sys.executable):  # desktops refuse these in a program's own path
        command = f"""/bin/sh -c {_quoted_for_exec('exec "$0" "$@"')} {command}"""
    entry = {
        "Type": "Application",
        "Name": "Tateti",
        "Comment": comment,
        "Exec": command,
        "Icon": str(_icon("svg")),
        "Terminal": "false",
        "Categories": "Game;BoardGame;",
        "StartupWMClass": "tateti",
    }
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
    lines = [f"{key}={value.translate(escapes)}\n" for key, value in entry.items()]
    path.write_bytes("".join(["[Desktop Entry]\n", *lines]).encode())


def _quoted_for_exec(text: str) -> str:
    """Quote `text` as one argument of the `Exec` line of a `.desktop` file."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", text).replace("%", "%%")
    return f'"{escaped}"'


def add_bundle(path: Path, comment: str) -> None:
    """Write the `.app` folder that macOS shows as an application."""
    about = {
        "CFBundleName": "Tateti",
        "CFBundleIdentifier": "tateti",
        "CFBundleGetInfoString": comment,
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": Path(_SCRIPT).name,
        "CFBundleIconFile": Path(_ICON).name,
        # Without this, macOS starts a script under Rosetta, where Arm libraries cannot load.
        "LSArchitecturePriority": [machine()],
        "NSHighResolutionCapable": True,
    }
    contents = {
        _PLIST: plistlib.dumps(about),
        _SCRIPT: os.fsencode(f"#!/bin/sh\nexec {shlex.quote(sys.executable)} {ARGUMENTS}\n"),
        _ICON: _icon("icns").read_bytes(),
    }
    for name, data in contents.items():
        file = path / "Contents" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    (path / "Contents" / _SCRIPT).chmod(0o755)


def add_link(path: Path, comment: str) -> None:
    """Write the `.lnk` file for Windows' Start menu. It starts the game with no console."""
    python = Path(sys.executable)
    program = next(filter(Path.exists, map(python.with_name, WITHOUT_CONSOLE)), python)
    write_link(path, program, ARGUMENTS, _icon("ico"), comment)
