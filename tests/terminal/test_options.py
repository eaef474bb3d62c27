import pytest
from PIL import Image

from tateti.play.symbols import Symbol
from tateti.terminal.arguments import parse
from tateti.terminal.setup import given_settings


@pytest.mark.parametrize(
    ("line", "command", "positions"),
    [
        ("", "", []),
        ("analyze XO....... O --json X........", "analyse", ["XO....... O", "X........"]),
        ("--lang es analyse -- -X------- o", "analyse", ["-X------- o"]),
        ("--symbols x o text", "text", []),
        ("explore XO....... X --dot", "explore", ["XO....... X"]),
    ],
)
def test_commands_and_positions(line, command, positions):
    options = parse(line.split())
    assert (options.command, options.operands) == (command, positions)


@pytest.mark.parametrize(
    "line", ["--position XO....... O --symbols x o", "--symbols x o --position=XO....... O"]
)
def test_a_lone_side_joins_the_position_option_but_symbols_stay_symbols(line):
    options = parse(line.split())
    assert (options.position, options.symbols) == ("XO....... O", ["x", "o"])


def test_only_given_options_are_settings():
    options = parse(["--level", "easy", "--mute", "--symbols", "STAR", "ñ"])
    expected = {"level": "easy", "mute": True, "symbols": (Symbol("star"), Symbol("ñ"))}
    assert given_settings(options) == expected


def test_a_picture_may_be_named_like_a_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (4, 4)).save("text", "PNG")
    options = parse(["--symbols", "o", "text"])
    assert options.command == ""
    assert given_settings(options)["symbols"][1].png
