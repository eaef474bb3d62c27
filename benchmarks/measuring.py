"""Timing, and reporting against a target.

Rivals take turns, round after round, and each keeps its fastest time, so that a busy spell on the
machine cannot favour one of them.
"""

import subprocess
import sys
import timeit
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).parent
ROUNDS = 20
missed = []


def report(what, figure, target="", met=True):
    print(f"  {what:<44}{figure:<36}{target}{'' if met else '  MISSED'}".rstrip(), flush=True)
    if not met:
        missed.append(what)


def fastest(rivals):
    """Each rival is a function that returns one timing."""
    rounds = [[rival() for rival in rivals] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def timed(action, calls=1):
    return lambda: timeit.timeit(action, number=calls) / calls


def python(*arguments):
    return running(sys.executable, *arguments)


@contextmanager
def running(*command, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(list(map(str, command)), **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def answer(process):
    line = process.stdout.readline()
    if not line:
        sys.exit(f"{process.args} ended early")
    return line


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
