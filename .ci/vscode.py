"""Reads the settings in .vscode/, and runs their tasks in a copy of the project as F5 would."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent


@contextmanager
def fresh_copy():
    """Give a temporary copy of the project with nothing built or installed, as after a clone."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / "tateti"
        built = shutil.ignore_patterns(".venv", ".git", "build", "*.so", "*.egg-info", ".*_cache")
        shutil.copytree(ROOT, copy, ignore=built)
        os.environ["TATETI_HOME"] = scratch
        yield copy


@contextmanager
def edited(path, old, new):
    """Replace the first `old` in a file, and then put the file back with its old date."""
    text, before = path.read_text(), path.stat()
    assert old in text
    path.write_text(text.replace(old, new, 1))
    yield
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def settings(folder, name):
    """Return the content of the file `name` in .vscode/, which is JSON with comments."""
    text = (folder / ".vscode" / name).read_text().replace("${workspaceFolder}", str(folder))
    return json.loads(re.sub(r"^\s*//.*", "", text, flags=re.MULTILINE))


def task_named(folder, label):
    (task,) = (task for task in settings(folder, "tasks.json")["tasks"] if task["label"] == label)
    return task


def run_task(folder, label, should_fail=False):
    """Run a task, after the one that it depends on, and return what it printed."""
    task = task_named(folder, label)
    if "dependsOn" in task:
        run_task(folder, task["dependsOn"])
    command = [task["command"], *task["args"]]
    result = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    print(result.stdout, end="")
    assert (result.returncode != 0) == should_fail, f"{label} ended with {result.returncode}"
    return result.stdout


def selected_python(folder):
    """Return the Python that the editor has selected for the folder, as things stand now.

    A setting wins even if nothing is there yet. Otherwise it is .venv's, or else the system's.
    """
    environment = folder / ".venv/bin/python"
    chosen = settings(folder, "settings.json").get("python.defaultInterpreterPath")
    if chosen:
        return str(Path(chosen, "bin/python")) if Path(chosen).is_dir() else chosen
    return str(environment) if environment.exists() else shutil.which("python3")


def prepared_launch(folder, name):
    """Return the configuration `name` of launch.json, once its build task has run.

    The debugpy extension picks its launcher's Python first, and only then is the task run. The
    rule is in `resolveAndUpdatePythonPath`, in Microsoft's vscode-python-debugger.
    """
    configurations = settings(folder, "launch.json")["configurations"]
    (launch,) = (launch for launch in configurations if launch["name"] == name)
    if launch["type"] == "debugpy":
        launch.setdefault("debugLauncherPython", selected_python(folder))
    run_task(folder, launch["preLaunchTask"])
    return launch


def line_of(path, text):
    """Return the number of the first line of a file that holds `text`."""
    lines = path.read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)
