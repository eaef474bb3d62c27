"""Turns a user's file, or standard input, into text."""

import io
import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tateti.errors import UsageError, quoted

STANDARD_INPUT = "-"  # as the name of a file
MEGABYTE = 1_000_000
MAX_BYTES = 100 * MEGABYTE  # a million boards, in any of their usual forms
MAX_LINE = 1000  # characters, in a line that a person types

# Nearly any bytes are valid Windows-1252, so it counts only when the others do not fit.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class UnreadableFileError(UsageError):
    """A file cannot be opened, is too large, or is not text."""


def read_text(file: str | Path, limit: int = MAX_BYTES) -> str:
    """Return the whole text of a file, or of standard input for "-", as `decode_text` gives it.

    Raises UnreadableFileError, also if the file has more than `limit` bytes.
    """
    shown = quoted(str(file), limit=200)
    try:
        if file == STANDARD_INPUT:
            console = _standard_input()
            data = bytes(console.buffer.read(limit + 1))
        else:
            with open(file, "rb") as stream:
                data = stream.read(limit + 1)
    except OSError as error:
        cause = error.strerror
        raise UnreadableFileError.because("file.cannot_read", file=shown, cause=cause) from error
    if len(data) > limit:
        raise UnreadableFileError.because("file.too_large", file=shown, limit=limit // MEGABYTE)
    return decode_text(data, str(file))


def decode_text(data: bytes, file_name: str) -> str:
    """Return the text that is in UTF-8, UTF-16 or Windows-1252, with every line ending as "\\n".

    Raises UnreadableFileError, with `file_name` in its message, if the bytes are not text.
    """
    from charset_normalizer import from_bytes  # slow to load

    # We ask for every encoding that fits, however odd the text looks: a board is not prose, and
    # left to itself the library takes "−1,0,1" in UTF-8 for Windows-1252.
    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    text = str(min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding))) if fits else None
    if text is None or "\0" in text:  # a workbook or a picture has zero bytes
        raise UnreadableFileError.because("file.not_text", file=quoted(file_name, limit=200))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def input_lines(limit: int = MAX_LINE) -> Iterator[str | None]:
    """Yield each line of standard input as it comes, or None for one of over `limit` characters."""
    stream = _standard_input()
    while line := stream.readline(limit + 1):
        if len(line.removesuffix("\n")) <= limit:
            yield line.removesuffix("\n")
            continue
        yield None
        while line and not line.endswith("\n"):
            line = stream.readline(limit)


def _standard_input() -> io.TextIOWrapper:
    """Return standard input, after setting it to read UTF-8 and to wait for what has not come."""
    stream = sys.stdin
    if not isinstance(stream, io.TextIOWrapper):  # there is none after `<&-`, or under pythonw
        return io.TextIOWrapper(io.BytesIO(), "utf-8")
    if stream.encoding != "utf-8-sig":
        stream.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    if sys.platform != "win32":
        with suppress(OSError):  # it may have no file descriptor
            os.set_blocking(stream.fileno(), True)  # or "nothing yet" would look like the end
    return stream
