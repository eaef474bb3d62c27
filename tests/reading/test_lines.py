import io
import os
import select
import sys
import tracemalloc

import pytest

from tateti.reading.lines import input_lines, read_lines


class Pieces:
    """A pipe that delivers its content in the given pieces."""

    def __init__(self, pieces):
        self.pieces = iter(pieces)

    def read(self, size):
        return next(self.pieces, b"")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_any_ending_and_encoding_however_it_is_split(mark, encoding, ending):
    data = (mark + ending.join(["uno", "", "año"])).encode(encoding)
    for stream in (io.BytesIO(data), Pieces(bytes([byte]) for byte in data)):
        assert list(read_lines(stream)) == ["uno", "", "año"]


def test_the_limit_is_in_characters():
    data = f"{'ñ' * 1000}\r\n{'a' * 1001}\nb\n".encode()
    assert list(read_lines(io.BytesIO(data))) == ["ñ" * 1000, None, "b"]


def test_a_huge_line_is_not_held():
    tracemalloc.start()
    lines = list(read_lines(Pieces([b"x" * 8192] * 500 + [b"\nb"])))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert lines == [None, "b"]
    assert peak < 200_000


@pytest.mark.skipif(sys.platform == "win32", reason="its pipes block, before Python 3.12")
def test_an_input_that_does_not_block_is_waited_for(monkeypatch):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)

    def wait(*_):
        os.write(writing, b"late\n")
        os.close(writing)

    monkeypatch.setattr(select, "select", wait)
    with open(reading) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert list(input_lines()) == ["late"]
