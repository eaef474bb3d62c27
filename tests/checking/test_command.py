import sys

import pytest

from support.bots import as_command, failure, refusal, started, written
from tateti import Position
from tateti.checking.commands import split_command


@pytest.fixture
def command(tmp_path):
    return lambda source, seconds=60: started(
        as_command(written(tmp_path / "my bot.py", source)), seconds
    )


@pytest.mark.parametrize(
    ("text", "windows", "words"),
    [
        (r"""java 'My Bot' a\ b $HOME;ls""", False, ["java", "My Bot", "a b", "$HOME;ls"]),
        (
            r'"C:\My Files\bot.exe" .\a\new --x="a b"',
            True,
            [r"C:\My Files\bot.exe", r".\a\new", "--x=a b"],
        ),
        (r"py 'C:\a b\c.py' C:\O'Neil\d", True, ["py", r"C:\a b\c.py", r"C:\O'Neil\d"]),
    ],
)
def test_a_command_is_split_into_words(text, windows, words):
    assert split_command(text, windows) == words


def test_what_cannot_be_run_says_why(tmp_path):
    assert "no program called 'no-such-program'" in refusal("no-such-program --fast")
    assert "empty" in refusal(" ")
    assert "'notes.txt' cannot be run" in refusal(f"'{written(tmp_path / 'notes.txt', 'b2')}' a")
    if sys.platform != "win32":
        assert "never closed" in refusal("python 'bot")


def test_lines_may_come_as_windows_writes_them(command):
    source = r"""
        import os, sys
        for line in sys.stdin:
            os.write(1, b"\xef\xbb\xbfB2 \r\n\r\n" if line == "X../.../... O\n" else b"\xf1\x1b\n")
    """
    with command(source) as bot:
        assert bot.ask(Position("X../.../...")) == "b2"
        assert r"answered '�\x1b'" in failure(bot)


def test_a_second_line_is_an_error_and_never_the_next_answer(command):
    source = r"""
        import os, sys
        for line in sys.stdin:
            os.write(1, b"c3\n" if "X" in line[:11] else b"a1\nb1\n")
    """
    with command(source) as bot:
        assert "more than one line for a position: 'a1', 'b1'" in failure(bot)
        assert bot.ask(Position("X../.../...")) == "c3"


def test_a_flood_of_lines_is_cut_short(command):
    with command("while True: print('b2' * 50)") as bot:
        message = failure(bot)
    assert "more than one line" in message
    assert len(message) < 300


def test_a_line_without_end_is_cut_short(command):
    with command("while True: print('b2' * 50, end='')") as bot:
        message = failure(bot)
    assert "b2b2...'" in message
    assert len(message) < 300


def test_a_crash_is_told_with_its_last_words_and_it_starts_again(command):
    source = """
        while line := input():
            print({"X": "a1"}[line[-1]])
    """
    with command(source) as bot:
        message = failure(bot, "X../.../... O")
        assert bot.ask(Position()) == "a1"
    assert "exit status 1" in message
    assert "KeyError: 'O'" in message
    assert "line 2" in message


def test_one_that_ends_after_each_answer_is_started_again(command):
    with command("print('a1' if input().endswith('X') else 'c3')") as bot:
        assert [bot.ask(Position(text)) for text in (None, "X../.../...")] == ["a1", "c3"]


def test_silence_is_a_time_out(command):
    with command("input(); input()", 0.05) as bot:
        assert "no answer within 0.05 s. Each answer must end its line" in failure(bot)
