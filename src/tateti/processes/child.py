"""The two ways to use a child process: `run` it to its end, or converse with it as a `Child`.

Either way `family.py` starts it, so it never outlives Tateti.
"""

import os
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from io import BufferedReader
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, TimeoutExpired
from threading import Thread
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import StoppedError
from tateti.processes import family
from tateti.processes.family import Limits

Listener = Callable[[bytes], object]

_LONGEST_LINE = 4_000_000  # bytes; a longer one comes in pieces
_LINES_KEPT = 256  # that wait to be received; after these the output is no longer read
_ERRORS_KEPT = 4096  # bytes of standard error
_POLL_SECONDS = 0.01  # between two looks at the stop signal
_WEIGH_SECONDS = 0.1  # between two looks at how much a process has written
_DRAIN_SECONDS = 0.5  # to read what an ended process left in its pipes


class Finished(NamedTuple):
    """What a command that has ended left behind."""

    status: int
    output: bytes
    errors: bytes


class WroteTooMuchError(Exception):
    """A child's folder has grown past its limit."""


def run(
    command: Sequence[str],
    stop: StopSignal,
    seconds: float = float("inf"),
    folder: Path | None = None,
    variables: Mapping[str, str] | None = None,
    limits: Limits | None = None,
) -> Finished:
    """Run a command in `folder`, with `variables` added to its environment, until it ends.

    Raises OSError if it cannot start, TimeoutError after `seconds`, and StoppedError soon after
    `stop` is set.
    """
    deadline = time.monotonic() + seconds
    process, end_family = family.start(command, DEVNULL, folder, variables, limits)
    with process:
        try:
            while not stop.is_set():
                with suppress(TimeoutExpired):
                    output, errors = process.communicate(timeout=_POLL_SECONDS)
                    return Finished(process.returncode, output, errors)
                if time.monotonic() > deadline:
                    raise TimeoutError
            raise StoppedError
        finally:
            # Windows' file dialog can open a picture in another program, which may still be in
            # use. So there the family of a command that has finished lives until Tateti ends.
            if sys.platform != "win32" or process.returncode is None:
                end_family()
                process.kill()


class Child(AbstractContextManager["Child"]):
    """A running process, which may hang, crash or print without end.

    Each of its pipes has a thread, since Windows cannot wait on pipes in any other way.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: Path | None = None,
        *,
        listener: Listener | None = None,
        limits: Limits | None = None,
    ) -> None:
        """Start the command in `folder`. Raises OSError.

        `listener` is called, on another thread, with all that it writes to its standard error.
        """
        self._listener = listener
        self._folder = folder
        self._most_bytes = limits.written if limits else None
        self._next_weighing = time.monotonic() + _WEIGH_SECONDS
        # The reading end stays open here too, to learn in the end what was never read.
        self._input, writing_end = os.pipe()
        try:
            self._process, self._end_family = family.start(command, self._input, folder, {}, limits)
        except (OSError, ValueError):
            os.close(self._input)
            os.close(writing_end)
            raise
        self.status: int | None = None  # its exit status, once closed
        self.left_unread = False  # known once closed
        self._errors = b""
        self._was_asked = False
        self._to_send: SimpleQueue[bytes] = SimpleQueue()
        self._received: SimpleQueue[str | None] = SimpleQueue()
        _thread(self._write, writing_end)
        self._readers = [
            _thread(self._read_lines, self._process.stdout),
            _thread(self._read_errors, self._process.stderr),
        ]

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_open(self) -> bool:
        """Whether it has not been closed, as `receive` does on finding that it has ended."""
        return self.status is None

    @property
    def errors(self) -> str:
        """The end of what the process has written to its standard error since the last `send`."""
        whole_lines = self._errors.partition(b"\n")[2] if len(self._errors) == _ERRORS_KEPT else b""
        return (whole_lines or self._errors).decode(errors="replace")

    def send(self, line: str) -> None:
        """Write a line to the process, without waiting for it to be read."""
        if self._was_asked:
            self._errors = b""
        self._was_asked = True
        self._to_send.put(f"{line}\n".encode())

    def receive(self, seconds: float, stop: StopSignal = NEVER_STOP) -> str | None:
        """Return the next line that is not blank, or None if the process has ended.

        Raises TimeoutError after `seconds`, StoppedError soon after `stop` is set, and
        WroteTooMuchError.
        """
        deadline = time.monotonic() + seconds
        while not stop.is_set():
            self._weigh_folder()
            left = deadline - time.monotonic()
            with suppress(Empty):
                if line := self._received.get(timeout=max(0, min(left, _POLL_SECONDS))):
                    return line
            if self.status is not None:
                return None
            if self._has_ended():
                self.close()  # and look once more for a last line
            elif left <= 0:
                raise TimeoutError
        raise StoppedError

    def close(self) -> None:
        """End the process and its descendants. Calling this again does nothing."""
        if self.status is not None:
            return
        self._end_family()
        self._process.kill()
        self.status = self._process.wait()
        self._to_send.put(b"")
        with open(self._input, "rb") as unread:
            self.left_unread = bool(unread.read().strip())
        for reader in self._readers:
            reader.join(_DRAIN_SECONDS)

    def _weigh_folder(self) -> None:
        """End the process if it has written too much. No system has such a limit for a folder."""
        if self._folder and self._most_bytes and time.monotonic() > self._next_weighing:
            if _size_of(self._folder) > self._most_bytes:
                self.close()
                raise WroteTooMuchError
            self._next_weighing = time.monotonic() + _WEIGH_SECONDS

    def _has_ended(self) -> bool:
        """Ask the system, since a descendant may hold the pipe open after the process has ended."""
        if not self._readers[0].is_alive():
            time.sleep(_POLL_SECONDS / 10)  # an exit closes the pipes just before it shows
        return self._process.poll() is not None

    def _write(self, pipe: int) -> None:
        with suppress(OSError), open(pipe, "wb", buffering=0) as stream:
            while line := self._to_send.get():
                stream.write(line)

    def _read_lines(self, stream: BufferedReader) -> None:
        with stream:
            while self._received.qsize() < _LINES_KEPT:
                if not (data := stream.readline(_LONGEST_LINE)):
                    break
                if line := data.decode("utf-8-sig", errors="replace").strip():
                    self._received.put(line)
        self._received.put(None)  # wakes whoever waits

    def _read_errors(self, stream: BufferedReader) -> None:
        with stream:
            while data := stream.read1():
                self._errors = (self._errors + data)[-_ERRORS_KEPT:]
                if self._listener:
                    self._listener(data)


def _thread(work: Callable[..., None], pipe: object) -> Thread:
    thread = Thread(target=work, args=(pipe,), name="child", daemon=True)
    thread.start()
    return thread


def _size_of(folder: Path) -> int:
    """Return the bytes that the files under `folder` take. Even an empty file takes a block."""
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            # Windows lists an open file with its old size, so each one is asked for its own.
            with suppress(OSError):
                total += max(4096, os.lstat(os.path.join(parent, name)).st_size)
    return total
