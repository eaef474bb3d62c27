import re
import sys

import pytest
from PIL import Image

from tateti.game.symbols import Symbol
from tateti.terminal import check
from tateti.terminal.arguments import parse
from tateti.terminal.grammar import OPTIONS
from tateti.terminal.play_options import given_settings


@pytest.mark.parametrize(
    ("line", "command", "positions"),
    [
        ("", "", []),
        ("analyze XO....... O --json X........", "analyse", ["XO....... O", "X........"]),
        ("--lang es analyse -- -X------- o", "analyse", ["-X------- o"]),
        ("--symbols x o text", "text", []),
        ("analyse xo. .x. ... o X........", "analyse", ["xo. .x. ... o", "X........"]),
        ("analyse X O . / . X . / . . .", "analyse", ["X O . / . X . / . . ."]),
        (
            "analyse XO./.X./..O X a1,b1,b2,c3 .........",
            "analyse",
            ["XO./.X./..O X a1,b1,b2,c3", "........."],
        ),
        ("analyse ROWS O 5 ROWS X *", "analyse", ["ROWS O 5", "ROWS X *"]),
        ("--names text check", "", []),
        ("--names text check text --opponent explore", "text", []),
        ("check mine.py x text --side o", "check", ["mine.py", "x", "text"]),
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


def test_last_fields_join_the_position_option():
    options = parse(["--position", "XO.", ".X.", "..O", "X", "a1,b1,b2,c3", "text"])
    assert (options.command, options.position) == ("text", "XO. .X. ..O X a1,b1,b2,c3")


def test_names_and_the_match_are_settings():
    options = parse(["text", "--names", " Ana  María ", "", "--first-to=3"])
    assert given_settings(options) == {"names": ("Ana María", ""), "first_to": 3}


def test_an_emoji_needs_no_font_in_the_terminal(monkeypatch):
    monkeypatch.setitem(sys.modules, "tateti.saving.emoji", None)
    symbols = given_settings(parse(["text", "--symbols", "🐱", "🇦🇷"]))["symbols"]
    assert symbols == (Symbol("🐱"), Symbol("🇦🇷"))


@pytest.mark.parametrize("command", OPTIONS)
@pytest.mark.parametrize(("lang", "heading"), [("en", "options:"), ("es-AR", "opciones:")])
def test_help_names_all_that_a_command_takes_and_nothing_else(tateti, command, lang, heading):
    status, out, err = tateti(*command.split(), "-h", "--lang", lang)
    assert (status, err) == (0, "")
    assert heading in out.splitlines()
    assert set(re.findall(r"--[a-z][a-z-]*", out)) == {option.flag for option in OPTIONS[command]}
    assert max(map(len, out.splitlines())) < 80


def test_an_error_follows_the_language_too(tateti):
    assert "no es un valor posible" in tateti("--level", "brutal", "--lang=es").err


def test_the_defaults_that_help_gives_for_check_are_its_own(tateti):
    out = " ".join(tateti("check", "--help").out.split())
    assert f"it plays (default: {check.GAMES})" in out
    assert f"against (default: {check.LEVEL})" in out
