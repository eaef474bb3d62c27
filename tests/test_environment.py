"""The script that makes .venv before VS Code's first build."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parent.parent / ".vscode/environment.py"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")


def stand_in(path, is_recent):
    """Write a Python that only passes or fails the check of its version, and logs `-m venv`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    check = f'[ "$1" = -c ] && exit {0 if is_recent else 1}'
    path.write_text(f'#!/bin/sh\n{check}\necho "{path.name} $*" >> made\n')
    path.chmod(0o755)
    (path.parent / "pip").touch()
    return path


def run(folder, default_is_recent):
    """Run the script as if by the default Python. Return its status, errors and what it made."""
    default = stand_in(folder / "bin/python3", default_is_recent)
    code = f"import runpy, sys; sys.executable = {str(default)!r}; runpy.run_path({str(SCRIPT)!r})"
    environment = os.environ | {"PATH": str(folder / "bin")}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=environment, capture_output=True, text=True
    )
    made = folder / "made"
    return done.returncode, done.stderr, made.read_text() if made.exists() else ""


def test_an_old_python_is_told_so_and_makes_nothing(tmp_path):
    status, errors, made = run(tmp_path, default_is_recent=False)
    assert (status, made) == (1, "")
    assert "needs Python 3.11 or later" in errors


def test_a_later_python_beside_an_old_default_is_used(tmp_path):
    stand_in(tmp_path / "bin/python3.12", is_recent=True)
    assert run(tmp_path, default_is_recent=False) == (0, "", "python3.12 -m venv --clear .venv\n")


def test_an_old_environment_is_replaced(tmp_path):
    stand_in(tmp_path / ".venv/bin/python", is_recent=False)
    assert run(tmp_path, default_is_recent=True) == (0, "", "python3 -m venv --clear .venv\n")


def test_a_working_environment_is_left_alone(tmp_path):
    stand_in(tmp_path / ".venv/bin/python", is_recent=True)
    assert run(tmp_path, default_is_recent=False) == (0, "", "")
