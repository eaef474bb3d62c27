import io
import sys

import pytest

from tateti.text_files import MEGABYTE, UnreadableFileError, decode_text, input_lines, read_text

WESTERN = ["", "ñ", "¿", '[X "José"]', "posición\nXO./.X./…", "\x1b[31mÑ", "# coding: cp1252\nñ"]
OTHERS = ["−1,0,1", "❌⭕⬜", "┌─┬─┐", "李"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_encoding_gives_the_text_that_was_saved(encoding):
    for text in WESTERN if encoding == "cp1252" else WESTERN + OTHERS:
        assert decode_text(text.encode(encoding), "a") == text


def test_one_accent_in_a_long_file_decides_its_encoding():
    text = "x\n" * 9000 + "ñ" + "y\n" * 9000
    assert decode_text(text.encode("cp1252"), "a") == decode_text(text.encode(), "a") == text


def test_every_line_ending_becomes_a_newline():
    assert decode_text(b"a\r\nb\rc\n", "a") == "a\nb\nc\n"


@pytest.mark.parametrize("data", [b"PK\3\4\0\0", b"\x81\x90", "XO".encode("utf-16-le")])
def test_what_is_not_text_is_refused_by_name(data):
    with pytest.raises(UnreadableFileError, match=r"'a\.xlsx' is not a text file"):
        decode_text(data, "a.xlsx")


def test_a_file_is_read_up_to_the_limit_and_refused_past_it(tmp_path):
    file = tmp_path / "a.txt"
    file.write_bytes(b"x" * MEGABYTE)
    assert len(read_text(file, limit=MEGABYTE)) == MEGABYTE
    file.write_bytes(b"x" * (MEGABYTE + 1))
    with pytest.raises(UnreadableFileError, match="larger than 1 MB"):
        read_text(file, limit=MEGABYTE)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UnreadableFileError, match=r"cannot read .*missing\.txt"):
        read_text(tmp_path / "missing.txt")


def test_standard_input_is_utf_8_whatever_the_console_uses(monkeypatch):
    data = "\ufeffñ\r\n12345\n123456789012\n\nend".encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "cp1252"))
    assert list(input_lines(limit=5)) == ["ñ", "12345", None, "", "end"]


def test_a_missing_standard_input_is_empty(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert list(input_lines()) == []
    assert read_text("-") == ""
