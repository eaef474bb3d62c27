"""Runs one of Tateti's modules in a child process, which can be stopped and cannot crash the game.

family.py starts and ends the child, so the child never outlives the game.
"""

import atexit
import sys
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader, BufferedWriter
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from typing import cast

from tateti.background import StopSignal
from tateti.errors import StoppedError
from tateti.processes import family

_POLL_SECONDS = 0.03  # between looks at the stop signal

# For each child that has not been killed, the function that ends it and its descendants.
_killers: dict[Popen[bytes], Callable[[], object]] = {}


def start(module: str, *arguments: str) -> Popen[bytes]:
    """Start `module` as a program, and return its process, which the caller must give to `kill`.

    The process has pipes for its input and its output. What is written to its input is sent at
    once, and what it writes to its standard error is thrown away. Raises OSError.
    """
    command = [sys.executable, "-P", "-m", module, *arguments]  # -P: ignore the current folder
    child, end_family = family.start(command, PIPE)
    _killers[child] = end_family
    child.stdin = cast(BufferedWriter, child.stdin).detach()  # type: ignore[assignment]
    Thread(target=_discard, args=(child.stderr,), daemon=True).start()
    child.stderr = None  # that thread is now its only reader
    return child


def kill(child: Popen[bytes]) -> None:
    """End a child and every program that it started. Calling this again does nothing."""
    end_family = _killers.pop(child, None)
    if end_family:
        end_family()
        child.kill()


def run(module: str, *arguments: str, stop: StopSignal) -> tuple[int, bytes]:
    """Run `module` as a program until it ends, and return its exit status and its output.

    Raises OSError if it cannot start, and StoppedError soon after `stop` is set.
    """
    with start(module, *arguments) as child:
        try:
            output = _wait_for_output(child, stop)
        except BaseException:
            kill(child)
            raise
    if sys.platform == "win32":
        # Windows' file dialog can open a picture in another program, which may still be in use.
        atexit.register(kill, child)
    else:
        kill(child)
    return child.returncode, output


def _wait_for_output(child: Popen[bytes], stop: StopSignal) -> bytes:
    while not stop.is_set():
        with suppress(TimeoutExpired):
            output, _ = child.communicate(timeout=_POLL_SECONDS)
            return output
    raise StoppedError


def _discard(pipe: BufferedReader) -> None:
    """Read a pipe to its end. If nobody did, the child would block once the pipe was full."""
    with pipe:
        while pipe.read1():
            pass
