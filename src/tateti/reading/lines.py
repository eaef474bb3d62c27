"""Opens a file or standard input, and gives its lines as they come, in constant memory."""

import codecs
import re
import select
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, Protocol, Self

from tateti.errors import ExplainedError, quoted

STANDARD_INPUT = "-"  # as the name of a file
MAX_LINE = 1000  # characters, in a line that is not JSON
MAX_TEXT = 5_000_000  # characters, the most that is ever held at once

_CHUNK = 65536  # bytes
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class UnreadableFileError(ExplainedError):
    """A file cannot be opened, or it is not text."""


class ByteStream(Protocol):
    """A stream of bytes. If it does not block, `read` returns None while nothing has come."""

    def read(self, size: int, /) -> bytes | None: ...

    def fileno(self) -> int: ...


def open_lines(name: str) -> Iterator[str]:
    """Yield the lines of a text file, or of standard input if `name` is "-", without their ends.

    The text is in UTF-8, or in UTF-16 with a byte-order mark. A line longer than MAX_TEXT is cut
    to MAX_TEXT + 1 characters. Raises UnreadableFileError if the file cannot be read as text.
    """
    if name == STANDARD_INPUT:
        if sys.stdin:  # there is none after `<&-`, or under pythonw
            # Only below the buffer does "nothing yet" differ from the end of the input.
            yield from read_lines(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))
        return
    shown = quoted(name, limit=200)
    try:
        with open(name, "rb") as file:
            beginning = file.peek()[:100]
            # A workbook or a picture has zero bytes, and no text but UTF-16 does.
            if b"\0" in beginning and not beginning.startswith(_UTF16_MARKS):
                raise UnreadableFileError.because("usage.not_text", file=shown)
            yield from read_lines(file)
    except OSError as error:
        cause = error.strerror
        raise UnreadableFileError.because("usage.cannot_read", file=shown, cause=cause) from error


def input_lines() -> Iterator[str | None]:
    """Yield each line of standard input, or None for one that is longer than MAX_LINE."""
    for line in open_lines(STANDARD_INPUT):
        yield line if len(line) <= MAX_LINE else None


def read_lines(stream: ByteStream) -> Iterator[str]:
    """Yield each line as soon as it ends, or as soon as it passes MAX_TEXT characters.

    `io.TextIOWrapper` would not do: after a lone CR it waits for more before it gives the line.
    """
    line, was_cut, after_cr = "", False, False
    for text in _decoded(stream):
        *ended, rest = re.split(r"\r\n?|\n", text.removeprefix("\n") if after_cr else text)
        after_cr = text.endswith("\r")
        for part in ended:
            if not was_cut:
                # Files that were joined end to end keep their byte-order marks.
                yield (line + part).lstrip("\ufeff")[: MAX_TEXT + 1]
            line, was_cut = "", False
        if not was_cut:
            line += rest
        if len(line) > MAX_TEXT:
            yield line[: MAX_TEXT + 1]
            line, was_cut = "", True
    if line:
        yield line.lstrip("\ufeff")


def _decoded(stream: ByteStream) -> Iterator[str]:
    chunk = _next_chunk(stream)
    if chunk in (b"\xff", b"\xfe"):  # half of a byte-order mark
        chunk += _next_chunk(stream)
    encoding = "utf-16" if chunk.startswith(_UTF16_MARKS) else "utf-8-sig"
    decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    while chunk:
        if text := decoder.decode(chunk):
            yield text
        chunk = _next_chunk(stream)
    yield decoder.decode(b"", final=True)


def _next_chunk(stream: ByteStream) -> bytes:
    """Wait for some bytes and return them. At the end of the stream there are none."""
    while (chunk := stream.read(_CHUNK)) is None:
        if sys.platform == "win32":  # where only a socket can be waited for
            time.sleep(0.02)
        else:
            select.select([stream], [], [])
    return chunk


class Line(NamedTuple):
    """A line of a file. The first has the number 1."""

    number: int
    text: str


class Lines:
    """Numbers the lines of a file, and lets a reader look ahead or put lines back."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._unread: Iterator[Line] = (Line(*pair) for pair in enumerate(texts, start=1))
        self._put_back: deque[Line] = deque()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Line:
        return self._put_back.popleft() if self._put_back else next(self._unread)

    def put_back(self, lines: list[Line]) -> None:
        """Make these the next lines to be read."""
        self._put_back.extendleft(reversed(lines))

    def peek(self, count: int) -> list[Line]:
        """Return up to `count` of the next lines, and leave them to be read."""
        lines = list(islice(self, count))
        self.put_back(lines)
        return lines

    def stop(self) -> None:
        """End the file here, without reading the rest."""
        self._unread = iter(())
        self._put_back.clear()
