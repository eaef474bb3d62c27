"""Exchanges lines of text with a child process, within limits of time and memory.

Each pipe has a thread, since Windows cannot wait on pipes in any other way.
"""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from io import BufferedReader
from queue import Empty, SimpleQueue
from threading import Thread

from tateti.background import StopSignal
from tateti.errors import StoppedError
from tateti.processes import family

Listener = Callable[[bytes], object]

_LONGEST_LINE = 65_536  # bytes; a longer one comes in pieces
_OUTPUT_KEPT = 4096  # bytes of standard error
_POLL_SECONDS = 0.01  # between two looks at the stop signal
_DRAIN_SECONDS = 0.5  # to read what an ended process left in its pipes


class Child:
    """A running process, which may hang, crash or print without end."""

    def __init__(
        self,
        command: Sequence[str],
        most_lines: int = 16,
        folder: str | None = None,
        variables: Mapping[str, str] | None = None,
        listener: Listener | None = None,
    ) -> None:
        """Start the command in `folder`, with `variables` added to its environment.

        Its output is no longer read once `most_lines` are waiting to be received. `listener` is
        called, on another thread, with everything that it writes to its standard error.
        """
        self._listener = listener
        self._most_lines = most_lines
        # The reading end stays open here too, to learn in the end what was never read.
        self._input, writing_end = os.pipe()
        try:
            self._process, self._end_family = family.start(command, self._input, folder, variables)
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

    @property
    def errors(self) -> str:
        """The end of what the process has written to its standard error since the last `send`."""
        whole_lines = self._errors.partition(b"\n")[2] if len(self._errors) == _OUTPUT_KEPT else b""
        return decoded(whole_lines or self._errors)

    def send(self, line: str) -> None:
        """Write a line to the process, without waiting for it to be read."""
        if self._was_asked:
            self._errors = b""
        self._was_asked = True
        self._to_send.put(f"{line}\n".encode())

    def receive(self, seconds: float, stop: StopSignal) -> str | None:
        """Return the next line that is not blank, or None if the process has ended.

        Raises TimeoutError after `seconds`, and StoppedError soon after `stop` is set.
        """
        deadline = time.monotonic() + seconds
        while not stop.is_set():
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
        """End the process and its descendants."""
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
            while self._received.qsize() < self._most_lines:
                if not (data := stream.readline(_LONGEST_LINE)):
                    break
                if line := decoded(data).strip():
                    self._received.put(line)
        self._received.put(None)  # wakes whoever waits

    def _read_errors(self, stream: BufferedReader) -> None:
        with stream:
            while data := stream.read1():
                self._errors = (self._errors + data)[-_OUTPUT_KEPT:]
                if self._listener:
                    self._listener(data)


def _thread(work: Callable[..., None], pipe: object) -> Thread:
    thread = Thread(target=work, args=(pipe,), name="bot", daemon=True)
    thread.start()
    return thread


def decoded(data: bytes) -> str:
    """Read bytes as UTF-8, or else as Windows writes Spanish and English."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
