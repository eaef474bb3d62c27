"""Bots that speak CodinGame's protocol play and are checked unchanged."""

import json

import pytest

from support.bots import EXAMPLES, failure, needs_compiler, refusal, started, written
from tateti import Position

BOT = EXAMPLES / "codingame_bot.py"
RECORDER = """
with open("heard.txt", "a") as heard:
    while True:
        lines = [input(), input()]
        lines += [input() for _ in range(int(lines[1]))]
        print("|".join(lines), file=heard, flush=True)
        print(lines[-1], "good luck", flush=True)
"""
IN_C = r"""
#include <stdio.h>
int main(void)
{
    int row, column, moves;
    while (scanf("%d %d %d", &row, &column, &moves) == 3) {
        while (moves--)
            scanf("%d %d", &row, &column);
        printf("%d %d\n", row, column);
        fflush(stdout);
    }
}
"""


def test_it_hears_the_last_move_and_the_legal_ones_as_rows_and_columns(tmp_path):
    with started(written(tmp_path / "bot.py", RECORDER), protocol="codingame") as bot:
        assert bot.ask(Position()) == "c3"
        assert bot.ask(Position().play("c3").play("b1")) == "b3"
        assert bot.ask(Position().play("a2")) == "c3"  # another game, and so another process
    assert (tmp_path / "heard.txt").read_text().splitlines() == [
        "-1 -1|9|0 0|0 1|0 2|1 0|1 1|1 2|2 0|2 1|2 2",
        "0 1|7|0 0|0 2|1 0|1 1|1 2|2 0|2 1",
        "1 0|8|0 0|0 1|0 2|1 1|1 2|2 0|2 1|2 2",
    ]


@pytest.mark.parametrize("rules", ["classic", "ultimate"])
def test_the_check_plays_whole_games(tateti, rules):
    options = ["--protocol", "codingame", "--rules", rules, "--games", 2, "--level", "easy"]
    status, out, _ = tateti("check", BOT, *options, "--json")
    result = json.loads(out)
    assert status == 0
    assert result["errors"] == 0
    assert result["wins"] + result["draws"] + result["losses"] == 2


@needs_compiler
def test_a_c_bot_is_compiled_with_its_own_main(tmp_path):
    source = written(tmp_path / "bot.c", IN_C)
    with started(source, protocol="codingame", rules="ultimate") as bot:
        assert bot.ask(Position(rules="ultimate").play("f4")) == "i3"


def test_it_is_an_opponent_whose_game_has_no_undo(tateti):
    arguments = ["text", "--opponent", BOT, "--protocol", "codingame"]
    status, out, _ = tateti(*arguments, stdin="b2\nundo\nb1\nb3\n")
    assert status == 0
    assert "a1" in out
    assert "win" in out.lower()  # b1, b2 and b3 make a line only if b2 was not taken back


def test_what_the_protocol_cannot_do_is_said(tmp_path):
    assert "only the classic rules and Ultimate" in refusal(
        BOT, protocol="codingame", rules="misere"
    )
    with started(BOT, protocol="codingame") as bot:
        assert "from its first move" in failure(bot, "XO./.X./... O")
    wrong = written(tmp_path / "bot.py", "input(); print('b2', flush=True); input()")
    with started(wrong, protocol="codingame") as bot:
        assert "not a row and a column from 0" in failure(bot)
