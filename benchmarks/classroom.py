"""Times the check of a whole class: forty C submissions, of which three in four have a fault."""

import csv
import subprocess
import sys
import time
from itertools import cycle, islice

from measuring import HERE, report

SUBMISSIONS = 40
PROGRAMS = HERE.parent / "tests/checking/programs"
# Each kind of submission is a correct program, a text in it, and what a student wrote in its place.
KINDS = [
    ("handout_first.c", "", ""),
    ("handout_first.c", "int i = 0; i < 3", "int i = 0; i < 2"),
    ("handout_first.c", "minimax(0, 1)", "minimax(0, 0)"),
    ("handout_second.c", "", ""),
    ("handout_second.c", "board[i][0] != 0 && ", ""),
    ("handout_second.c", "best_value = -10000", "best_value = 0"),
    ("passed_nine.c", "i < 8", "i < 7"),
    ("global_chars.c", "score > top", "score >= 0"),
]


def classroom(folder):
    submissions, sheet = folder / "submissions", folder / "class.csv"
    submissions.mkdir()
    planted = 0
    for number, (name, right, wrong) in enumerate(islice(cycle(KINDS), SUBMISSIONS)):
        source = (PROGRAMS / name).read_text("utf-8")
        (submissions / f"{number:02}.c").write_text(source.replace(right, wrong), "utf-8")
        planted += right != wrong

    command = [sys.executable, "-m", "tateti", "check", submissions / "*"]
    start = time.perf_counter()
    outputs = ["--csv", sheet, "--feedback", folder / "feedback"]
    subprocess.run([*command, *outputs], stdout=subprocess.DEVNULL, check=False)
    seconds = time.perf_counter() - start
    with open(sheet, encoding="utf-8-sig", newline="") as file:
        causes = sum(bool(row["cause"]) for row in csv.DictReader(file))

    print(f"A class of {SUBMISSIONS} C submissions")
    report("checking them all", f"{seconds:.1f} s", "under 60 s", seconds < 60)
    report("causes named", f"{causes}", f"all {planted} planted", causes == planted)
