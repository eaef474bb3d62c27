import os
import shlex
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tateti.background import NEVER_STOP
from tateti.errors import StoppedError, SymbolError
from tateti.processes import child
from tateti.saving import dialog
from tateti.saving.dialog import choose_picture, has_dialog
from tateti.text.language import load_language

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it stands in for yad")


@pytest.fixture
def yad(tmp_path, monkeypatch):
    """Puts a shell script in the place of the first dialog that is looked for."""

    def install(script):
        (tmp_path / "yad").write_text(f"#!/bin/sh\ncd {shlex.quote(str(tmp_path))}\n{script}\n")
        (tmp_path / "yad").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")

    return install


@pytest.fixture
def open_dialog(yad, tmp_path):
    """A pipe, which has a writer for as long as a dialog that nobody answers is running."""
    os.mkfifo(tmp_path / "alive")
    yad("exec tail -f /dev/null 3>alive")
    return tmp_path / "alive"


@linux_only
def test_the_chosen_file_comes_back(yad, tmp_path):
    (tmp_path / "mi 100% ñ.JPG").touch()
    yad('echo "$@" >asked; echo "$PWD/mi 100% ñ.JPG"')
    assert choose_picture(load_language("es"), NEVER_STOP) == tmp_path / "mi 100% ñ.JPG"
    asked = (tmp_path / "asked").read_text("utf-8")
    assert all(part in asked for part in ("Elige una imagen", "*.heic", "*.JPG"))


def test_cancelling_is_not_a_failure(monkeypatch):
    monkeypatch.setattr(child, "run", lambda *_, stop: child.Finished(0, b'""', b""))
    assert choose_picture(load_language("en"), NEVER_STOP) is None
    monkeypatch.setattr(child, "run", lambda *_, stop: child.Finished(1, b"", b""))
    with pytest.raises(SymbolError, match="could not be opened"):
        choose_picture(load_language("en"), NEVER_STOP)


@linux_only
def test_stopping_closes_the_dialog(open_dialog):
    stop = threading.Event()

    def stop_once_it_is_open():
        with open_dialog.open("rb") as alive:
            stop.set()
            alive.read()

    watcher = threading.Thread(target=stop_once_it_is_open, daemon=True)
    watcher.start()
    with pytest.raises(StoppedError):
        choose_picture(load_language("en"), stop)
    watcher.join(20)
    assert not watcher.is_alive()


@linux_only
def test_the_dialog_does_not_outlive_a_killed_game(open_dialog):
    code = "import threading, tateti.saving.dialog as d; d.choose_picture(str, threading.Event())"
    with subprocess.Popen([sys.executable, "-c", code]) as game, open_dialog.open() as alive:
        game.kill()
        assert alive.read() == ""


@linux_only
@pytest.mark.parametrize("program", ["zenity", "yad", "neither"])
def test_it_knows_whether_there_is_a_dialog(tmp_path, monkeypatch, program):
    Path(tmp_path, program).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(dialog, "find_spec", lambda name: None)
    assert has_dialog() == (program != "neither")
