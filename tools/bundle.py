"""Makes the download for this system: an archive in dist/ that plays with no Python.

    pip install ".[bundle]"
    python tools/bundle.py

It packs the Tateti that this Python has installed. PyInstaller makes the folder, as
bundling/tateti.spec tells it to.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from platform import machine

TOOLS = Path(__file__).resolve().parent
DIST = TOOLS.parent / "dist"
MOST_MEGABYTES = 50


def system_name() -> str:
    """Return the system and the processor that the download is for, such as "linux-x86_64"."""
    if sys.platform == "win32":  # `machine` would name the computer's processor, and not Python's
        processors = {"win-amd64": "x86_64", "win-arm64": "arm64", "win32": "x86"}
        return f"windows-{processors[sysconfig.get_platform()]}"
    return f"{'macos' if sys.platform == 'darwin' else sys.platform}-{machine()}"


def make_folder(folder: Path) -> None:
    """Fill `folder` with what the user will unpack. PyInstaller works beside it."""
    if sys.platform == "win32":  # conda's Python has its DLLs here, and PyInstaller would miss them
        os.environ["PATH"] = f"{sys.base_prefix}\\Library\\bin;{os.environ['PATH']}"
    made = folder.with_name("made")
    pyinstaller = [sys.executable, "-P", "-m", "PyInstaller", "--log-level=WARN"]
    places = ["--distpath", made, "--workpath", folder.with_name("work")]
    if subprocess.run([*pyinstaller, *places, TOOLS / "bundling/tateti.spec"]).returncode:
        sys.exit(1)  # it has printed the reason
    if sys.platform == "darwin":
        folder.mkdir()
        (made / "Play Tateti.app").rename(folder / "Play Tateti.app")
        (folder / "tateti").symlink_to("Play Tateti.app/Contents/MacOS/tateti")
    else:
        (made / "tateti").rename(folder)
    (made / "licences").rename(folder / "licences")
    shutil.copyfile(TOOLS / "bundling/README.txt", folder / "README.txt")


def try_out(folder: Path) -> None:
    """Run a command of the packed game, since PyInstaller only warns of a missing library."""
    variables = os.environ | {"TATETI_HOME": str(folder.with_name("saved")), "PATH": ""}
    trial = subprocess.run([folder / "tateti", "games"], env=variables, capture_output=True)
    if trial.returncode:
        sys.exit(f"The packed game does not run:\n{trial.stderr.decode(errors='replace')}")


def main() -> None:
    if not (find_spec("PyInstaller") and find_spec("tateti")):
        sys.exit('First run: pip install ".[bundle]"')
    name = f"tateti-{version('tateti')}"
    with tempfile.TemporaryDirectory() as scratch:
        make_folder(Path(scratch, name))
        try_out(Path(scratch, name))
        kind = "zip" if sys.platform == "win32" else "gztar"
        archive = Path(shutil.make_archive(f"{DIST / name}-{system_name()}", kind, scratch, name))
    megabytes = archive.stat().st_size / 10**6
    if megabytes > MOST_MEGABYTES:
        archive.unlink()
        sys.exit(f"The archive had {megabytes:.1f} MB, and may have only {MOST_MEGABYTES}.")
    print(f"{archive}: {megabytes:.1f} MB")


if __name__ == "__main__":
    main()
