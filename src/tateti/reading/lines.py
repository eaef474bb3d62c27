"""Reads lines as people and their programs write them, in constant memory."""

import codecs
import re
import select
import sys
import time
from collections.abc import Iterator
from typing import Protocol

MAX_LINE = 1000
_CHUNK = 8192
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Source(Protocol):
    """Unbuffered bytes. It gives None if it does not block and has nothing yet."""

    def read(self, size: int, /) -> bytes | None: ...

    def fileno(self) -> int: ...


def input_lines() -> Iterator[str | None]:
    if not sys.stdin:  # there is none after `<&-`, or under pythonw
        return iter(())
    # Only below the buffer does "nothing yet" differ from the end.
    return read_lines(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))


def read_lines(stream: Source) -> Iterator[str | None]:
    """Each line as soon as it ends, or None for one that is too long.

    A text wrapper would not do: after a lone CR it waits for more before giving the line.
    """
    line = ""
    after_cr = False
    for text in _decoded(stream):
        *ended, rest = re.split(r"\r\n?|\n", text.removeprefix("\n") if after_cr else text)
        after_cr = text.endswith("\r")
        for part in ended:
            yield _checked(line + part)
            line = ""
        line = (line + rest)[: MAX_LINE + 1]
    if line:
        yield _checked(line)


def _checked(line: str) -> str | None:
    # Files joined end to end keep their byte-order marks.
    return line.lstrip("\ufeff") if len(line) <= MAX_LINE else None


def _decoded(stream: Source) -> Iterator[str]:
    chunk = _read(stream)
    if chunk in (b"\xff", b"\xfe"):  # half of a byte-order mark
        chunk += _read(stream)
    encoding = "utf-16" if chunk.startswith(_UTF16_MARKS) else "utf-8-sig"
    decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    while chunk:
        if text := decoder.decode(chunk):
            yield text
        chunk = _read(stream)
    yield decoder.decode(b"", final=True)


def _read(stream: Source) -> bytes:
    while (chunk := stream.read(_CHUNK)) is None:
        if sys.platform == "win32":  # where only a socket can be waited for
            time.sleep(0.02)
        else:
            select.select([stream], [], [])
    return chunk


def is_text(beginning: bytes) -> bool:
    """Not a spreadsheet's own format, or a picture. Only UTF-16 has zero bytes in it."""
    return b"\0" not in beginning[:100] or beginning.startswith(_UTF16_MARKS)
