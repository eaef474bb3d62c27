"""Runs one of our modules in a process of its own, which can be stopped and cannot hurt us.

Unlike a bot's, its descendants outlive a normal end: one may have been opened from the file dialog.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress

from tateti.background import StopSignal
from tateti.errors import StoppedError

_LOOK_EVERY = 0.03  # seconds


def start(module: str, *arguments: str) -> "subprocess.Popen[bytes]":
    """With pipes for its input and output. Whatever it or its libraries complain of is dropped."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],  # -P: import nothing from this folder
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def kill(child: "subprocess.Popen[bytes]") -> None:
    """Along with any program that it started."""
    if sys.platform == "win32":
        child.kill()
    elif child.returncode is None:
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)


def run(module: str, *arguments: str, stop: StopSignal) -> tuple[int, bytes]:
    """Its exit status and its output. Raises StoppedError soon after `stop` is set."""
    with start(module, *arguments) as child:
        try:
            while not stop.is_set():
                with suppress(subprocess.TimeoutExpired):
                    output, _ = child.communicate(timeout=_LOOK_EVERY)
                    return child.returncode, output
            raise StoppedError
        finally:
            kill(child)
