"""PyInstaller's recipe for the download. It runs this as Python, and defines the capitalised names.

It writes the game's folder and, beside it, a folder of licences.
"""

import sys
from importlib.metadata import version
from pathlib import Path

sys.path.append(str(Path(SPECPATH).parent))

from bundling import contents, licences

# On Linux, PyInstaller would follow SDL's libraries to the system's own SDL, if there is one, and
# take that too with all that it needs. So there they are added after it has looked.
is_linux = sys.platform == "linux"
analysis = Analysis(
    [Path(SPECPATH, "launcher.py")],
    pathex=[str(contents.PACKAGE.parent)] if contents.IS_EDITABLE else [],
    hiddenimports=contents.modules(),
    excludes=contents.unwanted_modules(),
    binaries=[] if is_linux else contents.sdl_libraries(),
    datas=contents.data_files(),
)
binaries = contents.without_system_libraries(analysis.binaries)
for source, inside in contents.sdl_libraries() if is_linux else ():
    binaries.append((f"{inside}/{Path(source).name}", source, "BINARY"))
datas = contents.without_system_libraries(analysis.datas)
sources = [source for _, source, kind in analysis.pure + binaries + datas if kind != "SYMLINK"]
licences.gather(sources, Path(DISTPATH, "licences"), made_in=Path(workpath))

modules = PYZ(analysis.pure)


def program(name, **options):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, **options)


if sys.platform == "win32":
    # A program on Windows has a console either always or never, so there is one of each kind.
    icon = str(contents.ASSETS / "icons/tateti.ico")
    programs = [program("tateti", icon=icon), program("Play Tateti", icon=icon, console=False)]
else:
    programs = [program("tateti", console=sys.platform != "darwin")]
folder = COLLECT(*programs, binaries, datas, name="tateti")

if sys.platform == "darwin":
    # It is not Tateti.app, which `tateti shortcut` writes and would write over.
    BUNDLE(
        folder,
        name="Play Tateti.app",
        icon=str(contents.ASSETS / "icons/tateti.icns"),
        version=version("tateti"),
    )
