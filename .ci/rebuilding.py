"""Edits a copy of the project as a student would, and runs VS Code's build tasks after each edit.

It needs Linux. After the first build, pip may not use the package index.
"""

import os
import re
import subprocess

from vscode import edited, fresh_copy, line_of, run_task, task_named

RELEASE, DEBUG = "Build", "Build for debugging"
MINIMAX = "src/tateti/_minimax.pyx"
SCORE = "search.sign * (depth - WIN if is_maximizing else WIN - depth)"


def python(folder, *arguments):
    command = [folder / ".venv/bin/python", *arguments]
    return subprocess.check_output(command, cwd=folder, text=True)


def best_score(folder):
    """Return minimax's score for a board on which O wins at once."""
    call = "solve(bytes([1, 2, 1, 0, 2, 0, 1, 0, 0]), 2, False, 'minimax')[1]"
    return int(python(folder, "-c", f"from tateti._minimax import solve; print({call})"))


def problems_in(output, task):
    """Return what the task's problem matcher would list in the Problems panel."""
    pattern = task["problemMatcher"]["pattern"]
    matches = [re.search(pattern["regexp"], line) for line in output.splitlines()]
    fields = ("file", "line", "message")
    return [{name: match[pattern[name]] for name in fields} for match in matches if match]


def check_that_nothing_is_done_twice(folder):
    environment = folder / ".venv/pyvenv.cfg"
    created_at = environment.stat().st_mtime_ns
    assert run_task(folder, RELEASE) == ""
    assert environment.stat().st_mtime_ns == created_at


def check_one_changed_line(folder):
    with edited(folder / MINIMAX, SCORE, "search.sign * (-1 if is_maximizing else 1)"):
        assert run_task(folder, RELEASE) == "Compiling for release: _minimax.pyx\n"
        assert best_score(folder) == 1
    run_task(folder, RELEASE)
    assert best_score(folder) == 9


def check_a_changed_header(folder):
    """The header reaches `minimax` through a .pxd file of its own."""
    header = folder / "src/tateti/_prize.h"
    declarations = header.with_suffix(".pxd")
    declarations.write_text('cdef extern from "_prize.h":\n    int PRIZE\n')
    cimport = "from tateti._prize cimport PRIZE\nfrom libc"
    with edited(folder / MINIMAX, SCORE, "PRIZE"), edited(folder / MINIMAX, "from libc", cimport):
        for prize in (41, 42):
            header.write_text(f"#define PRIZE {prize}\n")
            assert run_task(folder, RELEASE) == "Compiling for release: _minimax.pyx\n"
            assert best_score(folder) == prize
    header.unlink()
    declarations.unlink()
    run_task(folder, RELEASE)


def check_a_typo(folder, label, name, old, new):
    """Only a few lines are printed, and the Problems panel gets the typo's file and line."""
    line = line_of(folder / name, old)
    with edited(folder / name, old, new):
        output = run_task(folder, label, should_fail=True)
    assert len(output.splitlines()) < 20
    task = task_named(folder, label)
    (problem,) = problems_in(output, task)
    assert folder / problem["file"] == folder / name
    assert problem["line"] == str(line)

    on_windows = "C:\\Users\\José Luis\\" + name.replace("/", "\\")
    (problem,) = problems_in(output.replace(problem["file"], on_windows), task)
    assert problem["file"] == on_windows


def check_switching_kinds(folder):
    (module,) = (folder / MINIMAX).parent.glob("_minimax.*so")
    run_task(folder, RELEASE)
    release = module.read_bytes()
    run_task(folder, DEBUG)
    debug = module.read_bytes()
    assert debug != release
    assert run_task(folder, RELEASE) == ""
    assert module.read_bytes() == release
    assert run_task(folder, DEBUG) == ""
    assert module.read_bytes() == debug


def check_that_a_lost_link_to_the_source_is_made_again(folder):
    python(folder, "-m", "pip", "uninstall", "--quiet", "--yes", "tateti")
    assert "Compiling" not in run_task(folder, RELEASE)
    assert best_score(folder) == 9


if __name__ == "__main__":
    with fresh_copy() as copy:
        run_task(copy, RELEASE)
        os.environ["PIP_NO_INDEX"] = "1"
        check_that_nothing_is_done_twice(copy)
        check_one_changed_line(copy)
        check_a_changed_header(copy)
        check_a_typo(copy, RELEASE, MINIMAX, "value = minimax(", "value = minimaz(")
        check_a_typo(copy, RELEASE, MINIMAX, "best_value = -UNBEATEN if", "best_value = if")
        check_a_typo(copy, DEBUG, "src/tateti/_minimax.pxd", "cdef int other(", "cdef itn other(")
        check_switching_kinds(copy)
        check_that_a_lost_link_to_the_source_is_made_again(copy)
