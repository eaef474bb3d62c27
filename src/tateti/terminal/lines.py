"""Reads lines as people and their programs write them, in constant memory."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from typing import cast

MAX_LINE = 1000
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def input_lines() -> Iterator[str | None]:
    stream = sys.stdin.buffer if sys.stdin else io.BytesIO()  # there is none after `<&-`
    return read_lines(cast(io.BufferedIOBase, stream))


def read_lines(stream: io.BufferedIOBase) -> Iterator[str | None]:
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
    return line.lstrip("\ufeff").strip() if len(line) <= MAX_LINE else None


def _decoded(stream: io.BufferedIOBase) -> Iterator[str]:
    chunk = stream.read1()
    if chunk in (b"\xff", b"\xfe"):  # half of a byte-order mark
        chunk += stream.read1()
    encoding = "utf-16" if chunk.startswith(_UTF16_MARKS) else "utf-8-sig"
    decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    while chunk:
        if text := decoder.decode(chunk):
            yield text
        chunk = stream.read1()
    yield decoder.decode(b"", final=True)
