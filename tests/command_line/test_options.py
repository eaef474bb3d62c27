import re
import sys

import pytest
from PIL import Image

from tateti import cli
from tateti.checking.examination import GAMES, LEVEL
from tateti.command_line.parser import Parser
from tateti.command_line.play_options import given_settings
from tateti.game.symbols import Symbol
from tateti.text.language import load_language

ENGLISH = load_language("en")


def parse(arguments):
    return Parser(cli.COMMANDS, ENGLISH).parse(arguments)


@pytest.mark.parametrize(
    ("line", "command", "positions"),
    [
        ("", "window", []),
        ("analyze XO....... O --json X........", "analyse", ["XO....... O", "X........"]),
        ("analyse --lang es -- -X------- o", "analyse", ["-X------- o"]),
        ("analyse -........ X xo- -x- ---", "analyse", ["-........ X", "xo- -x- ---"]),
        ("text --symbols x o", "text", []),
        ("analyse xo. .x. ... o X........", "analyse", ["xo. .x. ... o", "X........"]),
        ("analyse X O . / . X . / . . .", "analyse", ["X O . / . X . / . . ."]),
        (
            "analyse XO./.X./..O X a1,b1,b2,c3 .........",
            "analyse",
            ["XO./.X./..O X a1,b1,b2,c3", "........."],
        ),
        ("analyse ROWS O 5 ROWS X *", "analyse", ["ROWS O 5", "ROWS X *"]),
        ("--names text check", "window", []),
        ("text --names text check --opponent explore", "text", []),
        ("check mine.py x text --side o", "check", ["mine.py", "x", "text"]),
        ("explore XO....... X --dot", "explore", ["XO....... X"]),
    ],
)
def test_commands_and_positions(line, command, positions):
    name, options = parse(line.split())
    assert name == command
    assert options.operands == positions


@pytest.mark.parametrize(
    "line", ["--position XO....... O --symbols x o", "--symbols=x o --position=XO....... O"]
)
def test_a_lone_side_joins_the_position_option_but_symbols_stay_symbols(line):
    _, options = parse(line.split())
    assert options.position == "XO....... O"
    assert options.symbols == ["x", "o"]


@pytest.mark.parametrize("command", ["check", "text"])
def test_codingames_protocol_brings_its_own_rule_for_ultimate(command):
    line = [command, "--rules", "ultimate"]
    assert parse(line)[1].rules == "ultimate"
    assert parse([*line, "--protocol", "codingame"])[1].rules == "ultimate-majority"


def test_only_given_options_are_settings():
    _, options = parse(["--level", "easy", "--mute", "--symbols", "STAR", "ñ"])
    expected = {"level": "easy", "mute": True, "symbols": (Symbol("star"), Symbol("ñ"))}
    assert given_settings(options) == expected


def test_a_picture_may_be_named_like_a_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (4, 4)).save("text", "PNG")
    name, options = parse(["--symbols", "o", "text"])
    assert name == "window"
    assert given_settings(options)["symbols"][1].png


def test_last_fields_join_the_position_option():
    name, options = parse(["text", "--position", "XO.", ".X.", "..O", "X", "a1,b1,b2,c3"])
    assert name == "text"
    assert options.position == "XO. .X. ..O X a1,b1,b2,c3"


def test_names_and_the_match_are_settings():
    _, options = parse(["text", "--names", " Ana  María ", "", "--first-to=3"])
    assert given_settings(options) == {"names": ("Ana María", ""), "first_to": 3}


def test_an_emoji_needs_no_font_in_the_terminal(monkeypatch):
    monkeypatch.setitem(sys.modules, "tateti.saving.emoji", None)
    _, options = parse(["text", "--symbols", "🐱", "🇦🇷"])
    symbols = given_settings(options, in_terminal=True)["symbols"]
    assert symbols == (Symbol("🐱"), Symbol("🇦🇷"))


@pytest.mark.parametrize("command", cli.COMMANDS)
@pytest.mark.parametrize(("lang", "heading"), [("en", "options:"), ("es-AR", "opciones:")])
def test_help_names_every_field_of_a_commands_options(tateti, command, lang, heading):
    status, out, err = tateti(*command.removeprefix("window").split(), "-h", "--lang", lang)
    assert status == 0
    assert err == ""
    assert heading in out.splitlines()
    names = vars(cli.COMMANDS[command].options_class())
    flags = {"--" + name.replace("_", "-") for name in names}
    assert set(re.findall(r"(?m)^  (?:-h, )?(--[a-z-]+)", out)) == flags
    assert max(map(len, out.splitlines())) < 80


def test_an_error_follows_the_language_too(tateti):
    assert "no es un valor posible" in tateti("--level", "brutal", "--lang=es").err


def test_the_defaults_that_help_gives_for_check_are_its_own(tateti):
    out = " ".join(tateti("check", "--help").out.split())
    assert f"it plays (default: {GAMES})" in out
    assert f"against (default: {LEVEL})" in out
