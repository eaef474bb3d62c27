import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PIL import Image

from tateti.errors import StoppedError, SymbolError
from tateti.processes import child
from tateti.saving.pictures import import_picture


def test_a_photo_comes_back_from_the_child_whatever_lies_in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("struct.py").write_text("raise SystemExit('a student wrote this')")
    Image.new("RGB", (30, 20), "red").save("-mi foto ñ.jpg")
    assert import_picture(Path("-mi foto ñ.jpg")).is_photo


def test_a_damaged_file_is_named_and_its_decoder_is_not_heard(tmp_path, capfd):
    path = tmp_path / "scan.tif"
    Image.effect_noise((64, 64), 90).save(path, compression="tiff_lzw")
    data = path.read_bytes()
    path.write_bytes(data[:20] + b"\xff" * 900 + data[920:])
    with pytest.raises(SymbolError, match=r"'scan\.tif' cannot be opened"):
        import_picture(path)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ((-9, b""), "not enough memory"),
        ((0, b"no_memory"), "not enough memory"),
        ((-11, b""), "damaged"),
        ((0, b"too_large"), "120 megapixels"),
        ((0, b"no_heic"), "as a JPEG"),
        ((0, b"blank"), "transparent"),
    ],
)
def test_however_the_child_ends_the_player_gets_a_cause(monkeypatch, ending, cause):
    monkeypatch.setattr(child, "run", lambda *_, stop: child.Finished(*ending, b""))
    with pytest.raises(SymbolError, match=cause):
        import_picture(Path(__file__))


WITHOUT_PILLOW = """
from pathlib import Path
from tateti.errors import SymbolError
from tateti.saving.emoji import emoji_symbol
from tateti.saving.pictures import import_picture

for make_symbol, source in [(emoji_symbol, "\\N{CAT FACE}"), (import_picture, Path("a.png"))]:
    try:
        make_symbol(source)
    except SymbolError as error:
        print(error)
"""


def test_a_pillow_that_cannot_be_loaded_is_named_as_the_cause(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (30, 20), "red").save("a.png")
    Path("PIL.py").write_text("raise ImportError('incompatible architecture')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    output = subprocess.check_output([sys.executable, "-c", WITHOUT_PILLOW], text=True)
    for_emoji, for_picture = output.splitlines()
    assert "need the library Pillow" in for_emoji
    assert "need the library Pillow" in for_picture


def test_it_can_be_stopped():
    stop = threading.Event()
    stop.set()
    with pytest.raises(StoppedError):
        import_picture(Path(__file__), stop)


def test_files_that_are_not_opened(tmp_path):
    with (tmp_path / "big.png").open("wb") as file:
        file.truncate(50 * 10**6 + 1)
    for name, cause in [("big.png", "50 MB"), ("gone.png", "no file"), (".", "not a PNG")]:
        with pytest.raises(SymbolError, match=cause):
            import_picture(tmp_path / name)
