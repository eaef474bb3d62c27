import json
import re
import subprocess
import sys
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from support.bots import EXAMPLES, as_command, asking, edited, examined, needs_compiler, written
from support.games import cached_values
from tateti import Position
from tateti.checking.failures import BotError
from tateti.checking.grading import Answer, Report
from tateti.checking.report import report_text
from tateti.errors import StoppedError
from tateti.terminal.check import ProgressLine
from tateti.text.language import Sentence, load_language

FIRST_FREE = as_command(EXAMPLES / "first_free.py")


def test_json_has_a_line_a_bot_and_one_that_cannot_start_stops_no_other(tateti, tmp_path):
    dies = as_command(written(tmp_path / "dies.py", "import no_such_module"))
    status, out, err = tateti("check", "missing.py", dies, FIRST_FREE, "--side", "O", "--json")
    missing, died, weak = map(json.loads, out.splitlines())
    assert status == 1
    assert err == ""
    assert (missing["verdict"], missing["error"]) == ("not graded", "There is no such file.")
    assert list(died) == ["bot", "student", "verdict", "sides", "search", "error"]
    assert "No module named 'no_such_module'" in died["error"]
    kinds = ["best", "slower", "mistakes", "errors"]
    fields = ["bot", "student", "verdict", "sides", "rules", "positions", *kinds, "losing_game"]
    assert list(weak) == [*fields, "examples", "cause", "search", "read_as"]
    assert (weak["verdict"], weak["sides"]) == ("faulty", "O")
    assert sum(weak[kind] for kind in kinds) == weak["positions"] == 2097
    assert weak["losing_game"] == {"O": ["a1", "b1", "a2", "c1", "a3"]}
    assert len(weak["examples"]) == 10
    for example in weak["examples"]:
        assert list(example) == ["position", "kind", "played", "best"]
        values = cached_values(Position(example["position"]))
        assert values[example["played"]].result != values[example["best"][0]].result


@asking()
def test_the_cs50_example_is_perfect(tateti, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    status, out, _ = tateti("check", "cs50_form.py", "--side", "O", "--lang", "es")
    assert status == 0
    assert out.startswith("cs50_form.py juega perfecto: una de las mejores jugadas en las")


@needs_compiler
@asking()
def test_slower_is_no_fault_and_several_bots_give_a_table(tateti, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    status, out, _ = tateti("check", "handout_form.c", "missing.c", "--side", "O")
    heading, sound, missing = (re.split(r"\s\s+", line.strip()) for line in out.splitlines()[:3])
    assert status == 1
    assert heading == ["best", "slower", "mistakes", "errors"]
    assert int(sound[2]) > 0
    assert sound[3:] == ["0", "0", "correct as O"]
    assert missing == ["missing.c", "-", "-", "-", "-", "not graded"]


def test_people_get_a_verdict_boards_and_a_game_that_beats_it(tateti, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    status, out, err = tateti("check", "win_or_block.py", "--side", "O")
    assert status == 1
    assert re.match(r"win_or_block.py is not correct yet: \d+ mistakes in 2,097 positions", out)
    shown = re.findall(r"in (.{13})\n.*\n(.*\n.*\n.*)\nIt played (..)\?.* is (..)!", out)
    assert len(shown) == 3
    for text, board, bad, better in shown:
        position = Position(text)
        assert cached_values(position)[bad].result != cached_values(position)[better].result
        marks = dict(zip(sorted(position.legal_moves), "." * 9, strict=False))
        marks |= {bad: "?", better: "!"}
        cells = [position[c + r] or marks[c + r] for r in "123" for c in "abc"]
        assert re.findall(r"[XO.?!]", board) == cells
    position = Position()
    for move in re.findall(r"[XO] (..)[,.]", out.splitlines()[-1]):
        position = position.play(move)
    assert position.outcome.winner == "X"
    assert "win_or_block.py: starting\r" in err
    assert err.split("\r")[-2].isspace()


def test_an_error_is_shown_once_and_a_lost_cause_is_not_blamed():
    report = Report("vanishing", "O")
    position = Position(rules="vanishing")
    for move in ("a1", "c1"):
        report.note(Answer(position.play(move), None, BotError(Sentence("bot.no_piece"))))
    text = report_text(load_language("en"), examined("mine.c", report))
    assert text.count("placed no piece") == 1
    assert text.endswith("As O it loses this game: X a1, O gives no legal move.")

    report = Report("vanishing", "O")
    for mine, answer in [("b1", "a1"), ("b2", "c1")]:
        report.note(Answer(position := position.play(mine), answer))
        position = position.play(answer)
    text = report_text(load_language("en"), examined("mine.c", report))
    assert text.endswith("perfect O can be beaten.")


def test_three_time_outs_stop_the_check(tateti, tmp_path):
    silent = as_command(written(tmp_path / "silent.py", "input(); input()"))
    status, out, _ = tateti("check", silent, "--seconds", "0.01", "--json")
    result = json.loads(out)
    assert status == 1
    assert result["positions"] == 3
    assert result["errors"] == 3
    assert result["examples"][0]["played"] is None
    assert "no answer within 0.01 s" in result["examples"][0]["error"]


def test_an_unsolved_rule_set_is_checked_by_games(tateti, tmp_path):
    bot = written(tmp_path / "bot.py", "def move(position): return position.legal_moves[0]")
    options = ["--rules", "ultimate", "--games", "2", "--level", "easy"]
    status, out, _ = tateti("check", bot, *options, "--json")
    result = json.loads(out)
    assert set(result) >= {"bot", "rules", "games", "wins", "draws", "losses", "errors", "read_as"}
    assert status == 0
    assert result["games"] == 2
    assert result["errors"] == 0
    assert result["wins"] + result["draws"] + result["losses"] == 2

    status, out, _ = tateti("check", bot, EXAMPLES / "cs50_form.py", *options, "--games", 1)
    title, _, _, played, refused, _, cause = out.splitlines()
    assert status == 1
    assert title == "Games against Easy (Ultimate)"
    assert played.endswith(" 0  no errors")
    assert refused.endswith(" -  not graded")
    assert "only the 3×3 board" in cause


@pytest.fixture
def impatient(monkeypatch):
    """The first program fails three times and goes on thinking. Then Ctrl-C is pressed."""
    failures = iter([BotError(Sentence("bot.no_piece"))] * 3)
    is_thinking = threading.Event()
    show = ProgressLine.show

    def ask(position, stop):
        for failure in failures:
            raise failure
        is_thinking.set()
        while not stop.is_set():
            threading.Event().wait(0.01)
        raise StoppedError

    def show_and_interrupt(line):
        is_thinking.wait(30)
        show(line)
        raise KeyboardInterrupt

    bot = SimpleNamespace(ask=ask, read_as=[], sides="XO")
    bot.choose = lambda line, rng, stop: ask(line.position, stop)
    monkeypatch.setattr("tateti.checking.examination.open_bot", lambda *_, **__: nullcontext(bot))
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    monkeypatch.setattr(ProgressLine, "show", show_and_interrupt)


def test_a_terminal_sees_the_first_error_and_ctrl_c_keeps_the_report(
    tateti, impatient, monkeypatch
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    status, out, err = tateti("check", "mine.c", "--side", "X")
    assert status == 130
    assert err.count("placed no piece") == 1
    assert err.index("placed no piece") < err.index("mine.c: 3 of 2,423, 3 errors")
    assert "this report is partial" in out
    assert "3 errors in 3 positions" in out
    assert "placed no piece" in out


@pytest.mark.parametrize("more", [[], ["other.c"], ["--rules", "ultimate"]])
def test_a_partial_report_praises_nothing_that_it_has_not_seen(tateti, impatient, more):
    status, out, _ = tateti("check", "mine.c", *more)
    assert status == 130
    assert "partial" in out
    assert not re.search("is correct|correct as|never loses", out)


def test_ctrl_c_lists_the_programs_that_were_not_checked(tateti, impatient):
    out = tateti("check", "mine.c", "ana.c", "beto.py").out
    assert out.endswith("These were not checked: ana.c, beto.py.\n")


def test_programs_get_no_partial_report(tateti, impatient):
    assert tateti("check", "mine.c", "--json") == (130, "", "")


@pytest.mark.parametrize("arguments", [[], ["a.py", "--games", "3"], ["a.py", "--level", "easy"]])
def test_a_wrong_combination_is_a_usage_error(tateti, arguments):
    assert tateti("check", *arguments)[:2] == (2, "")


@needs_compiler
def test_one_position_is_asked_once_and_shows_what_the_program_prints(tateti, tmp_path):
    tracing = 'printf("trying %d %d\\n", x, y); bestValue = moveValue;'
    source = "#include <stdio.h>\n" + edited("handout_first.c", "bestValue = moveValue;", tracing)
    program = written(tmp_path / "ttt.c", source)
    status, out, _ = tateti("check", program, "--position", "XOX/XO./O.X O")
    assert status == 0
    assert re.findall("trying .*", out) == ["trying 1 2"]
    assert "It played b3 (Win in 1), which is a best move." in out


def test_one_position_in_json_keeps_the_printing_apart(tateti, tmp_path):
    bot = written(tmp_path / "bot.py", "def move(position): print('thinking'); return 'c3'")
    status, out, err = tateti("check", bot, "--position", "XX./.O./... O", "--json")
    result = json.loads(out)
    assert status == 1
    assert err.strip() == "thinking"
    assert [result[field] for field in ("kind", "played", "best")] == ["mistakes", "c3", ["c1"]]


def test_the_examples_differ_by_more_than_a_turn_of_the_board(tateti):
    out = tateti("check", FIRST_FREE, "--side", "O").out
    shapes = []
    for text in re.findall(r"A mistake as O, in (.{11})", out):
        rows = text.split("/")
        for _ in range(4):
            rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
            shapes += [(text, tuple(rows)), (text, tuple(reversed(rows)))]
    assert len({text for text, _ in shapes}) == 3
    assert len({shape for _, shape in shapes}) == len(set(shapes))


@needs_compiler
@pytest.mark.skipif(sys.platform == "win32", reason="it needs head")
def test_a_closed_pipe_costs_neither_the_spreadsheet_nor_the_status(tmp_path):
    raises = written(tmp_path / "a.py", "def move(position): raise ValueError")
    passes = written(tmp_path / "b.c", "int board[3][3];\nvoid ia_move(int player) {}")
    programs = [raises, passes, "missing.py"]
    arguments = ["check", *programs, "--side", "O", "--json", "--csv", tmp_path / "c.csv"]
    command = [sys.executable, "-m", "tateti", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as check:
        check.stdout.close()
    assert check.returncode == 1
    assert (tmp_path / "c.csv").read_text("utf-8").count("faulty") == 2
