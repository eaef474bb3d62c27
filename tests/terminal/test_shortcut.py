import configparser
import ctypes
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops, ImageStat

from tateti.command_line.options import ShortcutOptions
from tateti.errors import FatalError
from tateti.terminal import shortcut as module
from tateti.terminal.shortcut import shortcut
from tateti.text.language import load_language
from tateti.text.resources import asset_folder

ODD_FOLDERS = ["My Games ñ", '100%f $HOME `id` a=b "it\'s" \\n']
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix's names and shell")


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    folder = tmp_path / "user"
    monkeypatch.setattr(Path, "home", lambda: folder)
    monkeypatch.setattr(module.platformdirs, "user_data_path", lambda: folder)
    monkeypatch.setenv("APPDATA", str(folder))
    return folder


@pytest.fixture
def add(tmp_path, monkeypatch):
    """Adds the shortcut for a pretend Python, which prints how it was run."""

    def add_for(platform, folder="plain"):
        python = tmp_path / folder / "python"
        python.parent.mkdir()
        python.write_text('#!/bin/sh\nprintf "%s|" "$0" "$@"\n')
        python.chmod(0o755)
        pretend = SimpleNamespace(platform=platform, executable=str(python), base_prefix="/usr")
        monkeypatch.setattr(module, "sys", pretend)
        shortcut(ShortcutOptions(), load_language("es"))
        return f"{python}|-P|-m|tateti|"

    return add_for


def output_of(*command):
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_adding_twice_and_removing_twice_leaves_nothing(user, capsys):
    for remove in (False, False, True, True):
        shortcut(ShortcutOptions(remove=remove), load_language("en"))
        assert bool(files(user)) != remove
    added, *_, removed, absent = capsys.readouterr().out.splitlines()
    assert str(user) in added
    assert "no longer" in removed
    assert "was not" in absent


def test_a_folder_that_cannot_be_written_is_an_error(user):
    user.write_text("a file, where the folder should be")
    with pytest.raises(FatalError, match="applications menu"):
        shortcut(ShortcutOptions(), load_language("en"))


@on_unix
def test_the_desktop_entry_has_its_icon_and_words(add, user):
    add("linux")
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(user / "applications/tateti.desktop", "utf-8")
    entry = parser["Desktop Entry"]
    assert entry["Comment"] == "Tres en raya"
    assert entry["Terminal"] == "false"
    assert Path(entry["Icon"]).is_file()


@on_unix
@pytest.mark.skipif(not shutil.which("gio"), reason="gio launches desktop entries")
@pytest.mark.parametrize("folder", ODD_FOLDERS)
def test_the_desktop_runs_this_python_whatever_its_path(add, user, monkeypatch, folder):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    expected = add("linux", folder)
    assert output_of("gio", "launch", user / "applications/tateti.desktop") == expected


@on_unix
@pytest.mark.parametrize("folder", ODD_FOLDERS)
def test_the_bundle_runs_this_python_whatever_its_path(add, user, folder):
    expected, contents = add("darwin", folder), user / "Applications/Tateti.app/Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    assert output_of(contents / "MacOS" / about["CFBundleExecutable"]) == expected
    assert (contents / "Resources" / about["CFBundleIconFile"]).is_file()
    shortcut(ShortcutOptions(remove=True), load_language("en"))
    assert list((user / "Applications").iterdir()) == []


@pytest.mark.parametrize("processor", ["arm64", "x86_64"])
def test_the_bundle_starts_on_the_processor_that_this_python_uses(tmp_path, monkeypatch, processor):
    monkeypatch.setattr(module, "machine", lambda: processor)
    module.add_bundle(tmp_path, "")
    about = plistlib.loads((tmp_path / "Contents/Info.plist").read_bytes())
    assert about["LSArchitecturePriority"] == [processor]


@pytest.mark.parametrize(
    ("home", "is_warned"),
    [
        (r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.13_x64", True),
        (r"C:\Users\José\AppData\Local\Programs\Python\Python313", False),
    ],
)
def test_the_stores_python_gets_a_warning(monkeypatch, capsys, home, is_warned):
    pretend = SimpleNamespace(platform=sys.platform, executable=sys.executable, base_prefix=home)
    monkeypatch.setattr(module, "sys", pretend)
    shortcut(ShortcutOptions(), load_language("en"))
    assert ("Microsoft Store" in capsys.readouterr().out) == is_warned


@pytest.mark.skipif(sys.platform != "win32", reason="Windows writes the link")
def test_the_link_opens_no_console(user):
    shortcut(ShortcutOptions(), load_language("en"))
    (link,) = files(user)
    data = link.read_bytes()
    assert b"pythonw.exe" in data
    assert all(text.encode("utf-16-le") in data for text in ("-P -m tateti", "tateti.ico"))


@pytest.mark.parametrize("suffix", ["ico", "icns"])
def test_each_systems_icon_is_the_games_icon(suffix):
    """If not, run tools/icons.py."""
    from tateti.ui.sdl import surfaces

    with Image.open(asset_folder() / f"icons/tateti.{suffix}") as icon:
        pixels = surfaces.asset("icons/tateti", icon.width).contents.pixels
        drawn = Image.frombytes("RGBA", icon.size, ctypes.string_at(pixels, 4 * icon.width**2))
        difference = ImageChops.difference(icon.convert("RGBa"), drawn.convert("RGBa"))
    assert max(ImageStat.Stat(difference).mean) < 2
