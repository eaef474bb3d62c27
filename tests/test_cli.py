import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tateti.checking.bots.base import Bot
from tateti.cli import main
from tateti.command_line import output
from tateti.text import resources
from tateti.ui.sdl import surfaces

BOT = Path(__file__).parent.parent / "examples/win_or_block.py"


def process(*arguments, **environment):
    command = [sys.executable, *arguments]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(command, env=os.environ | environment, **pipes)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--level brutal", "easy"),
        ("--lang fr", "es"),
        ("--seed x", "--seed"),
        ("--lev easy", "--lev"),
        ("play", "commands are"),
        ("--json analyse", "tateti analyse ..."),
        ("'--two\nlines'", "two"),
        ("--symbols x X", "same symbol"),
        ("--symbols stra o", "choose from x, o, star"),
        ("--symbols gone.png o", "no file"),
        ("--symbols '' o", "one visible"),
        ("--symbols ★ o", "font"),
        ("--position XXXX", "has 4"),
        ("--position ''", "has 0"),
        ("--position -X-------", "--position="),
        ("text --rules three-pieces --position XOXOXO.X.", "more than three"),
        ("analyse ......... XX", "'XX'"),
        ("analyse -X-------", "needs --"),
        ("analyse --level easy", "--level"),
        ("analyse boards.csv", "no file 'boards.csv'"),
        ("analyse boards", "no file 'boards'"),
        ("analyse boards.txt", "no file 'boards.txt'"),
        ("analyse XO./.X./..Q", "'Q' is not a cell"),
        ("analyse --seconds 1", "exact"),
        ("analyse --rules ultimate --seconds nan", "above 0"),
        ("analyse --rules ultimate --seconds 0.0", "above 0"),
        ("analyse --json=1", "is written: --json"),
        ("--first-to 10", "from 1 to 9"),
        ("--names Ana", "--names A B"),
        ("--names Ana Ana", "same name"),
        ("--names Ana 12345678901234567", "16"),
        ("text --opponent bot.py --mode two-players", "two-players"),
        ("text --opponent ''", "name a program"),
        ("text --call f(board)", "--opponent"),
        ("check", "name a program"),
        ("check bot.py --games 0", "from 1"),
        ("shortcut now", "unexpected"),
        ("explore --horizon 0", "from 1"),
        ("explore --output tree.dot", "--dot"),
        ("explore --dot --rules vanishing", "no finite tree"),
        ("explore --dot --rules ultimate", "too large"),
        ("explore XXXOO....", "over"),
        ("explore ......... X........", "unexpected"),
        ("explore --depth 3", "--dot"),
        ("explore --dot --depth -1", "whole number"),
        ("explore --dot --rules three-pieces", "no finite tree"),
    ],
)
def test_a_wrong_option_is_one_line_and_status_2(tateti, home, line, cause):
    status, out, err = tateti(*shlex.split(line))
    assert status == 2
    assert out == ""
    assert err.count("\n") == 1
    assert cause in err
    assert not home.exists()


@pytest.mark.parametrize("command", [[], ["text"], ["analyse"], ["explore"]])
def test_help_and_version(tateti, command):
    status, out, err = tateti(*command, "--help")
    assert status == 0
    assert err == ""
    assert "--lang" in out
    assert re.fullmatch(r"tateti \d+\.\d+\.\d+\n", tateti(*command, "--version").out)


def test_ctrl_c_is_status_130_and_silent(tateti, monkeypatch):
    def interrupt(**_):
        raise KeyboardInterrupt

    monkeypatch.setattr("tateti.terminal.analyse.input_lines", interrupt)
    assert tateti("analyse") == (130, "", "")


def test_a_missing_asset_is_one_line(tateti, monkeypatch, tmp_path):
    tateti("text")  # loads the catalogue, so that the first picture is what goes missing
    surfaces._read_once.cache_clear()  # or the window would open, and wait for ever
    monkeypatch.setattr(resources, "asset_folder", lambda: tmp_path)
    status, _, err = tateti()
    assert status == 1
    assert err.count("\n") == 1
    assert "tateti.svg is missing" in err


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_it_points_to_the_text_game(monkeypatch, home):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    with process("-m", "tateti", "--lang", "es") as child:
        _, err = child.communicate(timeout=60)
    assert child.returncode == 1
    assert err.count(b"\n") == 1
    assert err.endswith(b"ejecuta: tateti text\n")


@pytest.mark.parametrize("command", ["text", "analyse", "explore --dot"])
def test_the_terminal_loads_no_sdl_and_no_pillow_and_suits_any_console(command, home):
    arguments = ["-X", "importtime", "-m", "tateti", *command.split(), "--lang", "es"]
    with process(*arguments, PYTHONIOENCODING="ascii") as child:
        out, imports = child.communicate(b".........\n", timeout=60)
    assert child.returncode == 0
    assert bool(out)
    assert not home.exists()
    assert b"tateti.position" in imports
    assert not re.search(rb"sdl2|PIL", imports)


def test_analyse_answers_each_line_at_once_and_ends_quietly_on_a_closed_pipe():
    with process("-m", "tateti", "analyse", "--json") as child:
        child.stdin.write(b"XOX/.O./X.. O\r\n")
        child.stdin.flush()
        assert b'"best": ["b3"]' in child.stdout.readline()
        child.stdout.close()
        child.stdin.write(b".........\n")
        child.stdin.close()
        assert child.stderr.read() == b""
        assert child.wait(60) == 0


def test_a_game_cut_short_by_a_closed_pipe_is_no_success():
    with process("-m", "tateti", "text") as child:
        child.stdout.close()
        child.stdin.close()
        assert child.stderr.read() == b""
        assert child.wait(60) == 141


def test_help_into_a_closed_pipe_ends_quietly():
    with process("-m", "tateti", "--help") as child:
        child.stdout.close()
        assert child.stderr.read() == b""
        assert child.wait(60) == 0


@pytest.mark.parametrize(
    ("line", "status"),
    [("--help", 0), ("text", 0), ("analyse", 0), ("explore --dot", 0), ("-x", 2)],
)
def test_it_needs_no_console(monkeypatch, line, status):
    for stream in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, stream, None)
    assert main(line.split()) == status


def test_from_the_windows_shortcut_an_error_comes_in_a_box(monkeypatch):
    shown = []
    monkeypatch.setattr(output, "_show_message_box", shown.append)
    monkeypatch.setattr(sys, "executable", "pythonw.exe")
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setenv("SDL_VIDEODRIVER", "windib")
    assert main([]) == 1
    assert ["SDL_VIDEODRIVER" in message for message in shown] == [True]


def test_the_tree_goes_to_a_file_in_utf8_as_far_as_the_horizon(tateti, tmp_path):
    search, file = ["explore", "--dot", "--method", "alpha-beta"], tmp_path / "tree.dot"
    assert tateti(*search, "--horizon", 1, "--output", file) == (0, "", "")
    assert file.read_text("utf-8") == tateti(*search, "--horizon", 1).out
    assert 0 < file.read_text("utf-8").count("->") < tateti(*search).out.count("->")
    status, _, err = tateti(*search, "--output", tmp_path)
    assert status == 1
    assert "cannot write" in err


@pytest.mark.parametrize(("error", "status"), [(KeyboardInterrupt, 130), (ZeroDivisionError, 1)])
def test_the_opponent_starts_a_game_and_is_closed_whatever_happens(
    tateti, monkeypatch, error, status
):
    seen = []

    def advance(app, *_):
        game = app.stack.controller.game
        seen.append((game.mode, game.bot))
        raise error

    monkeypatch.setattr("tateti.ui.launch.advance", advance)
    monkeypatch.setattr(Bot, "close", lambda bot, close=Bot.close: seen.append(close(bot)))
    assert tateti("--opponent", BOT).status == status
    (mode, guest), *closings = seen
    assert mode == "computer"
    assert guest.name == "win_or_block.py"
    assert len(closings) == 1


def test_too_large_a_tree_is_a_wrong_value(tateti, monkeypatch):
    monkeypatch.setattr("tateti.terminal.explore.MAX_NODES", 5)
    status, out, err = tateti("explore", "--dot")
    assert status == 2
    assert out == ""
    assert "smaller --depth" in err
