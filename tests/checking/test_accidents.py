"""A program that allocates, prints, logs or recurses without end costs only its own row."""

import ctypes
import sys

import pytest

from support.bots import checked, edited, failure, needs_compiler, started, verdict_on, written
from tateti import Position
from tateti.checking import commands
from tateti.processes.family import Limits

# Wine accepts a job's limit on memory and then ignores it. Windows itself must pass these tests.
IS_WINE = sys.platform == "win32" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
needs_memory_limit = pytest.mark.skipif(
    sys.platform == "darwin" or IS_WINE, reason="macOS and Wine cannot limit memory"
)
IN_C = (
    "#include <stdio.h>\n#include <stdlib.h>\nint board[3][3];\nvoid ia_move(int player) {{ {} }}"
)


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(commands, "LIMITS", Limits(memory=300_000_000, written=2_000_000))


def test_what_it_writes_changes_nothing_of_the_students(tmp_path):
    scores = tmp_path / "scores.txt"
    scores.write_text("Ana 3")
    source = 'open("scores.txt", "w")\nopen("log.txt", "w")\ndef move(position): return "b2"'
    with started(written(tmp_path / "mine.py", source)) as bot:
        assert bot.ask(Position()) == "b2"
    assert scores.read_text() == "Ana 3"
    assert sorted(file.name for file in tmp_path.iterdir()) == ["mine.py", "scores.txt"]


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("while True: print('x' * 999, file=open('log.txt', 'a'))", "wrote more than 50 MB"),
        ("while True: open(os.urandom(9).hex(), 'w').close()", "wrote more than 50 MB"),
        pytest.param(
            "while True: kept.append(bytes(10**7))",
            "more than 1000 MB of memory",
            marks=needs_memory_limit,
        ),
        ("return move(position)", "RecursionError"),
    ],
)
def test_an_accident_in_python(tmp_path, body, told):
    source = f"import os\nkept = []\ndef move(position):\n    {body}\n"
    with started(written(tmp_path / "mine.py", source)) as bot:
        assert told in failure(bot)


@needs_compiler
@pytest.mark.parametrize(
    ("body", "told"),
    [
        ('FILE *log = fopen("log.txt", "w"); for (;;) fputs("again", log);', "wrote more than"),
        pytest.param(
            "for (;;) *(char *)malloc(1 << 20) = 1;", "MB of memory", marks=needs_memory_limit
        ),
    ],
)
def test_an_accident_in_c_is_a_fault_and_stops_its_check_soon(tmp_path, body, told):
    examination = checked(written(tmp_path / "mine.c", IN_C.format(body)))
    assert examination.verdict == "faulty"
    assert examination.report.done == 3
    assert told in str(examination.report.examples[0].error)


@needs_compiler
@needs_memory_limit
def test_a_leak_at_each_move_is_no_fault_however_many_moves_are_asked(tmp_path):
    leak = ("    add_piece(bestX", "    *(char *)malloc(1 << 22) = 1;\n    add_piece(bestX")
    source = "#include <stdlib.h>\n" + edited("handout_first.c", *leak)
    assert verdict_on(written(tmp_path / "mine.c", source)) == "correct"
