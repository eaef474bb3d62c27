import io
import os
import select
import sys

import pytest

from tateti.reading.lines import MAX_TEXT, UnreadableFileError, input_lines, open_lines, read_lines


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


def test_the_limit_is_in_characters(monkeypatch):
    data = f"{'ñ' * 1000}\r\n{'a' * 1001}\nb\n".encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert list(input_lines()) == ["ñ" * 1000, None, "b"]


def test_a_huge_line_is_cut_before_its_end_is_read():
    stream = Pieces([b"x" * 1_000_000] * 20 + [b"\nb"])
    assert len(next(read_lines(stream))) == MAX_TEXT + 1
    assert len(list(stream.pieces)) == 15


def test_the_line_after_a_huge_one_is_read():
    stream = Pieces([b"x" * 1_000_000] * 20 + [b"\nb"])
    assert list(read_lines(stream))[1:] == ["b"]


def test_a_file_that_cannot_be_opened_is_named(tmp_path):
    with pytest.raises(UnreadableFileError, match=r"cannot read .*gone"):
        next(open_lines(str(tmp_path / "gone")))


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
